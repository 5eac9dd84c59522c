//! A board seen as an endless plane: tiled with copies of itself if it wraps, and empty outside if not.

use super::patch::{FRAME, Patch};
use crate::{
    rule::Rule,
    world::{Board, Cell, Edges, Point},
};

#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub board: &'a Board,
    pub edges: Edges,
    pub rule: Rule,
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

    /// A frame's width of row y.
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

    /// The next generation of `cells` on their own, within the board's edges.
    pub fn step(self, cells: &Patch) -> Patch {
        let ys = cells.ys_around(1);
        let left = cells.left();
        if self.edges == Edges::Wrap {
            return cells.stepped(self.rule);
        }
        let (width, height) = self.sides();
        let from = |x: i64| u128::MAX.unbounded_shl((x - left).max(0) as u32);
        cells.stepped_in(self.rule, ys.start.max(0)..ys.end.min(height), from(0) & !from(width))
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
