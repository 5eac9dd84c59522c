//! What an engine for bounded boards must do. `Bounded` makes an `Engine` of it.

use std::sync::Arc;

use super::{Kept, Pending, Result};
use crate::{
    gpu::BoardTexture,
    rule::{Phase, Rule},
    world::{Board, Bounds, Rect, Soup},
};

/// Holds every cell of one board, in as many sheets as its rule needs. Where a method has a namesake in `Engine`,
/// that says what it does.
pub trait DenseEngine: Send {
    fn rule(&self) -> Rule;

    fn bounds(&self) -> Bounds;

    fn generations_per_pass(&self) -> u64;

    /// Takes over the cells in `rect` from a board that equals the engine's everywhere else.
    fn write(&mut self, board: &Board, rect: Rect) -> Result<()>;

    /// Replaces the board with a soup, which is never written out as a [`Board`].
    fn fill(&mut self, soup: Soup) -> Result<()>;

    fn read(&mut self, rect: Rect) -> Result<Board>;

    /// Frees what it can first, so that the board takes the room.
    fn into_board(self: Box<Self>) -> Result<Board>;

    /// The cells are in `phase` now. Its digests leave the phase out.
    fn start(&mut self, spacing: u64, count: usize, phase: Phase) -> Result<Pending>;

    /// From now on settled cells are stepped too.
    fn stay_awake(&mut self);

    fn warm_up(&mut self) -> Result<()> {
        Ok(())
    }

    /// The texture that holds the board until the next step, if there is one to draw from.
    fn texture(&self) -> Option<&BoardTexture> {
        None
    }

    fn keep(&mut self, _phase: Phase) -> Result<Option<Arc<dyn Kept>>> {
        Ok(None)
    }

    fn restore_kept(&mut self, kept: &dyn Kept) -> Result<()> {
        let whole = kept.bounds().size.rect();
        self.write(&kept.read(whole)?, whole)
    }
}
