//! Life on boards of a few hundred bytes, where running out of memory is no error to report.

use std::alloc::{Layout, handle_alloc_error};

use crate::{
    rule::{Phase, Rule},
    world::{Board, Cell, Edges, OutOfMemory, Size, reference},
};

/// Treats a failure as `Vec` and `String` would.
pub fn allocated(board: Result<Board, OutOfMemory>) -> Board {
    board.unwrap_or_else(|_| handle_alloc_error(Layout::new::<Board>()))
}

/// Reads lines of `.` and `O`.
pub fn drawn(picture: &str) -> Board {
    let width = picture.lines().map(str::len).max().unwrap_or(0);
    let mut board = allocated(Board::new(Size::new(width as u32, picture.lines().count() as u32)));
    for (y, line) in picture.lines().enumerate() {
        line.match_indices('O').for_each(|(x, _)| board.set(Cell::new(x as u32, y as u32), true));
    }
    board
}

pub fn centred(cells: &Board, size: Size) -> Board {
    allocated(cells.centred(size))
}

/// Generations 0, 1, 2 and so on under B3/S23.
pub fn generations(start: Board, edges: Edges) -> impl Iterator<Item = Board> {
    std::iter::successors(Some(start), move |board| {
        Some(allocated(reference::step(board, Rule::LIFE, edges, Phase::Even)))
    })
}
