//! Cells as people trade them, with what their file says about them.

use super::{Board, EdgeContact, Edges, Laws, OutOfMemory, Provenance, Size, Snapshot};
use crate::rule::Rule;

/// The bounded board that a pattern was saved on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub size: Size,
    pub edges: Edges,
    /// The top left of the pattern's box, counted from the grid's middle cell. Without it the box is centred.
    pub position: Option<(i64, i64)>,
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

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaceError {
    #[error("the pattern is {pattern}, too large for a board of {board}; choose a larger size")]
    DoesNotFit { pattern: Size, board: Size },
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl Pattern {
    /// The pattern's own grid, or else its box with `margin` cells on every side, as far as a board can go.
    pub fn natural_size(&self, margin: u32) -> Size {
        let side = |side: u32| (side + 2 * margin).clamp(Size::MIN_SIDE, Size::MAX_SIDE);
        let Size { width, height } = self.cells.size();
        self.grid.map_or(Size::new(side(width), side(height)), |grid| grid.size)
    }

    /// The file's rule and edges, where it has them.
    pub fn laws(&self, otherwise: Laws) -> Laws {
        Laws { rule: self.rule.unwrap_or(otherwise.rule), edges: self.grid.map_or(otherwise.edges, |grid| grid.edges) }
    }

    pub fn snapshot(&self, size: Size, laws: Laws) -> Result<Snapshot, PlaceError> {
        let fresh = Snapshot::new(self.on_board(size)?, laws, self.generation);
        Ok(Snapshot { name: self.name.clone(), comments: self.comments.clone(), provenance: self.provenance, ..fresh })
    }

    /// As [`Pattern::snapshot`], for a size that the user did not choose: the run will watch the edge.
    pub fn snapshot_in_margin(&self, size: Size, laws: Laws) -> Result<Snapshot, PlaceError> {
        let mut snapshot = self.snapshot(size, laws)?;
        if self.grid.is_none() && self.cells.live_cells().next().is_some() {
            snapshot.findings.edge = EdgeContact::watching(&snapshot.board);
        }
        Ok(snapshot)
    }

    /// A board with the pattern where its file put it if the board is its own grid, and else centred.
    pub fn on_board(&self, size: Size) -> Result<Board, PlaceError> {
        let own = self.cells.size();
        if !size.holds(own) {
            return Err(PlaceError::DoesNotFit { pattern: own, board: size });
        }
        let corner = match self.grid {
            Some(Grid { size: grid, position: Some((x, y)), .. }) if grid == size => {
                (i64::from(size.width / 2) + x, i64::from(size.height / 2) + y)
            }
            _ => size.centring(own),
        };
        Ok(self.cells.reframed(size, corner)?)
    }
}
