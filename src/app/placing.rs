//! The ghost of a pattern that is being placed.

use std::sync::Arc;

use crate::{
    catalog::Entry,
    rule::Rule,
    world::{Board, Region},
};

#[derive(Clone, Debug)]
pub struct Placing {
    pub cells: Arc<Board>,
    /// Where it would land. It is always wholly on the board.
    pub region: Region,
    pub title: String,
    /// The library's entry, if it came from there.
    pub entry: Option<&'static Entry>,
    /// The rule that it was made for, if its file said.
    pub rule: Option<Rule>,
    /// The selection that it was lifted from, which is cleared when it lands.
    pub lifted_from: Option<Region>,
}

impl Placing {
    pub(super) fn new(cells: Arc<Board>, title: &str) -> Self {
        let region = Region::of(cells.size());
        Self { cells, region, title: title.to_owned(), entry: None, rule: None, lifted_from: None }
    }
}
