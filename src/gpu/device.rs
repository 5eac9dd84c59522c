//! An open GPU, and waiting for it. Its failures become errors instead of wgpu's panics.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    time::{Duration, Instant},
};

use super::{AdapterError, Candidate, GpuEngine, Shape};
use crate::{
    engine::{Engine, EngineError, EngineKind, Identity, Processor, Result, self_test},
    guard,
    life::{Laws, Size, memory},
};

/// How long a wait sleeps between looks: at first, and at most.
const NAPS: (Duration, Duration) = (Duration::from_micros(20), Duration::from_millis(1));

const LOST: &str = "the device was lost";

/// Commands on their way through the GPU.
pub struct Submission {
    index: wgpu::SubmissionIndex,
    done: Arc<AtomicBool>,
}

#[derive(Clone)]
pub struct Gpu {
    pub candidate: Candidate,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Kernel shapes to use in place of the built-in choice, each with the cells of the board that it suits.
    shapes: Vec<(u64, Shape)>,
    verified: Arc<OnceLock<()>>,
    /// A blocking wait holds a lock that presenting a frame needs, so with a window waits only look and sleep.
    pub has_window: bool,
    /// Keyed by source text.
    pipelines: Arc<Mutex<HashMap<String, wgpu::ComputePipeline>>>,
    fault: Arc<OnceLock<String>>,
    /// wgpu configures a surface only while the queue stays empty.
    submitting: Arc<Mutex<()>>,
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
        device.set_device_lost_callback(move |_, _| drop(on_loss.set(LOST.to_owned())));
        Ok(Self {
            candidate,
            device,
            queue,
            shapes: Vec::new(),
            verified: Arc::default(),
            has_window: false,
            pipelines: Arc::default(),
            submitting: Arc::default(),
            fault,
        })
    }

    /// The first failure stays, since nothing computed after it can be trusted.
    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(EngineError::Device(fault.trim().to_owned())))
    }

    /// Says whether it worked. It fails now and then, as when the window changes size meanwhile, and is tried again.
    pub fn configure(&self, surface: &wgpu::Surface<'_>, configuration: &wgpu::SurfaceConfiguration) -> bool {
        let _no_submissions = self.submitting.lock().unwrap_or_else(PoisonError::into_inner);
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        surface.configure(&self.device, configuration);
        pollster::block_on(scope.pop()).is_none()
    }

    /// The same device, with other kernel shapes.
    pub fn with_shapes(&self, shapes: Vec<(u64, Shape)>) -> Self {
        Self { shapes, ..self.clone() }
    }

    pub fn shape_for(&self, size: Size) -> Shape {
        let nearest = self.shapes.iter().min_by_key(|(cells, _)| cells.max(&1).ilog2().abs_diff(size.cells().ilog2()));
        nearest.map_or_else(|| Shape::suited_to(self.candidate.info.device_type, size), |(_, shape)| *shape)
    }

    /// wgpu and egui panic if the device is lost under them.
    pub fn guarded<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check()?;
        guard::catching(work)
            .unwrap_or_else(|| Err(EngineError::Device(self.fault.get_or_init(|| LOST.to_owned()).clone())))
    }

    pub fn too_large(&self, size: Size) -> EngineError {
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

    pub fn plain_texture(&self, size: Size, format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> wgpu::Texture {
        let size = wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 };
        self.texture(size, format, usage)
    }

    pub(super) fn texture(
        &self,
        size: wgpu::Extent3d,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn submit(&self, encoder: wgpu::CommandEncoder) -> Submission {
        let done = Arc::new(AtomicBool::new(false));
        let finished = done.clone();
        encoder.on_submitted_work_done(move || finished.store(true, Ordering::Release));
        let commands = encoder.finish();
        let _not_configuring = self.submitting.lock().unwrap_or_else(PoisonError::into_inner);
        Submission { index: self.queue.submit([commands]), done }
    }

    fn poll(&self, poll: wgpu::PollType) -> Result<()> {
        self.guarded(|| self.device.poll(poll).map_err(|error| EngineError::Device(error.to_string())))?;
        self.check()
    }

    pub fn is_done(&self, submission: &Submission) -> Result<bool> {
        self.poll(wgpu::PollType::Poll)?;
        Ok(submission.done.load(Ordering::Acquire))
    }

    /// A wait with a time limit would suit a window too, but wgpu panics if another thread submits as it expires.
    pub fn wait(&self, submission: &Submission) -> Result<()> {
        if !self.has_window {
            return self.poll(wgpu::PollType::Wait { submission_index: Some(submission.index.clone()), timeout: None });
        }
        let started = Instant::now();
        while !self.is_done(submission)? {
            std::thread::sleep((started.elapsed() / 32).clamp(NAPS.0, NAPS.1));
        }
        Ok(())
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
        self.wait(&self.submit(encoder))?;
        // Another thread's poll may be the one that runs the callback.
        let result = loop {
            match mapped.recv_timeout(NAPS.1) {
                Err(mpsc::RecvTimeoutError::Timeout) => self.poll(wgpu::PollType::Poll)?,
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
        Ok(Box::new(self.guarded(|| GpuEngine::new(self, size, laws))?))
    }

    fn verify(&self, size: Size, laws: Laws) -> Result<()> {
        if self.verified.get().is_none() {
            let shape = self.shape_for(size);
            self_test(
                &self.with_shapes(vec![(0, Shape { strip_rows: 2 * shape.generations, ..shape })]),
                size.width,
                laws,
            )?;
            self.verified.get_or_init(|| ());
        }
        Ok(())
    }
}
