//! The GPU engine: passes of the step shader, from one of two textures to the other.

use std::{any::Any, sync::Arc};

use super::{
    GpuDevice, Kernel,
    digest::Digester,
    kept::KeptTexture,
    parts::{Mode, Parts},
    sides::Sides,
    sleep::{Skipping, Sleep},
    soup,
};
use crate::{
    engine::{DenseEngine, Pending, Result, kept::Kept},
    gpu::{self, Batch, BoardTexture, Gpu},
    rule::{Phase, Rule},
    world::{Board, Bounds, Edges, Rect, Soup},
};

pub struct GpuEngine {
    device: GpuDevice,
    edges: Edges,
    kernel: Kernel,
    parts: Parts,
    sides: Sides,
    sleep: Sleep,
    digester: Digester,
}

impl GpuEngine {
    pub fn new(device: &GpuDevice, bounds: Bounds, rule: Rule) -> gpu::Result<Self> {
        let Bounds { size, edges } = bounds;
        let gpu = &device.gpu;
        let shape = device.shape_for(size).fitted_to(size);
        let parts = Parts::new(gpu.hardware, shape, size);
        let engine = Self {
            device: device.clone(),
            edges,
            kernel: Kernel::new(gpu.hardware, shape, bounds, rule),
            parts,
            sides: Sides::new(gpu, size, shape.packing, &gpu.uniform_buffer("parts", &parts.uniforms()))?,
            sleep: Sleep::new(gpu, parts, device.skipping_for(parts)),
            digester: Digester::new(gpu, size, shape.packing)?,
        };
        gpu.check().map(|()| engine)
    }

    fn current(&self) -> &BoardTexture {
        &self.sides.current.texture
    }

    /// How the next full pass would go.
    #[cfg(test)]
    pub fn next_mode(&mut self) -> Mode {
        self.sleep.next_mode().unwrap()
    }

    fn guarded<T>(&self, work: impl FnOnce(&Gpu) -> gpu::Result<T>) -> Result<T> {
        let gpu = &self.device.gpu;
        Ok(gpu.guarded(|| work(gpu))?)
    }

    fn in_batch<T>(&mut self, work: impl FnOnce(&mut Self, Batch) -> gpu::Result<T>) -> Result<T> {
        let gpu = self.device.gpu.clone();
        Ok(gpu.guarded(|| work(self, Batch::new(&gpu)))?)
    }

    fn record_steps(&mut self, batch: &mut Batch, generations: u64) -> gpu::Result<()> {
        let full = u64::from(self.kernel.generations);
        for _ in 0..generations / full {
            let mode = self.sleep.next_mode()?;
            let kernel = if mode == Mode::Plain { self.kernel } else { self.kernel.watched() };
            self.record_pass(batch, kernel, mode)?;
        }
        // Nothing sleeps through these: every blinker changes in one generation.
        (0..generations % full).try_for_each(|_| self.record_pass(batch, self.kernel.short(), Mode::Plain))
    }

    fn record_pass(&mut self, batch: &mut Batch, kernel: Kernel, mode: Mode) -> gpu::Result<()> {
        let cut = self.parts.cut(mode);
        for part in 0..cut.parts() {
            let pass = self.bind_part(batch, kernel, mode, part)?;
            match mode {
                Mode::Listed => self.sleep.dispatch(pass, part),
                Mode::Plain | Mode::Watched => pass.dispatch_workgroups(cut.workgroups_in(part), 1, 1),
            }
        }
        self.sides.swap();
        self.sleep.after_pass(batch, mode)
    }

    fn bind_part<'a>(
        &self,
        batch: &'a mut Batch,
        kernel: Kernel,
        mode: Mode,
        part: u32,
    ) -> gpu::Result<&'a mut wgpu::ComputePass<'static>> {
        // A short pass moves as much memory as a full one, and a listed one may wake fully, so all count the same.
        let updates = self.current().size().cells() * u64::from(self.kernel.generations);
        let pipeline = self.device.step_pipeline(kernel)?;
        let pass = batch.pass(updates / u64::from(self.parts.cut(mode).parts()))?;
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &self.sides.current.source, &[]);
        pass.set_bind_group(1, &self.sides.spare.target, &[self.parts.offset(mode, part)]);
        pass.set_bind_group(2, self.sleep.step_group(), &[]);
        Ok(pass)
    }
}

impl DenseEngine for GpuEngine {
    fn rule(&self) -> Rule {
        self.kernel.rule
    }

    fn bounds(&self) -> Bounds {
        Bounds::new(self.current().size(), self.edges)
    }

    fn generations_per_pass(&self) -> u64 {
        self.kernel.generations.into()
    }

    fn write(&mut self, board: &Board, rect: Rect) -> Result<()> {
        self.sleep.wake_all();
        self.guarded(|gpu| self.current().write(gpu, board, rect))
    }

    fn fill(&mut self, soup: Soup) -> Result<()> {
        self.sleep.expect_chaos();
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

    fn start(&mut self, spacing: u64, count: usize, _phase: Phase) -> Result<Pending> {
        self.in_batch(|engine, mut batch| {
            if count == 0 {
                engine.record_steps(&mut batch, spacing)?;
                let gpu = engine.device.gpu.clone();
                let submission = batch.submit();
                return Ok(Pending::running(move || Ok(gpu.wait(&submission).map(|()| Vec::new())?)));
            }
            let mut series = engine.digester.series(count);
            for _ in 0..count {
                engine.record_steps(&mut batch, spacing)?;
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
                self.sleep.wake_all();
                self.guarded(|gpu| self.current().copy_from(gpu, &kept.texture))
            }
            _ => {
                let whole = kept.bounds().size.rect();
                self.write(&kept.read(whole)?, whole)
            }
        }
    }

    fn stay_awake(&mut self) {
        self.sleep.skipping = Skipping::Never;
    }

    /// Some drivers compile at the first dispatch. These write to the spare texture, which then is stale.
    fn warm_up(&mut self) -> Result<()> {
        self.sleep.forget_list();
        self.in_batch(|engine, mut batch| {
            for kernel in [engine.kernel.short(), engine.kernel] {
                engine.bind_part(&mut batch, kernel, Mode::Plain, 0)?.dispatch_workgroups(1, 1, 1);
            }
            if engine.sleep.skipping != Skipping::Never {
                engine.bind_part(&mut batch, engine.kernel.watched(), Mode::Watched, 0)?.dispatch_workgroups(1, 1, 1);
                engine.sleep.record_plan(&mut batch)?;
            }
            batch.finish()
        })?;
        self.start(0, 1, Phase::Even)?.finish().map(drop)
    }
}
