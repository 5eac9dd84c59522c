//! Adapters, an open GPU, a board's texture, and reading back. Failures become errors instead of wgpu's panics.
//!
//! Every object is given a label, by which wgpu names it in an error.

mod adapters;
mod batch;
pub mod bindings;
mod error;
mod flaws;
mod hardware;
mod health;
mod layout;
mod objects;
mod packing;
mod pipelines;
mod queue;
mod readback;
mod reading;
mod tally;
pub mod texture;
mod uniforms;

use std::sync::{Arc, Mutex};

pub use adapters::{Candidate, candidates, first_named, instance, named, windowless_candidates};
pub use batch::Batch;
pub use error::{AdapterError, GpuError, Result};
pub use flaws::Flaw;
pub use hardware::{Class, Hardware, Reading, Vendor};
pub use layout::Layout;
pub use packing::{GHOSTS, LAYER_ROWS, Packing};
pub use pipelines::PipelineCache;
pub use queue::Submission;
pub use readback::Readback;
pub use reading::{cells_source, source_types};
pub use texture::BoardTexture;
pub use uniforms::{Vec2, Vec4};

use self::{
    health::{Health, LOST},
    tally::Tally,
};
use crate::{guard, world::Size};

/// A handle: its clones share the device.
#[derive(Clone)]
pub struct Gpu {
    pub candidate: Candidate,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub hardware: Hardware,
    /// A blocking wait holds a lock that presenting a frame needs, so with a window waits only look and sleep.
    pub has_window: bool,
    /// By their source.
    pipelines: Arc<PipelineCache<(String, &'static str)>>,
    health: Arc<Health>,
    tally: Option<Tally>,
    /// wgpu configures a surface only while the queue stays empty.
    submitting: Arc<Mutex<()>>,
}

impl Gpu {
    pub fn open(candidate: Candidate) -> std::result::Result<Self, AdapterError> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("petri"),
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
            has_window: false,
            pipelines: Arc::default(),
            submitting: Arc::default(),
            health,
            tally: None,
        };
        if gpu.candidate.info.backend == wgpu::Backend::Metal {
            gpu.tally = Some(Tally::new(&gpu).map_err(|error| refused(error.to_string()))?);
        }
        log::info!(
            "opened {}, driver {:?}, taken for {:?}",
            gpu.candidate.title(),
            gpu.candidate.driver(),
            gpu.hardware
        );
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

    /// wgpu and egui panic if the device is lost under them.
    pub fn guarded<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check()?;
        match guard::catching(work).unwrap_or_else(|| Err(GpuError::Lost(LOST.to_owned()))) {
            // Some failures, such as that of a readback, reach none of wgpu's callbacks.
            Err(GpuError::Lost(cause)) => {
                self.fail(&cause);
                self.check().and(Err(GpuError::Lost(cause)))
            }
            worked => worked,
        }
    }

    pub fn too_large(&self, size: Size, sheets: usize) -> GpuError {
        let Size { width: limit, .. } = self.candidate.largest_board(sheets);
        // Within the adapter's limits it is the card's memory that ran out, whose size is unknown.
        let side = if self.candidate.holds(size, sheets) { limit.min(size.cells().isqrt() as u32 / 2) } else { limit };
        GpuError::TooLarge { size, adapter: self.candidate.info.name.clone(), largest: Size::square(side) }
    }
}
