//! The generations between the frames of an animation.
//!
//! An oscillator shows all its phases only if its period shares no factor with the stride.

use std::collections::HashSet;

use crate::engine::Digest;

/// A longer run shows every so many generations.
const MOST_FRAMES: u64 = 500;
/// Nearly every oscillator that turns up has a period made of 2, 3 and 5.
const LEAST_LONG_STRIDE: u64 = 7;
/// A stride has no factor up to this but itself.
const LARGEST_FACTOR: u64 = 120;

pub struct Stride {
    generations: u64,
    /// The boards shown so far, for as long as the stride may still change.
    shown: Option<HashSet<Digest>>,
}

impl Stride {
    pub const EVERY_GENERATION: Self = Self { generations: 1, shown: None };

    pub fn for_run(generations: u64) -> Self {
        match generations.div_ceil(MOST_FRAMES) {
            0 | 1 => Self::EVERY_GENERATION,
            least => {
                Self { generations: without_small_factors(least.max(LEAST_LONG_STRIDE)), shown: Some(HashSet::new()) }
            }
        }
    }

    /// The generations from a frame of this board to the next frame.
    pub fn after(&mut self, board: Digest) -> u64 {
        // A board that comes again may have a period that this stride divides. Another shows what it skipped.
        if self.shown.as_mut().is_some_and(|shown: &mut HashSet<Digest>| !shown.insert(board)) {
            self.generations = without_small_factors(self.generations + 1);
            self.shown = None;
        }
        self.generations
    }
}

/// The first stride from `least` up that has no small factor.
fn without_small_factors(least: u64) -> u64 {
    let mut stride = least;
    while (2..=LARGEST_FACTOR.min(stride - 1)).any(|factor: u64| stride.is_multiple_of(factor)) {
        stride += 1;
    }
    stride
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The phase in each frame, if an oscillator is alone on its board or else among cells that never repeat.
    fn phases(period: u64, generations: u64, is_alone: bool) -> Vec<u64> {
        let mut stride = Stride::for_run(generations);
        let next = |&steps: &u64| {
            let hash = if is_alone { steps % period } else { steps };
            steps.checked_add(stride.after(Digest { population: 0, hash })).filter(|&next| next <= generations)
        };
        std::iter::successors(Some(0), next).map(|steps: u64| steps % period).collect()
    }

    #[test]
    fn every_phase_of_an_oscillator_is_shown_however_long_the_run() {
        for generations in [500, 501, 1000, 1500, 3500, 7500, 15_000, 60_000, 1_000_000, u64::MAX] {
            let alone = (2..=46).map(|period: u64| (period, true));
            let among_others = [2, 3, 4, 5, 6, 8, 15, 30].map(|period: u64| (period, false));
            for (period, is_alone) in alone.chain(among_others) {
                let phases = phases(period, generations, is_alone);
                assert!(phases.len() as u64 <= MOST_FRAMES + 1);
                let different = phases.iter().collect::<HashSet<_>>().len() as u64;
                assert_eq!(different, period, "in {generations} generations");
            }
        }
    }
}
