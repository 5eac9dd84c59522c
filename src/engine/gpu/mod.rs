//! The GPU engine, its shaders, and the search for their fastest shape.

pub mod baseline;
mod digest;
mod engine;
#[cfg(test)]
mod family_tests;
mod far;
mod kept;
mod kernel;
mod listing;
mod logic;
mod near;
mod parts;
mod rooms;
mod shape;
mod shapes;
mod sides;
mod sleep;
mod soup;
mod source;
mod stepper;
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

pub use listing::Listing;
pub use rooms::{GpuRooms, Underway};
pub use shape::Shape;
pub use shapes::{Shapes, TunedShape, TuningRecord};

use self::{
    engine::GpuEngine,
    kernel::Kernel,
    parts::{Mode, Parts},
    sleep::Skipping,
};
use super::{DenseEngine, Device, EngineError, EngineKind, Identity, Result, self_test};
use crate::{
    cancel::CancelToken,
    gpu::{self, Flaw, Gpu, Packing, PipelineCache, source_types},
    rule::{Rule, Transition},
    world::{Bounds, Size, memory},
};

const TUNING_TIME: Duration = Duration::from_secs(2);
/// Up to about this share of the invocations that a GPU can hold, fewer take no less time.
const LEAST_SHARE_OF_INVOCATIONS: f64 = 0.25;

/// What a self-test vouches for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shaders {
    Near(Kernel),
    /// With the rule that stands in for all that get the same.
    Far(Packing, Rule),
}

/// A GPU, with all that has been learnt of how to step boards on it. Its clones share that.
#[derive(Clone)]
pub struct GpuDevice {
    pub gpu: Gpu,
    pub shapes: Arc<Shapes>,
    forced_shape: Option<Shape>,
    skipping: Skipping,
    /// Skipping has failed the self-test, where plain passes did not.
    cannot_skip: Arc<AtomicBool>,
    /// Those that have passed the self-test.
    tested: Arc<Mutex<HashSet<Shaders>>>,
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

    /// Under Life.
    pub fn shape_for(&self, size: Size) -> Shape {
        self.forced_shape.unwrap_or_else(|| self.shapes.for_size(self.gpu.hardware, size))
    }

    /// The one that a board is stepped in. A forced shape is changed only where it could not work.
    fn fitted_shape(&self, size: Size, rule: Rule) -> Shape {
        let suited = || untuned::for_rule(self.gpu.hardware, self.shape_for(size), rule);
        self.forced_shape.unwrap_or_else(suited).fitted_to(size)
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
            gpu.compile("step", &kernel.source(), "main", &[&source, &sides::target_types(), &sleep::step_types()])
        })
    }

    /// A list saves time if it spares the GPU many waves of invocations, or each lane many rows.
    fn skipping_for(&self, kernel: Kernel, parts: Parts) -> Skipping {
        let can_skip = self.gpu.candidate.can_dispatch_indirectly() && !self.cannot_skip.load(Ordering::Relaxed);
        if !can_skip || !kernel.lets_strips_sleep() {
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

    /// Whether the board would get the step shader that lets strips sleep.
    fn may_skip(&self, bounds: Bounds, rule: Rule) -> bool {
        let shape = self.fitted_shape(bounds.size, rule);
        let kernel = Kernel::new(self.gpu.hardware, shape, bounds, rule);
        let parts = Parts::new(self.gpu.hardware, shape, bounds.size, kernel.updates_per_cell());
        rule.range() == 1 && self.skipping_for(kernel, parts) != Skipping::Never
    }

    /// Runs the self-test on the shaders that such a board would get, unless they have passed it already.
    fn test(&self, bounds: Bounds, rule: Rule) -> Result<()> {
        let shape = self.fitted_shape(bounds.size, rule);
        let plain = Kernel::new(self.gpu.hardware, shape, bounds, rule);
        let (rule, skipping, shaders) = match rule.transition() {
            Transition::Far(far) => {
                let stand_in = far::stand_in(rule, &far);
                (stand_in, Skipping::Never, vec![Shaders::Far(shape.packing, stand_in)])
            }
            Transition::Near(_) if self.may_skip(bounds, rule) => {
                (rule, Skipping::Always, vec![Shaders::Near(plain), Shaders::Near(plain.watched())])
            }
            Transition::Near(_) => (rule, Skipping::Never, vec![Shaders::Near(plain)]),
        };
        let passed = || self.tested.lock().unwrap_or_else(PoisonError::into_inner);
        if !shaders.iter().all(|shaders| passed().contains(shaders)) {
            self_test(&self.with_shape(shape.with_strip_rows(0)).with_skipping(skipping), bounds, rule)?;
            log::info!("shape {shape} has passed the self-test");
            passed().extend(shaders);
        }
        Ok(())
    }
}

impl Device for GpuDevice {
    fn identity(&self) -> Identity {
        let info = &self.gpu.candidate.info;
        Identity { engine: EngineKind::Gpu, adapter: info.name.clone(), backend: info.backend.to_str().to_owned() }
    }

    fn check_room(&self, size: Size, rule: Rule) -> Result<()> {
        let Gpu { candidate, hardware, .. } = &self.gpu;
        if !candidate.holds(size, rule.sheets()) {
            return Err(self.gpu.too_large(size, rule.sheets()).into());
        }
        let working_bytes = match rule.transition() {
            Transition::Far(far) if candidate.shares_memory() => {
                let plan = far::Plan::new(*hardware, Packing::Narrow, Bounds::wrapping(size), &far);
                plan.ranks_bytes() + plan.work_bytes()
            }
            Transition::Near(_) | Transition::Far(_) => 0,
        };
        Ok(memory::ensure(candidate.host_bytes(size, rule.sheets()) + working_bytes)?)
    }

    fn dense_engine(&self, bounds: Bounds, rule: Rule) -> Result<Box<dyn DenseEngine>> {
        Ok(Box::new(self.gpu.guarded(|| GpuEngine::new(self, bounds, rule))?))
    }

    fn as_gpu(&self) -> Option<&GpuDevice> {
        Some(self)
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
        if is_driver_fault(&tested) && self.may_skip(bounds, rule) {
            tested = self.clone().with_skipping(Skipping::Never).test(bounds, rule);
            if tested.is_ok() {
                log::warn!("{} fails at skipping settled cells, so all are stepped", self.gpu.candidate.title());
                self.cannot_skip.store(true, Ordering::Relaxed);
            }
        }
        tested
    }
}
