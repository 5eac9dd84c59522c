//! A moment of a run of either kind: on a board, or on the plane.

use super::{OutOfMemory, PlaneSnapshot, Provenance, Snapshot, Space, Tree, World};
use crate::{count::Count, rule::Rule};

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

    pub fn set_provenance(&mut self, wanted: Provenance) {
        let (Self::OnBoard(Snapshot { provenance, .. }) | Self::OnPlane(PlaneSnapshot { provenance, .. })) = self;
        *provenance = wanted;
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

    /// A new run from these cells, with the same name and comments. Cells that do not fit, or whose state the rule
    /// lacks, are dropped. It counts from 0, or from 1 if the cells are in the odd phase of the same rule.
    pub fn reshaped(&self, space: Space, rule: Rule) -> Result<Self, OutOfMemory> {
        let generation = u64::from(rule == self.rule() && rule.alternates() && self.generation().is_odd());
        Ok(match (self, space) {
            (Self::OnBoard(from), Space::Board(bounds)) => from.reshaped(bounds, rule, generation)?.into(),
            (Self::OnBoard(from), Space::Plane) => {
                PlaneSnapshot::of_board(from, 0)?.restarted(rule, generation.into())?.into()
            }
            (Self::OnPlane(from), Space::Board(bounds)) => from.on_board(bounds, rule, generation)?.into(),
            (Self::OnPlane(from), Space::Plane) => from.clone().restarted(rule, generation.into())?.into(),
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
