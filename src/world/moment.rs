//! A moment of a run of either kind: on a board, or on the plane.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::{Bounds, OutOfMemory, Point, Provenance, Region, Size, Snapshot, Soup, Tree, World};
use crate::{count::Count, rule::Rule};

/// Where a run's cells live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Board(Bounds),
    Plane,
}

impl Space {
    pub fn bounds(self) -> Option<Bounds> {
        if let Self::Board(bounds) = self { Some(bounds) } else { None }
    }

    pub fn size(self) -> Option<Size> {
        self.bounds().map(|bounds| bounds.size)
    }

    /// All the cells that can be pointed at.
    pub fn area(self) -> Region {
        self.size().map_or(Region::WITHIN_REACH, Region::of)
    }

    pub fn holds(self, size: Size) -> bool {
        self.size().is_none_or(|own| own.holds(size))
    }
}

impl Default for Space {
    fn default() -> Self {
        Self::Board(Bounds::default())
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(bounds) => bounds.size.fmt(f),
            Self::Plane => f.write_str("No edges"),
        }
    }
}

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moment {
    OnBoard(Snapshot),
    OnPlane(PlaneSnapshot),
}

impl Moment {
    pub fn space(&self) -> Space {
        match self {
            Self::OnBoard(snapshot) => Space::Board(snapshot.world.bounds()),
            Self::OnPlane(_) => Space::Plane,
        }
    }

    pub fn rule(&self) -> Rule {
        let (Self::OnBoard(Snapshot { rule, .. }) | Self::OnPlane(PlaneSnapshot { rule, .. })) = self;
        *rule
    }

    pub fn provenance(&self) -> Provenance {
        let (Self::OnBoard(Snapshot { provenance, .. }) | Self::OnPlane(PlaneSnapshot { provenance, .. })) = self;
        *provenance
    }

    pub fn generation(&self) -> Count {
        match self {
            Self::OnBoard(snapshot) => snapshot.generation.into(),
            Self::OnPlane(snapshot) => snapshot.generation.clone(),
        }
    }

    pub fn steps(&self) -> Count {
        match self {
            Self::OnBoard(snapshot) => snapshot.steps().into(),
            Self::OnPlane(snapshot) => snapshot.steps(),
        }
    }

    pub fn population(&self) -> Count {
        match self {
            Self::OnBoard(snapshot) => snapshot.world.population().into(),
            Self::OnPlane(snapshot) => snapshot.tree.population(),
        }
    }

    /// A new run from these cells, with the same name and comments. Cells that do not fit are dropped.
    pub fn reshaped(&self, space: Space, rule: Rule) -> Result<Self, OutOfMemory> {
        Ok(match (self, space) {
            (Self::OnBoard(from), Space::Board(bounds)) => from.reshaped(bounds, rule, 0)?.into(),
            (Self::OnBoard(from), Space::Plane) => PlaneSnapshot { rule, ..PlaneSnapshot::of_board(from, 0)? }.into(),
            (Self::OnPlane(from), Space::Board(bounds)) => from.on_board(bounds, rule, 0)?.into(),
            (Self::OnPlane(from), Space::Plane) => from.clone().restarted(rule, Count::ZERO).into(),
        })
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::OnBoard(Snapshot { start, world, findings, .. }) => {
                let checkpoints: u64 = findings.checkpoints.values().map(World::bytes).sum();
                let separate_start = if start.shares(world) { 0 } else { start.bytes() };
                world.bytes() + separate_start + checkpoints + size_of_val(&findings.populations[..]) as u64
            }
            Self::OnPlane(PlaneSnapshot { start, tree, findings, .. }) => {
                let trees = [start, tree].into_iter().chain(findings.checkpoints.values());
                Tree::bytes_of(trees) + size_of_val(&findings.populations[..]) as u64
            }
        }
    }

    #[cfg(test)]
    #[track_caller]
    pub fn on_board(self) -> Snapshot {
        let Self::OnBoard(snapshot) = self else { panic!("it is on the plane") };
        snapshot
    }

    #[cfg(test)]
    #[track_caller]
    pub fn on_plane(self) -> PlaneSnapshot {
        let Self::OnPlane(snapshot) = self else { panic!("it is on a board") };
        snapshot
    }
}

impl From<Snapshot> for Moment {
    fn from(snapshot: Snapshot) -> Self {
        Self::OnBoard(snapshot)
    }
}

impl From<PlaneSnapshot> for Moment {
    fn from(snapshot: PlaneSnapshot) -> Self {
        Self::OnPlane(snapshot)
    }
}
