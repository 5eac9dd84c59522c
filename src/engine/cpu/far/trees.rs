//! Between a tree and a field on the plane, whose cells are counted from the tree's centre.

use super::{
    Field,
    field::corner_of,
    tile::{LEVEL, SIDE, Tile},
};
use crate::world::{
    OutOfMemory, Point, Region, Tree,
    tree::{Builder, LEAF_LEVEL, LEAF_SIDE, Rows},
};

const LEAVES_ACROSS: i64 = SIDE / LEAF_SIDE as i64;

impl Field {
    /// All of its cells must be within reach.
    pub fn add_tree(&mut self, tree: &Tree) -> Result<(), OutOfMemory> {
        let mut outcome = Ok(());
        let mut add = |square: Region| {
            let board = tree.read(square)?;
            let region = square.moved(-Tree::CENTRE);
            self.write(&board, region.corner, region)
        };
        tree.visit(Region::WITHIN_REACH, LEVEL, |square| outcome = outcome.and_then(|()| add(square.region())));
        outcome
    }

    pub fn tree(&self) -> Result<Tree, OutOfMemory> {
        let mut builder = Builder::default();
        let mut sheet = |sheet: usize| {
            let mut leaves = Vec::new();
            for (place, tile) in self.tiles() {
                let Point { x, y } = corner_of(place);
                for index in 0..LEAVES_ACROSS * LEAVES_ACROSS {
                    let leaf = Point::new(index % LEAVES_ACROSS, index / LEAVES_ACROSS);
                    let rows = rows_of(tile, sheet, leaf);
                    if rows != [0; LEAF_SIDE] {
                        leaves.push((Point::new(x >> LEAF_LEVEL, y >> LEAF_LEVEL) + leaf, builder.leaf(&rows)?));
                    }
                }
            }
            Tree::of_squares(leaves, LEAF_LEVEL, &mut builder)
        };
        Ok(Tree::of_sheets((0..self.sheets()).map(&mut sheet).collect::<Result<Vec<_>, _>>()?))
    }
}

/// Of the leaf in that column and row of a tile.
fn rows_of(tile: &Tile, sheet: usize, leaf: Point) -> Rows {
    let left = leaf.x as usize * LEAF_SIDE;
    let top = leaf.y * LEAF_SIDE as i64;
    std::array::from_fn(|y| (tile.sheets_at(top + y as i64)[sheet][left / 64] >> (left % 64)) as u32)
}
