//! Which generation a scene shows at each moment.

use crate::document::Speed;

/// After a hold, the run takes about this long to get up to speed, so that a word is seen to crumble.
const GATHERING_SECONDS: f64 = 1.5;
/// A film has no clock to race against, so there this is what max means, in generations a second.
const MAX_IN_A_FILM: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Direction {
    #[default]
    Forwards,
    /// The run is played from its end, and finishes on its start.
    Backwards,
    /// Forwards, and then back again.
    Both,
}

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub speed: Speed,
    /// The steps that are taken before the scene begins.
    pub head_start: u64,
    /// For this long, the first generation stands still.
    pub hold_seconds: f64,
    pub direction: Direction,
    /// The speed grows with the rows in view.
    pub follows_zoom: bool,
}

impl Pace {
    pub fn generations_per_second(self) -> f64 {
        Option::from(self.speed).unwrap_or(MAX_IN_A_FILM)
    }

    /// How far into its run a scene of this length is at some time. It is 0 while the scene holds.
    pub fn running_seconds(self, seconds: f64, length: f64) -> f64 {
        let since_the_hold = (seconds - self.hold_seconds).max(0.0);
        let until_the_hold = (length - self.hold_seconds - seconds).max(0.0);
        match self.direction {
            Direction::Forwards => since_the_hold,
            Direction::Backwards => until_the_hold,
            Direction::Both => since_the_hold.min(until_the_hold),
        }
    }

    /// After the head start, and as if the zoom stayed the same.
    pub fn generations_after(self, running_seconds: f64) -> f64 {
        let lost_seconds = GATHERING_SECONDS * (1.0 - (-running_seconds / GATHERING_SECONDS).exp());
        self.generations_per_second() * (running_seconds - if self.hold_seconds > 0.0 { lost_seconds } else { 0.0 })
    }
}
