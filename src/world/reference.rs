//! Life one cell at a time: slow, plainly right, and sharing nothing with the engines.

use super::{Board, Cell, Edges, Laws, OutOfMemory, Size};

/// The cells around one. Dead edges have fewer than eight.
pub fn neighbours(cell: Cell, size: Size, edges: Edges) -> impl Iterator<Item = Cell> {
    let moved = move |position: u32, by: i64, side: u32| {
        let (position, side) = (i64::from(position) + by, i64::from(side));
        (edges == Edges::Wrap || (0..side).contains(&position)).then(|| position.rem_euclid(side) as u32)
    };
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
        .into_iter()
        .filter_map(move |(dx, dy)| Some(Cell::new(moved(cell.x, dx, size.width)?, moved(cell.y, dy, size.height)?)))
}

pub fn live_neighbours(board: &Board, cell: Cell, edges: Edges) -> u32 {
    neighbours(cell, board.size(), edges).filter(|&other| board.get(other)).count() as u32
}

pub fn step(board: &Board, laws: Laws) -> Result<Board, OutOfMemory> {
    let mut next = Board::new(board.size())?;
    for y in 0..board.size().height {
        for x in 0..board.size().width {
            let cell = Cell::new(x, y);
            next.set(cell, laws.rule.next_state(board.get(cell), live_neighbours(board, cell, laws.edges)));
        }
    }
    Ok(next)
}

#[cfg(test)]
pub fn after(board: &Board, laws: Laws, generations: u64) -> Board {
    (0..generations).fold(board.clone(), |board, _| step(&board, laws).unwrap())
}
