//! A GPU as a processor that boards can be put on.

use std::sync::PoisonError;

use super::{Gpu, GpuEngine, Kernel, Shape, parts::Parts, sleep::Skipping};
use crate::{
    engine::{Engine, EngineKind, Identity, Processor, Result, self_test},
    life::{Laws, Size, memory},
};

impl Gpu {
    /// Runs the self-test on the shaders of a shape, unless they have passed it already.
    fn test(&self, shape: Shape, size: Size, laws: Laws) -> Result<()> {
        let shape = shape.fitted_to(size);
        let plain = Kernel::new(self.hardware, shape, laws, size.width);
        let (skipping, last_kernel) = match self.skipping_for(Parts::new(self.hardware, shape, size)) {
            Skipping::Never => (Skipping::Never, plain),
            _ => (Skipping::Always, plain.watched()),
        };
        let passed = || self.tested.lock().unwrap_or_else(PoisonError::into_inner);
        if !passed().contains(&last_kernel) {
            self_test(&self.with_shape(shape.with_strip_rows(0)).with_skipping(skipping), size.width, laws)?;
            passed().extend([plain, last_kernel]);
        }
        Ok(())
    }
}

impl Processor for Gpu {
    fn identity(&self) -> Identity {
        let info = &self.candidate.info;
        Identity { engine: EngineKind::Gpu, adapter: info.name.clone(), backend: info.backend.to_str().to_owned() }
    }

    fn check_room(&self, size: Size) -> Result<()> {
        if !self.candidate.holds(size) {
            return Err(self.too_large(size));
        }
        Ok(memory::ensure(self.candidate.host_bytes(size))?)
    }

    fn empty_engine(&self, size: Size, laws: Laws) -> Result<Box<dyn Engine>> {
        Ok(Box::new(self.guarded(|| GpuEngine::new(self, size, laws, self.shape_for(size)))?))
    }

    fn verify(&self, size: Size, laws: Laws) -> Result<()> {
        self.tune_if_due(size)?;
        match self.test(self.shape_for(size), size, laws) {
            // Tuning tried its shape only under one set of laws, and the vendor's asks less of a driver.
            Err(error) if error.is_driver_fault() && self.shapes.set_tuning_aside() => {
                self.test(self.shape_for(size), size, laws)
            }
            tested => tested,
        }
    }
}
