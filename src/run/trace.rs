//! Steps a board or the plane, and counts its population on the way.

use std::time::{Duration, Instant};

use super::{
    Pace, edge,
    leap::{self, Travelled},
};
use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{Engine, PlaneEngine, Result},
    world::EdgeContact,
};

const SLICE: Duration = Duration::from_millis(100);
/// Counts that lie closer are taken in batches, since waiting for each would cost more than the steps between them.
const MOST_BATCHED_STRIDE: u64 = 256;
const MOST_IN_A_BATCH: u64 = 4096;
/// A run within both can afford a count at every generation.
const MOST_CLOSE_STEPS: u64 = 1 << 14;
const MOST_CLOSE_UPDATES: u64 = 1 << 34;
/// About the most counts of a run that thins them out.
const MOST_COUNTS: u32 = 2048;
/// Each doubling of the steps gets two to the power of this many counts, or fewer where they are costly.
const DETAIL_BITS: u32 = 7;
const COSTLY_DETAIL_BITS: u32 = 4;
const LEAST_COSTLY_CELLS: u64 = 1 << 24;

/// Which steps are counted, besides the first and the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// It is not zero.
    Every(Count),
    /// The stride doubles as the steps do. It is a power of two, which HashLife takes in one leap.
    Widening { detail_bits: u32 },
}

impl Spacing {
    /// Close enough for a chart, and wide enough to add little to a run of so many steps over so many cells.
    pub fn for_a_chart(steps: &Count, cells: u64) -> Self {
        if *steps <= MOST_CLOSE_STEPS && steps.saturating_u64().saturating_mul(cells) <= MOST_CLOSE_UPDATES {
            return Self::Every(1.into());
        }
        let affordable = (MOST_COUNTS / steps.log2().max(1)).max(1).ilog2();
        let wanted = if cells < LEAST_COSTLY_CELLS { DETAIL_BITS } else { COSTLY_DETAIL_BITS };
        Self::Widening { detail_bits: wanted.min(affordable) }
    }

    fn next_after(&self, steps: &Count) -> Count {
        match self {
            Self::Every(stride) => steps + stride,
            Self::Widening { detail_bits } => steps + &Count::power_of_two(steps.log2().saturating_sub(*detail_bits)),
        }
    }
}

/// Hands steps and their populations to `take`, in order and once each. Its engine must be at step 0.
pub struct Trace<'a> {
    spacing: Spacing,
    due: Count,
    last_taken: Option<Count>,
    take: &'a mut dyn FnMut(&Count, &Count),
}

impl<'a> Trace<'a> {
    pub fn new(spacing: Spacing, take: &'a mut dyn FnMut(&Count, &Count)) -> Self {
        Self { spacing, due: Count::ZERO, last_taken: None, take }
    }

    fn note(&mut self, steps: Count, population: Count) {
        if self.last_taken.as_ref() != Some(&steps) {
            (self.take)(&steps, &population);
            self.due = self.spacing.next_after(&steps);
            self.last_taken = Some(steps);
        }
    }

    /// Counts the engine's board if that is due, and returns the steps until the next count.
    fn visit(&mut self, engine: &mut dyn Engine, steps: u64, period: Option<u64>) -> Result<u64> {
        if self.due == steps {
            self.note(steps.into(), engine.digest()?.population.into());
            // Whole rounds of a loop are leapt, but what is left over of a long one would be stepped for every count.
            if let (Spacing::Widening { .. }, Some(period)) = (&self.spacing, period) {
                let rounds = (self.due.saturating_u64() - steps).div_ceil(period);
                self.due = steps.saturating_add(rounds.saturating_mul(period)).into();
            }
        }
        Ok(self.due.saturating_u64() - steps)
    }

    /// As [`leap::travel`] from the start.
    pub fn on_board(
        mut self,
        engine: &mut dyn Engine,
        edge: EdgeContact,
        last: u64,
        token: &CancelToken,
    ) -> Result<Travelled> {
        let travelled = match &self.spacing {
            Spacing::Every(stride) if *stride <= MOST_BATCHED_STRIDE => {
                self.in_batches(engine, stride.saturating_u64(), edge, last, token)?
            }
            _ => {
                let stop = |engine: &mut dyn Engine, steps: u64, period: Option<u64>| self.visit(engine, steps, period);
                leap::travel_with_stops(engine, Travelled::new(0, edge), last, token, stop)?
            }
        };
        self.note(travelled.steps.into(), engine.digest()?.population.into());
        Ok(travelled)
    }

    fn in_batches(
        &mut self,
        engine: &mut dyn Engine,
        stride: u64,
        mut edge: EdgeContact,
        last: u64,
        token: &CancelToken,
    ) -> Result<Travelled> {
        let mut pace = Pace::default();
        let mut steps = 0;
        while steps < last && token.allows_more(steps) {
            let until_due = self.visit(engine, steps, None)?;
            let room = edge::watch(&mut edge, engine, steps)?.min(last - steps);
            let count = (pace.slice(SLICE, engine.generations_per_pass()).min(room) / stride).min(MOST_IN_A_BATCH);
            if until_due < stride || count == 0 {
                steps += pace.step(engine, until_due.min(room), SLICE)?;
                continue;
            }
            let started = Instant::now();
            for digest in engine.digests(stride, count as usize)? {
                steps += stride;
                self.note(steps.into(), digest.population.into());
            }
            pace.record(count * stride, started.elapsed());
        }
        Ok(Travelled::new(steps, edge))
    }

    /// As [`PlaneEngine::step_to`].
    pub fn on_plane(mut self, engine: &mut PlaneEngine, last: &Count, token: &CancelToken) -> Result<bool> {
        loop {
            let has_arrived = engine.step_to((&self.due).min(last), token)?;
            self.note(engine.steps().clone(), engine.population()?);
            if !has_arrived || engine.steps() == last {
                return Ok(has_arrived);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{Cpu, Device, testing::wrapping},
        rule::Rule,
        world::{Size, Soup, reference},
    };

    #[test]
    fn every_count_is_the_reference_s_at_any_spacing() {
        let board = Soup::half(1).board(Size::square(24)).unwrap();
        // This soup is still from generation 637.
        let boards = std::iter::successors(Some(board.clone()), |board| Some(reference::life_after(board, 1)));
        let populations: Vec<u64> = boards.take(700).map(|board| board.population()).collect();
        for (spacing, last, counts) in [
            (Spacing::Every(1.into()), 0, 1),
            (Spacing::Every(1.into()), 650, 651),
            (Spacing::Every(7.into()), 100, 16),
            (Spacing::Every(300.into()), 601, 4),
            (Spacing::Widening { detail_bits: 1 }, 13, 9),
            (Spacing::Widening { detail_bits: 0 }, u64::MAX, 66),
        ] {
            let mut engine = Cpu::new(Some(1)).unwrap().engine(&wrapping(&board), Rule::LIFE).unwrap();
            let mut taken = Vec::new();
            let mut take = |steps: &Count, population: &Count| {
                assert_eq!(*population, populations[steps.saturating_u64().min(699) as usize], "step {steps}");
                taken.push(steps.saturating_u64());
            };
            // A run that does not leap must fail, and not hang.
            let within_reason = CancelToken::cancelling_at(0).with_grace(Duration::from_secs(60));
            Trace::new(spacing, &mut take)
                .on_board(engine.as_mut(), EdgeContact::Unwatched, last, &within_reason)
                .unwrap();
            assert_eq!((taken.len(), taken[0], taken.last()), (counts, 0, Some(&last)), "{taken:?}");
        }
    }
}
