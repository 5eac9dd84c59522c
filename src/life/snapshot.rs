//! A moment of a run, with all that it takes to carry on from there.

use std::sync::Arc;

use super::{Board, Laws, OutOfMemory, Size, Soup};

/// The boards are shared, so handing a snapshot to another thread copies no cells. Both have one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub laws: Laws,
    /// The board that the run began from.
    pub start: Arc<Board>,
    pub start_generation: u64,
    pub board: Arc<Board>,
    pub generation: u64,
    /// The seed of the soup that the run began from, if it was one.
    pub seed: Option<u32>,
    pub name: Option<String>,
    pub comments: Vec<String>,
}

impl Snapshot {
    /// A run that has yet to take its first step.
    pub fn new(board: Board, laws: Laws, generation: u64) -> Self {
        let board = Arc::new(board);
        let (name, comments) = (None, Vec::new());
        Self { laws, start: board.clone(), start_generation: generation, board, generation, seed: None, name, comments }
    }

    pub fn of_soup(soup: Soup, size: Size, laws: Laws) -> Result<Self, OutOfMemory> {
        Ok(Self { seed: Some(soup.seed), ..Self::new(soup.board(size)?, laws, 0) })
    }
}
