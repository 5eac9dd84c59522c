//! Life one cell at a time: slow, plainly right, and sharing nothing with the engines.

use super::{Board, Cell, Edges, OutOfMemory, Size};
use crate::rule::Rule;

/// The cells around one. Dead edges have fewer than eight.
fn neighbours(cell: Cell, size: Size, edges: Edges) -> impl Iterator<Item = Cell> {
    let moved = move |position: u32, by: i64, side: u32| {
        let position = i64::from(position) + by;
        let side = i64::from(side);
        (edges == Edges::Wrap || (0..side).contains(&position)).then(|| position.rem_euclid(side) as u32)
    };
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
        .into_iter()
        .filter_map(move |(dx, dy)| Some(Cell::new(moved(cell.x, dx, size.width)?, moved(cell.y, dy, size.height)?)))
}

pub fn live_neighbours(board: &Board, cell: Cell, edges: Edges) -> u32 {
    neighbours(cell, board.size(), edges).filter(|&other| board.get(other)).count() as u32
}

pub fn step(board: &Board, rule: Rule, edges: Edges) -> Result<Board, OutOfMemory> {
    let mut next = Board::new(board.size())?;
    for y in 0..board.size().height {
        for x in 0..board.size().width {
            let cell = Cell::new(x, y);
            next.set(cell, rule.next_state(board.get(cell), live_neighbours(board, cell, edges)));
        }
    }
    Ok(next)
}

#[cfg(test)]
pub fn after(board: &Board, rule: Rule, edges: Edges, generations: u64) -> Board {
    (0..generations).fold(board.clone(), |board, _| step(&board, rule, edges).unwrap())
}

/// As [`after`], for a large board with few live cells. It looks only at those and their neighbours.
#[cfg(test)]
pub fn sparse_after(board: &Board, rule: Rule, edges: Edges, generations: u64) -> Board {
    use std::collections::HashMap;

    let mut live: Vec<Cell> = board.live_cells().collect();
    for _ in 0..generations {
        let mut near: HashMap<Cell, (bool, u32)> = live.iter().map(|&cell| (cell, (true, 0))).collect();
        for neighbour in live.iter().flat_map(|&cell| neighbours(cell, board.size(), edges)) {
            near.entry(neighbour).or_default().1 += 1;
        }
        near.retain(|_, &mut (alive, count)| rule.next_state(alive, count));
        live = near.into_keys().collect();
    }
    let mut later = Board::new(board.size()).unwrap();
    live.into_iter().for_each(|cell| later.set(cell, true));
    later
}

/// As [`after`], under Conway's rule on a wrapping board.
#[cfg(test)]
pub fn life_after(board: &Board, generations: u64) -> Board {
    after(board, Rule::LIFE, Edges::Wrap, generations)
}
