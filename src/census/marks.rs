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

    pub fn bits(&self, left: i32, y: i32) -> u128 {
        frame_of(&self.cells, left - self.tile.x as i32, y - self.tile.y as i32)
    }

    pub fn hold(&self, patch: &Patch) -> bool {
        patch.lies_on(|left, y| self.bits(left, y))
    }

    pub fn add(&mut self, patch: &Patch) {
        let (left, top) = (i64::from(patch.left() - self.tile.x as i32), self.tile.y as i32);
        let inside = |y: i32| (y - top).clamp(0, self.tile.height as i32) as u32;
        self.cells.fill_rows(inside(patch.ys().start)..inside(patch.ys().end), |y, row| {
            let bits = patch.row(top + y as i32);
            or_bits(row, left, bits as u64);
            or_bits(row, left + 64, (bits >> 64) as u64);
        });
    }
}
