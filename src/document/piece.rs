//! Cells that are on their way to being placed.

use std::sync::Arc;

use super::{Transform, hexagons};
use crate::{
    count::Count,
    world::{Board, FarPoint, OutOfMemory, Point, Region, Size, Tree},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Small(Arc<Board>),
    /// For the plane. The box of its live cells has its top left at (0, 0), and is within reach.
    Vast(Tree),
}

impl Piece {
    /// A larger box is quicker to handle as a tree.
    pub const MOST_SMALL_CELLS: u64 = 1 << 26;

    /// The live cells, and where their box was. Gives nothing if there are none, or if they reach too far.
    pub fn of_plane(tree: &Tree) -> Result<Option<(Self, FarPoint)>, OutOfMemory> {
        let Some(live) = tree.bounding_box() else { return Ok(None) };
        let at_origin = tree.shifted(&-&live.corner())?;
        let Some(region) = at_origin.bounding_box().and_then(|live| live.near()) else { return Ok(None) };
        let is_small = region.size().cells() <= Self::MOST_SMALL_CELLS;
        let piece = if is_small { at_origin.read(region)?.into() } else { Self::Vast(at_origin) };
        Ok(Some((piece, live.corner())))
    }

    /// Quick, since it compares no cells. Equal copies of a small one count as different.
    pub fn is_same(&self, other: &Self) -> bool {
        if let (Self::Small(own), Self::Small(other)) = (self, other) { Arc::ptr_eq(own, other) } else { self == other }
    }

    /// With its top left at (0, 0).
    pub fn region(&self) -> Region {
        match self {
            Self::Small(cells) => Region::of(cells.size()),
            Self::Vast(tree) => tree.bounding_box().and_then(|live| live.near()).unwrap_or_default(),
        }
    }

    pub fn transformed(&self, transform: Transform) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Small(cells) => transform.apply(cells)?.into(),
            Self::Vast(tree) => Self::Vast(transform.apply_to_plane(tree, self.region(), Point::ORIGIN)?),
        })
    }

    /// As hexagons, in the box of its live cells. That goes cell by cell, so a large piece gives nothing.
    pub fn transformed_as_hexagons(&self, transform: Transform) -> Result<Option<Self>, OutOfMemory> {
        const MOST_SIDE: u32 = 4096;
        match self {
            Self::Small(cells) if Size::square(MOST_SIDE).holds(cells.size()) => {
                Ok(Some(hexagons::transformed(cells, transform)?.into()))
            }
            Self::Small(_) | Self::Vast(_) => Ok(None),
        }
    }

    pub fn population(&self) -> Count {
        match self {
            Self::Small(cells) => cells.population().into(),
            Self::Vast(tree) => tree.population(),
        }
    }

    /// Without the cells in states that a rule with so many lacks. Gives nothing if it has only two itself.
    pub(super) fn within_states(&self, states: u16) -> Result<Option<Self>, OutOfMemory> {
        Ok(match self {
            Self::Small(cells) if cells.sheets() > 1 => Some(cells.try_clone()?.within_states(states)?.into()),
            Self::Vast(tree) if tree.sheets() > 1 => Some(Self::Vast(tree.within_states(states)?)),
            Self::Small(_) | Self::Vast(_) => None,
        })
    }

    /// Of a part of its region.
    pub fn read(&self, part: Region) -> Result<Board, OutOfMemory> {
        match self {
            Self::Small(cells) => cells.reframed(part.size(), -part.corner),
            Self::Vast(tree) => tree.read(part),
        }
    }
}

impl From<Board> for Piece {
    fn from(cells: Board) -> Self {
        Self::Small(Arc::new(cells))
    }
}

impl From<Arc<Board>> for Piece {
    fn from(cells: Arc<Board>) -> Self {
        Self::Small(cells)
    }
}
