//! Takes digests on the GPU, and reads a batch of them back at once.

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages;

use super::{
    Gpu,
    bindings::{self, OFFSET_ALIGNMENT},
    kernel::CELLS_SOURCE,
    packing,
};
use crate::{
    engine::{Digest, Result},
    life::Size,
};

const SOURCE: &str = include_str!("../../shaders/digest.wgsl");
const STRIP_ROWS: u32 = 64;
const WORKGROUP_SIZE: u32 = 64;

/// `Slot` in shaders/digest.wgsl. One digest's slots fill one dynamic offset's stretch of the buffer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct DigestSlot {
    population: u32,
    hash_low: u32,
    hash_high: u32,
    unused: u32,
}

pub struct Digester {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    workgroups: u32,
    slots: wgpu::Buffer,
    readback: wgpu::Buffer,
}

impl Digester {
    pub const BATCH: usize = 256;

    pub fn new(gpu: &Gpu, size: Size, source_layout: &wgpu::BindGroupLayout) -> Self {
        let layout = bindings::layout(&gpu.device, wgpu::ShaderStages::COMPUTE, &[bindings::storage(false, true)]);
        let bytes = Self::BATCH as u64 * u64::from(OFFSET_ALIGNMENT);
        let slots = gpu.buffer(bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
        Self {
            pipeline: gpu.compute_pipeline([CELLS_SOURCE, SOURCE].concat(), &[source_layout, &layout]),
            group: bindings::group(&gpu.device, &layout, [bindings::one_slot(&slots)]),
            readback: gpu.readback_buffer(bytes),
            workgroups: (packing::columns(size.width).count * size.height.div_ceil(STRIP_ROWS))
                .div_ceil(WORKGROUP_SIZE),
            slots,
        }
    }

    /// Records the digest that will be number `index` of the batch.
    pub fn record(&self, pass: &mut wgpu::ComputePass<'_>, source: &wgpu::BindGroup, index: usize) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, source, &[]);
        pass.set_bind_group(1, &self.group, &[index as u32 * OFFSET_ALIGNMENT]);
        pass.dispatch_workgroups(self.workgroups, 1, 1);
    }

    /// Submits the encoder, reads the batch's first `count` digests, and empties it for the next.
    pub fn collect(&self, gpu: &Gpu, mut encoder: wgpu::CommandEncoder, count: usize) -> Result<Vec<Digest>> {
        let bytes = count as u64 * u64::from(OFFSET_ALIGNMENT);
        encoder.copy_buffer_to_buffer(&self.slots, 0, &self.readback, 0, bytes);
        encoder.clear_buffer(&self.slots, 0, Some(bytes));
        let total = |slots: &[u8]| {
            let slots = slots.chunks_exact(size_of::<DigestSlot>()).map(bytemuck::pod_read_unaligned::<DigestSlot>);
            slots.fold(Digest::default(), |sum, DigestSlot { population, hash_low, hash_high, .. }| {
                sum + Digest { population: population.into(), hash: u64::from(hash_high) << 32 | u64::from(hash_low) }
            })
        };
        gpu.read_back(encoder, &self.readback, bytes, |bytes| {
            bytes.chunks(OFFSET_ALIGNMENT as usize).map(total).collect()
        })
    }
}
