//! Giving a GPU work, and waiting for it.

use std::{
    sync::{
        Arc, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use super::{Gpu, GpuError, Result, flaws::Flaw};

/// How long a wait sleeps between looks: at first, and at most.
const NAPS: (Duration, Duration) = (Duration::from_micros(20), Duration::from_millis(1));

/// Commands on their way through the GPU.
pub struct Submission {
    index: wgpu::SubmissionIndex,
    done: Arc<AtomicBool>,
}

impl Gpu {
    /// Says whether it worked. It fails now and then, as when the window changes size meanwhile, and is tried again.
    pub fn configure(&self, surface: &wgpu::Surface<'_>, configuration: &wgpu::SurfaceConfiguration) -> bool {
        let _no_submissions = self.submitting.lock().unwrap_or_else(PoisonError::into_inner);
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        surface.configure(&self.device, configuration);
        pollster::block_on(scope.pop()).is_none() && self.candidate.flaw != Some(Flaw::Surface)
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
        self.guarded(|| self.device.poll(poll).map_err(|error| GpuError::Lost(error.to_string())))?;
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
