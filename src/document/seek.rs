//! Going to another generation. The boards on the way are only passed through: until a seek arrives, the user's
//! board is still the one that it left from.

use std::time::{Duration, Instant};

use super::{Document, Motion, Result, SLICE};
use crate::{count::Count, world::Moment};

/// How long a request waits for a seek to arrive.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Departure {
    pub moment: Moment,
    pub revision: u64,
}

impl Document {
    /// The step that a seek is on its way to.
    pub(super) fn destination(&self) -> Option<Count> {
        if let Motion::Seeking(target) = &self.motion { Some(target.clone()) } else { None }
    }

    pub(super) fn begin_seeking(&mut self, target: Count) -> Result<()> {
        if self.departure.is_none() && target != self.timeline.steps() {
            self.departure = Some(Departure { moment: self.timeline.snapshot()?, revision: self.timeline.revision() });
        }
        self.motion = Motion::Seeking(target);
        Ok(())
    }

    pub(super) fn rewind(&mut self) -> Result<()> {
        self.begin_seeking(Count::ZERO)?;
        self.seek(&Count::ZERO)
    }

    /// Does a slice of the way.
    pub(super) fn seek(&mut self, target: &Count) -> Result<()> {
        self.timeline.seek(target, SLICE)?;
        if self.timeline.steps() == *target {
            self.departure = None;
            self.motion = Motion::Paused;
        }
        Ok(())
    }

    /// A short seek, such as a step back, is finished, so that the next request finds the board it expects.
    pub(super) fn finish_seeking(&mut self) -> Result<()> {
        self.hurry()?;
        self.give_up_seeking()
    }

    fn hurry(&mut self) -> Result<()> {
        let started = Instant::now();
        while let Some(target) = self.destination()
            && started.elapsed() < PATIENCE
        {
            self.seek(&target)?;
        }
        Ok(())
    }

    /// A seek that has gained ground stays where it is, as a paused run does. Any other goes back to where it left.
    pub(super) fn give_up_seeking(&mut self) -> Result<()> {
        if self.departure.as_ref().is_some_and(|departure| departure.moment.steps() <= self.timeline.steps()) {
            self.departure = None;
        }
        self.return_to_departure()
    }

    /// Before the board is put away. If this fails the departure stays, and is still what gets saved.
    pub fn settle_seek(&mut self) {
        self.finish_seeking_or_return().ok();
    }

    /// Nobody has chosen the board that the seek has got to, but it stays within quick reach.
    fn finish_seeking_or_return(&mut self) -> Result<()> {
        self.hurry()?;
        if self.departure.is_some() {
            self.timeline.snapshot()?;
        }
        self.return_to_departure()
    }

    fn return_to_departure(&mut self) -> Result<()> {
        if let Motion::Seeking(_) = self.motion {
            self.motion = Motion::Paused;
        }
        if let Some(Departure { moment, .. }) = &self.departure {
            self.timeline.return_to(moment)?;
        }
        self.departure = None;
        Ok(())
    }
}
