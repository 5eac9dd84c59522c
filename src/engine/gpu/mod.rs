//! The GPU engine, its shaders, and the search for their fastest shape.

pub mod baseline;
mod digest;
mod engine;
mod kept;
mod kernel;
mod parts;
mod shape;
mod shapes;
mod sides;
mod sleep;
mod soup;
#[cfg(test)]
pub mod tests;
pub mod tuner;
pub mod untuned;

use std::{
    collections::HashSet,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

pub use kernel::Kernel;
pub use shape::Shape;
pub use shapes::{Shapes, TunedShape, TuningRecord};

use self::{
    engine::GpuEngine,
    parts::{Mode, Parts},
    sleep::Skipping,
};
use super::{DenseEngine, Device, EngineError, EngineKind, Identity, Result, self_test};
use crate::{
    cancel::CancelToken,
    gpu::{self, Flaw, Gpu, PipelineCache, source_types},
    rule::Rule,
    world::{Bounds, Size, memory},
};

const TUNING_TIME: Duration = Duration::from_secs(2);
/// Up to about this share of the invocations that a GPU can hold, fewer take no less time.
const LEAST_SHARE_OF_INVOCATIONS: f64 = 0.25;

/// A GPU, with all that has been learnt of how to step boards on it. Its clones share that.
#[derive(Clone)]
pub struct GpuDevice {
    pub gpu: Gpu,
    pub shapes: Arc<Shapes>,
    forced_shape: Option<Shape>,
    skipping: Skipping,
    /// Skipping has failed the self-test, where plain passes did not.
    cannot_skip: Arc<AtomicBool>,
    /// The kernels that have passed the self-test.
    tested: Arc<Mutex<HashSet<Kernel>>>,
    /// Not by source, which takes milliseconds to put together: one is looked up for every dispatch.
    pipelines: Arc<PipelineCache<Kernel>>,
}

impl GpuDevice {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            gpu,
            shapes: Arc::default(),
            forced_shape: None,
            skipping: Skipping::WhenItPays,
            cannot_skip: Arc::default(),
            tested: Arc::default(),
            pipelines: Arc::default(),
        }
    }

    /// The same device, with this kernel shape for every board.
    pub fn with_shape(&self, shape: Shape) -> Self {
        Self { forced_shape: Some(shape), ..self.clone() }
    }

    fn with_skipping(self, skipping: Skipping) -> Self {
        Self { skipping, ..self }
    }

    pub fn shape_for(&self, size: Size) -> Shape {
        self.forced_shape.unwrap_or_else(|| self.shapes.for_size(self.gpu.hardware, size))
    }

    /// Tunes for a board of this size, if it is the first such board that this adapter and driver have had.
    pub fn tune_if_due(&self, size: Size) -> Result<()> {
        if self.forced_shape.is_some() {
            return Ok(());
        }
        self.shapes.tune_if_due(self.gpu.hardware, size, |trial: Size| {
            Ok(tuner::tune(self, self.shape_for(trial), trial, TUNING_TIME, &CancelToken::never())?.shape)
        })
    }

    fn step_pipeline(&self, kernel: Kernel) -> gpu::Result<wgpu::ComputePipeline> {
        let gpu = &self.gpu;
        self.pipelines.get(gpu, kernel, || {
            if kernel.rule != Rule::LIFE {
                gpu.act_out(Flaw::OtherRules);
            }
            if kernel.is_watched && gpu.candidate.flaw == Some(Flaw::Skipping) {
                return Err("a made-up flaw".to_owned());
            }
            log::debug!("compiling {kernel:?}");
            let source = source_types(gpu.hardware.reading);
            gpu.compile("step", &kernel.source(), &[&source, &sides::target_types(), &sleep::step_types()])
        })
    }

    /// A list saves time if it spares the GPU many waves of invocations, or each lane many rows.
    fn skipping_for(&self, parts: Parts) -> Skipping {
        if !self.gpu.candidate.can_dispatch_indirectly() || self.cannot_skip.load(Ordering::Relaxed) {
            return Skipping::Never;
        }
        let [plain, listed] = [Mode::Plain, Mode::Listed].map(|mode| parts.cut(mode).strips());
        let fills_the_gpu =
            f64::from(listed) >= f64::from(self.gpu.hardware.wanted_invocations()) * LEAST_SHARE_OF_INVOCATIONS;
        let has_long_strips = listed >= 2 * plain;
        match self.skipping {
            Skipping::WhenItPays if !fills_the_gpu && !has_long_strips => Skipping::Never,
            skipping => skipping,
        }
    }

    fn may_skip(&self, size: Size) -> bool {
        let shape = self.shape_for(size).fitted_to(size);
        self.skipping_for(Parts::new(self.gpu.hardware, shape, size)) != Skipping::Never
    }

    /// Runs the self-test on the shaders that such a board would get, unless they have passed it already.
    fn test(&self, bounds: Bounds, rule: Rule) -> Result<()> {
        let size = bounds.size;
        let shape = self.shape_for(size).fitted_to(size);
        let plain = Kernel::new(self.gpu.hardware, shape, bounds, rule);
        let (skipping, last_kernel) =
            if self.may_skip(size) { (Skipping::Always, plain.watched()) } else { (Skipping::Never, plain) };
        let passed = || self.tested.lock().unwrap_or_else(PoisonError::into_inner);
        if !passed().contains(&last_kernel) {
            self_test(&self.with_shape(shape.with_strip_rows(0)).with_skipping(skipping), bounds, rule)?;
            log::info!("shape {shape} has passed the self-test");
            passed().extend([plain, last_kernel]);
        }
        Ok(())
    }
}

impl Device for GpuDevice {
    fn identity(&self) -> Identity {
        let info = &self.gpu.candidate.info;
        Identity { engine: EngineKind::Gpu, adapter: info.name.clone(), backend: info.backend.to_str().to_owned() }
    }

    fn check_room(&self, size: Size, _rule: Rule) -> Result<()> {
        if !self.gpu.candidate.holds(size) {
            return Err(self.gpu.too_large(size).into());
        }
        Ok(memory::ensure(self.gpu.candidate.host_bytes(size))?)
    }

    fn dense_engine(&self, bounds: Bounds, rule: Rule) -> Result<Box<dyn DenseEngine>> {
        Ok(Box::new(self.gpu.guarded(|| GpuEngine::new(self, bounds, rule))?))
    }

    fn is_tuning(&self) -> bool {
        self.shapes.is_tuning()
    }

    fn verify(&self, bounds: Bounds, rule: Rule) -> Result<()> {
        let size = bounds.size;
        self.tune_if_due(size)?;
        let is_driver_fault = |tested: &Result<()>| tested.as_ref().is_err_and(EngineError::is_driver_fault);
        let mut tested = self.test(bounds, rule);
        // Tuning tried its shape only on a wrapping board of Life, and the vendor's asks less of a driver.
        if is_driver_fault(&tested) && self.shapes.set_tuning_aside() {
            log::warn!("the tuned shape fails on {}, so its vendor's is tried", self.gpu.candidate.title());
            tested = self.test(bounds, rule);
        }
        if is_driver_fault(&tested) && self.may_skip(size) {
            tested = self.clone().with_skipping(Skipping::Never).test(bounds, rule);
            if tested.is_ok() {
                log::warn!("{} fails at skipping settled cells, so all are stepped", self.gpu.candidate.title());
                self.cannot_skip.store(true, Ordering::Relaxed);
            }
        }
        tested
    }
}
