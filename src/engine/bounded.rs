//! The `Engine` for a bounded world, on top of any dense one.

use std::sync::Arc;

use super::{DenseEngine, Digest, Engine, Kept, Pending, Result, preview};
use crate::{
    picture::{Blocks, CellsInView, Detail, Picture, View},
    rule::{Phase, Rule},
    world::{Board, Bounds, Cells, Region, World},
};

pub struct Bounded {
    dense: Box<dyn DenseEngine>,
    phase: Phase,
    /// Those of the last picture, for as long as only edits have followed. A stroke on a huge board that is zoomed
    /// out then has a few blocks counted again, and not all.
    blocks: Option<Blocks>,
}

impl Bounded {
    pub fn new(dense: Box<dyn DenseEngine>) -> Self {
        Self { dense, phase: Phase::Even, blocks: None }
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

/// An empty board is the same in either phase.
fn in_phase(digest: Digest, phase: Phase) -> Digest {
    if phase == Phase::Odd && digest.population > 0 { Digest { hash: !digest.hash, ..digest } } else { digest }
}

impl Engine for Bounded {
    fn phase(&self) -> Phase {
        self.phase
    }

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
        let rule = self.rule();
        let first = self.phase;
        let pending = self.dense.start(spacing, count, first)?;
        let after = move |rounds: usize| rule.phase_after(first, spacing & rounds as u64);
        self.phase = after(count.max(1));
        if !rule.alternates() {
            return Ok(pending);
        }
        Ok(pending
            .map(move |digests| (1..).zip(digests).map(|(rounds, digest)| in_phase(digest, after(rounds))).collect()))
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
        self.phase = world.phase();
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
        Ok(World::new(self.dense.read(size.rect())?, edges).in_phase(self.phase))
    }

    fn into_world(self: Box<Self>) -> Result<World> {
        let edges = self.bounds().edges;
        Ok(World::new(self.dense.into_board()?, edges).in_phase(self.phase))
    }

    fn restore(&mut self, world: &World) -> Result<()> {
        self.blocks = None;
        self.phase = world.phase();
        match world.cells() {
            Cells::Board(board) => self.dense.write(board, board.size().rect()),
            Cells::Soup(soup, _) => self.dense.fill(*soup),
        }
    }

    fn keep(&mut self) -> Result<Option<Arc<dyn Kept>>> {
        self.dense.keep(self.phase)
    }

    fn restore_kept(&mut self, kept: &dyn Kept) -> Result<()> {
        self.blocks = None;
        self.phase = kept.phase();
        self.dense.restore_kept(kept)
    }
}
