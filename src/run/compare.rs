//! Steps two engines side by side and finds the first cell in which they differ.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::Pace;
use crate::{
    cancel::CancelToken,
    engine::{Engine, Result},
    world::{Point, Stamp, World},
};

/// Whole boards are compared at least this often, since a small error can die out.
const LONGEST_INTERVAL: u64 = 960;

/// A deliberate error on the second engine.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    pub cell: Point,
    pub steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    pub generation: u64,
    #[serde(flatten)]
    pub cell: Point,
}

pub struct Comparison {
    pub steps: u64,
    pub worlds: [World; 2],
    /// What each engine spent on stepping, and the steps that this covered, leaving out any replay.
    pub times: [Duration; 2],
    pub timed_steps: u64,
}

impl Comparison {
    pub fn difference(&self, first_generation: u64) -> Option<Difference> {
        let cell = self.worlds[0].first_difference(&self.worlds[1])?;
        Some(Difference { generation: first_generation.saturating_add(self.steps), cell })
    }
}

/// Both engines must hold the same board. Ends at the first difference, after `total` steps, or when it
/// is cancelled.
pub fn compare(
    mut engines: [&mut dyn Engine; 2],
    total: u64,
    flip: Option<Flip>,
    token: &CancelToken,
) -> Result<Comparison> {
    let whole_passes = engines[0].generations_per_pass() * engines[1].generations_per_pass();
    let mut pace = Pace::default();
    let mut times = [Duration::ZERO; 2];
    let mut steps = 0;
    let mut worlds = read(&mut engines)?;
    loop {
        if let Some(flip) = flip.filter(|flip| flip.steps == steps) {
            let stamp = Stamp::flipping(flip.cell)?;
            worlds[1].stamp(&stamp)?;
            engines[1].amend(&worlds[1], stamp.region())?;
            worlds[1] = engines[1].capture()?;
        }
        if differ(&worlds) || steps == total || !token.allows_more(steps) {
            return Ok(Comparison { steps, worlds, times, timed_steps: steps });
        }
        let next_stop = flip.map(|flip| flip.steps).filter(|&at| at > steps).map_or(total, |at| at.min(total));
        let interval = pace.slice(Duration::from_secs(1), whole_passes).min(LONGEST_INTERVAL).min(next_stop - steps);
        let [agreed, _] = worlds;
        let started = Instant::now();
        for (engine, time) in engines.iter_mut().zip(&mut times) {
            let started = Instant::now();
            engine.step(interval)?;
            *time += started.elapsed();
        }
        pace.record(interval, started.elapsed());
        worlds = read(&mut engines)?;
        if differ(&worlds) {
            let (first, worlds) = replay(&mut engines, &agreed, interval, worlds)?;
            return Ok(Comparison { steps: steps + first, worlds, times, timed_steps: steps + interval });
        }
        steps += interval;
    }
}

fn differ([first, second]: &[World; 2]) -> bool {
    first.cells() != second.cells()
}

fn read(engines: &mut [&mut dyn Engine; 2]) -> Result<[World; 2]> {
    Ok([engines[0].capture()?, engines[1].capture()?])
}

/// Each try steps from `agreed` in one call, so that a fault of the fast path alone shows again.
fn replay(
    engines: &mut [&mut dyn Engine; 2],
    agreed: &World,
    mut differs_at: u64,
    mut differing: [World; 2],
) -> Result<(u64, [World; 2])> {
    let mut agrees_at = 0;
    while differs_at - agrees_at > 1 {
        let middle = differs_at.midpoint(agrees_at);
        for engine in engines.iter_mut() {
            engine.restore(agreed)?;
            engine.step(middle)?;
        }
        let worlds = read(engines)?;
        if !differ(&worlds) {
            agrees_at = middle;
        } else {
            differs_at = middle;
            differing = worlds;
        }
    }
    Ok((differs_at, differing))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cancel::CancelToken,
        engine::{
            Cpu, Device,
            testing::{BOTH_EDGES, world},
        },
        rule::Rule,
        world::{Board, Size, reference},
    };

    #[test]
    fn a_difference_inside_an_interval_is_replayed_to_its_first_generation() {
        let start = Board::drawn(".O./..O/OOO").centred_on(Size::square(200));
        let (mut expected, mut generation) = ([start.clone(), start.clone()], 0);
        while expected[0] == expected[1] {
            expected = [0, 1].map(|side| reference::after(&expected[side], Rule::LIFE, BOTH_EDGES[side], 1));
            generation += 1;
        }
        let [mut wrapping, mut dead] =
            BOTH_EDGES.map(|edges| Cpu::new(Some(1)).unwrap().engine(&world(&start, edges), Rule::LIFE).unwrap());
        let comparison = compare([wrapping.as_mut(), dead.as_mut()], 5000, None, &CancelToken::never()).unwrap();
        assert_eq!(
            (comparison.steps, comparison.worlds.map(|world| Board::clone(&world.board().unwrap()))),
            (generation, expected)
        );
    }
}
