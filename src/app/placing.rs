//! The ghost of a pattern that is being placed.

use crate::{catalog::Entry, document::Piece, rule::Rule, world::Region};

#[derive(Clone, Debug)]
pub struct Placing {
    pub cells: Piece,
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
    pub(super) fn new(cells: Piece, title: &str) -> Self {
        let region = cells.region();
        Self { cells, region, title: title.to_owned(), entry: None, rule: None, lifted_from: None }
    }
}
