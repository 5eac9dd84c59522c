//! Gathers dispatches into submissions that are short enough for frames and for the system's GPU watchdog.

use wgpu::DeviceType;

use super::{Gpu, Submission};
use crate::engine::Result;

/// Even the smallest dispatch takes microseconds.
const MOST_DISPATCHES: u64 = 256;

/// The cell updates in one submission: about a tenth of a second on a slow adapter of each kind.
pub fn submission_updates(gpu: &Gpu) -> u64 {
    match gpu.candidate.info.device_type {
        DeviceType::Cpu => 1 << 30,
        DeviceType::DiscreteGpu => 1 << 35,
        _ => 1 << 33,
    }
}

pub struct Batch {
    gpu: Gpu,
    // Declared before its encoder, so that it is dropped first.
    pass: Option<wgpu::ComputePass<'static>>,
    encoder: wgpu::CommandEncoder,
    updates: u64,
    /// The GPU works on this while the next is recorded.
    in_flight: Option<Submission>,
}

impl Batch {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), pass: None, encoder: gpu.encoder(), updates: 0, in_flight: None }
    }

    /// A pass in which to record one dispatch of about `updates` cell updates.
    pub fn pass(&mut self, updates: u64) -> Result<&mut wgpu::ComputePass<'static>> {
        let budget = submission_updates(&self.gpu);
        let updates = updates.max(budget / MOST_DISPATCHES);
        if self.updates > 0 && self.updates + updates > budget {
            (self.pass, self.updates) = (None, 0);
            let submission = self.gpu.submit(std::mem::replace(&mut self.encoder, self.gpu.encoder()));
            if let Some(earlier) = self.in_flight.replace(submission) {
                self.gpu.wait(&earlier)?;
            }
        }
        self.updates += updates;
        Ok(self.pass.get_or_insert_with(|| self.encoder.begin_compute_pass(&Default::default()).forget_lifetime()))
    }

    /// The dispatches that are still to be submitted.
    pub fn into_encoder(self) -> wgpu::CommandEncoder {
        drop(self.pass);
        self.encoder
    }

    pub fn finish(self) -> Result<()> {
        let gpu = self.gpu.clone();
        gpu.wait(&gpu.submit(self.into_encoder()))
    }
}
