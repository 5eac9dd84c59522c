//! Steps the board when its speed says so, and stops it where it settles.

use std::time::{Duration, Instant};

use super::{Document, Error, Event, Motion, Result, SLICE};
use crate::run::Scrutiny;

impl Document {
    /// Does at most a slice of the work that is due, and says when to call again.
    pub fn tick(&mut self, now: Instant) -> Option<Instant> {
        self.step_due(now).unwrap_or_else(|error| {
            // If even this fails, the departure stays, and is still what gets saved.
            self.give_up_seeking().ok();
            self.motion = Motion::Paused;
            self.events.push(Event::Failed(error.to_string()));
            None
        })
    }

    fn step_due(&mut self, now: Instant) -> Result<Option<Instant>> {
        let searching = self.timeline.poll_search()?;
        let (end, speed) = match self.motion {
            Motion::Paused => return Ok(searching.then_some(now + SLICE)),
            Motion::Seeking(target) => {
                self.seek(target)?;
                return Ok(Some(now));
            }
            Motion::Showing(end, speed) => (Some(end), speed),
            Motion::Playing => (self.stops_at(), self.speed),
        };
        let left = end.map_or(u64::MAX, |end| end.saturating_sub(self.timeline.steps()));
        // The run waits for a stroke, which would otherwise die under the pen.
        if self.history.in_gesture() {
            return Ok(None);
        }
        if let Some(end) = end.filter(|_| left == 0) {
            self.timeline.seek(end, SLICE)?;
            if std::mem::replace(&mut self.motion, Motion::Paused) == Motion::Playing {
                self.events.push(Event::Stopped);
            }
            return Ok(None);
        }
        let due = self.metronome.due(now, speed).min(left);
        if due == 0 {
            return Ok(Some(self.metronome.next_beat(now, speed)));
        }
        let stepped = self.advance(due, speed.scrutiny())?;
        self.metronome.count(stepped);
        // A board found still goes back to where it settled before anyone sees it further on.
        match self.stops_at() {
            Some(end) if end <= self.timeline.steps() && self.motion == Motion::Playing => self.step_due(now),
            _ => Ok(Some(now)),
        }
    }

    fn stops_at(&self) -> Option<u64> {
        self.timeline.settles_at().filter(|_| self.duel.is_none())
    }

    /// Returns how many generations it stepped.
    pub(super) fn advance(&mut self, most: u64, scrutiny: Scrutiny) -> Result<u64> {
        if let Some(duel) = &mut self.duel {
            self.duel_revisions += 1;
            return duel.advance(most);
        }
        let before = self.timeline.steps();
        match self.timeline.last_step() - before {
            0 => return Err(Error::LastGeneration),
            countable => self.timeline.advance(most.min(countable), SLICE, scrutiny)?,
        }
        Ok(self.timeline.steps() - before)
    }

    /// Comes to rest before the window closes.
    pub fn stop(&mut self, now: Instant) {
        if !self.is_paused() {
            self.metronome.due(now, self.speed);
        }
        self.settle_seek();
        self.motion = Motion::Paused;
    }

    pub fn is_paused(&self) -> bool {
        self.motion == Motion::Paused
    }

    /// The generations played so far, and the time that took.
    pub fn played(&self) -> (u64, Duration) {
        self.metronome.totals()
    }
}
