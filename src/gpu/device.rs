//! An open GPU, and waiting for it. Its failures become errors instead of wgpu's panics.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock, PoisonError, mpsc},
    time::Duration,
};

use super::{AdapterError, Candidate, GpuEngine, Shape, bindings::Layouts};
use crate::{
    engine::{Engine, EngineError, EngineKind, Identity, Processor, Result},
    life::{Laws, Size, memory},
};

/// A wait holds a lock that presenting a frame needs, so it lets go this often.
const WAIT_SLICE: Duration = Duration::from_millis(1);

#[derive(Clone)]
pub struct Gpu {
    pub candidate: Candidate,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Replaces the kernel shape that would be chosen for each board.
    pub forced_shape: Option<Shape>,
    pub(super) layouts: Arc<Layouts>,
    /// Keyed by source text.
    pipelines: Arc<Mutex<HashMap<String, wgpu::ComputePipeline>>>,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn open(candidate: Candidate) -> std::result::Result<Self, AdapterError> {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: candidate.adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(candidate.adapter.request_device(&descriptor)).map_err(|error| {
            AdapterError::Refused { adapter: candidate.info.name.clone(), cause: error.to_string() }
        })?;
        let fault: Arc<OnceLock<String>> = Arc::default();
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, _| drop(on_loss.set("the device was lost".to_owned())));
        let layouts = Arc::new(Layouts::new(&device));
        Ok(Self { candidate, device, queue, forced_shape: None, layouts, pipelines: Arc::default(), fault })
    }

    /// The first failure stays, since nothing computed after it can be trusted.
    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(EngineError::Device(fault.trim().to_owned())))
    }

    pub fn shape_for(&self, size: Size) -> Shape {
        self.forced_shape.unwrap_or_else(|| Shape::suited_to(self.candidate.info.device_type, size))
    }

    pub(super) fn too_large(&self, size: Size) -> EngineError {
        let Size { width: limit, .. } = self.candidate.largest_board();
        // Within the adapter's limits it is the card's memory that ran out, whose size is unknown.
        let side = if self.candidate.holds(size) { limit.min(size.cells().isqrt() as u32 / 2) } else { limit };
        EngineError::TooLargeForAdapter { size, adapter: self.candidate.info.name.clone(), largest: Size::square(side) }
    }

    pub(super) fn shader(&self, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    pub(super) fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        })
    }

    pub(super) fn compute_pipeline(&self, source: String, groups: &[&wgpu::BindGroupLayout]) -> wgpu::ComputePipeline {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = |source: &String| {
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&self.pipeline_layout(groups)),
                module: &self.shader(source),
                entry_point: Some("main"),
                compilation_options: Default::default(),
                cache: None,
            })
        };
        pipelines.entry(source).or_insert_with_key(compile).clone()
    }

    pub(super) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub(super) fn uniform_buffer(&self, contents: &[u8]) -> wgpu::Buffer {
        let buffer = self.buffer(contents.len() as u64, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, contents);
        buffer
    }

    pub(super) fn readback_buffer(&self, size: u64) -> wgpu::Buffer {
        self.buffer(size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST)
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn submit(&self, encoder: wgpu::CommandEncoder) -> wgpu::SubmissionIndex {
        self.queue.submit([encoder.finish()])
    }

    pub fn wait(&self, submission: wgpu::SubmissionIndex) -> Result<()> {
        loop {
            self.check()?;
            let wait = wgpu::PollType::Wait { submission_index: Some(submission.clone()), timeout: Some(WAIT_SLICE) };
            match self.device.poll(wait) {
                Ok(_) => return self.check(),
                Err(wgpu::PollError::Timeout) => {}
                Err(error) => return Err(EngineError::Device(error.to_string())),
            }
        }
    }

    /// Submits commands that fill a readback buffer, and hands its first `bytes` to `take`.
    pub(super) fn read_back<T>(
        &self,
        encoder: wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        bytes: u64,
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T> {
        let failed = |error: &dyn std::error::Error| EngineError::Device(error.to_string());
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, ..bytes, move |result| drop(sender.send(result)));
        self.wait(self.submit(encoder))?;
        // Another thread's poll may be the one that runs the callback.
        let result = loop {
            match mapped.recv_timeout(WAIT_SLICE) {
                Err(mpsc::RecvTimeoutError::Timeout) => self.wait(self.queue.submit([]))?,
                result => break result,
            }
        };
        result.map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        let taken = take(&buffer.get_mapped_range(..bytes).map_err(|error| failed(&error))?);
        buffer.unmap();
        Ok(taken)
    }

    /// Reads a plain texture of four bytes a texel, row after row.
    pub fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<[u8; 4]>> {
        let row_bytes = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.readback_buffer(u64::from(row_bytes) * u64::from(texture.height()));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = self.encoder();
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.read_back(encoder, &buffer, buffer.size(), |bytes| {
            let rows = bytes.chunks(row_bytes as usize);
            rows.flat_map(|row| &row.as_chunks().0[..texture.width() as usize]).copied().collect()
        })
    }
}

impl Processor for Gpu {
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
        Ok(Box::new(GpuEngine::new(self, size, laws)?))
    }
}
