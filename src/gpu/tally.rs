//! Notices work that the GPU has dropped. On Metal, wgpu takes a command buffer that failed for one that finished,
//! so there the GPU counts its compute passes, and every submission brings the count back.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use wgpu::BufferUsages;

use super::Result;
use super::{Gpu, bindings};

const SOURCE: &str = include_str!("../../shaders/shared/tally.wgsl");
const COUNT_BYTES: u64 = 4;
/// Not 0, which is what a copy that was itself dropped brings back.
const FIRST_COUNT: u32 = 1;

#[derive(Clone)]
pub struct Tally {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    counted: wgpu::Buffer,
    submitted: Arc<AtomicU32>,
}

impl Tally {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let types = [bindings::storage(false, false)];
        let pipeline = gpu.compute_pipeline("tally", SOURCE, &[&types])?;
        let counted =
            gpu.buffer("tally", COUNT_BYTES, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
        gpu.queue.write_buffer(&counted, 0, &FIRST_COUNT.to_le_bytes());
        let group = gpu.compute_group("tally", types, [counted.as_entire_binding()]);
        Ok(Self { pipeline, group, counted, submitted: Arc::new(FIRST_COUNT.into()) })
    }

    /// Within the pass, because wgpu gives each pass a command buffer of its own.
    pub fn count(&self, pass: &mut wgpu::ComputePass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
    }

    /// Fails the device if the count is short after this encoder, which holds `passes` and must be submitted next.
    pub fn audit(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, passes: u32) {
        let expected = self.submitted.fetch_add(passes, Ordering::Relaxed).wrapping_add(passes);
        let receipt = gpu.readback_buffer("tally", COUNT_BYTES);
        encoder.copy_buffer_to_buffer(&self.counted, 0, &receipt, 0, COUNT_BYTES);
        let health = gpu.health.clone();
        encoder.map_buffer_on_submit(&receipt.clone(), wgpu::MapMode::Read, .., move |mapping| {
            let count = mapping.ok().and_then(|()| receipt.get_mapped_range(..).ok());
            if count.is_none_or(|count| *count != expected.to_le_bytes()) {
                health.fail("it dropped some of its work");
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        engine::{
            Device,
            gpu::{GpuDevice, tests::test_gpu},
            testing::{self, wrapping},
        },
        gpu::Gpu,
        rule::Rule,
        world::{Size, Soup},
    };

    #[test]
    fn a_pass_that_the_gpu_drops_fails_the_device() {
        let mut candidate = test_gpu().gpu.candidate;
        candidate.info.backend = wgpu::Backend::Metal;
        let device = GpuDevice::new(Gpu::open(candidate).unwrap());
        testing::soups_are_filled_in_place(&device);
        testing::known_answers_hold(&device);
        let mut engine = device.engine(&wrapping(&Soup::half(1).board(Size::square(64)).unwrap()), Rule::LIFE).unwrap();
        engine.step(20).unwrap();
        device.gpu.submit_passes(device.gpu.encoder("dropped"), 1);
        assert!(engine.board().unwrap_err().to_string().contains("dropped"));
    }
}
