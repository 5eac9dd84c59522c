//! What the user asks of the engines, and opening a GPU accordingly.

use std::sync::Arc;

use super::Ways;
use crate::{
    engine::{
        EngineKind, PlaneWishes,
        gpu::{GpuDevice, Shape, Shapes},
    },
    gpu::{self, AdapterError, Candidate, Gpu},
};

/// Whatever is left out is Petri's to choose.
#[derive(Clone, Default)]
pub struct Wishes {
    pub engine: Option<EngineKind>,
    /// Part of its name. Naming an adapter asks for it, even a software one.
    pub adapter: Option<String>,
    pub shape: Option<Shape>,
    pub plane: PlaneWishes,
    /// Gives an adapter's stored tuning. Without it nothing is tuned.
    pub tuning: Option<fn(&Candidate) -> Shapes>,
}

impl Wishes {
    /// Whether the CPU may take a board that no GPU can.
    pub fn may_fall_back(&self) -> bool {
        self.engine.is_none() && self.adapter.is_none()
    }

    pub fn ways(&self) -> Ways {
        Ways::to_step(self.engine, self.adapter.clone())
    }

    pub fn open(&self, candidate: Candidate) -> Result<GpuDevice, AdapterError> {
        let mut device = GpuDevice::new(Gpu::open(candidate)?);
        if let Some(recall) = self.tuning {
            device.shapes = Arc::new(recall(&device.gpu.candidate));
        }
        Ok(match self.shape {
            Some(shape) => device.with_shape(shape),
            None => device,
        })
    }

    /// The first adapter that is wished for and no other, for the commands that exist to show its faults.
    pub fn open_without_fallback(&self) -> Result<GpuDevice, AdapterError> {
        let candidate = gpu::first_named(&gpu::windowless_candidates(), self.adapter.as_deref())?;
        if !candidate.can_compute() {
            return Err(AdapterError::NoCompute(candidate.info.name));
        }
        self.open(candidate)
    }
}
