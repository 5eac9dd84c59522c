//! All that it takes to carry on with a run on the plane.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Bounds, OutOfMemory, PlaceError, Point, Provenance, Region, Size, Snapshot, Soup, Tree, World};
use crate::{
    count::Count,
    rule::{Phase, Rule},
};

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
    /// A run that has yet to take its first step. The generation decides the phase.
    pub fn new(tree: Tree, rule: Rule, generation: Count) -> Self {
        let tree = tree.in_phase(rule.phase_after(Phase::Even, generation.is_odd().into()));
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

    /// A new run from this plane, with the same name and comments. Cells whose state the rule lacks are dropped.
    pub fn restarted(self, rule: Rule, generation: Count) -> Result<Self, OutOfMemory> {
        let fresh = Self::new(self.tree.within_states(rule.states())?, rule, generation);
        Ok(Self { name: self.name, comments: self.comments, ..fresh })
    }

    /// A new run from this plane and its generation, unless the rule is the same. It refuses to drop any cell.
    pub fn under(self, rule: Rule) -> Result<Self, PlaceError> {
        if rule == self.rule {
            return Ok(self);
        }
        let population = self.tree.population();
        let generation = self.generation.clone();
        let changed = Self { provenance: self.provenance, ..self.restarted(rule, generation)? };
        if changed.tree.population() == population { Ok(changed) } else { Err(PlaceError::LacksStates(rule.title())) }
    }

    /// A new run from this plane, with the middle of its cells in that of a board. Those that do not fit are dropped.
    pub fn on_board(&self, bounds: Bounds, rule: Rule, generation: u64) -> Result<Snapshot, OutOfMemory> {
        let middle = self.tree.bounding_box().map(|live| live.middle()).unwrap_or_default();
        let board = self.tree.shifted(&-&middle)?.read(Region::around(Point::ORIGIN, bounds.size))?;
        let fresh = Snapshot::new(World::new(board.within_states(rule.states())?, bounds.edges), rule, generation);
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
