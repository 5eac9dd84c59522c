//! The planes that a run keeps, so that going back takes little stepping. They thin out away from the present.

use std::{collections::BTreeMap, time::Duration};

use crate::{count::Count, world::Tree};

const WORK_BETWEEN: Duration = Duration::from_millis(100);
const MOST_KEPT: usize = 64;
/// The newest is kept whatever its size.
const BUDGET_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub struct Checkpoints {
    /// By their steps, each with about the memory that it holds.
    trees: BTreeMap<Count, (Tree, u64)>,
    work_since_last: Duration,
}

impl Checkpoints {
    pub fn of(trees: BTreeMap<Count, Tree>) -> Self {
        let mut checkpoints = Self::default();
        trees.into_iter().for_each(|(steps, tree)| checkpoints.keep(steps, &tree));
        checkpoints
    }

    pub fn count_work(&mut self, time: Duration) {
        self.work_since_last += time;
    }

    /// Keeps it if getting there took long enough.
    pub fn offer(&mut self, steps: Count, tree: &Tree) {
        if self.work_since_last >= WORK_BETWEEN {
            self.keep(steps, tree);
        }
    }

    pub fn keep(&mut self, steps: Count, tree: &Tree) {
        self.work_since_last = Duration::ZERO;
        if steps.is_zero() {
            return;
        }
        self.trees.entry(steps.clone()).or_insert_with(|| (tree.clone(), Tree::bytes_of([tree])));
        while self.is_too_much()
            && let Some(least_missed) = self.least_missed(&steps)
        {
            self.trees.remove(&least_missed);
        }
    }

    fn is_too_much(&self) -> bool {
        self.trees.len() > MOST_KEPT || self.trees.values().map(|(_, bytes)| bytes).sum::<u64>() > BUDGET_BYTES
    }

    /// The one that is closest to the one before it, for its distance from the present.
    fn least_missed(&self, present: &Count) -> Option<Count> {
        let zero = Count::ZERO;
        let with_earlier = self.trees.keys().zip([&zero].into_iter().chain(self.trees.keys()));
        let worth = |(steps, earlier): &(&Count, &Count)| {
            let gap = steps.saturating_sub(earlier);
            let distance = (*steps).max(present).saturating_sub((*steps).min(present));
            gap.share_of(&(&gap + &distance))
        };
        let others = with_earlier.filter(|(steps, _)| *steps != present);
        others.min_by(|a, b| worth(a).total_cmp(&worth(b))).map(|(steps, _)| steps.clone())
    }

    pub fn last_by(&self, steps: &Count) -> Option<(Count, Tree)> {
        self.trees.range(..=steps).next_back().map(|(steps, (tree, _))| (steps.clone(), tree.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_few_and_the_nearest_are_closest_together() {
        let mut checkpoints = Checkpoints::default();
        (1..=2000).for_each(|steps| checkpoints.keep(steps.into(), &Tree::default()));
        assert_eq!(checkpoints.trees.len(), MOST_KEPT);
        for target in 1..=2000 {
            let found = checkpoints.last_by(&target.into()).map_or(0, |(steps, _)| steps.saturating_u64());
            assert!(target - found <= (2000 - target) / 3, "{found} for {target}");
        }
    }
}
