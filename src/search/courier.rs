//! The thread that keeps a GPU supplied with soups, and hands what comes back to the workers.

use std::{
    collections::VecDeque,
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use super::{
    culture::Culture,
    dispatch::{Dispatch, Traveller},
    soups::Ladle,
    worker::IDLE_NAP,
};
use crate::{
    cancel::CancelToken,
    engine::{
        Result,
        gpu::{GpuRooms, Underway},
        rooms::Swatch,
    },
};

/// Batches grow while they take less than this, and shrink if they take much more, so that frames get their turn.
const BATCH_TIME: Duration = Duration::from_millis(30);
const LEAST_JOBS: usize = 128;
/// The GPU has the next batch while the last is read back.
const BATCHES_UNDERWAY: usize = 2;

pub struct Courier<'a> {
    rooms: GpuRooms,
    ladle: Ladle,
    dispatch: &'a Dispatch,
    /// From the oldest. They are kept as they left, in case the GPU fails.
    batches: VecDeque<Vec<Traveller>>,
    underway: VecDeque<Underway>,
    jobs: usize,
}

impl<'a> Courier<'a> {
    pub fn new(rooms: GpuRooms, ladle: Ladle, dispatch: &'a Dispatch) -> Self {
        Self { rooms, ladle, dispatch, batches: VecDeque::new(), underway: VecDeque::new(), jobs: LEAST_JOBS }
    }

    /// Until the token is cancelled, or the GPU fails.
    pub fn run(&mut self, token: &CancelToken) -> Result<()> {
        while !token.is_cancelled() {
            while self.underway.len() < BATCHES_UNDERWAY && self.submit()? {}
            match self.underway.pop_front() {
                Some(underway) => self.deliver(underway)?,
                None => std::thread::sleep(IDLE_NAP),
            }
        }
        // A driver that is unloaded with work in hand may crash.
        self.underway.drain(..).try_for_each(|underway| self.rooms.finish(underway).map(drop))
    }

    /// After a failure. It leaves every soup to the workers, until the token is cancelled.
    pub fn give_up(mut self, token: &CancelToken) {
        self.dispatch.gpu_works.store(false, Relaxed);
        self.dispatch.cpu_starts_soups.store(true, Relaxed);
        self.dispatch.for_cpu.lock().extend(self.batches.drain(..).flatten());
        while !token.is_cancelled() {
            // A worker may have been about to send one.
            let late = self.dispatch.for_gpu.take(usize::MAX);
            self.dispatch.for_cpu.lock().extend(late);
            std::thread::sleep(BATCH_TIME);
        }
    }

    /// Says whether there was anything to submit.
    fn submit(&mut self) -> Result<bool> {
        let mut batch = self.dispatch.for_gpu.take(self.jobs);
        if self.dispatch.for_cpu.lock().len() < self.jobs {
            batch.extend(self.dispatch.claim(self.jobs - batch.len()).map(|number| self.fresh(number)));
        }
        if batch.is_empty() {
            return Ok(false);
        }
        let submitted = self.rooms.submit(&batch.iter().map(|traveller| &traveller.cells[..]).collect::<Vec<_>>());
        self.batches.push_back(batch);
        self.underway.push_back(submitted?);
        Ok(true)
    }

    fn fresh(&self, number: u64) -> Traveller {
        let in_columns = |swatch: Swatch| swatch.cut(GpuRooms::SWATCH_LEFT, GpuRooms::SWATCH_WIDTH);
        let cells = self.ladle.swatches(number).into_iter().flat_map(in_columns).collect();
        Traveller { culture: Culture::new(number), cells, may_return: true }
    }

    fn deliver(&mut self, underway: Underway) -> Result<()> {
        let started = Instant::now();
        let stays = self.rooms.finish(underway)?;
        if started.elapsed() > 3 * BATCH_TIME {
            self.jobs = LEAST_JOBS.max(self.jobs / 2);
        } else if started.elapsed() < BATCH_TIME && stays.len() == self.jobs {
            self.jobs = self.rooms.most_jobs().min(2 * self.jobs);
        }
        let mut batch = self.batches.pop_front().unwrap_or_default();
        for (traveller, stay) in batch.iter_mut().zip(stays) {
            let Some(stay) = stay else {
                traveller.may_return = false;
                continue;
            };
            traveller.culture.generation += stay.generations;
            traveller.cells = stay.cells;
            traveller.may_return = stay.is_paused && stay.generations > 0;
        }
        self.dispatch.for_cpu.lock().extend(batch);
        Ok(())
    }
}
