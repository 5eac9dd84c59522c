//! Decides when the free-play board is saved, and into which slot.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    platform::{Saver, Slot},
    sim::Simulation,
};

/// From a change to its save.
const DELAY: Duration = Duration::from_secs(2);
/// A board that is slow to save waits this many times as long, so that saving takes a small share of a run.
const WAIT_PER_SAVE_TIME: u32 = 20;
const LONGEST_DELAY: Duration = Duration::from_secs(120);

pub struct Autosave {
    saver: Option<Arc<Saver>>,
    slot: Slot,
    /// The revision that needs no saving, if there is one.
    saved: Option<u64>,
    changed_at: Option<Instant>,
    copying_time: Duration,
}

impl Autosave {
    pub fn new(saver: Option<Arc<Saver>>, slot: Slot, saved: Option<u64>) -> Self {
        Self { saver, slot, saved, changed_at: None, copying_time: Duration::ZERO }
    }

    /// Another board has been opened.
    pub fn switch(&mut self, slot: Slot, saved: Option<u64>) {
        *self = Self::new(self.saver.take(), slot, saved);
    }

    pub fn is_saved(&self, simulation: &Simulation) -> bool {
        self.saved == Some(simulation.revision()) || simulation.in_challenge()
    }

    pub fn mark_saved(&mut self, simulation: &Simulation) {
        (self.saved, self.changed_at) = (Some(simulation.revision()), None);
    }

    /// Saves if it is time to, and says when it next will be.
    pub fn tick(&mut self, simulation: &mut Simulation, now: Instant) -> Option<Instant> {
        let saver = self.saver.as_ref().filter(|_| !self.is_saved(simulation))?;
        let cost = self.copying_time + saver.last_save_duration().unwrap_or_default();
        // A paused board has no run to stall.
        let delay =
            if simulation.is_paused() { DELAY } else { (cost * WAIT_PER_SAVE_TIME).clamp(DELAY, LONGEST_DELAY) };
        let due = *self.changed_at.get_or_insert(now) + delay;
        if now < due || saver.is_busy() {
            return Some(due.max(now + DELAY / 10));
        }
        self.flush(simulation);
        None
    }

    pub fn flush(&mut self, simulation: &mut Simulation) {
        let Some(saver) = self.saver.as_ref().filter(|_| !self.is_saved(simulation)) else { return };
        let started = Instant::now();
        let current = simulation.snapshot();
        (self.copying_time, self.changed_at) = (started.elapsed(), None);
        self.saved = current.is_ok().then(|| simulation.revision());
        // If the engine cannot be read, as when its GPU is lost, a checkpoint still has every edit.
        if let Ok(snapshot) = current.or_else(|_| simulation.last_checkpoint()) {
            saver.save(self.slot, snapshot);
        }
    }
}
