//! What a task and the window share while it lasts.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use crate::{cancel::CancelToken, ui::Progress};

/// A task that takes longer than this shows its progress.
pub const PATIENCE: Duration = Duration::from_millis(250);

pub struct Task {
    name: String,
    began: Instant,
    /// Zero if it is not known.
    total: AtomicU64,
    pub token: CancelToken,
}

impl Task {
    pub fn new(name: String) -> Self {
        Self { name, began: Instant::now(), total: 0.into(), token: CancelToken::default() }
    }

    pub fn set_total(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    pub fn progress(&self) -> Option<Progress> {
        let done = self.token.done();
        let total = self.total.load(Relaxed);
        let share = (total > 0).then(|| done as f32 / total as f32);
        (self.began.elapsed() >= PATIENCE).then(|| Progress { name: self.name.clone(), done, share })
    }
}
