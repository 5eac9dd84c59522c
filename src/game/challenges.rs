//! Working on a challenge: edit, check, watch the check play, read the verdict.

use std::sync::Arc;

use super::Game;
use crate::{
    catalog::{CHALLENGES, Challenge, Verdict},
    life::Board,
    platform::Sound,
    sim::{Edit, Purpose, Request, Speed},
};

/// A check is played at normal speed, or faster if it would take longer than this.
const LONGEST_CHECK_SECONDS: f64 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    Editing,
    /// Waiting for the simulation to send the attempt.
    Fetching,
    Playing(Verdict),
    Judged(Verdict),
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub challenge: &'static Challenge,
    pub phase: Phase,
    pub hints: u32,
}

impl Game {
    pub(super) fn switch_challenge(&mut self, number: Option<u32>) {
        self.release();
        (self.placing, self.notice) = (None, None);
        if number.is_some() {
            (self.panel, self.on_start_screen) = (None, false);
            self.reset_tools();
        }
        self.send(Request::Challenge(number));
        // Someone who went straight to the challenges has their boards on the start screen.
        if number.is_none() && !self.has_board {
            self.show_start();
        }
    }

    pub(super) fn follow_challenge(&mut self) {
        let challenge = CHALLENGES.iter().find(|challenge| Some(challenge.number) == self.status.challenge);
        self.attempt = challenge.map(|challenge| Attempt { challenge, phase: Phase::Editing, hints: 0 });
    }

    fn set_phase(&mut self, phase: Phase) {
        if let Some(attempt) = &mut self.attempt {
            attempt.phase = phase;
        }
    }

    fn phase(&self) -> Option<&Phase> {
        self.attempt.as_ref().map(|attempt| &attempt.phase)
    }

    pub(super) fn check(&mut self) {
        if self.attempt.is_some() {
            self.release();
            self.set_phase(Phase::Fetching);
            self.send(Request::Fetch(Purpose::Judge, None));
        }
    }

    pub(super) fn judge(&mut self, start: &Board) {
        let Some(Attempt { challenge, phase: Phase::Fetching, .. }) = self.attempt else { return };
        let verdict = challenge.judge(start);
        let speed = Speed::PerSecond((verdict.generation as f64 / LONGEST_CHECK_SECONDS).max(Speed::NAMED[1].1));
        self.send(Request::Show { steps: verdict.generation, speed });
        self.set_phase(Phase::Playing(verdict));
    }

    /// Gives the verdict once its generation is on screen.
    pub(super) fn finish_check(&mut self) {
        let Some(Attempt { challenge, phase: Phase::Playing(verdict), .. }) = self.attempt.clone() else { return };
        if self.is_waiting() || self.status.playing {
            return;
        }
        self.sound(if verdict.passed { Sound::Pass } else { Sound::Fail });
        self.change_settings(|settings| settings.solved_challenges.extend(verdict.passed.then_some(challenge.number)));
        self.set_phase(Phase::Judged(verdict));
    }

    pub(super) fn abandon_check(&mut self) {
        if let Some(Phase::Fetching | Phase::Playing(_)) = self.phase() {
            self.set_phase(Phase::Editing);
        }
    }

    pub(super) fn edit_again(&mut self) {
        self.set_phase(Phase::Editing);
        self.send(Request::Rewind);
    }

    /// In a challenge, an edit is always to the attempt, never to what it has grown into.
    pub(super) fn reopen_attempt(&mut self) {
        if self.attempt.is_some() {
            self.edit_again();
        }
    }

    /// The first hint is in words. The second lays out a solution, which Undo takes back.
    pub(super) fn hint(&mut self) {
        let Some(attempt) = &mut self.attempt else { return };
        attempt.hints += 1;
        if attempt.hints > 1 {
            let cells = Arc::new(attempt.challenge.solution());
            self.release();
            self.send(Request::BeginGesture);
            self.edit(Edit::Clear(self.status.size.rect()));
            self.edit(Edit::Add { cells, corner: (0, 0) });
            self.send(Request::EndGesture);
        }
    }
}
