//! Finds when a board calms down although gliders fly on: the first generation g from which the population equals
//! that 120 generations later, at every generation up to g + 360.
//!
//! Counting every generation is slow, so every 24th is watched, and only a likely stretch is stepped again.

use std::collections::VecDeque;

use super::{Pace, checkpoints::Checkpoint};
use crate::{
    cancel::CancelToken,
    engine::{Engine, Result},
};

const LAG: u64 = 120;
const SPAN: u64 = 360;
pub const SPACING: u64 = 24;
/// The steps from a calm's start to the last one that proves it.
pub const PROOF_STEPS: u64 = SPAN + LAG;

#[derive(Debug, Default)]
pub struct CalmWatch {
    /// The step of the first population; the rest follow at the spacing.
    first: u64,
    populations: VecDeque<u64>,
}

impl CalmWatch {
    /// It finds the first calm from about `steps` on.
    pub fn starting_at(steps: u64) -> Self {
        // A candidate is looked into from up to a spacing before it.
        let first = if steps == 0 { 0 } else { (steps.div_ceil(SPACING) + 1).saturating_mul(SPACING) };
        Self { first, ..Self::default() }
    }

    /// After a gap nothing more is taken in, since the first calm might have been in it.
    pub fn observe(&mut self, steps: u64, population: u64) {
        if steps.checked_sub(self.first) == Some(SPACING * self.populations.len() as u64) {
            self.populations.push_back(population);
        }
    }

    /// The first watched step that could lie within a spacing after a calm's start.
    pub fn candidate(&mut self) -> Option<u64> {
        let lag = (LAG / SPACING) as usize;
        let span = (SPAN / SPACING) as usize;
        while self.populations.len() >= span + lag {
            if (0..span).all(|index| self.populations[index] == self.populations[index + lag]) {
                return Some(self.first);
            }
            self.rule_out(self.first);
        }
        None
    }

    /// No calm starts at or before `steps`.
    pub fn rule_out(&mut self, steps: u64) {
        while self.first <= steps && self.populations.pop_front().is_some() {
            self.first += SPACING;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calm {
    From(u64),
    NotUntilAfter(u64),
}

/// A likely calm, and all that is needed to look into it on another thread.
#[derive(Clone, Debug)]
pub struct CalmSuspect {
    pub(super) candidate: u64,
    /// A board from before the earliest start, and its steps.
    pub(super) checkpoint: (u64, Checkpoint),
}

pub fn earliest_start(candidate: u64) -> u64 {
    candidate.saturating_sub(SPACING - 1)
}

impl CalmSuspect {
    pub fn earliest_start(&self) -> u64 {
        earliest_start(self.candidate)
    }

    /// Overwrites the engine's board. Gives nothing once it is cancelled.
    pub fn confirm(&self, engine: &mut dyn Engine, token: &CancelToken) -> Result<Option<Calm>> {
        let earliest = self.earliest_start();
        self.checkpoint.1.load_into(engine)?;
        if !Pace::default().step_all(engine, earliest - self.checkpoint.0, token)? {
            return Ok(None);
        }
        let first = engine.digest()?.population;
        look_closely(self.candidate, first, || {
            if token.is_cancelled() {
                return Ok(None);
            }
            Ok(Some(engine.digests(1, SPACING as usize)?.iter().map(|digest| digest.population).collect()))
        })
    }
}

/// `first` is the population at the candidate's earliest start. `more` gives those of the generations that follow, or
/// nothing once it is cancelled.
pub fn look_closely(
    candidate: u64,
    first: u64,
    mut more: impl FnMut() -> Result<Option<Vec<u64>>>,
) -> Result<Option<Calm>> {
    let earliest = earliest_start(candidate);
    let mut populations = vec![first];
    let mut start = earliest;
    for steps in earliest.. {
        let index = (steps - earliest) as usize;
        while populations.len() <= index + LAG as usize {
            let Some(later) = more()? else { return Ok(None) };
            populations.extend(later);
        }
        match populations[index] == populations[index + LAG as usize] {
            true if steps == start + SPAN => break,
            true => {}
            false if steps >= candidate => return Ok(Some(Calm::NotUntilAfter(steps))),
            false => start = steps + 1,
        }
    }
    Ok(Some(Calm::From(start)))
}
