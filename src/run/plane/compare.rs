//! Steps two engines side by side and finds the first generation at which they differ.

use std::time::{Duration, Instant};

use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{PlaneEngine, Result},
    world::{Point, Stamp, Tree},
};

/// Planes are compared at least this often, since a small error can die out.
const LONGEST_INTERVAL: u64 = 1024;

/// A deliberate error on the second engine.
pub struct Flip {
    pub cell: Point,
    pub steps: Count,
}

pub struct Comparison {
    pub steps: Count,
    pub trees: [Tree; 2],
    pub times: [Duration; 2],
}

/// Both engines must be at the same start. Ends at the first difference, after `total` steps, or when it is cancelled.
pub fn compare(
    engines: &mut [PlaneEngine; 2],
    total: &Count,
    flip: Option<&Flip>,
    token: &CancelToken,
) -> Result<Comparison> {
    let mut agreed =
        Comparison { steps: Count::ZERO, trees: [engines[0].tree()?, engines[1].tree()?], times: [Duration::ZERO; 2] };
    loop {
        if let Some(flip) = flip.filter(|flip| flip.steps == agreed.steps) {
            agreed.trees[1] = agreed.trees[1].stamped(&Stamp::flipping(flip.cell)?)?;
            return Ok(agreed);
        }
        let next_stop = flip.map_or(total, |flip| &flip.steps);
        let interval = next_stop.saturating_sub(&agreed.steps).saturating_u64().min(LONGEST_INTERVAL);
        if interval == 0 {
            return Ok(agreed);
        }
        let Some(later) = advanced(engines, &agreed, interval, token)? else { return Ok(agreed) };
        if later.trees[0] != later.trees[1] {
            return replay(engines, &agreed, interval, later);
        }
        agreed = later;
    }
}

fn advanced(
    engines: &mut [PlaneEngine; 2],
    from: &Comparison,
    by: u64,
    token: &CancelToken,
) -> Result<Option<Comparison>> {
    let steps = &from.steps + by;
    let mut times = from.times;
    for (engine, time) in engines.iter_mut().zip(&mut times) {
        let started = Instant::now();
        if !engine.step_to(&steps, token)? {
            return Ok(None);
        }
        *time += started.elapsed();
    }
    Ok(Some(Comparison { steps, trees: [engines[0].tree()?, engines[1].tree()?], times }))
}

/// Each try steps from `agreed` in one call, so that a fault of long strides alone shows again.
fn replay(
    engines: &mut [PlaneEngine; 2],
    agreed: &Comparison,
    mut differs_at: u64,
    mut differing: Comparison,
) -> Result<Comparison> {
    let mut agrees_at = 0;
    while differs_at - agrees_at > 1 {
        let middle = differs_at.midpoint(agrees_at);
        engines.iter_mut().for_each(|engine| engine.restore(agreed.steps.clone(), agreed.trees[0].clone()));
        match advanced(engines, agreed, middle, &CancelToken::never())?.filter(|tried| tried.trees[0] != tried.trees[1])
        {
            Some(tried) => {
                differs_at = middle;
                differing = tried;
            }
            None => agrees_at = middle,
        }
    }
    Ok(differing)
}
