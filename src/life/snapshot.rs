//! A moment of a run, with all that it takes to carry on from there.

use std::sync::Arc;

use super::{Board, Cells, Laws, Size, Soup};

/// The boards are shared, so handing a snapshot to another thread copies no cells. Both have one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot<Now = Arc<Board>> {
    pub laws: Laws,
    /// The board that the run began from.
    pub start: Cells,
    pub start_generation: u64,
    pub board: Now,
    pub generation: u64,
    /// The seed of the soup that the run began from, if it was one.
    pub seed: Option<u32>,
    pub name: Option<String>,
    pub comments: Vec<String>,
}

/// A snapshot on its way to an engine, which fills in a soup by itself.
pub type Opening = Snapshot<Cells>;

impl<Now> Snapshot<Now> {
    pub fn with_board<Other>(self, board: Other) -> Snapshot<Other> {
        let Self { laws, start, start_generation, generation, seed, name, comments, .. } = self;
        Snapshot { laws, start, start_generation, board, generation, seed, name, comments }
    }

    fn at_start(start: Cells, board: Now, laws: Laws, generation: u64) -> Self {
        Self {
            laws,
            start,
            start_generation: generation,
            board,
            generation,
            seed: None,
            name: None,
            comments: Vec::new(),
        }
    }
}

impl Snapshot {
    /// A run that has yet to take its first step.
    pub fn new(board: Board, laws: Laws, generation: u64) -> Self {
        let board = Arc::new(board);
        Self::at_start(board.clone().into(), board, laws, generation)
    }
}

impl Opening {
    pub fn of_soup(soup: Soup, size: Size, laws: Laws) -> Self {
        let cells = Cells::Soup(soup, size);
        Self { seed: Some(soup.seed), ..Self::at_start(cells.clone(), cells, laws, 0) }
    }
}

impl From<Snapshot> for Opening {
    fn from(snapshot: Snapshot) -> Self {
        let cells = snapshot.board.clone().into();
        snapshot.with_board(cells)
    }
}
