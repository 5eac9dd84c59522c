//! Carries on after the GPU is lost.

use std::time::Instant;

use super::{Document, Event, Motion, Result, seek::Departure};
use crate::engine::Devices;

impl Document {
    /// Says whether the last request failed because the GPU was lost. If so, it no longer counts as handled.
    pub fn retract_lost_request(&mut self) -> bool {
        let was_lost = std::mem::take(&mut self.request_failed_with_gpu);
        self.requests_handled -= u64::from(was_lost);
        was_lost
    }

    /// Moves to new devices after the GPU was lost. A run plays on from its last checkpoint, and a paused one
    /// makes its way back to where it was.
    pub fn recover(&mut self, devices: Devices, playing: bool, now: Instant) -> Result<()> {
        let steps = self.departure.as_ref().map_or(self.timeline.steps(), |departure| departure.moment.steps());
        self.duel = None;
        self.motion = match self.motion {
            Motion::Keeping(due) => Motion::Keeping(due),
            _ if playing && self.departure.is_none() => Motion::Playing,
            _ => Motion::Seeking(steps),
        };
        if self.destination().is_some() && self.departure.is_none() {
            let moment = self.timeline.last_checkpoint();
            self.departure = Some(Departure { moment, revision: self.timeline.revision() });
        }
        // What failed in the meantime failed for this one reason.
        self.events.retain(|event| !matches!(event, Event::Failed(_)));
        if std::mem::take(&mut self.request_failed_with_gpu) {
            let message = "the graphics driver restarted just then, so check that your last action took effect";
            self.events.push(Event::Failed(message.to_owned()));
        }
        self.metronome.restart(now);
        self.timeline.recover(devices)
    }
}
