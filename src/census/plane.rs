//! A board seen as an endless plane: tiled with copies of itself if it wraps, and empty outside if not.

use super::{
    figure::Figure,
    patch::{FRAME, Patch},
    stepper::Stepper,
};
use crate::world::{Board, Cell, Edges, Point, Size};

#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub board: &'a Board,
    pub edges: Edges,
    pub stepper: &'a Stepper,
}

impl Plane<'_> {
    fn sides(self) -> (i64, i64) {
        (self.board.size().width.into(), self.board.size().height.into())
    }

    /// The board's cell that a point of the plane is a copy of.
    pub fn cell(self, Point { x, y }: Point) -> Cell {
        let (width, height) = self.sides();
        Cell::new(wrapped(x, width) as u32, wrapped(y, height) as u32)
    }

    /// A frame's width of the live cells of row y.
    pub fn bits(self, left: i64, y: i64) -> u128 {
        if self.edges == Edges::Dead {
            return frame_of(self.board, left, y);
        }
        let (width, height) = self.sides();
        let mut x = wrapped(left, width);
        let y = wrapped(y, height);
        let mut bits = frame_of(self.board, x, y);
        while x + FRAME > width {
            x -= width;
            bits |= frame_of(self.board, x, y);
        }
        bits
    }

    /// As [`Plane::bits`], for any of the board's sheets.
    pub fn bits_of_sheet(self, sheet: usize, left: i64, y: i64) -> u128 {
        self.board.sheet(sheet).map_or(0, |board| Plane { board, ..self }.bits(left, y))
    }

    /// Some of its live cells, with the states that it has them in.
    pub fn with_states(self, live: Patch) -> Figure {
        let left = live.left();
        Figure::new(live, self.stepper.decay_bits(), |bit, y| self.bits_of_sheet(bit + 1, left, y))
    }

    /// The board, if nothing can live beyond it.
    pub fn walls(self) -> Option<Size> {
        (self.edges == Edges::Dead).then(|| self.board.size())
    }
}

fn wrapped(position: i64, side: i64) -> i64 {
    // Dividing takes longer than reading a row, and is seldom needed.
    if (0..side).contains(&position) { position } else { position.rem_euclid(side) }
}

/// A frame's width of a board's row y, with dead cells beyond every edge.
pub fn frame_of(board: &Board, left: i64, y: i64) -> u128 {
    let Some(y) = u32::try_from(y).ok().filter(|&y| y < board.size().height) else { return 0 };
    u128::from(board.bits(left + 64, y)) << 64 | u128::from(board.bits(left, y))
}
