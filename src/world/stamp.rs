//! A change to some cells: a small board that is merged in at a place.

use std::sync::Arc;

use super::{Blend, Board, OutOfMemory, Point, Region, Size};

#[derive(Clone, Debug)]
pub struct Stamp {
    pub cells: Arc<Board>,
    pub corner: Point,
    pub blend: Blend,
}

impl Stamp {
    pub fn new(cells: impl Into<Arc<Board>>, corner: Point, blend: Blend) -> Self {
        Self { cells: cells.into(), corner, blend }
    }

    pub fn flipping(cell: Point) -> Result<Self, OutOfMemory> {
        let one_live_cell = Board::from_rows(Size::square(1), |_, row| row.fill(1))?;
        Ok(Self::new(one_live_cell, cell, Blend::Flip))
    }

    pub fn region(&self) -> Region {
        Region::new(self.corner, self.cells.size())
    }

    /// Whatever falls off the board is ignored.
    pub fn apply(&self, board: &mut Board) -> Result<(), OutOfMemory> {
        board.blend(&self.cells, self.corner, self.blend)
    }
}
