//! A moment of a run, with all that it takes to carry on from there.

use std::sync::Arc;

use super::{Board, Laws};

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
