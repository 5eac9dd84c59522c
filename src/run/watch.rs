//! Notices that a board has come round again, from digests of a small share of its generations.
//!
//! Digests are taken at every multiple of a spacing, which catches at once the periods that divide it. Now and
//! then a burst takes one at every generation for the length of a spacing. Whatever the period, one generation
//! of a burst lies a period after a multiple of the spacing, so a burst finds any loop that has closed.

use std::collections::HashMap;

use crate::engine::Digest;

/// Every digest this recent is kept, so that watching each generation finds a period up to it without delay.
const RECENT_STEPS: u64 = 1 << 17;
/// The most older digests that are kept.
const MOST_SPACED: u64 = 1 << 16;
/// Bursts start here and at each power of two above it.
const FIRST_BURST: u64 = 1 << 15;
/// A multiple of each engine's pass, and of the common periods 2 and 3. A digest costs about two generations.
const LEAST_SPACING: u64 = 48;

#[derive(Debug, Default)]
pub struct Watch {
    seen: HashMap<Digest, u64>,
    /// The steps that the run is expected to take, if known. Its last board is never forgotten.
    limit: Option<u64>,
}

impl Watch {
    pub fn new(limit: Option<u64>) -> Self {
        Self { seen: HashMap::new(), limit }
    }

    /// Grows as the square root of the run, which balances digests against bursts. It only ever doubles, so
    /// each multiple of a later spacing has been seen.
    pub fn spacing(steps: u64) -> u64 {
        let wanted = (steps.isqrt() * 3 / 2).max(steps / (MOST_SPACED / 2));
        LEAST_SPACING << (wanted / LEAST_SPACING).max(1).ilog2()
    }

    /// What to do next within `most` steps, as the steps between digests and their count.
    /// With a count of 0, the steps are taken without a digest.
    pub fn plan(steps: u64, most: u64, widest_spacing: u64) -> (u64, u64) {
        let spacing = Self::spacing(steps);
        let burst_end = if steps >= FIRST_BURST { (1 << steps.ilog2()) + spacing } else { 0 };
        if steps < burst_end {
            return (1, most.min(burst_end - steps));
        }
        let spacing = spacing.min(widest_spacing);
        let to_multiple = spacing - steps % spacing;
        let to_burst = (steps + 1).checked_next_power_of_two().unwrap_or(u64::MAX).max(FIRST_BURST) - steps;
        let most = most.min(to_burst);
        match to_multiple {
            _ if most < to_multiple => (most, 0),
            _ if to_multiple < spacing => (to_multiple, 1),
            _ => (spacing, most / spacing),
        }
    }

    /// Observes digests up to the first that has been seen before, and returns its two steps.
    pub fn first_match(&mut self, digests: &[(u64, Digest)]) -> Option<(u64, u64)> {
        digests.iter().find_map(|&(later, digest)| Some((self.observe(later, digest)?, later)))
    }

    /// Returns the earlier step that had this digest, if any.
    pub fn observe(&mut self, steps: u64, digest: Digest) -> Option<u64> {
        if self.seen.len() as u64 >= 2 * (RECENT_STEPS + MOST_SPACED) {
            let spacing = Self::spacing(steps);
            let limit = self.limit;
            self.seen.retain(|_, seen| {
                seen.is_multiple_of(spacing) || seen.abs_diff(steps) <= RECENT_STEPS || Some(*seen) == limit
            });
        }
        Some(*self.seen.entry(digest).or_insert(steps)).filter(|&earlier| earlier < steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Follows the plan over a made-up run, and returns the step at which it noticed the loop.
    fn noticed_at(start: u64, period: u64, watch: &mut Watch) -> u64 {
        let mut steps = 0;
        loop {
            let (spacing, count) = Watch::plan(steps, 1000, u64::MAX);
            steps += if count == 0 { spacing } else { 0 };
            for _ in 0..count {
                steps += spacing;
                let hash = if steps < start { steps } else { start + (steps - start) % period };
                if watch.observe(steps, Digest { population: 0, hash }).is_some() {
                    return steps;
                }
            }
        }
    }

    #[test]
    fn any_period_is_noticed_within_about_twice_the_run_in_bounded_memory() {
        for (start, period) in [(0, 16_348), (70_001, 7), (5, 1_000_003), (123_456_789, 987_654_323)] {
            let mut watch = Watch::default();
            let steps = noticed_at(start, period, &mut watch);
            assert!(steps >= start + period && steps <= (start + period) * 21 / 10, "{steps} for {start}, {period}");
            assert!(watch.seen.len() < 400_000);
        }
    }

    #[test]
    fn watching_every_generation_notices_a_period_of_100_000_at_once() {
        let mut watch = Watch::default();
        let digest = |steps: u64| Digest { population: 0, hash: if steps == 450_001 { 350_001 } else { steps } };
        let first = (0..500_000).find_map(|steps| Some((watch.observe(steps, digest(steps))?, steps)));
        assert_eq!(first, Some((350_001, 450_001)));
    }
}
