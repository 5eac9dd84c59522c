//! All that it takes to carry on with a run on the plane.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Bounds, OutOfMemory, Point, Provenance, Region, Size, Snapshot, Soup, Tree, World};
use crate::{count::Count, rule::Rule};

/// What a [`Snapshot`] is to a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaneSnapshot {
    pub rule: Rule,
    pub start: Tree,
    pub start_generation: Count,
    pub tree: Tree,
    pub generation: Count,
    pub provenance: Provenance,
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub findings: PlaneFindings,
}

/// Everything is counted in steps since the run's start. The field names are part of the save format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlaneFindings {
    pub furthest: Count,
    /// Steps and their populations, in order, for as long as both fit.
    pub populations: Vec<(u64, u64)>,
    /// Planes of the run besides its start and its present one.
    #[serde(skip)]
    pub checkpoints: BTreeMap<Count, Tree>,
}

impl PlaneSnapshot {
    /// A run that has yet to take its first step.
    pub fn new(tree: Tree, rule: Rule, generation: Count) -> Self {
        Self {
            rule,
            start: tree.clone(),
            start_generation: generation.clone(),
            tree,
            generation,
            provenance: Provenance::Own,
            name: None,
            comments: Vec::new(),
            findings: PlaneFindings::default(),
        }
    }

    /// The patch's top left cell is (0, 0).
    pub fn of_soup(soup: Soup, patch: Size, rule: Rule) -> Result<Self, OutOfMemory> {
        let tree = Tree::of_board(&soup.board(patch)?, Point::ORIGIN)?;
        let provenance = Provenance::Soup { seed: soup.seed, density: Some(soup.density) };
        Ok(Self { provenance, ..Self::new(tree, rule, Count::ZERO) })
    }

    pub fn steps(&self) -> Count {
        self.generation.saturating_sub(&self.start_generation)
    }

    /// A new run from this plane, with the same name and comments.
    pub fn restarted(self, rule: Rule, generation: Count) -> Self {
        Self { name: self.name, comments: self.comments, ..Self::new(self.tree, rule, generation) }
    }

    /// A new run from this plane, with the middle of its cells in that of a board. Those that do not fit are dropped.
    pub fn on_board(&self, bounds: Bounds, rule: Rule, generation: u64) -> Result<Snapshot, OutOfMemory> {
        let middle = self.tree.bounding_box().map(|live| live.middle()).unwrap_or_default();
        let board = self.tree.shifted(&-&middle)?.read(Region::around(Point::ORIGIN, bounds.size))?;
        let fresh = Snapshot::new(World::new(board, bounds.edges), rule, generation);
        Ok(Snapshot { name: self.name.clone(), comments: self.comments.clone(), ..fresh })
    }

    /// A new run from a board's cells, with its middle cell at (0, 0) as in Golly.
    pub fn of_board(from: &Snapshot, generation: u64) -> Result<Self, OutOfMemory> {
        let tree = Tree::of_board(&*from.world.board()?, -Region::of(from.world.size()).middle())?;
        Ok(Self {
            name: from.name.clone(),
            comments: from.comments.clone(),
            ..Self::new(tree, from.rule, generation.into())
        })
    }
}
