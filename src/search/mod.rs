//! Runs numbered soups on the plane until they settle, and counts all that they leave.
//!
//! A `worker` on each thread steps soups in rooms, where a `culture` watches each and the `naturalist` names what is
//! left. A `courier` has a GPU do most of the stepping first. Soups that outgrow a room go on to the `plane`. All these
//! are exact, so the `ledger` comes to the same findings whichever way a soup went.

mod courier;
mod culture;
mod dispatch;
pub mod file;
mod findings;
mod island;
mod kinds;
mod ledger;
mod naturalist;
mod plane;
mod ships;
mod soups;
mod specimen;
mod suitability;
#[cfg(test)]
pub mod tests;
mod wall;
mod worker;

use std::{
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

pub use findings::{Findings, Tally};
pub use ledger::Entry;

pub use soups::Series;
pub use specimen::{Specimen, picture_of};
pub use suitability::{check, tables_of};
pub use wall::{Dish, Wall};

use self::{
    courier::Courier,
    dispatch::{Dispatch, Message},
    findings::LONGEST_LIVES,
    kinds::Kinds,
    ledger::Ledger,
    naturalist::Naturalist,
    plane::OpenSpace,
    worker::{Tools, Worker},
};
use crate::{
    cancel::CancelToken,
    engine::{Cpu, Device, EngineError, Identity, PlaneWishes, Result, gpu::GpuRooms, rooms::Tape},
    rule::Table,
};

/// How many soups each thread, and each of a GPU's batches, may get ahead of the oldest that is unfinished.
const LEAD_PER_THREAD: u64 = 8192;
const LEAD_IN_BATCHES: u64 = 24;
/// With this many soups that may be among the longest, they are ranked.
const MOST_CONTENDERS: usize = 32_768;

/// What a search runs on.
pub struct Crew {
    pub cpu: Cpu,
    pub plane: PlaneWishes,
    /// Made for the same rule.
    pub gpu: Option<GpuRooms>,
    /// Whether the CPU starts soups too when it has none of the GPU's to count, and goes on alone if the GPU fails.
    pub cpu_helps: bool,
}

/// Its threads run until it is dropped, but only so far ahead of [`Search::collect`].
pub struct Search {
    ledger: Ledger,
    end: u64,
    dispatch: Arc<Dispatch>,
    messages: Receiver<Message>,
    threads: Vec<JoinHandle<()>>,
    stop: CancelToken,
    /// For the lifespans.
    open_space: OpenSpace,
    started: Instant,
    given_up: Option<EngineError>,
}

impl Search {
    /// Goes on from the findings, up to the soup before `end`. The tables are those that [`check`] gave.
    pub fn start(findings: Findings, end: u64, tables: [Table; 2], crew: Crew) -> Result<Self> {
        let Crew { cpu, plane, gpu, cpu_helps } = crew;
        let series = findings.series.clone();
        let threads = cpu.thread_count() as u64;
        let lead = threads * LEAD_PER_THREAD + gpu.as_ref().map_or(0, |gpu| gpu.most_jobs() as u64 * LEAD_IN_BATCHES);
        let dispatch = Dispatch::new(findings.next_soup()..end, lead, gpu.is_some(), cpu_helps || gpu.is_none());
        let plane =
            PlaneWishes { most_bytes: Some(plane.bytes() / (threads + threads.min(LONGEST_LIVES as u64))), ..plane };
        let kinds = Kinds::default();
        let (sender, messages) = mpsc::channel();

        let mut search = Self {
            ledger: Ledger::new(findings, kinds.clone()),
            end,
            dispatch: Arc::new(dispatch),
            messages,
            threads: Vec::new(),
            stop: CancelToken::default(),
            open_space: OpenSpace::new(cpu.clone(), plane, series.clone()),
            started: Instant::now(),
            given_up: None,
        };
        for _ in 0..threads {
            let cpu = cpu.with_threads(1)?;
            let tools = Tools {
                ladle: series.ladle(),
                tape: Tape::new(&cpu, series.rule, tables),
                naturalist: Naturalist::new(series.rule, tables, kinds.clone()),
                open_space: OpenSpace::new(cpu.clone(), plane, series.clone()),
            };
            search.spawn(&sender, move |dispatch, sender, stop| {
                cpu.confine(|| Worker::new(tools, dispatch, sender, stop).run())
            })?;
        }
        if let Some(rooms) = gpu {
            search.spawn(&sender, move |dispatch, sender, stop| {
                let mut courier = Courier::new(rooms, series.ladle(), dispatch);
                match courier.run(stop) {
                    Err(error) if cpu_helps => sender.send(Message::GpuGivenUp(error)).ok(),
                    ended => return ended,
                };
                courier.give_up(stop);
                Ok(())
            })?;
        }
        Ok(search)
    }

    fn spawn(
        &mut self,
        sender: &Sender<Message>,
        work: impl FnOnce(&Dispatch, &Sender<Message>, &CancelToken) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let dispatch = self.dispatch.clone();
        let sender = sender.clone();
        let stop = self.stop.clone();
        let thread = std::thread::Builder::new().name("search".to_owned()).spawn(move || {
            if let Err(error) = work(&dispatch, &sender, &stop) {
                sender.send(Message::Failed(error)).ok();
            }
        });
        self.threads.push(thread.map_err(|error| EngineError::Threads(error.to_string()))?);
        Ok(())
    }

    /// The one after the last that is in the findings.
    pub fn next_soup(&self) -> u64 {
        self.ledger.next_soup()
    }

    pub fn is_finished(&self) -> bool {
        self.next_soup() >= self.end
    }

    /// Takes in results for about this long, or until the search is finished. `on_entry` sees the soups in order.
    /// After an error, the findings so far are still good.
    pub fn collect(&mut self, time: Duration, mut on_entry: impl FnMut(Entry)) -> Result<()> {
        let until = Instant::now() + time;
        while !self.is_finished() && Instant::now() < until {
            match self.messages.recv_timeout(until.saturating_duration_since(Instant::now())) {
                Ok(Message::Counted(finished)) => self.ledger.receive(finished, &mut on_entry),
                Ok(Message::GpuGivenUp(error)) => self.given_up = Some(error),
                Ok(Message::Failed(error)) => return Err(error),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(EngineError::Threads("they have ended".to_owned())),
            }
            self.dispatch.recorded.store(self.next_soup(), Relaxed);
            if self.ledger.contenders() >= MOST_CONTENDERS {
                self.rank_lives()?;
            }
        }
        Ok(())
    }

    /// Why the GPU was given up, once.
    pub fn take_gpu_failure(&mut self) -> Option<EngineError> {
        self.given_up.take()
    }

    /// What it runs on without a GPU.
    pub fn cpu_identity(&self) -> Identity {
        self.open_space.cpu().identity()
    }

    fn rank_lives(&mut self) -> Result<()> {
        self.ledger.rank_lives(self.open_space.cpu().thread_count(), |soups| self.open_space.lives(soups))
    }

    /// Of all the soups that have been collected.
    pub fn findings(&mut self) -> Result<Findings> {
        self.rank_lives()?;
        Ok(self.unranked_findings())
    }

    /// Their counts are whole, but some of the longest lives may be missing.
    pub fn unranked_findings(&self) -> Findings {
        self.ledger.findings(self.started.elapsed().as_secs_f64())
    }

    /// Lets the threads go, and gives the findings.
    pub fn finish(&mut self) -> Result<Findings> {
        self.stop.cancel();
        self.findings()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.cancel();
        for thread in self.threads.drain(..) {
            thread.join().ok();
        }
    }
}
