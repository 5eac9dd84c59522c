//! What the window asks of the document's thread, in order, with nothing lost while a GPU is being replaced.

use std::{
    collections::VecDeque,
    sync::mpsc::{Receiver, RecvTimeoutError, Sender},
    time::Instant,
};

use crate::{
    document::{BoardKey, Look, Request},
    engine::Devices,
    gpu::Gpu,
    platform::Slot,
};

pub enum Job {
    /// With the slot that a continued board goes on in.
    Request(Request, Option<Slot>),
    /// What the camera sees of this board.
    Look(Look, BoardKey),
    FrameShown,
    Recover(Box<Replacement>),
    /// Hands the board to the saver, and then drops the sender.
    Save(Sender<()>),
}

impl Job {
    /// A copy, if it can be tried again on another GPU.
    pub fn for_another_try(&self) -> Option<Self> {
        let Self::Request(request, slot) = self else { return None };
        request.handling().starts_an_engine.then(|| Self::Request(request.clone(), *slot))
    }
}

/// A new GPU in place of a lost one.
pub struct Replacement {
    pub gpu: Gpu,
    pub devices: Devices,
    /// Counts the GPUs that have been lost.
    pub gpu_number: u32,
    /// Another adapter or engine steps now, so what brought the last one down is worth another try.
    pub is_another_way: bool,
    pub playing: bool,
}

pub struct Jobs {
    receiver: Receiver<Job>,
    held: VecDeque<Job>,
}

impl Jobs {
    pub fn new(receiver: Receiver<Job>) -> Self {
        Self { receiver, held: VecDeque::new() }
    }

    pub fn next(&mut self, until: Option<Instant>) -> Result<Job, RecvTimeoutError> {
        match (self.held.pop_front(), until) {
            (Some(job), _) => Ok(job),
            (None, Some(until)) => self.receiver.recv_timeout(until.saturating_duration_since(Instant::now())),
            (None, None) => Ok(self.receiver.recv()?),
        }
    }

    pub fn put_first(&mut self, job: Job) {
        self.held.push_front(job);
    }

    /// Holds back all else meanwhile. Gives nothing if the window closes first.
    pub fn wait_for_replacement(&mut self) -> Option<Replacement> {
        loop {
            match self.receiver.recv().ok()? {
                Job::Recover(replacement) => return Some(*replacement),
                job => self.held.push_back(job),
            }
        }
    }
}
