//! The progress of a long run, which Ctrl+C stops at a whole generation.

use std::time::{Duration, Instant};

use indicatif::HumanDuration;

use super::{bar::Bar, interrupts::interrupted};
use crate::{
    words::{grouped, metric},
    world::Size,
};

pub struct Progress {
    bar: Bar,
    started: Instant,
    cells: u64,
    total: Option<u64>,
}

impl Progress {
    pub fn new(size: Size, total: Option<u64>) -> anyhow::Result<Self> {
        Ok(Self { bar: Bar::new("Stepping", total)?, started: Instant::now(), cells: size.cells(), total })
    }

    /// Shows the steps taken so far, and says whether to take more.
    pub fn carry_on(&self, steps: u64) -> bool {
        if steps > 0 && self.bar.is_shown() {
            let rate = steps as f64 / self.started.elapsed().as_secs_f64();
            let mut message = format!("{} steps, {} cell updates/s", grouped(steps), metric(rate * self.cells as f64));
            let left = self.total.map(|total| total.saturating_sub(steps) as f64 / rate);
            if let Some(left) = left.and_then(|seconds| Duration::try_from_secs_f64(seconds.min(1e12)).ok()) {
                message += &format!(", {} left", HumanDuration(left));
            }
            self.bar.set_position(steps);
            self.bar.set_message(message);
        }
        !interrupted()
    }
}
