//! How far a plane's live cells reach.

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::{LEAF_LEVEL, Node, Tree};
use crate::world::{FarPoint, FarRect, OutOfMemory, Region};

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    /// The two quarters along this side, and then the other two.
    fn halves(self) -> [[usize; 2]; 2] {
        match self {
            Self::Left => [[0, 2], [1, 3]],
            Self::Right => [[1, 3], [0, 2]],
            Self::Top => [[0, 1], [2, 3]],
            Self::Bottom => [[2, 3], [0, 1]],
        }
    }

    fn gap_in_leaf(self, leaf: &Node) -> u32 {
        let columns = leaf.rows().iter().fold(0, |columns, row| columns | row);
        let rows = leaf.rows().iter().rev().fold(0, |rows: u32, &row| rows << 1 | u32::from(row != 0));
        match self {
            Self::Left => columns.trailing_zeros(),
            Self::Right => columns.leading_zeros(),
            Self::Top => rows.trailing_zeros(),
            Self::Bottom => rows.leading_zeros(),
        }
    }
}

impl Tree {
    pub fn bounding_box(&self) -> Option<FarRect> {
        if self.is_empty() {
            return None;
        }
        let [left, right, top, bottom] = [Side::Left, Side::Right, Side::Top, Side::Bottom].map(|side| self.gap(side));
        let side = BigInt::from(1) << self.level;
        let half = &side / 2;
        Some(FarRect {
            x: &left - &half + Self::CENTRE.x,
            y: &top - &half + Self::CENTRE.y,
            width: &side - left - right,
            height: side - top - bottom,
        })
    }

    /// The empty columns or rows along one side of the root. It follows only the distinct nodes that could hold the
    /// outermost cell.
    fn gap(&self, side: Side) -> BigInt {
        let mut gap = BigInt::ZERO;
        let mut outermost = vec![&self.root];
        for level in (LEAF_LEVEL..self.level).rev() {
            let [outer, inner] = side.halves();
            let is_outer_empty = outermost.iter().all(|node| outer.iter().all(|&at| node.quarters()[at].is_empty()));
            gap.set_bit(level.into(), is_outer_empty);
            let half = if is_outer_empty { inner } else { outer };
            let mut seen = FxHashSet::default();
            let quarters = outermost.iter().flat_map(|node| half.map(|index| &node.quarters()[index]));
            outermost = quarters.filter(|node| !node.is_empty() && seen.insert(node.fingerprint())).collect();
        }
        gap + outermost.iter().map(|leaf| side.gap_in_leaf(leaf)).min().unwrap_or(0)
    }

    /// The box of the live cells that are within reach of a [`Point`](crate::world::Point).
    pub fn box_within_reach(&self) -> Result<Option<Region>, OutOfMemory> {
        Ok(match self.bounding_box().map(|live| live.near()) {
            Some(None) => self.only(Region::WITHIN_REACH)?.bounding_box().and_then(|live| live.near()),
            near => near.flatten(),
        })
    }

    pub fn has_cells_beyond_reach(&self) -> bool {
        // The level tells for most trees, and the box takes a walk round the pattern.
        self.level > Region::REACH.ilog2() && self.bounding_box().is_some_and(|live| live.near().is_none())
    }

    /// The topmost, then leftmost, live cell.
    pub fn first_cell(&self) -> Option<FarPoint> {
        let y = self.bounding_box()?.y;
        let half = BigInt::from(1) << (self.level - 1);
        let row: BigInt = &y + &half - Self::CENTRE.y;
        let mut empty_rows = FxHashSet::default();
        Some(FarPoint { x: first_in_row(&self.root, self.level, &row, &mut empty_rows)? - half + Self::CENTRE.x, y })
    }
}

/// Only the bits of `row` below the level count. `empty_rows` has the nodes in which it has proved empty.
fn first_in_row(node: &Node, level: u32, row: &BigInt, empty_rows: &mut FxHashSet<u128>) -> Option<BigInt> {
    if node.is_empty() || !empty_rows.insert(node.fingerprint()) {
        return None;
    }
    if level == LEAF_LEVEL {
        let bits = node.rows()[row.iter_u32_digits().next().unwrap_or(0) as usize % node.rows().len()];
        return (bits != 0).then(|| bits.trailing_zeros().into());
    }
    let west = 2 * usize::from(row.bit(u64::from(level) - 1));
    if let Some(x) = first_in_row(&node.quarters()[west], level - 1, row, empty_rows) {
        return Some(x);
    }
    let mut x = first_in_row(&node.quarters()[west + 1], level - 1, row, empty_rows)?;
    x.set_bit(u64::from(level) - 1, true);
    Some(x)
}
