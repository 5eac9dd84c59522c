//! A board laid out for finding a shape near a given place, at all shifts at once.

use crate::world::Board;

/// The farthest shift. All those along a row then fit in one word.
pub const MAX_SHIFT: i64 = 31;

const WORD: i64 = u64::BITS as i64;
/// A probe may lie one cell outside the board.
const MARGIN_ROWS: i64 = MAX_SHIFT + 1;

/// A cell on or beside the board, and the state that it must have.
pub struct Probe {
    pub x: i64,
    pub y: i64,
    pub alive: bool,
}

/// Strips a word wide, each stored from top to bottom, within a dead margin. A probe then reads two runs of
/// memory with no test for the edges, which is what a young soup's census would otherwise spend most time on.
pub struct Strips {
    words: Vec<u64>,
    rows: usize,
}

impl Strips {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let rows = size.height as usize + 2 * MARGIN_ROWS as usize;
        // One of margin on the left, and on the right enough for the two that a probe beside the edge reads.
        let strips = (size.width / u64::BITS) as usize + 3;
        let mut words = vec![0; strips * rows];
        for y in 0..size.height {
            for (strip, &word) in (1..).zip(board.row(y)) {
                words[strip * rows + MARGIN_ROWS as usize + y as usize] = word;
            }
        }
        Self { words, rows }
    }

    /// Whether one shift, of at most `reach` along each axis, satisfies every probe.
    pub fn satisfy(&self, probes: &[Probe], reach: i64) -> bool {
        let side = 2 * reach as usize + 1;
        // A bit for each shift that no probe has ruled out yet.
        let mut shifts = [u64::MAX >> (WORD as usize - side); 2 * MAX_SHIFT as usize + 1];
        let shifts = &mut shifts[..side];
        probes.iter().all(|&Probe { x, y, alive }| {
            let left = x - reach + WORD;
            let top = y - reach + MARGIN_ROWS;
            let start = (left / WORD) as usize * self.rows + top as usize;
            let offset = left % WORD;
            let near = &self.words[start..][..side];
            let far = &self.words[start + self.rows..][..side];
            let inverting = if alive { 0 } else { u64::MAX };
            let mut any_left = 0;
            for row in 0..side {
                // In two steps, since a shift by a whole word overflows.
                let cells = near[row] >> offset | far[row] << 1 << (WORD - 1 - offset);
                shifts[row] &= cells ^ inverting;
                any_left |= shifts[row];
            }
            any_left != 0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Cell, Size};

    #[test]
    fn a_cell_is_found_from_exactly_those_places_that_reach_it() {
        for (width, reach) in [(128, MAX_SHIFT), (70, MAX_SHIFT), (127, 5)] {
            for cell in [Cell::new(0, 0), Cell::new(64, 20), Cell::new(width - 1, 39)] {
                let mut board = Board::new(Size::new(width, 40)).unwrap();
                board.set(cell, true);
                let strips = Strips::new(&board);
                for (x, y) in (-1..=width as i64).flat_map(|x| (-1..=40).map(move |y| (x, y))) {
                    let is_near = (x - cell.x as i64).abs().max((y - cell.y as i64).abs()) <= reach;
                    assert_eq!(strips.satisfy(&[Probe { x, y, alive: true }], reach), is_near, "({x}, {y})");
                    assert!(!strips.satisfy(&[true, false].map(|alive| Probe { x, y, alive }), reach));
                }
            }
        }
    }
}
