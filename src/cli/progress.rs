//! The progress bar of a long run, and Ctrl+C, which stops the run at a whole generation.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::life::{Size, grouped, metric};

/// Shorter runs show no bar.
const PATIENCE: Duration = Duration::from_millis(400);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl+C only asks the run to stop. A second ends the program.
pub fn catch_interrupts() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(super::ERROR_STATUS.into());
        }
    })?)
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Drawn on standard error, and only if that is a terminal.
pub struct Progress {
    bar: ProgressBar,
    cells: u64,
}

impl Progress {
    pub fn new(size: Size, total: Option<u64>) -> anyhow::Result<Self> {
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total), "{wide_bar} {msg}"),
            None => (ProgressBar::no_length(), "{spinner} {msg}"),
        };
        let bar = bar.with_style(ProgressStyle::with_template(template)?).with_finish(ProgressFinish::AndClear);
        Ok(Self { bar, cells: size.cells() })
    }

    /// Shows the steps taken so far, and says whether to take more.
    pub fn carry_on(&self, steps: u64) -> bool {
        let elapsed = self.bar.elapsed();
        if elapsed >= PATIENCE && steps > 0 && !self.bar.is_hidden() {
            let rate = steps as f64 / elapsed.as_secs_f64();
            let mut message = format!("{} steps, {} cell updates/s", grouped(steps), metric(rate * self.cells as f64));
            let left = self.bar.length().map(|total| total.saturating_sub(steps) as f64 / rate);
            if let Some(left) = left.and_then(|seconds| Duration::try_from_secs_f64(seconds.min(1e12)).ok()) {
                message += &format!(", {} left", HumanDuration(left));
            }
            self.bar.set_position(steps);
            self.bar.set_message(message);
        }
        !interrupted()
    }
}
