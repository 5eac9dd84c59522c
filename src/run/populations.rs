//! The population of a run over time, in a few hundred points however long it is.

use std::collections::BTreeMap;

/// Keyed by the stretch of steps that each point stands for.
#[derive(Debug, Default)]
pub struct Populations(BTreeMap<u64, (u64, u64)>);

impl Populations {
    /// Each doubling of the steps gets two to the power of this many points.
    pub const DETAIL_BITS: u32 = 6;

    pub fn observe(&mut self, steps: u64, population: u64) {
        self.0.entry(stretch_of(steps)).or_insert((steps, population));
    }

    pub fn lacks(&self, steps: u64) -> bool {
        !self.0.contains_key(&stretch_of(steps))
    }

    /// Steps and their populations, in order.
    pub fn points(&self) -> Vec<(u64, u64)> {
        self.0.values().copied().collect()
    }
}

fn stretch_of(steps: u64) -> u64 {
    let dropped_bits = steps.max(1).ilog2().saturating_sub(Populations::DETAIL_BITS);
    steps >> dropped_bits << dropped_bits
}
