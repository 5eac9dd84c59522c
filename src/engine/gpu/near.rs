//! Steps a rule of the nine nearest cells, in passes of the step shader.

use super::{
    GpuDevice, Kernel, Shape,
    parts::{Mode, Parts},
    sides::Sides,
    sleep::{Skipping, Sleep},
    stepper::Stepper,
};
use crate::{
    gpu::{Batch, Result},
    rule::Phase,
    world::Size,
};

pub struct NearStepper {
    device: GpuDevice,
    kernel: Kernel,
    parts: Parts,
    sleep: Sleep,
    /// That in which the last pass ended. What slept through one kind of pass need not sleep through the other.
    phase: Phase,
}

impl NearStepper {
    pub fn new(device: &GpuDevice, kernel: Kernel, shape: Shape, size: Size) -> Self {
        let parts = Parts::new(device.gpu.hardware, shape, size, kernel.updates_per_cell());
        let sleep = Sleep::new(&device.gpu, parts, device.skipping_for(kernel, parts));
        Self { device: device.clone(), kernel, parts, sleep, phase: Phase::Even }
    }

    pub fn uniforms(&self) -> wgpu::Buffer {
        self.device.gpu.uniform_buffer("parts", &self.parts.uniforms())
    }

    fn record_pass(&mut self, batch: &mut Batch, sides: &mut Sides, kernel: Kernel, mode: Mode) -> Result<()> {
        let cut = self.parts.cut(mode);
        for part in 0..cut.parts() {
            let pass = self.bind_part(batch, sides, kernel.starting_in(self.phase), mode, part)?;
            match mode {
                Mode::Listed => self.sleep.dispatch(pass, part),
                Mode::Plain | Mode::Watched => pass.dispatch_workgroups(cut.workgroups_in(part), 1, 1),
            }
        }
        sides.swap();
        self.phase = kernel.rule.phase_after(self.phase, kernel.generations.into());
        self.sleep.after_pass(batch, mode)
    }

    fn bind_part<'a>(
        &self,
        batch: &'a mut Batch,
        sides: &Sides,
        kernel: Kernel,
        mode: Mode,
        part: u32,
    ) -> Result<&'a mut wgpu::ComputePass<'static>> {
        // A short pass moves as much memory as a full one, and a listed one may wake fully, so all count the same.
        let updates = sides.current.texture.size().cells() * self.kernel.updates_per_cell();
        let pipeline = self.device.step_pipeline(kernel)?;
        let pass = batch.pass(updates / u64::from(self.parts.cut(mode).parts()))?;
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &sides.current.source, &[]);
        pass.set_bind_group(1, &sides.spare.target, &[self.parts.offset(mode, part)]);
        pass.set_bind_group(2, self.sleep.step_group(), &[]);
        Ok(pass)
    }
}

impl Stepper for NearStepper {
    fn generations_per_pass(&self) -> u32 {
        self.kernel.generations
    }

    fn record_steps(&mut self, batch: &mut Batch, sides: &mut Sides, generations: u64, phase: Phase) -> Result<()> {
        if std::mem::replace(&mut self.phase, phase) != phase {
            self.sleep.forget_list();
        }
        let full = u64::from(self.kernel.generations);
        for _ in 0..generations / full {
            let mode = self.sleep.next_mode()?;
            let kernel = if mode == Mode::Plain { self.kernel } else { self.kernel.watched() };
            self.record_pass(batch, sides, kernel, mode)?;
        }
        // Nothing sleeps through these: every blinker changes in one generation.
        (0..generations % full).try_for_each(|_| self.record_pass(batch, sides, self.kernel.short(), Mode::Plain))
    }

    fn wake_all(&mut self) {
        self.sleep.wake_all();
    }

    fn expect_chaos(&mut self) {
        self.sleep.expect_chaos();
    }

    fn stay_awake(&mut self) {
        self.sleep.skipping = Skipping::Never;
    }

    fn record_warm_up(&mut self, batch: &mut Batch, sides: &Sides) -> Result<()> {
        self.sleep.forget_list();
        let after_a_step = self.kernel.rule.phase_after(Phase::Even, 1);
        for kernel in [self.kernel.short(), self.kernel.short().starting_in(after_a_step), self.kernel] {
            self.bind_part(batch, sides, kernel, Mode::Plain, 0)?.dispatch_workgroups(1, 1, 1);
        }
        if self.sleep.skipping != Skipping::Never {
            self.bind_part(batch, sides, self.kernel.watched(), Mode::Watched, 0)?.dispatch_workgroups(1, 1, 1);
            self.sleep.record_plan(batch)?;
        }
        Ok(())
    }

    #[cfg(test)]
    fn next_mode(&mut self) -> Option<Mode> {
        self.sleep.next_mode().ok()
    }
}
