//! The processors that a board may go on, and which it does go on.

use std::sync::Arc;

use crate::{
    engine::{EngineKind, Processor, Result},
    life::Size,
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
