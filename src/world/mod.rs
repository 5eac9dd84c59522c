//! The cells at one moment: worlds, the boards and soups that they hold, and places in them.

mod blend;
mod board;
mod bounds;
mod cells;
mod columns;
mod far;
mod findings;
mod folding;
mod geometry;
pub mod memory;
mod moment;
mod pattern;
mod place_error;
mod plan;
mod plane_snapshot;
mod point;
pub mod reference;
mod snapshot;
mod soup;
mod space;
mod spot;
mod stamp;
mod symmetry;
mod thumbnail;
mod tiling;
pub mod tree;
mod weather;

use std::sync::Arc;

pub use blend::Blend;
pub use board::{Board, is_blank, or_bits};
pub use bounds::{Bounds, EdgeChoice, Edges};
pub use cells::Cells;
pub use columns::Columns;
pub use far::{FarPoint, FarRect};
pub use findings::{Calmed, EdgeContact, Findings, Period};
pub use folding::Folding;
pub use geometry::{Cell, Rect, Size, SizeError};
pub use memory::OutOfMemory;
pub use moment::Moment;
pub use pattern::{Grid, Pattern};
pub use place_error::PlaceError;
pub use plan::{Plan, Source, Start};
pub use plane_snapshot::{PlaneFindings, PlaneSnapshot};
pub use point::{Point, Region};
pub use snapshot::{Provenance, Snapshot};
pub use soup::{Density, Soup, mix};
pub use space::Space;
pub use spot::Spot;
pub use stamp::Stamp;
pub use symmetry::SoupSymmetry;
pub use thumbnail::Thumbnail;
pub use tiling::Tiling;
pub use tree::{Tree, Turn};

use crate::rule::Phase;

/// All the cells at one generation, and what lies beyond them. It is a value: a clone shares the cells until
/// either is changed, so checkpoints, undo and other threads can all hold one.
#[derive(Clone, Debug, Eq)]
pub struct World {
    cells: Cells,
    edges: Edges,
    phase: Phase,
}

impl World {
    pub fn new(board: impl Into<Arc<Board>>, edges: Edges) -> Self {
        Self { cells: Cells::Board(board.into()), edges, phase: Phase::Even }
    }

    pub fn empty(bounds: Bounds) -> Result<Self, OutOfMemory> {
        Ok(Self::new(Board::new(bounds.size)?, bounds.edges))
    }

    /// It takes no memory until it is edited: an engine fills it in from the seed.
    pub fn of_soup(soup: Soup, bounds: Bounds) -> Self {
        Self { cells: Cells::Soup(soup, bounds.size), edges: bounds.edges, phase: Phase::Even }
    }

    pub fn in_phase(self, phase: Phase) -> Self {
        Self { phase, ..self }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    pub fn edges(&self) -> Edges {
        self.edges
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.size(), self.edges)
    }

    /// How it holds its cells.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// A soup is written out for this.
    pub fn board(&self) -> Result<Arc<Board>, OutOfMemory> {
        self.cells.board()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.cells.bytes()
    }

    /// Whether the two hold their cells in the same memory.
    pub fn shares(&self, other: &Self) -> bool {
        self.cells.shares(&other.cells)
    }

    pub fn population(&self) -> u64 {
        let in_row = |y: u32| self.cells.row(y).iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        (0..self.size().height).map(in_row).sum()
    }

    pub fn is_empty(&self) -> bool {
        (0..self.size().height).all(|y| is_blank(&self.cells.row(y)))
    }

    /// The region may reach beyond the edges.
    pub fn read(&self, region: Region) -> Result<Board, OutOfMemory> {
        self.bounds().gather(region, |rect| self.cells.cropped(rect))
    }

    /// Cells that are shared are copied first.
    pub fn stamp(&mut self, stamp: &Stamp) -> Result<(), OutOfMemory> {
        stamp.apply(self.cells.to_mut()?)
    }

    /// The same cells in the middle of other bounds. Those that do not fit are dropped.
    pub fn centred_in(&self, bounds: Bounds) -> Result<Self, OutOfMemory> {
        Ok(Self::new(self.board()?.centred(bounds.size)?, bounds.edges).in_phase(self.phase))
    }

    /// The topmost, then leftmost, cell in which two worlds of one size differ.
    pub fn first_difference(&self, other: &Self) -> Option<Point> {
        let in_row = |y: u32| Some(Cell::new(self.cells.first_difference_in(y, &other.cells)?, y).into());
        (0..self.size().height).find_map(in_row)
    }
}

/// An empty world is the same in either phase.
impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.edges == other.edges && (self.phase == other.phase || self.is_empty()) && self.cells == other.cells
    }
}
