//! What is handed to a writer.

use std::borrow::Cow;

use super::grid::Setting;
use crate::{
    rule::Rule,
    world::{Board, Cell, Cells, Edges, OutOfMemory, Point, Provenance, Region, Snapshot},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
}

#[derive(Clone, Debug)]
pub struct Export<'a> {
    pub cells: Cow<'a, Board>,
    pub rule: Rule,
    /// The edges and the generation, if `cells` is a whole board and not a part of one.
    pub whole_board: Option<(Edges, u64)>,
    pub name: Option<&'a str>,
    pub comments: &'a [String],
    pub provenance: Provenance,
}

impl Export<'_> {
    /// The comments, and for a soup one more that says how to make it again.
    pub(super) fn all_comments(&self) -> Vec<String> {
        let soup = self.provenance.seed().map(|seed| match self.provenance.density() {
            Some(density) => format!("From a random soup: density {density}, seed {seed}"),
            None => format!("From a random soup: seed {seed}"),
        });
        self.comments.iter().cloned().chain(soup).collect()
    }

    pub(super) fn setting(&self) -> Setting {
        let grid = self.whole_board.map(|(edges, _)| (self.cells.size(), edges));
        Setting { rule: self.rule, grid, has_history: false }
    }

    /// For a whole board, Golly's extended RLE line without its comment mark. `corner` is the first cell written.
    pub(super) fn extended_fields(&self, corner: Cell) -> Option<String> {
        let (_, generation) = self.whole_board?;
        let Point { x, y } = Point::from(corner) - Region::of(self.cells.size()).middle();
        Some(format!("CXRLE Pos={x},{y} Gen={generation}"))
    }
}

impl<'a> Export<'a> {
    pub fn whole_board(snapshot: &'a Snapshot) -> Result<Self, OutOfMemory> {
        let cells = match snapshot.world.cells() {
            Cells::Board(board) => Cow::Borrowed(&**board),
            Cells::Soup(soup, size) => Cow::Owned(soup.board(*size)?),
        };
        Ok(Self {
            cells,
            rule: snapshot.rule,
            whole_board: Some((snapshot.world.edges(), snapshot.generation)),
            name: snapshot.name.as_deref(),
            comments: &snapshot.comments,
            provenance: snapshot.provenance,
        })
    }

    /// Cells that belong to no board.
    pub fn part(cells: &'a Board, rule: Rule) -> Self {
        Self {
            cells: Cow::Borrowed(cells),
            rule,
            whole_board: None,
            name: None,
            comments: &[],
            provenance: Provenance::Own,
        }
    }
}
