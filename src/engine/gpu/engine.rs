//! The GPU engine: it steps from one of two textures to the other.

use std::{any::Any, sync::Arc};

use super::{
    GpuDevice, Kernel,
    digest::Digester,
    far::{FarStepper, Plan},
    kept::KeptTexture,
    near::NearStepper,
    sides::Sides,
    soup,
    stepper::Stepper,
};
use crate::{
    engine::{DenseEngine, Pending, Result, kept::Kept},
    gpu::{self, Batch, BoardTexture, Gpu, Layout},
    rule::{Phase, Rule, Transition},
    world::{Board, Bounds, Edges, Rect, Soup},
};

pub struct GpuEngine {
    device: GpuDevice,
    edges: Edges,
    rule: Rule,
    stepper: Box<dyn Stepper>,
    sides: Sides,
    digester: Digester,
}

impl GpuEngine {
    pub fn new(device: &GpuDevice, bounds: Bounds, rule: Rule) -> gpu::Result<Self> {
        let Bounds { size, edges } = bounds;
        let gpu = &device.gpu;
        let shape = device.fitted_shape(size, rule);
        let layout = Layout::new(size, shape.packing, rule.sheets());
        let (uniforms, stepper): (_, Box<dyn Stepper>) = match rule.transition() {
            Transition::Near(_) => {
                let stepper = NearStepper::new(device, Kernel::new(gpu.hardware, shape, bounds, rule), shape, size);
                (stepper.uniforms(), Box::new(stepper))
            }
            Transition::Far(far) => {
                let stepper = FarStepper::new(gpu, Plan::new(gpu.hardware, shape.packing, bounds, &far), rule)?;
                let stepper = stepper.ok_or_else(|| gpu.too_large(size, rule.sheets()))?;
                (stepper.uniforms(), Box::new(stepper))
            }
        };
        let sides = Sides::new(gpu, layout, &uniforms)?;
        let engine =
            Self { device: device.clone(), edges, rule, stepper, sides, digester: Digester::new(gpu, layout)? };
        gpu.check().map(|()| engine)
    }

    fn current(&self) -> &BoardTexture {
        &self.sides.current.texture
    }

    #[cfg(test)]
    pub fn next_mode(&mut self) -> super::parts::Mode {
        self.stepper.next_mode().unwrap()
    }

    fn guarded<T>(&self, work: impl FnOnce(&Gpu) -> gpu::Result<T>) -> Result<T> {
        let gpu = &self.device.gpu;
        Ok(gpu.guarded(|| work(gpu))?)
    }

    fn in_batch<T>(&mut self, work: impl FnOnce(&mut Self, Batch) -> gpu::Result<T>) -> Result<T> {
        let gpu = self.device.gpu.clone();
        Ok(gpu.guarded(|| work(self, Batch::new(&gpu)))?)
    }
}

impl DenseEngine for GpuEngine {
    fn rule(&self) -> Rule {
        self.rule
    }

    fn bounds(&self) -> Bounds {
        Bounds::new(self.current().size(), self.edges)
    }

    fn generations_per_pass(&self) -> u64 {
        self.stepper.generations_per_pass().into()
    }

    fn write(&mut self, board: &Board, rect: Rect) -> Result<()> {
        self.stepper.wake_all();
        self.guarded(|gpu| self.current().write(gpu, board, rect))
    }

    fn fill(&mut self, soup: Soup) -> Result<()> {
        self.stepper.expect_chaos();
        self.guarded(|gpu| soup::fill(gpu, &self.sides, soup))
    }

    fn read(&mut self, rect: Rect) -> Result<Board> {
        self.guarded(|gpu| self.current().read(gpu, rect))
    }

    fn into_board(self: Box<Self>) -> Result<Board> {
        let gpu = self.device.gpu.clone();
        let texture = self.current().clone();
        let board = gpu.guarded(|| {
            drop(self);
            // wgpu frees the spare texture only once the queue has moved on.
            gpu.wait(&gpu.submit(gpu.encoder("freeing")))?;
            texture.read(&gpu, texture.size().rect())
        });
        Ok(board?)
    }

    fn texture(&self) -> Option<&BoardTexture> {
        Some(self.current())
    }

    fn start(&mut self, spacing: u64, count: usize, mut phase: Phase) -> Result<Pending> {
        self.in_batch(|engine, mut batch| {
            if count == 0 {
                engine.stepper.record_steps(&mut batch, &mut engine.sides, spacing, phase)?;
                let gpu = engine.device.gpu.clone();
                let submission = batch.submit();
                return Ok(Pending::running(move || Ok(gpu.wait(&submission).map(|()| Vec::new())?)));
            }
            let mut series = engine.digester.series(count);
            for _ in 0..count {
                engine.stepper.record_steps(&mut batch, &mut engine.sides, spacing, phase)?;
                phase = engine.rule.phase_after(phase, spacing);
                series.record(&mut batch, &engine.sides.current)?;
            }
            Ok(series.submit(batch))
        })
    }

    fn keep(&mut self, phase: Phase) -> Result<Option<Arc<dyn Kept>>> {
        let kept = self.guarded(|gpu| KeptTexture::copy_of(gpu, self.current(), self.edges, phase))?;
        Ok(kept.map(|kept| Arc::new(kept) as Arc<dyn Kept>))
    }

    fn restore_kept(&mut self, kept: &dyn Kept) -> Result<()> {
        match (kept as &dyn Any).downcast_ref::<KeptTexture>() {
            Some(kept) if kept.suits(&self.device.gpu, self.current()) => {
                self.stepper.wake_all();
                self.guarded(|gpu| self.current().copy_from(gpu, &kept.texture))
            }
            _ => {
                let whole = kept.bounds().size.rect();
                self.write(&kept.read(whole)?, whole)
            }
        }
    }

    fn stay_awake(&mut self) {
        self.stepper.stay_awake();
    }

    fn warm_up(&mut self) -> Result<()> {
        self.in_batch(|engine, mut batch| {
            engine.stepper.record_warm_up(&mut batch, &engine.sides)?;
            batch.finish()
        })?;
        self.start(0, 1, Phase::Even)?.finish().map(drop)
    }
}
