//! What is handed to a writer.

use std::{borrow::Cow, io};

use super::grid::Setting;
use crate::{
    count::Count,
    rule::{Phase, Rule},
    world::{
        Board, Cell, Cells, Edges, FarPoint, OutOfMemory, PlaneSnapshot, Point, Provenance, Region, Snapshot, Tree,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
    Macrocell,
}

impl Format {
    pub fn check_holds(self, rule: Rule) -> io::Result<()> {
        if self == Format::Plaintext && rule.states() > 2 {
            let states = rule.states();
            return Err(io::Error::other(format!(
                "plaintext has two states, and the rule has {states}; use .rle or .mc"
            )));
        }
        Ok(())
    }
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
    /// A part has no generation, but it must still tell of an odd one.
    pub phase: Phase,
}

impl Export<'_> {
    pub(super) fn has_many_states(&self) -> bool {
        self.rule.states() > 2
    }

    pub(super) fn all_comments(&self) -> Vec<String> {
        with_recipe(self.comments, self.provenance)
    }

    /// With the middle of its cells at (0, 0), as Golly has it on a bounded grid.
    pub(super) fn as_tree(&self) -> Result<PlaneExport<'_>, OutOfMemory> {
        Ok(PlaneExport {
            tree: Tree::of_board(&self.cells, -Region::of(self.cells.size()).middle())?,
            setting: self.setting(),
            generation: self.whole_board.map(|(_, generation)| generation.into()).or(generation_of_a_part(self.phase)),
            name: self.name,
            comments: self.all_comments(),
        })
    }

    pub(super) fn setting(&self) -> Setting {
        let grid = self.whole_board.map(|(edges, _)| (self.cells.size(), edges));
        Setting::new(self.rule, grid)
    }

    /// For a whole board, Golly's extended RLE line without its comment mark. `corner` is the first cell written.
    pub(super) fn extended_fields(&self, corner: Cell) -> Option<String> {
        let Some((_, generation)) = self.whole_board else {
            return generation_of_a_part(self.phase).map(|generation| format!("CXRLE Gen={generation}"));
        };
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
            phase: snapshot.world.phase(),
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
            phase: Phase::Even,
        }
    }

    pub fn in_phase(self, phase: Phase) -> Self {
        Self { phase, ..self }
    }
}

fn generation_of_a_part(phase: Phase) -> Option<Count> {
    (phase == Phase::Odd).then(|| 1.into())
}

/// The comments, and for a soup one more that says how to make it again.
fn with_recipe(comments: &[String], provenance: Provenance) -> Vec<String> {
    let soup = provenance.seed().map(|seed| match provenance.density() {
        Some(density) => format!("From a random soup: density {density}, seed {seed}"),
        None => format!("From a random soup: seed {seed}"),
    });
    comments.iter().cloned().chain(soup).collect()
}

pub struct PlaneExport<'a> {
    pub(super) tree: Tree,
    pub(super) setting: Setting,
    /// A part of a plane has none, unless it is in the odd phase.
    pub(super) generation: Option<Count>,
    pub(super) name: Option<&'a str>,
    pub(super) comments: Vec<String>,
}

impl<'a> PlaneExport<'a> {
    pub fn whole(snapshot: &'a PlaneSnapshot) -> Self {
        Self {
            generation: Some(snapshot.generation.clone()),
            name: snapshot.name.as_deref(),
            comments: with_recipe(&snapshot.comments, snapshot.provenance),
            ..Self::part(&snapshot.tree, snapshot.rule)
        }
    }

    pub fn part(tree: &Tree, rule: Rule) -> Self {
        let setting = Setting::new(rule, None);
        Self {
            tree: tree.clone(),
            setting,
            generation: generation_of_a_part(tree.phase()),
            name: None,
            comments: Vec::new(),
        }
    }

    pub(super) fn has_many_states(&self) -> bool {
        self.setting.rule.states() > 2
    }

    /// As [`Export::extended_fields`].
    pub(super) fn extended_fields(&self, FarPoint { x, y }: &FarPoint) -> Option<String> {
        self.generation.as_ref().map(|generation| format!("CXRLE Pos={x},{y} Gen={generation}"))
    }
}
