//! The processors that a board may go on, and which it does go on.

use std::sync::Arc;

use crate::{
    engine::{Engine, EngineError, EngineKind, Processor, Result},
    life::{Cells, Laws, Size},
};

#[derive(Clone)]
pub struct Processors {
    pub cpu: Arc<dyn Processor>,
    pub gpu: Option<Arc<dyn Processor>>,
    pub preferred: EngineKind,
    /// Whether the CPU takes a board that is too large for the GPU.
    pub may_fall_back: bool,
}

impl Processors {
    /// Gives up a GPU that fails its self-test, if it may, and says why.
    pub fn verify(&mut self, size: Size, laws: Laws) -> Result<Option<EngineError>> {
        let would_be_used =
            |gpu: &&Arc<dyn Processor>| self.preferred == EngineKind::Gpu && gpu.check_room(size).is_ok();
        let Some(gpu) = self.gpu.as_ref().filter(would_be_used) else { return Ok(None) };
        match gpu.verify(size, laws) {
            Err(error) if error.is_driver_fault() && self.may_fall_back => {
                self.preferred = EngineKind::Cpu;
                Ok(Some(error))
            }
            verified => verified.map(|()| None),
        }
    }

    /// Puts a board on an engine. Whether a card has the memory shows only in the trying.
    pub fn start(&self, cells: &Cells, laws: Laws) -> Result<(Arc<dyn Processor>, Box<dyn Engine>)> {
        let on = |processor: Arc<dyn Processor>| {
            processor.verify(cells.size(), laws)?;
            let engine = processor.ready_engine(cells, laws)?;
            Ok((processor, engine))
        };
        match on(self.with_room_for(cells.size())?) {
            Err(EngineError::TooLargeForAdapter { .. }) if self.may_fall_back => {
                self.cpu.check_room(cells.size()).and_then(|()| on(self.cpu.clone()))
            }
            started => started,
        }
    }

    pub fn with_room_for(&self, size: Size) -> Result<Arc<dyn Processor>> {
        if let Some(gpu) = self.gpu.as_ref().filter(|_| self.preferred == EngineKind::Gpu) {
            match gpu.check_room(size) {
                Err(_) if self.may_fall_back => {}
                checked => return checked.map(|()| gpu.clone()),
            }
        }
        self.cpu.check_room(size).map(|()| self.cpu.clone())
    }
}
