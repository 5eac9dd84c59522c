//! Follows a small wrap-around board until it dies out or repeats a shape.

use super::small;
use crate::world::{Board, Cell, Edges, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Died {
        generation: usize,
    },
    /// Generation `start` is the first whose shape comes again, elsewhere if it `travels`.
    Repeats {
        start: usize,
        period: usize,
        travels: bool,
    },
    StillChanging,
}

pub struct Story {
    /// Every generation from 0 to the one that showed the ending.
    pub boards: Vec<Board>,
    pub ending: Ending,
}

impl Story {
    pub fn of(start: &Board, last_generation: usize) -> Self {
        let mut story = Story { boards: Vec::new(), ending: Ending::StillChanging };
        for (generation, board) in small::generations(start.clone(), Edges::Wrap).take(last_generation + 1).enumerate()
        {
            if board.population() == 0 {
                story.ending = Ending::Died { generation };
            } else if let Some(start) = story.boards.iter().position(|earlier| same_shape(earlier, &board)) {
                story.ending =
                    Ending::Repeats { start, period: generation - start, travels: story.boards[start] != board };
            }
            story.boards.push(board);
            if story.ending != Ending::StillChanging {
                break;
            }
        }
        story
    }
}

/// Whether some shift, across the edges too, lays one board's live cells exactly on the other's.
/// The boards have one size.
pub fn same_shape(a: &Board, b: &Board) -> bool {
    let Size { width, height } = a.size();
    let Some(anchor) = a.live_cells().next() else { return b.population() == 0 };
    // A box would not do, since a shape that straddles an edge has one as wide as the board.
    let fits_with_anchor_on = |target: Cell| {
        a.live_cells().all(|Cell { x, y }| {
            b.get(Cell::new((x + target.x + width - anchor.x) % width, (y + target.y + height - anchor.y) % height))
        })
    };
    a.population() == b.population() && b.live_cells().any(fits_with_anchor_on)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_is_the_same_across_the_edges_but_not_when_turned() {
        let corner = Board::drawn("OO.../O..../.....");
        assert!(same_shape(&corner, &Board::drawn("....O/...../O...O")));
        assert!(!same_shape(&corner, &Board::drawn("OO.../.O.../.....")));
        assert!(!same_shape(&corner, &Board::drawn("OO.../OO.../.....")));
    }

    #[test]
    fn rows_of_cells_end_as_is_known() {
        let ending = |length| Story::of(&Board::drawn(&"O".repeat(length)).centred_on(Size::square(48)), 20).ending;
        let settles = |start, period| Ending::Repeats { start, period, travels: false };
        assert_eq!(
            [4, 5, 6, 7, 10].map(ending),
            [settles(2, 1), settles(6, 2), Ending::Died { generation: 12 }, settles(14, 1), settles(2, 15)]
        );
    }
}
