//! Cells as people trade them, with what their file says about them.

use super::{Board, Edges, OutOfMemory, PlaceError, PlaneSnapshot, Point, Provenance, Region, Size, Tree};
use crate::rule::Rule;

/// The bounded board that a pattern was saved on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub size: Size,
    pub edges: Edges,
    /// The top left of the pattern's box, counted from the grid's middle cell. Without it the box is centred.
    pub position: Option<Point>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// The pattern's box, which may have dead margins.
    pub cells: Board,
    pub rule: Option<Rule>,
    pub grid: Option<Grid>,
    pub generation: u64,
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub provenance: Provenance,
}

impl Pattern {
    /// The pattern's own grid, or else its box with `margin` cells on every side, as far as a board can go.
    pub fn natural_size(&self, margin: u32) -> Size {
        let side = |side: u32| (side + 2 * margin).clamp(Size::MIN_SIDE, Size::MAX_SIDE);
        let Size { width, height } = self.cells.size();
        self.grid.map_or(Size::new(side(width), side(height)), |grid| grid.size)
    }

    /// With the top left of its box at (0, 0).
    pub fn on_plane(&self) -> Result<PlaneSnapshot, OutOfMemory> {
        let tree = Tree::of_board(&self.cells, Point::ORIGIN)?;
        Ok(PlaneSnapshot {
            name: self.name.clone(),
            comments: self.comments.clone(),
            provenance: self.provenance,
            ..PlaneSnapshot::new(tree, self.rule.unwrap_or_default(), self.generation.into())
        })
    }

    pub fn edges(&self) -> Option<Edges> {
        self.grid.map(|grid| grid.edges)
    }

    /// Where its box lies on a board: as its file put it if the board is its own grid, and else centred.
    pub fn corner_on(&self, size: Size) -> Result<Point, PlaceError> {
        let own = self.cells.size();
        if !size.holds(own) {
            return Err(PlaceError::DoesNotFit { pattern: own, board: size });
        }
        Ok(match self.grid {
            Some(Grid { size: grid, position: Some(position), .. }) if grid == size => {
                Region::of(size).middle() + position
            }
            _ => Region::centred(own, size).corner,
        })
    }

    pub fn on_board(&self, size: Size) -> Result<Board, PlaceError> {
        Ok(self.cells.reframed(size, self.corner_on(size)?)?)
    }
}
