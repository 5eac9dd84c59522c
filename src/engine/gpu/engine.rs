//! The GPU engine: passes of the step shader, from one of two textures to the other.

use std::{any::Any, sync::Arc};

use super::{
    Kernel, Shape,
    digest::Digester,
    kept::KeptTexture,
    parts::{Mode, Parts},
    sides::Sides,
    sleep::{Skipping, Sleep},
    soup,
};
use crate::{
    engine::{Digest, Engine, Pending, Result, kept::Kept},
    gpu::{Batch, BoardTexture, Gpu},
    world::{Board, Laws, Rect, Size, Soup},
};

pub struct GpuEngine {
    gpu: Gpu,
    laws: Laws,
    kernel: Kernel,
    parts: Parts,
    sides: Sides,
    sleep: Sleep,
    digester: Digester,
}

impl GpuEngine {
    pub fn new(gpu: &Gpu, size: Size, laws: Laws, shape: Shape) -> Result<Self> {
        let shape = shape.fitted_to(size);
        let parts = Parts::new(gpu.hardware, shape, size);
        let engine = Self {
            gpu: gpu.clone(),
            laws,
            kernel: Kernel::new(gpu.hardware, shape, laws, size.width),
            parts,
            sides: Sides::new(gpu, size, shape.packing, &gpu.uniform_buffer(&parts.uniforms()))?,
            sleep: Sleep::new(gpu, parts),
            digester: Digester::new(gpu, size, shape.packing)?,
        };
        gpu.check().map(|()| engine)
    }

    /// The texture that holds the current board, until the next step.
    pub fn texture(&self) -> &BoardTexture {
        &self.sides.current.texture
    }

    /// How the next full pass would go.
    #[cfg(test)]
    pub fn next_mode(&mut self) -> Mode {
        self.sleep.next_mode().unwrap()
    }

    fn in_batch<T>(&mut self, work: impl FnOnce(&mut Self, Batch) -> Result<T>) -> Result<T> {
        let gpu = self.gpu.clone();
        gpu.guarded(|| work(self, Batch::new(&gpu)))
    }

    fn record_steps(&mut self, batch: &mut Batch, generations: u64) -> Result<()> {
        let full = u64::from(self.kernel.generations);
        for _ in 0..generations / full {
            let mode = self.sleep.next_mode()?;
            let kernel = if mode == Mode::Plain { self.kernel } else { self.kernel.watched() };
            self.record_pass(batch, kernel, mode)?;
        }
        // Nothing sleeps through these: every blinker changes in one generation.
        (0..generations % full).try_for_each(|_| self.record_pass(batch, self.kernel.short(), Mode::Plain))
    }

    fn record_pass(&mut self, batch: &mut Batch, kernel: Kernel, mode: Mode) -> Result<()> {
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
    ) -> Result<&'a mut wgpu::ComputePass<'static>> {
        // A short pass moves as much memory as a full one, and a listed one may wake fully, so all count the same.
        let updates = self.size().cells() * u64::from(self.kernel.generations);
        let pipeline = self.gpu.step_pipeline(kernel)?;
        let pass = batch.pass(updates / u64::from(self.parts.cut(mode).parts()))?;
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &self.sides.current.source, &[]);
        pass.set_bind_group(1, &self.sides.spare.target, &[self.parts.offset(mode, part)]);
        pass.set_bind_group(2, self.sleep.step_group(), &[]);
        Ok(pass)
    }
}

impl Engine for GpuEngine {
    fn size(&self) -> Size {
        self.texture().size()
    }

    fn laws(&self) -> Laws {
        self.laws
    }

    fn generations_per_pass(&self) -> u64 {
        self.kernel.generations.into()
    }

    fn write(&mut self, board: &Board, rect: Rect) -> Result<()> {
        self.sleep.wake_all();
        self.gpu.guarded(|| self.texture().write(&self.gpu, board, 0, rect))
    }

    fn fill(&mut self, soup: Soup) -> Result<()> {
        self.sleep.expect_chaos();
        self.gpu.guarded(|| soup::fill(&self.gpu, &self.sides, soup))
    }

    fn read(&mut self, rect: Rect) -> Result<Board> {
        self.gpu.guarded(|| self.texture().read(&self.gpu, rect))
    }

    fn into_board(self: Box<Self>) -> Result<Board> {
        let (gpu, texture) = (self.gpu.clone(), self.texture().clone());
        gpu.guarded(|| {
            drop(self);
            // wgpu frees the spare texture only once the queue has moved on.
            gpu.wait(&gpu.submit(gpu.encoder()))?;
            texture.read(&gpu, texture.size().rect())
        })
    }

    fn step(&mut self, generations: u64) -> Result<()> {
        self.start(generations, 0)?.finish().map(drop)
    }

    fn digests(&mut self, spacing: u64, count: usize) -> Result<Vec<Digest>> {
        if count == 0 { Ok(Vec::new()) } else { self.start(spacing, count)?.finish() }
    }

    fn start(&mut self, spacing: u64, count: usize) -> Result<Pending> {
        self.in_batch(|engine, mut batch| {
            if count == 0 {
                engine.record_steps(&mut batch, spacing)?;
                let (gpu, submission) = (engine.gpu.clone(), batch.submit());
                return Ok(Pending::running(move || gpu.wait(&submission).map(|()| Vec::new())));
            }
            let mut series = engine.digester.series(count);
            for _ in 0..count {
                engine.record_steps(&mut batch, spacing)?;
                series.record(&mut batch, &engine.sides.current)?;
            }
            Ok(series.submit(batch))
        })
    }

    fn keep(&mut self) -> Result<Option<Arc<dyn Kept>>> {
        let kept = self.gpu.guarded(|| KeptTexture::copy_of(&self.gpu, self.texture()))?;
        Ok(kept.map(|kept| Arc::new(kept) as Arc<dyn Kept>))
    }

    fn restore(&mut self, kept: &dyn Kept) -> Result<()> {
        match (kept as &dyn Any).downcast_ref::<KeptTexture>() {
            Some(kept) if kept.suits(&self.gpu, self.texture()) => {
                self.sleep.wake_all();
                self.gpu.guarded(|| self.texture().copy_from(&self.gpu, &kept.texture))
            }
            _ => self.load(&kept.read(kept.rect())?),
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
        self.digest().map(drop)
    }
}
