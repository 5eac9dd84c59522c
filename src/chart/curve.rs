//! A population over time, in a bounded number of points that still reach every peak and trough.

use std::f64::consts::LOG10_2;

use super::axis::{PLACE_OF_ONE, decades};
use crate::count::Count;

/// About two for each pixel of a saved chart.
const MOST_BUCKETS: usize = 2048;
/// The bits of the largest count that a float holds with room to spare.
const MOST_FLOAT_BITS: u32 = 1000;

/// Both parts are in decades, since a count on the plane can outgrow a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample {
    pub steps: f64,
    pub population: f64,
}

/// Stands for a stretch of samples.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bucket {
    lowest: Sample,
    highest: Sample,
}

impl Bucket {
    fn joined(self, later: Self) -> Self {
        Self {
            lowest: if later.lowest.population < self.lowest.population { later.lowest } else { self.lowest },
            highest: if later.highest.population > self.highest.population { later.highest } else { self.highest },
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PopulationCurve {
    pub(super) first_generation: Count,
    /// The samples lie ever further apart, so a long run is best shown on a logarithmic scale.
    thins_out: bool,
    buckets: Vec<Bucket>,
    samples_per_bucket: u64,
    samples: u64,
    first: Option<Sample>,
    last: Option<Sample>,
}

fn in_decades(count: &Count) -> f64 {
    let bits = count.log2();
    if bits < MOST_FLOAT_BITS {
        return decades(count.to_f64());
    }
    let share = count.share_of(&Count::power_of_two(bits + 1));
    PLACE_OF_ONE + f64::from(bits + 1) * LOG10_2 + share.log10()
}

impl PopulationCurve {
    pub fn new(first_generation: Count, thins_out: bool) -> Self {
        Self {
            first_generation,
            thins_out,
            buckets: Vec::new(),
            samples_per_bucket: 1,
            samples: 0,
            first: None,
            last: None,
        }
    }

    pub fn thins_out(&self) -> bool {
        self.thins_out
    }

    /// The steps count from the first generation, and rise from one call to the next.
    pub fn add(&mut self, steps: &Count, population: &Count) {
        let sample = Sample { steps: in_decades(steps), population: in_decades(population) };
        let alone = Bucket { lowest: sample, highest: sample };
        let is_last_full = self.samples.is_multiple_of(self.samples_per_bucket);
        if is_last_full && self.buckets.len() == MOST_BUCKETS {
            self.buckets = self.buckets.chunks_exact(2).map(|pair| pair[0].joined(pair[1])).collect();
            self.samples_per_bucket *= 2;
        }
        match self.buckets.last_mut() {
            Some(last) if !is_last_full => *last = last.joined(alone),
            _ => self.buckets.push(alone),
        }
        self.samples += 1;
        self.first.get_or_insert(sample);
        self.last = Some(sample);
    }

    /// In order of time. Each is one that was added.
    pub(super) fn samples(&self) -> Vec<Sample> {
        let extremes = self.buckets.iter().flat_map(|bucket| [bucket.lowest, bucket.highest]);
        let mut samples: Vec<Sample> = self.first.into_iter().chain(extremes).chain(self.last).collect();
        samples.sort_by(|one, other| one.steps.total_cmp(&other.steps));
        samples.dedup();
        samples
    }
}
