//! Cells that are on their way to being placed.

use std::sync::Arc;

use super::Transform;
use crate::world::{Board, FarPoint, OutOfMemory, Point, Region, Tree};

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
