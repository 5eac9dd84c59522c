//! Watches the population of a run on the plane for a calm, as on a board.

use std::{collections::VecDeque, time::Instant};

use super::{Found, Search, Stop, folded};
use crate::{
    run::{
        Outcome,
        calm::{self, Calm, CalmWatch, PROOF_STEPS, SPACING},
    },
    world::Tree,
};

/// Checkpoints are spaced so that taking them costs this many times less than stepping.
const STEPPING_PER_CHECKPOINT: u32 = 20;
/// No candidate's earliest start is further behind the run.
const LONGEST_WAY_BACK: u64 = PROOF_STEPS + 2 * SPACING;
/// By now most patterns that ever calm down have done so, and the others are worth asking whether they have settled.
const FIRST_ROUND: u64 = 1024;

struct Checkpoints {
    trees: VecDeque<(u64, Tree)>,
    next_due: Instant,
}

impl Search {
    pub(super) fn first_calm(&mut self, limit: u64) -> Found<Option<Outcome>> {
        let mut watch = CalmWatch::default();
        let mut checkpoints = Checkpoints { trees: [(0, self.start.clone())].into(), next_due: Instant::now() };
        let mut rounds = self.rounds(limit);
        let mut next_round = FIRST_ROUND;
        let mut settled = None;
        let mut end = limit;
        let mut steps = 0;
        loop {
            watch.observe(steps, folded(&self.engine.population()?));
            while let Some(candidate) = watch.candidate() {
                match self.look_closely(candidate, &checkpoints)? {
                    Calm::From(start) if start + PROOF_STEPS <= limit => {
                        let tree = self.replayed(start, &checkpoints)?;
                        self.engine.restore(start.into(), tree);
                        return Ok(Some(Outcome::calm(start)));
                    }
                    Calm::From(_) => return self.go_to(&limit.into()).map(|()| None),
                    Calm::NotUntilAfter(steps) => watch.rule_out(steps),
                }
            }
            if settled.is_none() && (steps >= next_round || steps == limit) {
                next_round = 2 * steps;
                settled = self.round(&mut rounds, false)?;
                // A calm that has not begun within one more period never will.
                end = settled.as_ref().map_or(end, |parts| end.min(steps + parts.period + LONGEST_WAY_BACK));
            }
            if steps == end {
                return settled.map_or(Ok(None), |parts| self.outcome_within(&parts, &limit.into()));
            }
            self.keep_checkpoint(steps, &mut checkpoints)?;
            steps = end.min(steps + SPACING);
            self.go_to(&steps.into())?;
        }
    }

    fn keep_checkpoint(&mut self, steps: u64, Checkpoints { trees, next_due }: &mut Checkpoints) -> Found<()> {
        let started = Instant::now();
        if started >= *next_due && trees.back().is_some_and(|(last, _)| last + LONGEST_WAY_BACK <= steps) {
            trees.push_back((steps, self.engine.tree()?));
            *next_due = started + started.elapsed() * STEPPING_PER_CHECKPOINT;
            // The one before the last is far enough back.
            trees.drain(..trees.len() - 2);
        }
        Ok(())
    }

    /// Leaves the spare engine there.
    fn replayed(&mut self, steps: u64, checkpoints: &Checkpoints) -> Found<Tree> {
        let start = (0, self.start.clone());
        let (from, tree) = checkpoints.trees.iter().rfind(|(from, _)| *from <= steps).unwrap_or(&start);
        self.after(tree, steps - from)
    }

    fn look_closely(&mut self, candidate: u64, checkpoints: &Checkpoints) -> Found<Calm> {
        let first = folded(&self.replayed(calm::earliest_start(candidate), checkpoints)?.population());
        let more = || match self.next_populations(SPACING) {
            Ok(populations) => Ok(Some(populations)),
            Err(Stop::Cancelled) => Ok(None),
            Err(Stop::Failed(error)) => Err(error),
        };
        calm::look_closely(candidate, first, more)?.ok_or(Stop::Cancelled)
    }
}
