//! A GPU as a device that boards can be put on.

use std::sync::{PoisonError, atomic::Ordering};

use super::{Kernel, Shape, engine::GpuEngine, parts::Parts, sleep::Skipping};
use crate::{
    engine::{Device, Engine, EngineError, EngineKind, Identity, Result, Way, Ways, self_test},
    gpu::{Gpu, candidates, instance},
    world::{Laws, Size, memory},
};

/// The board on which an adapter is tried when there is no other yet.
const TRIAL_SIZE: Size = Size::square(1024);

impl Gpu {
    /// The fastest adapter that opens and passes the self-test, which may be a software one.
    pub fn fastest_that_works() -> anyhow::Result<Self> {
        let attempt = |way: &Way| {
            let gpu = Self::open(way.candidate.clone())?;
            gpu.verify(TRIAL_SIZE, Laws::default())?;
            Ok(gpu)
        };
        let mut ways = Ways::to_step(Some(EngineKind::Gpu), None);
        ways.first_that_works(&candidates(&instance(None)), attempt).map(|(_, gpu)| gpu)
    }

    fn may_skip(&self, shape: Shape, size: Size) -> bool {
        self.skipping_for(Parts::new(self.hardware, shape.fitted_to(size), size)) != Skipping::Never
    }

    /// Runs the self-test on the shaders of a shape, unless they have passed it already.
    fn test(&self, shape: Shape, size: Size, laws: Laws) -> Result<()> {
        let shape = shape.fitted_to(size);
        let plain = Kernel::new(self.hardware, shape, laws, size.width);
        let (skipping, last_kernel) =
            if self.may_skip(shape, size) { (Skipping::Always, plain.watched()) } else { (Skipping::Never, plain) };
        let passed = || self.tested.lock().unwrap_or_else(PoisonError::into_inner);
        if !passed().contains(&last_kernel) {
            self_test(&self.with_shape(shape.with_strip_rows(0)).with_skipping(skipping), size.width, laws)?;
            passed().extend([plain, last_kernel]);
        }
        Ok(())
    }
}

impl Device for Gpu {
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
        let is_driver_fault = |tested: &Result<()>| tested.as_ref().is_err_and(EngineError::is_driver_fault);
        let mut tested = self.test(self.shape_for(size), size, laws);
        // Tuning tried its shape only under one set of laws, and the vendor's asks less of a driver.
        if is_driver_fault(&tested) && self.shapes.set_tuning_aside() {
            tested = self.test(self.shape_for(size), size, laws);
        }
        if is_driver_fault(&tested) && self.may_skip(self.shape_for(size), size) {
            tested = self.clone().with_skipping(Skipping::Never).test(self.shape_for(size), size, laws);
            if tested.is_ok() {
                log::warn!("{} fails at skipping settled cells, so all are stepped", self.candidate.title());
                self.cannot_skip.store(true, Ordering::Relaxed);
            }
        }
        tested
    }
}
