//! Sizes slices of work by how long the last ones took.

use std::time::{Duration, Instant};

use super::{Engine, Result};
use crate::cancel::CancelToken;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    last_generations: u64,
    /// Generations and the seconds that they took, with older slices counting for less. When slices overlap, one
    /// may be charged for another's time, which evens out here.
    lately: (f64, f64),
}

impl Pace {
    /// A tiny slice is mostly overhead, and a quiet board can wake up, so the size grows step by step.
    const GROWTH: u64 = 4;
    const FADING: f64 = 0.5;

    /// Zero until something has been timed.
    pub fn seconds_per_generation(self) -> f64 {
        let (generations, seconds) = self.lately;
        seconds / generations.max(1.0)
    }

    /// The generations that should take about `time`: whole passes, and at least one.
    pub fn slice(self, time: Duration, generations_per_pass: u64) -> u64 {
        let fitting = (time.as_secs_f64() / self.seconds_per_generation()) as u64;
        let passes = fitting.min(self.last_generations.saturating_mul(Self::GROWTH)) / generations_per_pass;
        passes.max(1) * generations_per_pass
    }

    /// Steps for about `time`, by `most` generations at most, and returns how many that was.
    pub fn step(&mut self, engine: &mut dyn Engine, most: u64, time: Duration) -> Result<u64> {
        let generations = self.slice(time, engine.generations_per_pass()).min(most);
        let started = Instant::now();
        engine.step(generations)?;
        self.record(generations, started.elapsed());
        Ok(generations)
    }

    /// Says whether it got there before it was cancelled.
    pub fn step_all(&mut self, engine: &mut dyn Engine, mut generations: u64, token: &CancelToken) -> Result<bool> {
        while generations > 0 && !token.is_cancelled() {
            generations -= self.step(engine, generations, Duration::from_millis(10))?;
        }
        Ok(generations == 0)
    }

    pub fn record(&mut self, generations: u64, took: Duration) {
        if generations > 0 {
            let (earlier, seconds) = self.lately;
            self.lately = (earlier * Self::FADING + generations as f64, seconds * Self::FADING + took.as_secs_f64());
            self.last_generations = generations;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_grow_to_the_time_allowed_in_whole_passes() {
        let mut pace = Pace::default();
        let mut slices = Vec::new();
        for _ in 0..5 {
            let slice = pace.slice(Duration::from_millis(300), 8);
            pace.record(slice, Duration::from_millis(slice));
            slices.push(slice);
        }
        assert_eq!(slices, [8, 32, 128, 296, 296]);
    }
}
