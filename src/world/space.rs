//! Where a run's cells live: on a board, or on the plane.

use std::fmt;

use super::{Bounds, Region, Size};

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
