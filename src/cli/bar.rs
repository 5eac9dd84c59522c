//! The line that shows a long job at work. It is drawn on standard error, and only if that is a terminal.

use std::{
    fmt,
    sync::{LazyLock, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::Result;
use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use super::interrupts::interrupted;
use crate::cancel::CancelToken;

/// Shorter jobs show nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

static SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Goes from the screen when it is dropped.
pub struct Bar {
    line: ProgressBar,
    /// Hanging up on the painter ends it.
    painter: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Bar {
    pub fn spinner(message: impl fmt::Display) -> Result<Self> {
        Self::start(message, None, |_: &ProgressBar| ())
    }

    /// Shows how far a job has got, which `describe` puts into words. With no total it is a spinner.
    pub fn following(
        token: &CancelToken,
        total: Option<u64>,
        describe: impl Fn(u64) -> String + Send + 'static,
    ) -> Result<Self> {
        let token = token.clone();
        Self::start(describe(0), total, move |line: &ProgressBar| {
            let done = token.done();
            line.set_position(done);
            line.set_message(describe(done));
        })
    }

    fn start(
        message: impl fmt::Display,
        total: Option<u64>,
        update: impl Fn(&ProgressBar) + Send + 'static,
    ) -> Result<Self> {
        let template =
            if total.is_some() { "{wide_bar} {msg}{stopping}" } else { "{spinner} {msg}, {elapsed}{stopping}" };
        let stopping = |_: &ProgressState, line: &mut dyn fmt::Write| {
            if interrupted() {
                line.write_str("; stopping").ok();
            }
        };
        let line = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        line.set_style(ProgressStyle::with_template(template)?.with_key("stopping", stopping));
        let mut bar = Self { line, painter: None };
        bar.set_message(message);
        if !SCREEN.is_hidden() {
            let (sender, receiver) = mpsc::channel();
            let line = bar.line.clone();
            // The job matters more than its bar, so it goes on without one if no thread can be had.
            let thread = thread::Builder::new().spawn(move || paint(&line, &receiver, update));
            bar.painter = thread.ok().map(|thread: JoinHandle<()>| (sender, thread));
        }
        Ok(bar)
    }

    pub fn set_message(&self, message: impl fmt::Display) {
        self.line.set_message(super::printable::line(message));
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.painter.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

/// On a thread of its own, so that the line appears and moves while the job is inside one long call.
fn paint(line: &ProgressBar, job: &mpsc::Receiver<()>, update: impl Fn(&ProgressBar)) {
    let outlasts = |time: Duration| job.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout);
    if outlasts(PATIENCE) {
        update(line);
        SCREEN.add(line.clone()).tick();
        while outlasts(REDRAW) {
            update(line);
            line.tick();
        }
        line.finish_and_clear();
        SCREEN.remove(line);
    }
}

/// Makes way for a message, until the next redraw. `MultiProgress::suspend` would panic after a hang-up.
pub fn clear() {
    SCREEN.clear().ok();
}
