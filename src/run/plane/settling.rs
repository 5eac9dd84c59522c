//! Asks at every doubling of the steps whether a pattern has settled, and then finds the first step at which it had.
//!
//! The population suggests a period, and `parts` proves it on the cells.

use num_integer::Integer;

use super::{Found, Search, Stop, parts::Parts};
use crate::{
    count::Count,
    run::{Outcome, OutcomeKind, Shift},
    world::{FarPoint, Point, Tree},
};

/// The generations whose populations a round looks at.
const LEAST_WINDOW: u64 = 256;
const MOST_WINDOW: u64 = 1 << 20;
/// Ships that left a small pattern early on are far enough away by then for a proof.
const FIRST_ROUND_APART: u64 = 2048;
/// Covers the common oscillators and ships whose populations do not change with their phase.
const COMMON_PERIODS: u64 = 120;
/// A pattern that comes again turned has its population up to this many times in a period.
const TURNS: u64 = 4;
/// A period that the population hides is looked for over this many windows, and so many of its periods at least.
const HIDDEN_PERIOD_WINDOWS: u64 = 8;
const LEAST_HIDDEN_ROUNDS: u64 = 8;

/// What one round hands on to the next.
pub struct Rounds {
    window: u64,
    record_population: u64,
}

impl Search {
    pub(super) fn rounds(&self, limit: u64) -> Rounds {
        // Each generation of a growing pattern is dear under a long range, and no period beyond the limit counts.
        let enough = if self.range() > 1 { limit.max(1).saturating_mul(2) } else { LEAST_WINDOW };
        Rounds { window: LEAST_WINDOW.min(enough), record_population: 0 }
    }

    pub(super) fn first_settled(&mut self, limit: &Count) -> Found<Option<Outcome>> {
        let mut rounds = self.rounds(limit.saturating_u64());
        loop {
            let is_last = self.engine.steps() == limit;
            if let Some(parts) = self.round(&mut rounds, is_last)? {
                return self.outcome_within(&parts, limit);
            } else if is_last {
                return Ok(None);
            }
            self.go_to(&(self.engine.steps() * 2).max(LEAST_WINDOW.into()).min(limit.clone()))?;
        }
    }

    pub(super) fn first_round_apart(&mut self, limit: u64, most_cells: u64) -> Found<Option<Parts>> {
        let mut rounds = self.rounds(limit);
        for steps in
            std::iter::successors(Some(FIRST_ROUND_APART), |steps| Some(2 * steps)).take_while(|&steps| steps <= limit)
        {
            self.go_to(&steps.into())?;
            if self.engine.population()? > most_cells {
                break;
            }
            if let Some(parts) = self.round(&mut rounds, false)? {
                return Ok(Some(parts));
            }
        }
        Ok(None)
    }

    /// In the last round it looks ahead, since ships may have left for good and not be clear of the rest yet.
    pub(super) fn round(&mut self, rounds: &mut Rounds, is_last: bool) -> Found<Option<Parts>> {
        let steps = self.engine.steps().clone();
        let tree = self.engine.tree()?;
        self.spare.restore(Count::ZERO, tree.clone());
        let populations = match self.next_populations(rounds.window) {
            // What outgrows the memory for looking ahead has not settled, and the run itself may still fit.
            Err(Stop::Failed(error)) if error.is_lack_of_room() => return Ok(None),
            populations => populations?,
        };
        let highest = populations.iter().copied().max().unwrap_or(0);
        // A pattern that is still growing has no long period to find.
        if highest <= rounds.record_population && steps >= 4 * rounds.window {
            rounds.window = MOST_WINDOW.min(2 * rounds.window);
        }
        rounds.record_population = rounds.record_population.max(highest);
        let Some(period) = shortest_period(&populations).map(|period| COMMON_PERIODS.lcm(&(TURNS * period))) else {
            return Ok(None);
        };
        let most_rounds = (HIDDEN_PERIOD_WINDOWS * rounds.window / period).max(LEAST_HIDDEN_ROUNDS);
        let parts = self.parts_by_any_multiple(&tree, &steps, period, most_rounds)?;
        if parts.is_some() || !is_last {
            return Ok(parts);
        }
        let leap = Count::power_of_two(self.doublings_to_look_ahead(&tree, &steps, period).min(Count::MOST_DOUBLINGS));
        let later = self.after(&tree, leap.clone())?;
        self.parts_by_any_multiple(&later, &(&steps + &leap), period, most_rounds)
    }

    /// Long enough for a ship to get clear of all the rest.
    fn doublings_to_look_ahead(&self, tree: &Tree, steps: &Count, period: u64) -> u32 {
        let to_open_a_gap = (period * self.range()).ilog2() + 2;
        if self.range() == 1 {
            return tree.level().max(to_open_a_gap) + 4;
        }
        // Without HashLife every generation costs, so it is kept in proportion to the run.
        tree.level().min(steps.log2()).max(to_open_a_gap) + 2
    }

    fn parts_by_any_multiple(&mut self, tree: &Tree, steps: &Count, period: u64, most: u64) -> Found<Option<Parts>> {
        if let Some(parts) = self.parts(tree, steps, period)? {
            return Ok(Some(parts));
        }
        self.hidden_period(tree, period, most)?.map_or(Ok(None), |period| self.parts(tree, steps, period))
    }

    /// It counts only if it shows within the limit.
    pub(super) fn outcome_within(&mut self, parts: &Parts, limit: &Count) -> Found<Option<Outcome>> {
        let (start, tree) = self.first_like(parts)?;
        let outcome = match parts.shift_of_all() {
            Some(shift) => self.repeat_of(&tree, start, parts.period, shift)?,
            None => Outcome::calm(start),
        };
        if &outcome.start + outcome.period.unwrap_or(0) > *limit {
            return self.go_to(limit).map(|()| None);
        }
        self.engine.restore(outcome.start.clone(), tree);
        Ok(Some(outcome))
    }

    /// The first step at which the pattern is nothing but these parts, each on its way.
    fn first_like(&mut self, parts: &Parts) -> Found<(Count, Tree)> {
        let mut unlike = (Count::ZERO, self.start.clone());
        if self.parts_at(parts, &unlike.0)? == unlike.1 {
            return Ok(unlike);
        }
        // Strides of a power of two suit HashLife.
        for exponent in (0..=parts.steps.log2()).rev() {
            let stride = Count::power_of_two(exponent);
            let steps = &unlike.0 + &stride;
            if steps < parts.steps {
                let tree = self.after(&unlike.1, stride)?;
                if self.parts_at(parts, &steps)? != tree {
                    unlike = (steps, tree);
                }
            }
        }
        Ok((&unlike.0 + 1, self.after(&unlike.1, 1)?))
    }

    /// The true period divides the one that was proven.
    fn repeat_of(&mut self, tree: &Tree, start: Count, proven: u64, shift: Point) -> Found<Outcome> {
        self.spare.restore(Count::ZERO, tree.clone());
        let mut shortest = (proven, shift);
        for period in (1..proven).filter(|&period| proven.is_multiple_of(period)) {
            let rounds = (proven / period) as i64;
            let shift_in_round = Point::new(shift.x / rounds, shift.y / rounds);
            self.step_spare(&Count::from(period).saturating_sub(self.spare.steps()))?;
            if self.spare.tree()? == tree.shifted(&FarPoint::from(shift_in_round))? {
                shortest = (period, shift_in_round);
                break;
            }
        }
        let (period, Point { x, y }) = shortest;
        let shift = ((x, y) != (0, 0)).then_some(Shift { dx: x, dy: y });
        let kind = match period {
            _ if shift.is_some() => OutcomeKind::Ship,
            1 if tree.is_empty() => OutcomeKind::Extinct,
            1 => OutcomeKind::Still,
            _ => OutcomeKind::Loop,
        };
        Ok(Outcome { kind, start, period: Some(period), shift })
    }
}

/// If it shows at least twice over. It is the length less that of the longest start that is also an end.
fn shortest_period(values: &[u64]) -> Option<u64> {
    let mut overlaps = vec![0; values.len()];
    for index in 1..values.len() {
        let mut overlap = overlaps[index - 1];
        while overlap > 0 && values[index] != values[overlap] {
            overlap = overlaps[overlap - 1];
        }
        overlaps[index] = overlap + usize::from(values[index] == values[overlap]);
    }
    let period = values.len() - overlaps.last()?;
    (2 * period <= values.len()).then_some(period as u64)
}
