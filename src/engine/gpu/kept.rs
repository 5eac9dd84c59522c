//! A checkpoint that stays on the card.

use std::{fmt, time::Duration};

use crate::{
    engine::{self, kept::Kept},
    gpu::{Gpu, Result, texture::BoardTexture},
    rule::Phase,
    world::{Board, Bounds, Edges, Rect, memory},
};

/// About what making a texture takes, however small.
const LEAST_COST: Duration = Duration::from_micros(300);

pub struct KeptTexture {
    gpu: Gpu,
    pub texture: BoardTexture,
    edges: Edges,
    phase: Phase,
}

impl KeptTexture {
    /// Queues a copy. Gives nothing if the card has no room for it.
    pub fn copy_of(gpu: &Gpu, board: &BoardTexture, edges: Edges, phase: Phase) -> Result<Option<Self>> {
        if gpu.candidate.shares_memory() && memory::ensure(board.layout().bytes()).is_err() {
            return Ok(None);
        }
        let texture = match BoardTexture::new(gpu, board.layout()) {
            Err(error) if error.is_lack_of_room() => return Ok(None),
            texture => texture?,
        };
        texture.copy_from(gpu, board)?;
        Ok(Some(Self { gpu: gpu.clone(), texture, edges, phase }))
    }

    /// Whether it can be copied straight to `board`, which is on `gpu`.
    pub fn suits(&self, gpu: &Gpu, board: &BoardTexture) -> bool {
        self.gpu.device == gpu.device && self.texture.layout() == board.layout()
    }
}

impl Kept for KeptTexture {
    fn read(&self, rect: Rect) -> engine::Result<Board> {
        Ok(self.gpu.guarded(|| self.texture.read(&self.gpu, rect))?)
    }

    fn phase(&self) -> Phase {
        self.phase
    }

    fn bounds(&self) -> Bounds {
        Bounds::new(self.texture.size(), self.edges)
    }

    fn cost(&self) -> Duration {
        let bytes = self.texture.layout().bytes();
        LEAST_COST + Duration::from_secs_f64(bytes as f64 / self.gpu.hardware.copied_bytes_per_second())
    }
}

impl fmt::Debug for KeptTexture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} board on the GPU", self.texture.size())
    }
}
