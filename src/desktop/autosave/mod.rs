//! Decides when the free-play board and the attempts at the challenges are saved, and into which slot.

#[cfg(test)]
mod monkey_test;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    document::{Changes, Document, Edit, Request},
    platform::{Saver, Slot},
    world::{Board, Provenance, Source, World},
};

/// From a change to its save.
const DELAY: Duration = Duration::from_secs(2);
/// A board that is only running waits this many times as long as it takes to save, so that it runs at full speed.
const WAIT_PER_SAVE_TIME: u32 = 20;
const LONGEST_WAIT_FOR_TIME: Duration = Duration::from_secs(120);
/// It also waits for this rate to cover its last save, so that it does not wear the disk out.
const RUNNING_BYTES_PER_HOUR: f64 = 0.5e9;
/// A running soup that is larger waits its turn for its first save too: its seed gives it again.
const LARGEST_PROMPT_SOUP_BYTES: u64 = 32 << 20;
/// The board, its start and a way back.
const BOARDS_PER_SAVE: u64 = 3;

/// How a request does away with the start of the free-play board, which Undo holds only until the window closes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Restart {
    /// A change to a board that has run begins a new run from there.
    Offshoot,
    CleanSlate,
}

impl Restart {
    fn by(request: &Request, document: &Document) -> Option<Self> {
        let clears_all = matches!(request, Request::Edit(Edit::Clear(region)) if *region == document.space().area());
        let loses_states = matches!(request, Request::Reshape { rule, .. } if document.would_leave_out_states(*rule));
        if document.in_challenge() || document.is_on_stage() {
            None
        } else if clears_all || loses_states {
            Some(Self::CleanSlate)
        } else {
            (request.handling().changes == Changes::Present && document.has_run()).then_some(Self::Offshoot)
        }
    }
}

pub struct Autosave {
    saver: Option<Arc<Saver>>,
    slot: Slot,
    /// The revision that needs no saving, if there is one.
    saved: Option<u64>,
    /// The edition that has been saved at some generation, if one has.
    saved_edition: Option<u64>,
    /// The board's start came out of an earlier run, so it is no drawing to be kept apart when it is replaced.
    is_offshoot: bool,
    changed_at: Option<Instant>,
    copying_time: Duration,
    saved_attempts: BTreeMap<u32, World>,
    attempts_changed_at: Option<Instant>,
}

impl Autosave {
    pub fn new(saver: Option<Arc<Saver>>, slot: Slot, saved: Option<u64>) -> Self {
        Self {
            saver,
            slot,
            saved,
            saved_edition: None,
            is_offshoot: false,
            changed_at: None,
            copying_time: Duration::ZERO,
            saved_attempts: BTreeMap::new(),
            attempts_changed_at: None,
        }
    }

    pub fn restore_attempts(&mut self, document: &mut Document) {
        document.restore_attempts(self.saver.as_ref().map(|saver| saver.saved_attempts()).unwrap_or_default());
        self.saved_attempts = document.attempts();
    }

    /// Gives the document a request, after saving the board that it would put away. `slot` is the one that a
    /// continued board goes on in.
    pub fn handle(&mut self, document: &mut Document, request: Request, slot: Option<Slot>, now: Instant) {
        let opened = document.opened();
        let edition = document.edition();
        let was_in_challenge = document.in_challenge();
        let was_visiting = document.is_visiting();
        let goes_home = matches!(request, Request::EndVisit | Request::Challenge(_));
        let worth_saving = match &request {
            Request::Open(plan) => !matches!(plan.source, Source::Empty),
            Request::OpenPlane(plane) => !plane.start.is_empty(),
            _ => true,
        };
        let restart = Restart::by(&request, document);
        let is_of_a_drawing = |restart: Restart| restart == Restart::CleanSlate || !self.is_offshoot;
        // A soup may be all that there is of a rule that was found by chance.
        let tries_a_rule = matches!(request, Request::Reshape { space, .. } if space == document.space());
        let is_worth_keeping =
            document.provenance() == Provenance::Own || tries_a_rule && document.provenance().seed().is_some();
        let keeps_the_old = is_worth_keeping && restart.is_some_and(is_of_a_drawing);
        let puts_away = request.handling().changes == Changes::Board;
        if puts_away {
            document.settle_seek();
        }
        if puts_away || keeps_the_old {
            self.flush(document);
        }
        document.handle(request, now);
        if document.opened() != opened {
            self.switch(slot.unwrap_or_else(Slot::fresh), (!worth_saving).then(|| document.revision()));
        } else if was_visiting && !document.is_visiting() && !goes_home {
            self.switch(Slot::fresh(), None);
            self.is_offshoot = restart == Some(Restart::Offshoot);
        } else if was_in_challenge && !document.in_challenge() || was_visiting && goes_home {
            self.mark_saved(document);
        } else if let Some(restart) = restart.filter(|_| document.edition() != edition) {
            if keeps_the_old {
                self.switch(Slot::fresh(), None);
            }
            self.is_offshoot = restart == Restart::Offshoot;
        }
    }

    fn switch(&mut self, slot: Slot, saved: Option<u64>) {
        self.slot = slot;
        self.is_offshoot = false;
        self.saved = saved;
        self.saved_edition = None;
        self.changed_at = None;
    }

    fn is_saved(&self, document: &Document) -> bool {
        self.saved == Some(document.revision()) || document.in_challenge() || document.is_visiting()
    }

    fn mark_saved(&mut self, document: &Document) {
        self.saved = Some(document.revision());
        self.saved_edition = Some(document.edition());
        self.changed_at = None;
    }

    /// Saves what it is time to, and says when it next will be.
    pub fn tick(&mut self, document: &mut Document, now: Instant) -> Option<Instant> {
        [self.tick_attempts(document, now), self.tick_board(document, now)].into_iter().flatten().min()
    }

    fn tick_attempts(&mut self, document: &Document, now: Instant) -> Option<Instant> {
        if document.attempts() == self.saved_attempts {
            return None;
        }
        let due = *self.attempts_changed_at.get_or_insert(now) + DELAY;
        if now < due {
            return Some(due);
        }
        self.flush_attempts(document);
        None
    }

    fn tick_board(&mut self, document: &mut Document, now: Instant) -> Option<Instant> {
        let saver = self.saver.as_ref().filter(|_| !self.is_saved(document))?;
        let delay = self.delay(document, saver);
        let due = *self.changed_at.get_or_insert(now) + delay;
        if now < due || saver.is_busy() {
            // The wait is worked out afresh, since the last save may still be on its way.
            return Some(due.clamp(now + DELAY / 10, now + DELAY));
        }
        self.flush_board(document);
        None
    }

    fn delay(&self, document: &Document, saver: &Saver) -> Duration {
        let wait_for = |bytes: u64| Duration::from_secs_f64(3600.0 * bytes as f64 / RUNNING_BYTES_PER_HOUR);
        let board_bytes = document.space().size().map_or(0, Board::bytes_for);
        let is_huge_soup = document.provenance().seed().is_some() && board_bytes > LARGEST_PROMPT_SOUP_BYTES;
        if document.is_paused() {
            DELAY
        } else if self.saved_edition == Some(document.edition()) {
            let cost = saver.last_cost();
            let time = ((self.copying_time + cost.time) * WAIT_PER_SAVE_TIME).clamp(DELAY, LONGEST_WAIT_FOR_TIME);
            // A soup that was saved before its first step is about to take more room.
            let bytes = if is_huge_soup { cost.bytes.max(BOARDS_PER_SAVE * board_bytes) } else { cost.bytes };
            time.max(wait_for(bytes))
        } else if is_huge_soup {
            wait_for(BOARDS_PER_SAVE * board_bytes)
        } else {
            DELAY
        }
    }

    pub fn flush(&mut self, document: &mut Document) {
        self.flush_attempts(document);
        self.flush_board(document);
    }

    fn flush_attempts(&mut self, document: &Document) {
        let attempts = document.attempts();
        for challenge in attempts.keys().chain(self.saved_attempts.keys()) {
            let attempt = attempts.get(challenge);
            if let Some(saver) = self.saver.as_ref().filter(|_| attempt != self.saved_attempts.get(challenge)) {
                saver.save_attempt(*challenge, attempt.cloned());
            }
        }
        self.saved_attempts = attempts;
        self.attempts_changed_at = None;
    }

    fn flush_board(&mut self, document: &mut Document) {
        let Some(saver) = self.saver.as_ref().filter(|_| !self.is_saved(document)) else { return };
        let started = Instant::now();
        let current = document.snapshot();
        self.copying_time = started.elapsed();
        self.changed_at = None;
        self.saved = current.is_ok().then(|| document.revision());
        // If the engine cannot be read, as when its GPU is lost, a checkpoint still has every edit.
        let snapshot = current.unwrap_or_else(|_| document.last_checkpoint());
        self.saved_edition = Some(document.edition());
        saver.save(self.slot, snapshot);
    }
}
