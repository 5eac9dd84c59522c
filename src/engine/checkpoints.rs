//! Earlier boards of a run, from which any generation can be stepped again.

use std::{collections::BTreeMap, sync::Arc};

use crate::life::Board;

const BUDGET_BYTES: u64 = 256 << 20;
const MOST: u64 = 64;

/// Keyed by steps since the start, whose board is always kept.
#[derive(Clone, Debug)]
pub struct Checkpoints {
    start: Arc<Board>,
    later: BTreeMap<u64, Arc<Board>>,
}

impl Checkpoints {
    pub fn new(start: Arc<Board>) -> Self {
        Self { start, later: BTreeMap::new() }
    }

    pub fn start(&self) -> &Arc<Board> {
        &self.start
    }

    /// Drops every checkpoint but the start, which is about to change.
    pub fn restart(&mut self) -> &mut Arc<Board> {
        self.later.clear();
        &mut self.start
    }

    /// How many are kept besides the start: what the budget holds, and at least one.
    fn capacity(&self) -> usize {
        (BUDGET_BYTES / Board::bytes_for(self.start.size())).clamp(1, MOST) as usize
    }

    /// When full, drops the one that leaves the smallest gap for its distance from `steps`, so that they
    /// stay dense nearby and thin out further off.
    pub fn add(&mut self, steps: u64, board: Arc<Board>) {
        if steps == 0 {
            return;
        }
        self.later.insert(steps, board);
        if self.later.len() > self.capacity() {
            let loss = |key: &u64| {
                let next = self.later.range(key + 1..).next().map_or(*key, |(next, _)| *next);
                (next - self.at_or_before(key - 1).0) as f64 / key.abs_diff(steps) as f64
            };
            if let Some(&cheapest) = self.later.keys().min_by(|a, b| loss(a).total_cmp(&loss(b))) {
                self.later.remove(&cheapest);
            }
        }
    }

    pub fn boards(&self) -> impl Iterator<Item = &Arc<Board>> {
        [&self.start].into_iter().chain(self.later.values())
    }

    /// The most steps from one checkpoint to the next.
    pub fn widest_gap(&self) -> u64 {
        self.later.keys().map(|&steps| steps - self.at_or_before(steps - 1).0).max().unwrap_or(0)
    }

    pub fn at_or_before(&self, steps: u64) -> (u64, &Arc<Board>) {
        self.later.range(..=steps).next_back().map_or((0, &self.start), |(steps, board)| (*steps, board))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_few_checkpoints_and_the_recent_ones_lie_closest() {
        let board = Arc::new(Board::drawn("OOO"));
        let mut checkpoints = Checkpoints::new(board.clone());
        (1..=5000).for_each(|steps| checkpoints.add(steps, board.clone()));
        assert_eq!(checkpoints.later.len(), 64);
        for back in [0, 1, 10, 100, 1000, 4000] {
            let wanted = 5000 - back;
            assert!(wanted - checkpoints.at_or_before(wanted).0 <= back / 3, "{back} back");
        }
    }
}
