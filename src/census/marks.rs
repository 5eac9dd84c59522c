//! A set of cells that forgets those outside its tile.

use super::{patch::Patch, plane::frame_of};
use crate::world::{Board, OutOfMemory, Rect, or_bits};

pub struct Marks {
    tile: Rect,
    cells: Board,
}

impl Marks {
    pub fn new(tile: Rect) -> Result<Self, OutOfMemory> {
        Ok(Self { tile, cells: Board::new(tile.size())? })
    }

    pub fn bits(&self, left: i64, y: i64) -> u128 {
        frame_of(&self.cells, left - self.tile.x as i64, y - self.tile.y as i64)
    }

    pub fn hold(&self, patch: &Patch) -> bool {
        patch.lies_on(|left, y| self.bits(left, y))
    }

    pub fn add(&mut self, patch: &Patch) {
        let left = patch.left() - i64::from(self.tile.x);
        let top = i64::from(self.tile.y);
        let inside = |y: i64| (y - top).clamp(0, self.tile.height as i64) as u32;
        self.cells.fill_rows(inside(patch.ys().start)..inside(patch.ys().end), |y, row| {
            let bits = patch.row(top + y as i64);
            or_bits(row, left, bits as u64);
            or_bits(row, left + 64, (bits >> 64) as u64);
        });
    }
}
