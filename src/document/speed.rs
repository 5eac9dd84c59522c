//! How fast the user wants generations, and when each is due.

use std::{
    fmt,
    str::FromStr,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use crate::{
    count::Count,
    run::{Populations, Scrutiny},
    words::{metric, raised},
};

/// Stored as generations a second, or null for any that has no such number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Option<f64>", into = "Option<f64>")]
pub enum Speed {
    PerSecond(f64),
    Max,
    /// On the plane: as fast as it can, in leaps of two to this power. Max is the speed below the first.
    Leaps(u32),
    /// On the plane: the leaps grow with the run, so that its length doubles at a steady beat.
    Doubling,
}

impl Speed {
    pub const NAMED: [(&str, f64); 4] = [("slow", 2.0), ("normal", 8.0), ("fast", 20.0), ("fastest", 60.0)];
    pub const NORMAL: Self = Self::PerSecond(Self::NAMED[1].1);
    /// On the plane, doubling a speed of this many generations a second gives Max.
    pub const LAST_BEFORE_LEAPS: f64 = 32_768.0;
    const LEAST: f64 = 0.01;
    const MOST: f64 = 1e12;
    /// The logarithm of the leaps that Max takes on the plane.
    const MAX_LEAP: u32 = 10;
    const FIRST_MAX_LEAP: u32 = 3;
    const DOUBLING_LEAPS_PER_SECOND: f64 = 20.0;
    /// The logarithm of the leaps that it takes to double a run's length.
    const LEAPS_PER_DOUBLING: u32 = 4;

    /// Max, if they are no longer than its own.
    pub fn of_leaps(exponent: u32) -> Self {
        if exponent <= Self::MAX_LEAP { Self::Max } else { Self::Leaps(exponent.min(Count::MOST_DOUBLINGS)) }
    }

    pub fn needs_the_plane(self) -> bool {
        matches!(self, Self::Leaps(_) | Self::Doubling)
    }

    /// The logarithm of its leaps on the plane after so many steps, unless it goes by the second.
    pub fn leap_exponent(self, steps: &Count) -> Option<u32> {
        match self {
            Self::PerSecond(_) => None,
            Self::Max => Some(Self::MAX_LEAP),
            Self::Leaps(exponent) => Some(exponent),
            Self::Doubling => Some(steps.log2().saturating_sub(Self::LEAPS_PER_DOUBLING)),
        }
    }

    /// The next leap on the plane. HashLife is quickest by powers of two, and what is left over stays due.
    pub(super) fn leap(self, due: u64, steps: &Count) -> Count {
        let exponent = self.leap_exponent(steps).unwrap_or(due.max(1).ilog2());
        // Max begins with short leaps, since each gives the population graph one point at most.
        let early = steps.log2().saturating_sub(Populations::DETAIL_BITS).max(Self::FIRST_MAX_LEAP);
        Count::power_of_two(if self == Self::Max { exponent.min(early) } else { exponent })
    }

    /// Of generations or of leaps, unless it waits for nothing.
    fn rate(self) -> Option<f64> {
        match self {
            Self::PerSecond(rate) => Some(rate),
            Self::Doubling => Some(Self::DOUBLING_LEAPS_PER_SECOND),
            Self::Max | Self::Leaps(_) => None,
        }
    }

    pub fn clamped(per_second: f64) -> Self {
        Self::PerSecond(per_second.clamp(Self::LEAST, Self::MOST))
    }

    /// The next faster of the four, or else the slowest.
    pub fn next_named(self) -> Self {
        let faster = Self::NAMED.iter().find(|(_, rate)| matches!(self, Self::PerSecond(now) if now < *rate));
        Self::PerSecond(faster.unwrap_or(&Self::NAMED[0]).1)
    }

    /// Whether it is too fast for each generation to be shown.
    pub fn races(self) -> bool {
        !matches!(self, Self::PerSecond(..=250.0))
    }

    /// While the eye can follow, a repeat is reported the moment that it is shown.
    pub(super) fn scrutiny(self) -> Scrutiny {
        if self.races() { Scrutiny::Sampled } else { Scrutiny::EveryGeneration }
    }
}

impl From<Option<f64>> for Speed {
    fn from(rate: Option<f64>) -> Self {
        rate.map_or(Self::Max, Self::clamped)
    }
}

impl From<Speed> for Option<f64> {
    fn from(speed: Speed) -> Self {
        if let Speed::PerSecond(rate) = speed { Some(rate) } else { None }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Max => f.write_str("max"),
            Self::Leaps(exponent) => write!(f, "2{} a leap", raised(exponent)),
            Self::Doubling => f.write_str("doubling"),
            Self::PerSecond(rate) => match Self::NAMED.iter().find(|(_, named)| *named == rate) {
                Some((name, _)) => f.write_str(name),
                None if rate < 1000.0 => write!(f, "{}/s", (rate * 100.0).round() / 100.0),
                None => write!(f, "{}/s", metric(rate)),
            },
        }
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, rate)| *rate);
        match named.or(text.parse().ok()) {
            Some(rate @ Self::LEAST..=Self::MOST) => Ok(Self::PerSecond(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err("write slow, normal, fast, fastest, max, or generations a second from 0.01 up"),
        }
    }
}

/// Beats come no closer together than this; a higher speed takes several generations a beat.
const SHORTEST_BEAT: Duration = Duration::from_millis(4);
/// An engine that falls further behind than this does not try to catch up.
const LONGEST_DEBT_SECONDS: f64 = 0.25;
const MEASURING_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub(super) struct Metronome {
    last_call: Option<Instant>,
    owed: f64,
    /// The generations and the time since the rate was last measured, and in all.
    lately: (Count, Duration),
    totals: (u64, Duration),
    measured: Option<f64>,
}

impl Metronome {
    /// The first generation is due at once, so that Play answers at once.
    pub fn restart(&mut self, now: Instant) {
        *self = Self { last_call: Some(now), owed: 1.0, totals: self.totals, ..Self::default() };
    }

    /// The time since the last call is not owed.
    pub fn skip_beat(&mut self) {
        self.last_call = None;
        self.owed = 0.0;
    }

    pub fn due(&mut self, now: Instant, speed: Speed) -> u64 {
        let elapsed = self.last_call.replace(now).map_or(Duration::ZERO, |last| now.saturating_duration_since(last));
        self.totals.1 += elapsed;
        self.lately.1 += elapsed;
        if self.lately.1 >= MEASURING_TIME && self.lately.0 > 0 {
            let (generations, time) = std::mem::take(&mut self.lately);
            self.measured = Some(generations.to_f64() / time.as_secs_f64());
        }
        let Some(rate) = speed.rate() else { return u64::MAX };
        self.owed = (self.owed + elapsed.as_secs_f64() * rate).min(1.0 + rate * LONGEST_DEBT_SECONDS);
        // Only whole beats are worth waking for; the allowance covers rounding in the wait.
        let beat = (rate * SHORTEST_BEAT.as_secs_f64()).floor().max(1.0);
        if self.owed + 1e-6 >= beat { (self.owed + 1e-6) as u64 } else { 0 }
    }

    pub fn next_beat(&self, now: Instant, speed: Speed) -> Instant {
        let Some(rate) = speed.rate() else { return now };
        now + Duration::from_secs_f64((1.0 - self.owed).max(0.0) / rate).max(SHORTEST_BEAT)
    }

    pub fn count(&mut self, generations: &Count) {
        self.owed = (self.owed - generations.to_f64()).max(0.0);
        self.lately.0 += generations;
        self.totals.0 = self.totals.0.saturating_add(generations.saturating_u64());
    }

    pub fn measured(&self) -> Option<f64> {
        self.measured
    }

    pub fn totals(&self) -> (u64, Duration) {
        self.totals
    }
}
