//! Gathers dispatches into submissions that are short enough for frames and for the system's GPU watchdog.

use std::collections::VecDeque;

use super::Result;
use super::{Gpu, Submission, hardware::Class};

/// Even the smallest dispatch takes microseconds.
const MOST_DISPATCHES: u64 = 256;
const LABEL: &str = "batch";

pub struct Batch {
    gpu: Gpu,
    // Declared before its encoder, so that it is dropped first.
    pass: Option<wgpu::ComputePass<'static>>,
    encoder: wgpu::CommandEncoder,
    /// The passes that have been ended in the encoder.
    passes: u32,
    updates: u64,
    /// The GPU works on these while the next is recorded.
    in_flight: VecDeque<Submission>,
}

impl Batch {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            pass: None,
            encoder: gpu.encoder(LABEL),
            passes: 0,
            updates: 0,
            in_flight: VecDeque::new(),
        }
    }

    /// A pass in which to record one dispatch of about `updates` cell updates.
    pub fn pass(&mut self, updates: u64) -> Result<&mut wgpu::ComputePass<'static>> {
        let budget = self.gpu.hardware.submission_updates();
        let updates = updates.max(budget / MOST_DISPATCHES);
        if self.updates > 0 && self.updates + updates > budget {
            self.make_way()?;
        }
        self.updates += updates;
        let descriptor = wgpu::ComputePassDescriptor { label: Some(LABEL), timestamp_writes: None };
        Ok(self.pass.get_or_insert_with(|| self.encoder.begin_compute_pass(&descriptor).forget_lifetime()))
    }

    fn end_pass(&mut self) {
        let Some(mut pass) = self.pass.take() else { return };
        if let Some(tally) = &self.gpu.tally {
            tally.count(&mut pass);
        }
        self.passes += 1;
    }

    fn make_way(&mut self) -> Result<()> {
        self.end_pass();
        self.updates = 0;
        let full = std::mem::replace(&mut self.encoder, self.gpu.encoder(LABEL));
        self.in_flight.push_back(self.gpu.submit_passes(full, std::mem::take(&mut self.passes)));
        // A fast card ends a submission in about a millisecond, which the host can lose at any time.
        let most_in_flight = if self.gpu.hardware.class == Class::Discrete { 2 } else { 1 };
        let excess = self.in_flight.len().saturating_sub(most_in_flight);
        self.in_flight.drain(..excess).try_for_each(|oldest| self.gpu.wait(&oldest))
    }

    /// For copies, which come after the dispatches so far.
    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.end_pass();
        &mut self.encoder
    }

    /// Submits what is left, and does not wait for it.
    pub fn submit(mut self) -> Submission {
        self.end_pass();
        self.gpu.submit_passes(self.encoder, self.passes)
    }

    pub fn finish(self) -> Result<()> {
        let gpu = self.gpu.clone();
        gpu.wait(&self.submit())
    }
}
