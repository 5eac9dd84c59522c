//! Steps the board when its speed says so, and stops it where it settles.

use std::time::{Duration, Instant};

use super::{Document, Error, Event, Motion, Result, SLICE, Speed, timeline::PlaneTimeline};
use crate::count::Count;

const LONGEST_STEP_BACK: Duration = Duration::from_millis(500);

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
        let (end, speed) = match self.motion.clone() {
            Motion::Paused => return Ok(searching.then_some(now + SLICE)),
            Motion::Seeking(target) => {
                self.seek(&target)?;
                return Ok(Some(now));
            }
            Motion::Keeping(steps) => return self.keep_at(steps, now),
            Motion::Showing(end, speed) => (Some(end.into()), speed),
            Motion::Playing => (self.stops_at(), self.speed),
        };
        let left = end.as_ref().map_or(u64::MAX, |end| end.saturating_sub(&self.timeline.steps()).saturating_u64());
        // The run waits for a stroke, which would otherwise die under the pen.
        if self.history.in_gesture() {
            return Ok(None);
        }
        if let Some(end) = end.filter(|_| left == 0) {
            self.timeline.seek(&end, SLICE)?;
            if std::mem::replace(&mut self.motion, Motion::Paused) == Motion::Playing {
                self.events.push(Event::Stopped);
            }
            return Ok(None);
        }
        let due = self.metronome.due(now, speed).min(left);
        if due == 0 && !self.timeline.plane().is_some_and(PlaneTimeline::is_leaping) {
            return Ok(Some(self.metronome.next_beat(now, speed)));
        }
        let stepped = self.advance(due, speed)?;
        self.metronome.count(&stepped);
        // A board found still goes back to where it settled before anyone sees it further on.
        match self.stops_at() {
            Some(end) if end <= self.timeline.steps() && self.motion == Motion::Playing => self.step_due(now),
            _ => Ok(Some(now)),
        }
    }

    fn keep_at(&mut self, steps: u64, now: Instant) -> Result<Option<Instant>> {
        let before = self.timeline.steps();
        let target = Count::from(steps).min(self.timeline.last_step());
        self.metronome.due(now, self.speed);
        if before == target {
            return Ok(None);
        }
        // Going back starts from an earlier checkpoint, which must not be seen.
        let patience = if target < before { LONGEST_STEP_BACK } else { Duration::ZERO };
        let started = Instant::now();
        self.timeline.keep_up(&target, SLICE)?;
        while self.timeline.steps() != target && started.elapsed() < patience {
            self.timeline.keep_up(&target, SLICE)?;
        }
        self.metronome.count(&self.timeline.steps().saturating_sub(&before));
        Ok(Some(now))
    }

    fn stops_at(&self) -> Option<Count> {
        self.timeline.settles_at().filter(|_| self.duel.is_none())
    }

    /// Returns how many generations it stepped.
    fn advance(&mut self, due: u64, speed: Speed) -> Result<Count> {
        if let Some(duel) = &mut self.duel {
            self.extra_revisions += 1;
            return duel.advance(due).map(Count::from);
        }
        let before = self.countable_steps()?;
        self.timeline.advance(due, speed, SLICE)?;
        Ok(self.timeline.steps().saturating_sub(&before))
    }

    /// The steps so far, if there can be more.
    fn countable_steps(&self) -> Result<Count> {
        Some(self.timeline.steps()).filter(|steps| *steps < self.timeline.last_step()).ok_or(Error::LastGeneration)
    }

    pub(super) fn step_once(&mut self) -> Result<()> {
        self.motion = Motion::Paused;
        if self.timeline.plane().is_none() {
            return self.advance(1, Speed::NORMAL).map(drop);
        }
        // One generation of a vast pattern can take long, and a seek can be stopped.
        let next = &self.countable_steps()? + 1;
        self.begin_seeking(next.clone())?;
        self.seek(&next)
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
