//! The texture that the window draws: the GPU engine's own, or a copy of the CPU engine's board.

use std::{any::Any, sync::Arc};

use crate::{
    engine::{Device, Engine, EngineError, Identity, Result, gpu::GpuEngine},
    gpu::{BoardTexture, Gpu},
    world::{Board, Laws, Rect, Size},
};

/// A copy is made in bands of this many rows, so that it needs little memory on the way.
const BAND_ROWS: u32 = 4096;

pub struct Picture {
    gpu: Gpu,
    copy: Option<BoardTexture>,
}

impl Picture {
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, copy: None }
    }

    pub fn update(&mut self, engine: &mut dyn Engine, changes: &[Rect]) -> Result<BoardTexture> {
        if let Some(engine) = (engine as &dyn Any).downcast_ref::<GpuEngine>() {
            self.copy = None;
            return Ok(engine.texture().clone());
        }
        let size = engine.size();
        let copy = self.copy_of_size(size)?;
        for change in changes {
            for y in change.rows().step_by(BAND_ROWS as usize) {
                let band = Rect { y, height: BAND_ROWS.min(change.rows().end - y), ..*change };
                copy.write(&self.gpu, &engine.read(Rect { x: 0, width: size.width, ..band })?, y, band)?;
            }
        }
        Ok(copy)
    }

    pub fn of_board(&mut self, board: &Board) -> Result<BoardTexture> {
        let copy = self.copy_of_size(board.size())?;
        copy.write(&self.gpu, board, 0, board.size().rect())?;
        Ok(copy)
    }

    pub fn forget(&mut self) {
        self.copy = None;
    }

    fn copy_of_size(&mut self, size: Size) -> Result<BoardTexture> {
        let copy = self
            .copy
            .take()
            .filter(|copy| copy.size() == size)
            .map_or_else(|| BoardTexture::new(&self.gpu, size), Ok)?;
        Ok(self.copy.insert(copy).clone())
    }
}

/// A device that also refuses the boards that the window could not draw.
pub struct Drawable {
    pub device: Arc<dyn Device>,
    pub gpu: Gpu,
}

/// The CPU engine is no way out of this one.
fn too_large_to_draw(error: EngineError) -> EngineError {
    match error {
        EngineError::TooLargeForAdapter { size, adapter, largest } => {
            EngineError::TooLargeToDraw { size, adapter, largest }
        }
        other => other,
    }
}

impl Device for Drawable {
    fn identity(&self) -> Identity {
        self.device.identity()
    }

    fn check_room(&self, size: Size) -> Result<()> {
        if !self.gpu.candidate.holds(size) {
            return Err(too_large_to_draw(self.gpu.too_large(size)));
        }
        self.device.check_room(size)
    }

    fn verify(&self, size: Size, _: Laws) -> Result<()> {
        BoardTexture::new(&self.gpu, size).map(drop).map_err(too_large_to_draw)
    }

    fn empty_engine(&self, size: Size, laws: Laws) -> Result<Box<dyn Engine>> {
        self.device.empty_engine(size, laws)
    }
}
