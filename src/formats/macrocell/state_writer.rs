//! Writes the nodes of a tree with more than two states. The lowest are of level 1, and hold four states.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::numbering::Numbering;
use crate::{
    formats::{stack::Stack, states::state_at},
    rule::MOST_SHEETS,
    world::{
        Tree,
        tree::{Fingerprint, LEAF_LEVEL, LEAF_SIDE, place_of},
    },
};

pub fn write_nodes(output: &mut impl Write, tree: &Tree) -> io::Result<()> {
    let roots = Stack::roots_of(tree);
    let mut writer = Writer { numbering: Numbering::new(output), numbers: FxHashMap::default() };
    writer.node(Stack::of(&roots), tree.level()).map(drop)
}

struct Writer<'a, W> {
    numbering: Numbering<'a, W>,
    numbers: FxHashMap<Vec<Fingerprint>, u32>,
}

impl<W: Write> Writer<'_, W> {
    fn node(&mut self, stack: Stack, level: u32) -> io::Result<u32> {
        if stack.is_empty() {
            return Ok(0);
        }
        let key = stack.fingerprints();
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.leaf(stack)?
        } else {
            let mut quarters = [0; 4];
            for (index, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.node(stack.quarter(index), level - 1)?;
            }
            self.numbering.branch(level, quarters)?
        };
        self.numbers.insert(key, number);
        Ok(number)
    }

    /// Kept apart so that its rows take no room in each frame of a deep recursion.
    #[inline(never)]
    fn leaf(&mut self, stack: Stack) -> io::Result<u32> {
        self.square(&std::array::from_fn(|y| stack.row(y)), LEAF_LEVEL, (0, 0))
    }

    /// A square of level 0 is a cell, whose number is its state.
    fn square(
        &mut self,
        rows: &[[u64; MOST_SHEETS]; LEAF_SIDE],
        level: u32,
        (left, top): (usize, usize),
    ) -> io::Result<u32> {
        let Some(below) = level.checked_sub(1) else { return Ok(state_at(&rows[top], left as u32).into()) };
        let mut quarters = [0; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let (right, down) = place_of(index);
            *quarter = self.square(rows, below, (left + (right << below), top + (down << below)))?;
        }
        self.numbering.shared_branch(level, quarters)
    }
}
