//! Takes digests on the GPU, and reads many of them back at once.

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages;

use super::sides::Side;
use crate::{
    engine::{Digest, Pending},
    gpu::{
        Batch, Gpu, Layout, Readback, Result,
        bindings::{self, OFFSET_ALIGNMENT},
        cells_source, source_types,
    },
};

const SOURCE: &str = include_str!("../../../shaders/step/digest.wgsl");
const WORKGROUP_SIZE: u32 = 128;
/// A digest is light on registers and waits on memory, so it takes more invocations than a step to fill a GPU.
const INVOCATIONS_PER_STEPPING_ONE: u32 = 4;
/// The least and the most. Adding up shorter strips would cost more than reading them.
const STRIP_ROWS: (u32, u32) = (4, 512);
/// The digests that the slots hold before they are copied out.
const CAPACITY: usize = 256;
const DIGEST_BYTES: u64 = OFFSET_ALIGNMENT as u64;

/// `Slot` in shaders/step/digest.wgsl. One digest's slots fill one dynamic offset's stretch of the buffer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct DigestSlot {
    population: u32,
    hash_low: u32,
    hash_high: u32,
    unused: u32,
}

#[derive(Clone)]
pub struct Digester {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    workgroups: u32,
    slots: wgpu::Buffer,
}

impl Digester {
    pub fn new(gpu: &Gpu, layout: Layout) -> Result<Self> {
        let types = [bindings::storage(false, true)];
        let source = cells_source(layout.packing, gpu.hardware.reading) + SOURCE;
        let pipeline = gpu.compute_pipeline("digest", &source, &[&source_types(gpu.hardware.reading), &types])?;
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let slots = gpu.buffer("digest", CAPACITY as u64 * DIGEST_BYTES, usage);

        let across = layout.texels_across();
        let height = layout.size.height;
        let wanted_invocations = gpu.hardware.wanted_invocations() * INVOCATIONS_PER_STEPPING_ONE;
        let strip_rows = (across * height / wanted_invocations).clamp(STRIP_ROWS.0, STRIP_ROWS.1);
        let workgroups = (across * height.div_ceil(strip_rows)).div_ceil(WORKGROUP_SIZE);
        let group = gpu.compute_group("digest", types, [bindings::one_slot(&slots)]);
        Ok(Self { gpu: gpu.clone(), pipeline, group, workgroups, slots })
    }

    /// `count` must be at least 1.
    pub fn series(&self, count: usize) -> Series {
        let buffer = self.gpu.readback_buffer("digest", count as u64 * DIGEST_BYTES);
        Series { digester: self.clone(), buffer, recorded: 0, count }
    }
}

/// Digests that are read back together.
pub struct Series {
    digester: Digester,
    buffer: wgpu::Buffer,
    recorded: usize,
    count: usize,
}

impl Series {
    pub fn record(&mut self, batch: &mut Batch, side: &Side) -> Result<()> {
        let Digester { pipeline, group, workgroups, slots, .. } = &self.digester;
        let place = self.recorded % CAPACITY;
        let pass = batch.pass(side.texture.size().cells() * u64::from(side.texture.sheets()))?;
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &side.source, &[]);
        pass.set_bind_group(1, group, &[place as u32 * OFFSET_ALIGNMENT]);
        pass.dispatch_workgroups(*workgroups, 1, 1);
        self.recorded += 1;

        if place + 1 == CAPACITY || self.recorded == self.count {
            let bytes = (place as u64 + 1) * DIGEST_BYTES;
            let encoder = batch.encoder();
            encoder.copy_buffer_to_buffer(slots, 0, &self.buffer, self.recorded as u64 * DIGEST_BYTES - bytes, bytes);
            encoder.clear_buffer(slots, 0, Some(bytes));
        }
        Ok(())
    }

    pub fn submit(self, mut batch: Batch) -> Pending {
        let readback = Readback::new(batch.encoder(), &self.buffer, self.buffer.size());
        let submission = batch.submit();
        let gpu = self.digester.gpu;
        let totals = |bytes: &[u8]| bytes.chunks(DIGEST_BYTES as usize).map(total).collect();
        Pending::running(move || Ok(gpu.guarded(|| readback.wait(&gpu, &submission, totals))?))
    }
}

fn total(slots: &[u8]) -> Digest {
    let slots = slots.chunks_exact(size_of::<DigestSlot>()).map(bytemuck::pod_read_unaligned::<DigestSlot>);
    slots.fold(Digest::default(), |sum, DigestSlot { population, hash_low, hash_high, .. }| {
        sum + Digest { population: population.into(), hash: u64::from(hash_high) << 32 | u64::from(hash_low) }
    })
}
