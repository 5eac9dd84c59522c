//! A step one cell at a time: slow, plainly right, and sharing nothing with the engines.

use super::{Board, Cell, Edges, OutOfMemory, Size};
use crate::rule::{Phase, Rule};

/// The cell at an offset from another. Beyond a dead edge there is none.
fn moved(cell: Cell, (right, down): (i32, i32), size: Size, edges: Edges) -> Option<Cell> {
    let along = |position: u32, by: i32, side: u32| {
        let position = i64::from(position) + i64::from(by);
        let side = i64::from(side);
        if (0..side).contains(&position) {
            Some(position as u32)
        } else {
            (edges == Edges::Wrap).then(|| position.rem_euclid(side) as u32)
        }
    };
    Some(Cell::new(along(cell.x, right, size.width)?, along(cell.y, down, size.height)?))
}

fn fires(board: &Board, cell: Cell, offset: (i32, i32), edges: Edges) -> bool {
    moved(cell, offset, board.size(), edges).is_some_and(|other| board.state(other) == 1)
}

/// Those in state 1.
pub fn live_neighbours(board: &Board, cell: Cell, rule: Rule, edges: Edges) -> u32 {
    rule.neighbours().into_iter().filter(|&offset| fires(board, cell, offset, edges)).count() as u32
}

pub fn next_state(board: &Board, cell: Cell, rule: &Rule, edges: Edges, phase: Phase) -> u8 {
    rule.next_state(phase, board.state(cell), |right, down| fires(board, cell, (right, down), edges))
}

pub fn step(board: &Board, rule: Rule, edges: Edges, phase: Phase) -> Result<Board, OutOfMemory> {
    let mut next = Board::new(board.size())?;
    for y in 0..board.size().height {
        for x in 0..board.size().width {
            let cell = Cell::new(x, y);
            match next_state(board, cell, &rule, edges, phase) {
                0 => {}
                state => next.set_state(cell, state)?,
            }
        }
    }
    Ok(next)
}

/// From an even generation.
#[cfg(test)]
pub fn after(board: &Board, rule: Rule, edges: Edges, generations: u64) -> Board {
    after_from(board, rule, edges, Phase::Even, generations)
}

#[cfg(test)]
pub fn after_from(board: &Board, rule: Rule, edges: Edges, phase: Phase, generations: u64) -> Board {
    (0..generations)
        .fold(board.clone(), |board, done| step(&board, rule, edges, rule.phase_after(phase, done)).unwrap())
}

/// As [`after`], for a large board with few live cells. It looks only at those and their neighbours, so the rule must
/// keep the vacuum.
#[cfg(test)]
pub fn sparse_after(board: &Board, rule: Rule, edges: Edges, generations: u64) -> Board {
    let mut board = board.clone();
    let mut live: Vec<Cell> = board.live_cells().collect();
    let offsets = [rule.neighbours(), vec![(0, 0)]].concat();
    for done in 0..generations {
        let size = board.size();
        let around = |&cell: &Cell| offsets.iter().filter_map(move |&offset| moved(cell, offset, size, edges));
        let near: rustc_hash::FxHashSet<Cell> = live.iter().flat_map(around).collect();
        let phase = rule.phase_after(Phase::Even, done);
        let next: Vec<_> = near.into_iter().map(|cell| (cell, next_state(&board, cell, &rule, edges, phase))).collect();
        next.iter().for_each(|&(cell, state)| board.set_state(cell, state).unwrap());
        live = next.into_iter().filter(|&(_, state)| state != 0).map(|(cell, _)| cell).collect();
    }
    board
}

/// As [`after`], under Conway's rule on a wrapping board.
#[cfg(test)]
pub fn life_after(board: &Board, generations: u64) -> Board {
    after(board, Rule::LIFE, Edges::Wrap, generations)
}
