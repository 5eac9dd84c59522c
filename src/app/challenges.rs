//! Working on a challenge: edit, check, watch the check play, read the verdict.

use std::sync::Arc;

use super::{App, Settings, fetching::Purpose};
use crate::{
    catalog::{CHALLENGES, Challenge, Verdict},
    document::{Edit, Request, Speed, Status},
    platform::Sound,
    world::{Board, Region},
};

/// A check is played at normal speed, or faster if it would take longer than this.
const LONGEST_CHECK_SECONDS: f64 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    Editing,
    /// Waiting for the document to send the attempt.
    Fetching,
    Playing(Verdict),
    Judged(Verdict),
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub challenge: &'static Challenge,
    pub phase: Phase,
    pub shows_hint: bool,
    laid_answer: Option<LaidAnswer>,
}

/// What the second hint did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaidAnswer {
    pub replaced_cells: bool,
    /// The number of its last request.
    edit: u64,
}

impl App {
    pub(super) fn switch_challenge(&mut self, number: Option<u32>) {
        self.release();
        self.placing = None;
        self.notice = None;
        if number.is_some() {
            self.panel = None;
            self.on_start_screen = false;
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
        self.attempt = challenge.map(|challenge| Attempt {
            challenge,
            phase: Phase::Editing,
            shows_hint: false,
            laid_answer: None,
        });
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
            self.fetch(None, Purpose::Judge);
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
        if verdict.passed {
            self.change_settings(|settings| settings.mark_solved(challenge.number));
        }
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
        let challenge = attempt.challenge;
        if !std::mem::replace(&mut attempt.shows_hint, true) {
            return;
        }
        self.release();
        // Laid out twice, it would be what Undo brings back.
        if self.laid_answer().is_some() {
            return self.edit_again();
        }
        let replaced_cells = self.status.attempt_population > 0;
        self.reopen_attempt();
        self.sound(Sound::Place);
        self.send(Request::ShowAnswer(Arc::new(challenge.solution())));
        if let Some(attempt) = &mut self.attempt {
            attempt.laid_answer = Some(LaidAnswer { replaced_cells, edit: self.last_edit });
        }
        self.change_settings(|settings| _ = settings.answers_shown.insert(challenge.number));
    }

    /// The second hint's answer, for as long as it is the last edit.
    pub fn laid_answer(&self) -> Option<LaidAnswer> {
        self.attempt.as_ref()?.laid_answer.filter(|answer| answer.edit == self.last_edit)
    }

    pub(super) fn start_fresh_try(&mut self) {
        let Some(number) = self.attempt.as_ref().map(|attempt| attempt.challenge.number) else { return };
        self.release();
        self.edit(Edit::Clear(Region::of(self.status.size)));
        // Entering the challenge again leaves Undo no answer to bring back.
        self.switch_challenge(Some(number));
        self.follow_challenge();
    }

    /// A try is fresh when its board is empty, and neither Undo nor Redo can fill it.
    pub(super) fn notice_fresh_try(&mut self) {
        if let Status { challenge: Some(number), attempt_population: 0, can_undo: false, can_redo: false, .. } =
            self.status
            && !self.is_waiting()
            && self.gesture.is_none()
            && self.settings.answers_shown.contains(&number)
        {
            self.change_settings(|settings| _ = settings.answers_shown.remove(&number));
        }
    }

    pub(super) fn reset_challenges(&mut self) {
        self.release();
        self.end_show();
        self.change_settings(Settings::forget_challenges);
        self.send(Request::ForgetAttempts);
        if self.attempt.is_some() {
            self.switch_challenge(Some(self.settings.first_unsolved()));
            self.follow_challenge();
        }
    }
}
