//! What the threads of a search share: the next soup to start, and the soups on their way to or from the GPU.

use std::{
    collections::VecDeque,
    ops::Range,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use super::{culture::Culture, kinds::Kind};
use crate::engine::{EngineError, rooms::Swatch};

/// What became of one soup.
#[derive(Debug)]
pub struct Counted {
    pub number: u64,
    /// Each kind once.
    pub objects: Vec<(Kind, u32)>,
    /// It had settled by this generation, if at all.
    pub settled_by: Option<u64>,
}

impl Counted {
    pub fn new(number: u64, settled_by: Option<u64>, mut kinds: Vec<Kind>) -> Self {
        kinds.sort_unstable();
        let objects = kinds.chunk_by(Kind::eq).map(|same| (same[0], same.len() as u32)).collect();
        Self { number, objects, settled_by }
    }
}

/// From the threads to whoever keeps the findings.
pub enum Message {
    Counted(Vec<Counted>),
    /// The CPU goes on alone.
    GpuGivenUp(EngineError),
    Failed(EngineError),
}

/// A soup that is in no room.
pub struct Traveller {
    pub culture: Culture,
    pub cells: Vec<Swatch>,
    /// Whether it is worth another stay on the GPU.
    pub may_return: bool,
}

#[derive(Default)]
pub struct Queue(Mutex<VecDeque<Traveller>>);

impl Queue {
    pub fn lock(&self) -> MutexGuard<'_, VecDeque<Traveller>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first ones.
    pub fn take(&self, most: usize) -> Vec<Traveller> {
        let mut queue = self.lock();
        let count = most.min(queue.len());
        queue.drain(..count).collect()
    }
}

pub struct Dispatch {
    next: AtomicU64,
    end: u64,
    /// All the soups before this one are in the findings.
    pub recorded: AtomicU64,
    /// How far the search may run ahead of that. It bounds the results that wait for a slow soup.
    lead: u64,
    pub cpu_starts_soups: AtomicBool,
    pub gpu_works: AtomicBool,
    pub for_cpu: Queue,
    pub for_gpu: Queue,
}

impl Dispatch {
    pub fn new(soups: Range<u64>, lead: u64, has_gpu: bool, cpu_starts_soups: bool) -> Self {
        Self {
            next: soups.start.into(),
            end: soups.end,
            recorded: soups.start.into(),
            lead,
            cpu_starts_soups: cpu_starts_soups.into(),
            gpu_works: has_gpu.into(),
            for_cpu: Queue::default(),
            for_gpu: Queue::default(),
        }
    }

    /// The numbers of some soups that nobody else will start. There may be none for now.
    pub fn claim(&self, most: usize) -> Range<u64> {
        let limit = self.end.min(self.recorded.load(Relaxed).saturating_add(self.lead));
        let end_from = |first: u64| first.saturating_add(most as u64).min(limit).max(first);
        let first = self.next.update(Relaxed, Relaxed, end_from);
        first..end_from(first)
    }
}
