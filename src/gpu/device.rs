//! An open GPU, and waiting for it. Its failures become errors instead of wgpu's panics.

use std::{
    collections::HashSet,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use super::{
    AdapterError, Candidate, Hardware,
    flaws::Flaw,
    health::{Health, LOST},
    pipelines::Pipelines,
    tally::Tally,
};
use crate::{
    engine::{
        EngineError, Result,
        gpu::{Kernel, Shape, Shapes, sleep::Skipping},
    },
    guard,
    world::Size,
};

/// How long a wait sleeps between looks: at first, and at most.
const NAPS: (Duration, Duration) = (Duration::from_micros(20), Duration::from_millis(1));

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
    pub hardware: Hardware,
    pub shapes: Arc<Shapes>,
    pub forced_shape: Option<Shape>,
    pub skipping: Skipping,
    /// Skipping has failed the self-test, where plain passes did not.
    pub cannot_skip: Arc<AtomicBool>,
    /// The kernels that have passed the self-test.
    pub tested: Arc<Mutex<HashSet<Kernel>>>,
    /// A blocking wait holds a lock that presenting a frame needs, so with a window waits only look and sleep.
    pub has_window: bool,
    pub pipelines: Arc<Pipelines>,
    pub health: Arc<Health>,
    pub tally: Option<Tally>,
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
        let adapter = candidate.info.name.clone();
        let refused = |cause: String| AdapterError::Refused { adapter: adapter.clone(), cause };
        let request = || pollster::block_on(candidate.adapter.request_device(&descriptor));
        let opened = guard::catching(request).filter(|_| candidate.flaw != Some(Flaw::Device));
        let (device, queue) =
            opened.ok_or_else(|| refused(LOST.to_owned()))?.map_err(|error| refused(error.to_string()))?;
        let health: Arc<Health> = Arc::default();
        let on_error = health.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error.fail(&error.to_string())));
        let on_loss = health.clone();
        device.set_device_lost_callback(move |_, _| on_loss.fail(LOST));
        let mut gpu = Self {
            hardware: Hardware::of(&candidate.info),
            candidate,
            device,
            queue,
            shapes: Arc::default(),
            forced_shape: None,
            skipping: Skipping::WhenItPays,
            cannot_skip: Arc::default(),
            tested: Arc::default(),
            has_window: false,
            pipelines: Arc::default(),
            submitting: Arc::default(),
            health,
            tally: None,
        };
        if gpu.candidate.info.backend == wgpu::Backend::Metal {
            gpu.tally = Some(Tally::new(&gpu).map_err(|error| refused(error.to_string()))?);
        }
        Ok(gpu)
    }

    pub fn check(&self) -> Result<()> {
        self.health.check()
    }

    /// From now on the device counts as lost.
    pub fn fail(&self, cause: &str) {
        self.health.fail(cause);
    }

    /// For making pipelines, so that a failure meanwhile is put down to them.
    pub fn compiling<T>(&self, compile: impl FnOnce() -> T) -> T {
        self.health.compiling(compile)
    }

    pub fn failed_while_compiling(&self) -> bool {
        self.health.failed_while_compiling()
    }

    /// For tests. Destroying alone is reported only later, where a real loss is reported at once.
    pub fn lose_on_purpose(&self) {
        self.fail(LOST);
        self.device.destroy();
    }

    /// Loses the device, if it is a made-up card with this flaw.
    pub fn act_out(&self, flaw: Flaw) {
        if self.candidate.flaw == Some(flaw) {
            self.lose_on_purpose();
        }
    }

    /// Says whether it worked. It fails now and then, as when the window changes size meanwhile, and is tried again.
    pub fn configure(&self, surface: &wgpu::Surface<'_>, configuration: &wgpu::SurfaceConfiguration) -> bool {
        let _no_submissions = self.submitting.lock().unwrap_or_else(PoisonError::into_inner);
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        surface.configure(&self.device, configuration);
        pollster::block_on(scope.pop()).is_none() && self.candidate.flaw != Some(Flaw::Surface)
    }

    /// The same device, with this kernel shape for every board.
    pub fn with_shape(&self, shape: Shape) -> Self {
        Self { forced_shape: Some(shape), ..self.clone() }
    }

    pub fn with_skipping(self, skipping: Skipping) -> Self {
        Self { skipping, ..self }
    }

    pub fn shape_for(&self, size: Size) -> Shape {
        self.forced_shape.unwrap_or_else(|| self.shapes.for_size(self.hardware, size))
    }

    /// wgpu and egui panic if the device is lost under them.
    pub fn guarded<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check()?;
        match guard::catching(work).unwrap_or_else(|| Err(EngineError::Device(LOST.to_owned()))) {
            // Some failures, such as that of a readback, reach none of wgpu's callbacks.
            Err(EngineError::Device(cause)) => {
                self.fail(&cause);
                self.check().and(Err(EngineError::Device(cause)))
            }
            worked => worked,
        }
    }

    pub fn too_large(&self, size: Size) -> EngineError {
        let Size { width: limit, .. } = self.candidate.largest_board();
        // Within the adapter's limits it is the card's memory that ran out, whose size is unknown.
        let side = if self.candidate.holds(size) { limit.min(size.cells().isqrt() as u32 / 2) } else { limit };
        EngineError::TooLargeForAdapter { size, adapter: self.candidate.info.name.clone(), largest: Size::square(side) }
    }

    pub fn shader(&self, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    pub fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        })
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub fn uniform_buffer(&self, contents: &[u8]) -> wgpu::Buffer {
        let buffer = self.buffer(contents.len() as u64, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, contents);
        buffer
    }

    pub fn readback_buffer(&self, size: u64) -> wgpu::Buffer {
        self.buffer(size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST)
    }

    pub fn plain_texture(&self, size: Size, format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> wgpu::Texture {
        let size = wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 };
        self.texture(size, format, usage)
    }

    pub fn texture(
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
        self.submit_passes(encoder, 0)
    }

    /// `passes` are the compute passes in it that the tally, if there is one, has counted.
    pub fn submit_passes(&self, mut encoder: wgpu::CommandEncoder, passes: u32) -> Submission {
        let done = Arc::new(AtomicBool::new(false));
        let finished = done.clone();
        encoder.on_submitted_work_done(move || finished.store(true, Ordering::Release));
        let take_turn = || self.submitting.lock().unwrap_or_else(PoisonError::into_inner);
        // Finishing takes a while, so other threads wait for it only if the tally must know the order.
        let early_turn = self.tally.as_ref().map(|tally| {
            let turn = take_turn();
            tally.audit(self, &mut encoder, passes);
            turn
        });
        let commands = encoder.finish();
        let _turn = early_turn.unwrap_or_else(take_turn);
        Submission { index: self.queue.submit([commands]), done }
    }

    fn poll(&self, poll: wgpu::PollType) -> Result<()> {
        self.guarded(|| self.device.poll(poll).map_err(|error| EngineError::Device(error.to_string())))?;
        self.check()
    }

    pub fn is_done(&self, submission: &Submission) -> Result<bool> {
        self.poll(wgpu::PollType::Poll)?;
        let is_done = submission.done.load(Ordering::Acquire);
        // Another thread's poll may have finished it just now, and found a fault in it.
        self.check().map(|()| is_done)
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
}
