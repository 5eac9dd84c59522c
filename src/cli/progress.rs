//! The progress of a long run, which Ctrl+C stops at a whole generation.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::HumanDuration;

use super::{bar::Bar, interrupts};
use crate::{
    cancel::CancelToken,
    words::{brief, grouped, metric},
    world::Size,
};

/// Longer than anyone will wait, and short enough for a `Duration`.
const MOST_SECONDS_LEFT: f64 = 1e12;

/// Goes from the screen when it is dropped.
pub struct Progress {
    /// It counts steps.
    pub token: CancelToken,
    _bar: Bar,
}

impl Progress {
    /// A pattern on the plane may speed up or slow down without bound, so there is no time left to tell.
    pub fn on_plane() -> Result<Self> {
        let token = interrupts::token();
        let describe = |steps: u64| match steps {
            0 => "Stepping".to_owned(),
            u64::MAX => format!("Over {} steps", brief(steps)),
            _ => format!("{} steps", grouped(steps)),
        };
        Ok(Self { _bar: Bar::following(&token, None, describe)?, token })
    }

    pub fn new(size: Size, total: Option<u64>) -> Result<Self> {
        let token = interrupts::token();
        let started = Instant::now();
        let bar = Bar::following(&token, total, move |steps: u64| describe(size, steps, total, started.elapsed()))?;
        Ok(Self { token, _bar: bar })
    }
}

fn describe(size: Size, steps: u64, total: Option<u64>, took: Duration) -> String {
    if steps == 0 {
        return "Stepping".to_owned();
    }
    let rate = steps as f64 / took.as_secs_f64();
    let mut message = format!("{} steps, {} cell updates/s", grouped(steps), metric(rate * size.cells() as f64));
    let seconds_left = total.map(|total| (total.saturating_sub(steps) as f64 / rate).min(MOST_SECONDS_LEFT));
    if let Some(left) = seconds_left.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
        message += &format!(", {} left", HumanDuration(left));
    }
    message
}
