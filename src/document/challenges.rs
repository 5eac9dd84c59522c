//! Swaps the board between free play and the attempts at the challenges.

use std::{collections::BTreeMap, sync::Arc};

use super::{Document, Edit, Motion, Result, history::History};
use crate::{
    catalog::CHALLENGE_BOARD,
    rule::Rule,
    world::{Board, Bounds, Moment, Point, Region, Snapshot, World},
};

const CHALLENGE_BOUNDS: Bounds = Bounds::wrapping(CHALLENGE_BOARD);

/// The free-play board, kept aside during the challenges.
pub struct Parked {
    free_play: Moment,
    history: History,
    pub challenge: u32,
    /// The user's own drawing, and the edition of the answer that was laid over it.
    covered: Option<(World, u64)>,
}

impl Document {
    /// The drawing for each challenge that has one.
    pub fn attempts(&self) -> BTreeMap<u32, World> {
        let mut attempts = self.attempts.clone();
        attempts.extend(self.challenge().zip(self.own_attempt()));
        attempts.retain(|_, attempt| !attempt.is_empty());
        attempts
    }

    pub fn restore_attempts(&mut self, attempts: BTreeMap<u32, World>) {
        self.attempts = attempts.into_iter().filter(|(_, attempt)| attempt.bounds() == CHALLENGE_BOUNDS).collect();
    }

    /// An answer that nobody has touched does not take the place of the drawing under it.
    fn own_attempt(&self) -> Option<World> {
        match self.parked.as_ref().and_then(|parked| parked.covered.as_ref()) {
            Some((own, edition)) if *edition == self.timeline.edition() && !own.is_empty() => Some(own.clone()),
            _ => self.timeline.board().map(|board| board.start().clone()),
        }
    }

    pub(super) fn show_answer(&mut self, cells: Arc<Board>) -> Result<()> {
        // It may have been asked for before the window knew that the challenge was over.
        if !self.in_challenge() {
            return Ok(());
        }
        let own = self.own_attempt();
        self.history.begin_gesture();
        let edits =
            [Edit::Clear(Region::of(CHALLENGE_BOARD)), Edit::Add { cells: cells.into(), corner: Point::ORIGIN }];
        let laid = edits.iter().try_for_each(|edit| self.history.edit(&mut self.timeline, edit));
        self.history.end_gesture();
        if let Some(parked) = &mut self.parked {
            parked.covered = own.map(|own| (own, self.timeline.edition()));
        }
        laid
    }

    pub(super) fn keep_attempt(&mut self) {
        self.attempts.extend(self.challenge().zip(self.own_attempt()));
    }

    pub(super) fn forget_attempts(&mut self) -> Result<()> {
        self.attempts.clear();
        if self.parked.is_some() {
            self.motion = Motion::Paused;
            self.timeline.install(Snapshot::new(World::empty(CHALLENGE_BOUNDS)?, Rule::LIFE, 0))?;
            self.history = History::default();
        }
        Ok(())
    }

    pub(super) fn switch_challenge(&mut self, number: Option<u32>) -> Result<()> {
        self.keep_attempt();
        self.motion = Motion::Paused;
        let Some(challenge) = number else {
            if let Some(parked) = &self.parked {
                self.timeline.install(parked.free_play.clone())?;
                self.history = self.parked.take().map(|parked| parked.history).unwrap_or_default();
            }
            return Ok(());
        };
        let attempt = self.attempts.get(&challenge).cloned().map_or_else(|| World::empty(CHALLENGE_BOUNDS), Ok)?;
        let left = self.timeline.snapshot()?;
        self.timeline.install(Snapshot::new(attempt, Rule::LIFE, 0))?;
        let history = std::mem::take(&mut self.history);
        self.parked.get_or_insert(Parked { free_play: left, history, challenge, covered: None }).challenge = challenge;
        Ok(())
    }
}
