//! The population of a run over time, in a few hundred points however long it is.

use std::collections::BTreeMap;

/// Each doubling of the steps gets two to the power of this many points.
const DETAIL_BITS: u32 = 6;

/// Keyed by the stretch of steps that each point stands for.
#[derive(Debug, Default)]
pub struct Populations(BTreeMap<u64, (u64, u64)>);

impl Populations {
    pub fn observe(&mut self, steps: u64, population: u64) {
        let dropped_bits = steps.max(1).ilog2().saturating_sub(DETAIL_BITS);
        self.0.entry(steps >> dropped_bits << dropped_bits).or_insert((steps, population));
    }

    /// Steps and their populations, in order.
    pub fn points(&self) -> Vec<(u64, u64)> {
        self.0.values().copied().collect()
    }
}
