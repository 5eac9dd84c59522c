//! The `Engine` for a bounded world, on top of any dense one.

use std::sync::Arc;

use super::{DenseEngine, Engine, Kept, Pending, Result, preview};
use crate::{
    picture::{Blocks, CellsInView, Detail, Picture, View},
    rule::Rule,
    world::{Board, Bounds, Cells, Region, World},
};

pub struct Bounded {
    dense: Box<dyn DenseEngine>,
    /// Those of the last picture, for as long as only edits have followed. A stroke on a huge board that is zoomed
    /// out then has a few blocks counted again, and not all.
    blocks: Option<Blocks>,
}

impl Bounded {
    pub fn new(dense: Box<dyn DenseEngine>) -> Self {
        Self { dense, blocks: None }
    }

    fn blocks_in(&mut self, view: View) -> Result<Blocks> {
        let size = self.bounds().size;
        let blocks = match self.blocks.take().filter(|blocks| blocks.are_those_of(view, size)) {
            Some(blocks) => blocks,
            None => Blocks::count(view, size, |rect| self.dense.read(rect))?,
        };
        Ok(self.blocks.insert(blocks).clone())
    }
}

impl Engine for Bounded {
    fn rule(&self) -> Rule {
        self.dense.rule()
    }

    fn bounds(&self) -> Bounds {
        self.dense.bounds()
    }

    fn generations_per_pass(&self) -> u64 {
        self.dense.generations_per_pass()
    }

    fn warm_up(&mut self) -> Result<()> {
        self.dense.warm_up()
    }

    fn step(&mut self, generations: u64) -> Result<()> {
        self.start(generations, 0)?.finish().map(drop)
    }

    fn start(&mut self, spacing: u64, count: usize) -> Result<Pending> {
        if spacing > 0 {
            self.blocks = None;
        }
        self.dense.start(spacing, count)
    }

    fn read(&mut self, region: Region) -> Result<Board> {
        self.bounds().gather(region, |rect| self.dense.read(rect))
    }

    fn picture(&mut self, view: View) -> Result<Picture> {
        let rect = view.rect_on(self.bounds().size);
        Ok(if view.detail != Detail::Cells {
            Picture::Cells(preview::of(self, rect, view.detail)?)
        } else if let Some(texture) = self.dense.texture() {
            Picture::Texture(texture.clone())
        } else if view.is_of_blocks() {
            Picture::Blocks(self.blocks_in(view)?)
        } else {
            Picture::Cells(CellsInView::plain(rect.corner(), self.dense.read(rect)?))
        })
    }

    fn amend(&mut self, world: &World, changed: Region) -> Result<()> {
        let Some(rect) = changed.within(self.bounds().size) else { return Ok(()) };
        let outdated = self.blocks.take();
        let board = world.board()?;
        self.dense.write(&board, rect)?;
        if let Some(mut blocks) = outdated {
            blocks.count_again(rect, |part| board.cropped(part))?;
            self.blocks = Some(blocks);
        }
        Ok(())
    }

    fn capture(&mut self) -> Result<World> {
        let Bounds { size, edges } = self.bounds();
        Ok(World::new(self.dense.read(size.rect())?, edges))
    }

    fn into_world(self: Box<Self>) -> Result<World> {
        let edges = self.bounds().edges;
        Ok(World::new(self.dense.into_board()?, edges))
    }

    fn restore(&mut self, world: &World) -> Result<()> {
        self.blocks = None;
        match world.cells() {
            Cells::Board(board) => self.dense.write(board, board.size().rect()),
            Cells::Soup(soup, _) => self.dense.fill(*soup),
        }
    }

    fn keep(&mut self) -> Result<Option<Arc<dyn Kept>>> {
        self.dense.keep()
    }

    fn restore_kept(&mut self, kept: &dyn Kept) -> Result<()> {
        self.blocks = None;
        self.dense.restore_kept(kept)
    }
}
