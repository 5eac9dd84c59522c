//! Takes an exact number of steps with no way back, and leaps over the rounds of a loop once that is proven.

use std::time::{Duration, Instant};

use num_integer::Integer;

use super::{
    edge,
    slice::{Paces, Scrutiny, Slice},
    watch::Watch,
};
use crate::{
    cancel::CancelToken,
    engine::{Engine, Result},
    world::{EdgeContact, World},
};

/// Long enough that waiting between slices costs nothing, and short enough for Ctrl+C.
const SLICE: Duration = Duration::from_millis(100);
/// A shorter run has little to gain, so it spends nothing on digests.
pub const LEAST_WATCHED: u64 = 1 << 17;

#[derive(Clone, Copy, Debug, Default)]
pub struct Travelled {
    pub steps: u64,
    /// Those of the steps that no engine took.
    pub leapt: u64,
    pub edge: EdgeContact,
    /// Of the loop that the board is proven to be in.
    period: Option<u64>,
    paces: Paces,
}

impl Travelled {
    pub fn new(steps: u64, edge: EdgeContact) -> Self {
        Self { steps, edge, ..Self::default() }
    }
}

/// Equal digests say that `world` will come again `period` steps later, at step `due`.
struct Claim {
    world: World,
    period: u64,
    due: u64,
}

/// Goes on from where `so_far` ended to step `last`, unless it is cancelled.
pub fn travel(engine: &mut dyn Engine, so_far: Travelled, last: u64, token: &CancelToken) -> Result<Travelled> {
    travel_with_stops(engine, so_far, last, token, |_, _, _| Ok(u64::MAX))
}

/// As [`travel`]. On the way `stop` is shown the engine, its steps and the period of any proven loop. It returns the
/// most steps until it is shown them again.
pub fn travel_with_stops(
    engine: &mut dyn Engine,
    so_far: Travelled,
    last: u64,
    token: &CancelToken,
    mut stop: impl FnMut(&mut dyn Engine, u64, Option<u64>) -> Result<u64>,
) -> Result<Travelled> {
    let Travelled { steps: first, mut leapt, mut edge, mut period, mut paces } = so_far;
    let mut steps = first;
    let mut watch = (period.is_none() && last - first >= LEAST_WATCHED).then(Watch::default);
    let mut claim: Option<Claim> = None;
    while steps < last && token.allows_more(steps) {
        let until_stop = stop(engine, steps, period)?.min(last - steps);
        if let Some(period) = period.filter(|&period| period <= until_stop) {
            let whole_rounds = until_stop / period * period;
            steps += whole_rounds;
            leapt += whole_rounds;
            continue;
        }
        let until_look = edge::watch(&mut edge, engine, steps)?;
        let goal = claim.as_ref().map_or(last, |claim| claim.due);
        let most = until_look.min(until_stop).min(goal - steps);
        let scrutiny = if watch.is_some() && claim.is_none() { Scrutiny::Sampled } else { Scrutiny::None };
        let started = Instant::now();
        // The watch is new, and counts from its own beginning.
        let slice = Slice::start(engine, paces, steps - first, most, SLICE, scrutiny)?;
        let Slice { spacing, generations, .. } = slice;
        let digests = slice.finish()?;
        paces.at_spacing(spacing).record(generations, started.elapsed());
        steps += generations;

        if let Some(claim) = claim.take_if(|claim| claim.due == steps) {
            if spare_world(engine)?.is_some_and(|again| again == claim.world) {
                period = Some(claim.period);
                watch = None;
            }
        } else if let Some((earlier, later)) = watch.as_mut().and_then(|watch| watch.first_match(&digests)) {
            // An empty board is the same in either phase, but the engine must land in the right one.
            let period = (later - earlier).lcm(&if engine.rule().alternates() { 2 } else { 1 });
            if (last - steps) / period >= 2 {
                claim = spare_world(engine)?.map(|world| Claim { world, period, due: steps + period });
            }
            // With no room or no time left for a proof, a later match would be no better.
            watch = watch.filter(|_| claim.is_some());
        }
    }
    Ok(Travelled { steps, leapt, edge, period, paces })
}

/// A run that has no memory for the proof goes on without it.
fn spare_world(engine: &mut dyn Engine) -> Result<Option<World>> {
    match engine.capture() {
        Err(error) if error.is_lack_of_room() => Ok(None),
        world => world.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cancel::CancelToken,
        engine::{
            Cpu, Device,
            testing::{GLIDER, wrapping},
        },
        rule::Rule,
        world::{Board, Size, reference},
    };

    #[test]
    fn a_leap_lands_on_the_right_phase_of_any_period() {
        let tumbler = ".O.....O./O.O...O.O/O..O.O..O/..O...O../..OO.OO..";
        // The R-pentomino's loop starts at 1,045, and the glider's period is 4 × 23 × 29.
        for (shape, size, start, period) in [
            ("OO/OO", Size::square(8), 0, 1),
            (tumbler, Size::square(20), 0, 14),
            (".OO/OO./.O.", Size::square(24), 1045, 2),
            (GLIDER, Size::new(23, 29), 0, 2668),
        ] {
            let board = Board::drawn(shape).centred_on(size);
            for total in [1_000_000_000_003, u64::MAX] {
                let mut engine = Cpu::new(Some(1)).unwrap().engine(&wrapping(&board), Rule::LIFE).unwrap();
                // A run that does not leap must fail, and not hang.
                let within_reason = CancelToken::cancelling_at(0).with_grace(Duration::from_secs(60));
                let travelled = travel(engine.as_mut(), Travelled::default(), total, &within_reason).unwrap();
                assert_eq!((travelled.steps, travelled.leapt % period), (total, 0), "{shape}");
                let expected = reference::life_after(&board, start + (total - start) % period);
                assert_eq!(engine.board().unwrap(), expected, "{shape}");
            }
        }
    }

    #[test]
    fn a_journey_in_stages_proves_its_loop_only_once() {
        let board = Board::drawn(GLIDER).centred_on(Size::square(24));
        let mut engine = Cpu::new(Some(1)).unwrap().engine(&wrapping(&board), Rule::LIFE).unwrap();
        let first = travel(engine.as_mut(), Travelled::default(), 96 << 20, &CancelToken::never()).unwrap();
        let second = travel(engine.as_mut(), first, first.steps + 5 * 96 + 7, &CancelToken::never()).unwrap();
        assert!(second.leapt - first.leapt > 0 && second.steps == first.steps + 487);
        assert_eq!(engine.board().unwrap(), reference::life_after(&board, 7));
    }
}
