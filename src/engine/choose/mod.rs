//! The devices that a board may go on, and which it does go on.

mod ways;

use std::sync::Arc;

pub use ways::{Role, Way, Ways};

use crate::{
    engine::{Device, Engine, EngineError, EngineKind, Result},
    world::{Cells, Laws, Size},
};

#[derive(Clone)]
pub struct Devices {
    pub cpu: Arc<dyn Device>,
    pub gpu: Option<Arc<dyn Device>>,
    pub preferred: EngineKind,
    /// Whether the CPU takes a board that is too large for the GPU, or that its driver fails on.
    pub may_fall_back: bool,
}

/// A board on its engine.
pub struct Started {
    pub device: Arc<dyn Device>,
    pub engine: Box<dyn Engine>,
    /// Why the GPU has just been given up, if it has.
    pub fault: Option<EngineError>,
}

impl Devices {
    /// Puts a board on an engine. Whether a card has the memory, and a sound driver, shows only in the trying.
    pub fn start(&mut self, cells: &Cells, laws: Laws) -> Result<Started> {
        let on = |device: Arc<dyn Device>| {
            device.verify(cells.size(), laws)?;
            let engine = device.ready_engine(cells, laws)?;
            Ok(Started { device, engine, fault: None })
        };
        let fault = match on(self.with_room_for(cells.size())?) {
            Err(EngineError::TooLargeForAdapter { .. }) if self.may_fall_back => None,
            Err(error) if error.is_driver_fault() && self.may_fall_back => {
                self.preferred = EngineKind::Cpu;
                Some(error)
            }
            started => return started,
        };
        self.cpu.check_room(cells.size())?;
        Ok(Started { fault, ..on(self.cpu.clone())? })
    }

    pub fn with_room_for(&self, size: Size) -> Result<Arc<dyn Device>> {
        if let Some(gpu) = self.gpu.as_ref().filter(|_| self.preferred == EngineKind::Gpu) {
            match gpu.check_room(size) {
                Err(_) if self.may_fall_back => {}
                checked => return checked.map(|()| gpu.clone()),
            }
        }
        self.cpu.check_room(size).map(|()| self.cpu.clone())
    }
}
