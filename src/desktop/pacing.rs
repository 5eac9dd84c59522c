//! When to draw the next frame, and how the frames so far have gone.

use std::time::{Duration, Instant};

/// A software adapter draws with the cores that step, so it draws less, and less still while they race.
const SOFTWARE_INTERVAL: Duration = Duration::from_millis(30);
const SOFTWARE_RACING_INTERVAL: Duration = Duration::from_millis(72);

#[derive(Default)]
pub struct Pacing {
    software: bool,
    /// The display's. Some systems do not limit the rate themselves.
    refresh_interval: Duration,
    pub hidden: bool,
    pub frames: u64,
    pub longest_frame: Duration,
    wanted_at: Option<Instant>,
    allowed_at: Option<Instant>,
}

impl Pacing {
    pub fn new(software: bool, refresh_interval: Duration) -> Self {
        Self { software, refresh_interval, ..Self::default() }
    }

    pub fn want_frame(&mut self, after: Duration) {
        let at = Instant::now().checked_add(after);
        self.wanted_at = at.into_iter().chain(self.wanted_at).min();
    }

    pub fn next_frame(&self) -> Option<Instant> {
        self.wanted_at.filter(|_| !self.hidden).map(|wanted| wanted.max(self.allowed_at.unwrap_or(wanted)))
    }

    pub fn begin_frame(&mut self) -> Instant {
        self.wanted_at = None;
        Instant::now()
    }

    pub fn end_frame(&mut self, began: Instant, racing: bool) {
        let took = began.elapsed();
        self.frames += 1;
        self.longest_frame = self.longest_frame.max(took);
        let interval = match (self.software, racing) {
            (true, true) => SOFTWARE_RACING_INTERVAL.max(took * 5 / 4),
            (true, false) => SOFTWARE_INTERVAL,
            // A little early, so that the display's own beat is the one that counts.
            (false, _) => self.refresh_interval * 7 / 8,
        };
        self.allowed_at = Some(began + interval);
    }
}
