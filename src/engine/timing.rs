//! Times an engine over enough work that the clock and the driver's overheads do not count.

use std::time::{Duration, Instant};

use super::{Engine, Result};
use crate::world::Size;

pub const LEAST_SAMPLE: Duration = Duration::from_millis(20);
/// Whole passes on every engine and in every shape that is tuned.
pub const ROUND_GENERATIONS: u64 = 24;
/// Aiming a little long saves trying again.
const ALLOWANCE: f64 = 1.25;

pub fn update_rate(size: Size, steps: u64, took: Duration) -> f64 {
    size.cells() as f64 * steps as f64 / took.as_secs_f64().max(1e-9)
}

/// The generations that make a sample at about this many cell updates a second.
pub fn generations_for(size: Size, rate: f64) -> u64 {
    let generations = rate * LEAST_SAMPLE.as_secs_f64() * ALLOWANCE / size.cells() as f64;
    (generations as u64).max(1).next_multiple_of(ROUND_GENERATIONS)
}

/// Steps on from the engine's board, and returns the rate. `generations` is raised until they take long enough.
pub fn sample(engine: &mut dyn Engine, generations: &mut u64) -> Result<f64> {
    loop {
        let started = Instant::now();
        engine.step(*generations)?;
        let took = started.elapsed();
        let rate = update_rate(engine.bounds().size, *generations, took);
        if took >= LEAST_SAMPLE {
            return Ok(rate);
        }
        *generations = generations_for(engine.bounds().size, rate);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_card_gets_many_generations_and_a_slow_one_a_single_round() {
        let size = Size::square(4096);
        assert_eq!([0.0, 1e9, 1e13].map(|rate| generations_for(size, rate)), [24, 24, 14_904]);
    }
}
