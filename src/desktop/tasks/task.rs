//! What a task and the window share while it lasts.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use crate::ui::Progress;

/// A task that takes longer than this shows its progress.
pub const PATIENCE: Duration = Duration::from_millis(250);

pub struct Task {
    name: String,
    began: Instant,
    done: AtomicU64,
    /// Zero if it is not known.
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Task {
    pub fn new(name: String) -> Self {
        Self { name, began: Instant::now(), done: 0.into(), total: 0.into(), cancelled: false.into() }
    }

    pub fn set_total(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    /// Notes how much is done, and says whether to do more.
    pub fn carry_on(&self, done: u64) -> bool {
        self.done.fetch_max(done, Relaxed);
        !self.is_cancelled()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn progress(&self) -> Option<Progress> {
        let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
        let share = (total > 0).then(|| done as f32 / total as f32);
        (self.began.elapsed() >= PATIENCE).then(|| Progress { name: self.name.clone(), done, share })
    }
}
