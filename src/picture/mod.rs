//! What a view of a world shows. An engine gives a [`Picture`] of a [`View`], and the renderer draws it.

mod blocks;
mod plane;
mod view;

pub use blocks::Blocks;
pub use plane::{Placement, PlanePicture, PlaneView};
pub use view::{Detail, View};

use crate::{
    gpu::BoardTexture,
    world::{Board, Cell, OutOfMemory, Rect, Region, Size, World},
};

pub enum Picture {
    /// The GPU engine's own board, which serves any view and costs nothing to hand over.
    Texture(BoardTexture),
    Cells(CellsInView),
    /// For a view that is zoomed far out.
    Blocks(Blocks),
}

pub struct CellsInView {
    pub corner: Cell,
    pub now: Board,
    /// For the preview's marks: the live cells of `now`, with those that will be born and without those that will leave
    /// state 1.
    pub next: Option<Board>,
    /// Each cell's neighbours in state 1, row by row.
    pub neighbours: Option<Vec<u8>>,
}

impl CellsInView {
    pub fn plain(corner: Cell, now: Board) -> Self {
        Self { corner, now, next: None, neighbours: None }
    }
}

impl Picture {
    /// Of a world that is on no engine. It has no preview.
    pub fn of(world: &World, view: View) -> Result<Self, OutOfMemory> {
        let read = |rect: Rect| world.read(rect.into());
        if view.is_of_blocks() {
            return Ok(Self::Blocks(Blocks::count(view, world.size(), read)?));
        }
        let rect = view.rect_on(world.size());
        Ok(Self::Cells(CellsInView::plain(rect.corner(), read(rect)?)))
    }

    /// The side of the smallest square of cells that it tells anything of.
    pub fn block_side(&self) -> u32 {
        match self {
            Self::Texture(_) | Self::Cells(_) => 1,
            Self::Blocks(blocks) => blocks.side,
        }
    }

    /// The part of the board that it shows.
    pub fn cells(&self) -> Rect {
        match self {
            Self::Texture(texture) => texture.size().rect(),
            Self::Cells(cells) => Rect::new(cells.corner, cells.now.size()),
            Self::Blocks(blocks) => blocks.cells,
        }
    }

    /// Whether it leaves out no part of the board that is in view, however coarse it is.
    pub fn covers(&self, view: View, board: Size) -> bool {
        view.region.within(board).is_none_or(|wanted| Region::from(self.cells()).holds(wanted.into()))
    }
}
