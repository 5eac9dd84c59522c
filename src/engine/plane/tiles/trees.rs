//! Between a tree's leaves and tiles, by way of the squares of 16×16 that both are made of.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{MISSING, Tiles, tile::SIDE};
use crate::{
    engine::plane::{kernel::Kernel, slab::NoRoom},
    world::{
        OutOfMemory, Point, Region, Tree,
        tree::{Builder, LEAF_LEVEL, LEAF_SIDE, Node, Rows, Square, place_of},
    },
};

const PIECE: usize = LEAF_SIDE / 2;
const PIECE_COLUMNS: u64 = (1 << PIECE) - 1;

/// From a cell, counted from the tree's centre, to the square of some side that it is in, and its place in that.
fn divided(cell: Point, side: usize) -> (Point, usize, usize) {
    let side = side as i64;
    let square = Point::new(cell.x.div_euclid(side), cell.y.div_euclid(side));
    (square, cell.x.rem_euclid(side) as usize, cell.y.rem_euclid(side) as usize)
}

impl Tiles {
    /// No run on tiles is long enough to get from here to the end of a [`Point`]'s reach.
    pub fn can_reach(tree: &Tree) -> bool {
        tree.level() < Region::REACH.ilog2()
    }

    /// They must be able to reach it.
    pub fn of(tree: &Tree, kernel: Kernel, most_bytes: u64) -> Result<Self, NoRoom> {
        let mut tiles = Self::new(kernel, tree.phase(), most_bytes)?;
        let mut outcome = Ok(());
        for sheet in 0..tiles.kernel.sheets() {
            let add = |leaf: Square<'_>| outcome = outcome.and_then(|()| tiles.add_leaf(leaf, sheet));
            tree.sheet(sheet).visit(Region::WITHIN_REACH, LEAF_LEVEL, add);
        }
        outcome.map(|()| tiles)
    }

    fn add_leaf(&mut self, leaf: Square<'_>, sheet: usize) -> Result<(), NoRoom> {
        for (right, down) in (0..4).map(place_of) {
            let rows = &leaf.node.rows()[down * PIECE..][..PIECE];
            let rows = rows.iter().map(|&row| u64::from(row) >> (right * PIECE) & PIECE_COLUMNS);
            if rows.clone().any(|row| row != 0) {
                let corner = leaf.corner + Point::new((right * PIECE) as i64, (down * PIECE) as i64);
                let (place, x, y) = divided(corner - Tree::CENTRE, SIDE);
                let tile = self.tile_at(place, MISSING)?;
                let cells = self.cells[0].at_mut(tile as usize * self.kernel.sheets() + sheet);
                rows.enumerate().for_each(|(index, row)| cells.add_to_row(y + index, row << x));
            }
        }
        Ok(())
    }

    pub fn tree(&self) -> Result<Tree, OutOfMemory> {
        let sheets = (0..self.kernel.sheets()).map(|sheet| self.tree_of(sheet));
        Ok(Tree::of_sheets(sheets.collect::<Result<Vec<_>, _>>()?).in_phase(self.phase))
    }

    fn tree_of(&self, sheet: usize) -> Result<Tree, OutOfMemory> {
        let mut builder = Builder::default();
        let mut leaves = FxHashMap::<Point, Node>::default();
        for (&place, &tile) in &self.numbers {
            if self.cells_of(tile, sheet).reach() == 0 {
                continue;
            }
            let corner = Point::new(place.x * SIDE as i64, place.y * SIDE as i64);
            let (first, ..) = divided(corner, LEAF_SIDE);
            // A tile of three pieces across always overlaps two leaves of two.
            for (right, down) in (0..4).map(place_of) {
                let leaf = first + Point::new(right as i64, down as i64);
                if let Entry::Vacant(entry) = leaves.entry(leaf) {
                    entry.insert(builder.leaf(&self.rows_of(leaf, sheet))?);
                }
            }
        }
        Tree::of_squares(leaves, LEAF_LEVEL, &mut builder)
    }

    fn rows_of(&self, leaf: Point, sheet: usize) -> Rows {
        let mut rows = [0; LEAF_SIDE];
        for (right, down) in (0..4).map(place_of) {
            let piece = Point::new(2 * leaf.x + right as i64, 2 * leaf.y + down as i64);
            let (place, x, y) = divided(Point::new(piece.x * PIECE as i64, piece.y * PIECE as i64), SIDE);
            let Some(&tile) = self.numbers.get(&place) else { continue };
            let cells = self.cells_of(tile, sheet);
            for (index, row) in rows[down * PIECE..][..PIECE].iter_mut().enumerate() {
                *row |= ((cells.row(y + index) >> x & PIECE_COLUMNS) as u32) << (right * PIECE);
            }
        }
        rows
    }
}
