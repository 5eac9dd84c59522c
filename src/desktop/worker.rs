//! The thread that runs the document, so that the window never waits for an engine.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};

use super::{
    autosave::Autosave,
    jobs::{Job, Jobs, Replacement},
    photographer::{Photographer, Shown},
};
use crate::{
    document::{BoardKey, Document, Event, Look, Playback, Request, Status},
    engine::Devices,
    gpu::Gpu,
    platform::Slot,
    world::Moment,
};

/// A seek shorter than this is shown only when it has arrived.
const SEEK_PATIENCE: Duration = Duration::from_millis(200);

pub struct Update {
    pub status: Status,
    pub events: Vec<Event>,
    pub shown: Shown,
    /// Counts the GPUs that have been lost.
    pub gpu_number: u32,
}

pub struct Ending {
    pub status: Status,
    pub moment: Moment,
    /// The generations played, and the time that took.
    pub played: (u64, Duration),
}

pub struct Worker {
    jobs: Sender<Job>,
    updates: Receiver<Update>,
    thread: JoinHandle<Result<Ending>>,
}

impl Worker {
    /// Even making the document may be slow, so that too happens on the thread.
    pub fn start(
        make: impl Fn(Devices) -> Result<Document> + Send + 'static,
        gpu: Gpu,
        devices: Devices,
        autosave: Autosave,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let (jobs, job_queue) = mpsc::channel();
        let (update_sender, updates) = mpsc::channel();
        let work = move || {
            let publish = |update: Option<Update>| {
                update.and_then(|update| update_sender.send(update).ok());
                wake();
            };
            let mut jobs = Jobs::new(job_queue);
            let ending = Loop::start(make, gpu, devices, autosave, &mut jobs, &publish)
                .and_then(|started| started.run(&mut jobs, &publish));
            drop(update_sender);
            wake();
            ending
        };
        Ok(Self { jobs, updates, thread: std::thread::Builder::new().name("document".to_owned()).spawn(work)? })
    }

    // A send fails only if the thread has ended, which `take_update` reports.
    pub fn send(&self, request: Request, slot: Option<Slot>) {
        self.jobs.send(Job::Request(request, slot)).ok();
    }

    pub fn look_at(&self, look: Look, board: BoardKey) {
        self.jobs.send(Job::Look(look, board)).ok();
    }

    pub fn frame_shown(&self) {
        self.jobs.send(Job::FrameShown).ok();
    }

    /// Updates that are still on their way have the lost GPU's textures, and are told apart by their `gpu_number`.
    pub fn recover(&self, replacement: Replacement) {
        self.jobs.send(Job::Recover(Box::new(replacement))).ok();
    }

    /// The receiver closes once the saver has the board as it is after the requests so far.
    pub fn save(&self) -> Receiver<()> {
        let (sender, handed_over) = mpsc::channel();
        self.jobs.send(Job::Save(sender)).ok();
        handed_over
    }

    pub fn take_update(&self) -> Result<Option<Update>> {
        match self.updates.try_recv() {
            Err(TryRecvError::Disconnected) => Err(anyhow!("the board's thread stopped")),
            update => Ok(update.ok()),
        }
    }

    /// Waits for the requests that are left, and for the last board to reach the saver.
    pub fn finish(self) -> Result<Ending> {
        drop(self.jobs);
        self.thread
            .join()
            .map_err(|_| anyhow!("the board's thread failed; `petri --continue` opens the last saved board"))?
    }
}

struct Loop {
    gpu: Gpu,
    gpu_number: u32,
    document: Document,
    photographer: Photographer,
    autosave: Autosave,
    /// The status may have changed since it was last published, even if the pictures have not.
    has_news: bool,
    window_is_ready: bool,
    /// Publishing is work too, so a running board gives it at most a third of the time, unless the camera moves.
    rest_until: Instant,
    /// The job that the GPU was lost in, if it can be tried again.
    interrupted: Option<Job>,
}

impl Loop {
    /// Tries the first board on one GPU after another, for as long as they are lost.
    fn start(
        make: impl Fn(Devices) -> Result<Document>,
        mut gpu: Gpu,
        mut devices: Devices,
        autosave: Autosave,
        jobs: &mut Jobs,
        publish: &dyn Fn(Option<Update>),
    ) -> Result<Self> {
        let mut gpu_number = 0;
        loop {
            match gpu.guarded(|| Ok(make(devices))).map_err(Into::into).flatten() {
                Err(error) if gpu.check().is_err() => {
                    publish(None);
                    let replacement = jobs.wait_for_replacement().ok_or(error)?;
                    gpu = replacement.gpu;
                    devices = replacement.devices;
                    gpu_number = replacement.gpu_number;
                }
                made => return Ok(Self { gpu_number, ..Self::new(made?, &gpu, autosave) }),
            }
        }
    }

    fn new(mut document: Document, gpu: &Gpu, mut autosave: Autosave) -> Self {
        autosave.restore_attempts(&mut document);
        Self {
            gpu: gpu.clone(),
            gpu_number: 0,
            document,
            photographer: Photographer::default(),
            autosave,
            has_news: true,
            window_is_ready: true,
            rest_until: Instant::now(),
            interrupted: None,
        }
    }

    fn run(mut self, jobs: &mut Jobs, publish: &dyn Fn(Option<Update>)) -> Result<Ending> {
        let served = self.serve(jobs, publish);
        self.document.stop(Instant::now());
        self.autosave.flush(&mut self.document);
        served?;
        Ok(Ending {
            status: self.document.status()?,
            moment: self.document.snapshot()?,
            played: self.document.played(),
        })
    }

    fn serve(&mut self, jobs: &mut Jobs, publish: &dyn Fn(Option<Update>)) -> Result<()> {
        loop {
            let gpu = self.gpu.clone();
            let mut until = match gpu.guarded(|| Ok(self.work(publish))).map_err(Into::into).flatten() {
                Err(_) if gpu.check().is_err() => {
                    publish(None);
                    let Some(replacement) = jobs.wait_for_replacement() else { return Ok(gpu.check()?) };
                    self.recover(replacement, jobs)?;
                    continue;
                }
                next_due => next_due?,
            };
            // Once the GPU is lost the jobs wait for the next, so that none is lost with it.
            while self.gpu.check().is_ok() {
                match jobs.next(until) {
                    Ok(job) => self.take(job, jobs)?,
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                until = Some(Instant::now());
            }
        }
    }

    /// Does what is due, and says when more will be.
    fn work(&mut self, publish: &dyn Fn(Option<Update>)) -> Result<Option<Instant>> {
        let was_paused = self.document.is_paused();
        let step_at = self.document.tick(Instant::now());
        self.gpu.check()?;
        let save_at = self.autosave.tick(&mut self.document, Instant::now());
        if was_paused != self.document.is_paused() {
            self.has_news = true;
        }
        Ok([step_at, save_at, self.publish_if_due(publish)?].into_iter().flatten().min())
    }

    fn take(&mut self, job: Job, jobs: &mut Jobs) -> Result<()> {
        let again = job.for_another_try();
        match job {
            Job::Request(request, slot) => self.handle(request, slot),
            Job::Save(_done) => self.autosave.flush(&mut self.document),
            Job::Look(look, board) => self.photographer.look_at(look, board),
            Job::FrameShown => self.window_is_ready = true,
            Job::Recover(replacement) => self.recover(*replacement, jobs)?,
        }
        self.interrupted = again.filter(|_| self.gpu.check().is_err());
        Ok(())
    }

    fn recover(&mut self, replacement: Replacement, jobs: &mut Jobs) -> Result<()> {
        let Replacement { gpu, devices, gpu_number, is_another_way, playing } = replacement;
        if let Some(job) = self.interrupted.take()
            && is_another_way
            && self.document.retract_lost_request()
        {
            jobs.put_first(job);
        }
        self.photographer.forget();
        self.gpu = gpu;
        self.gpu_number = gpu_number;
        self.has_news = true;
        self.window_is_ready = true;
        match self.document.recover(devices, playing, Instant::now()) {
            // If this GPU is lost too, the window will send another.
            Err(_) if self.gpu.check().is_err() => Ok(()),
            recovered => Ok(recovered?),
        }
    }

    fn handle(&mut self, request: Request, slot: Option<Slot>) {
        let now = Instant::now();
        if request.handling().playback == Playback::Seeks && self.document.is_paused() {
            self.rest_until = now + SEEK_PATIENCE;
        }
        self.autosave.handle(&mut self.document, request, slot, now);
        self.has_news = true;
    }

    /// Says when to try again, if it is only a matter of time.
    fn publish_if_due(&mut self, publish: &dyn Fn(Option<Update>)) -> Result<Option<Instant>> {
        let events = self.document.take_events();
        let started = Instant::now();
        if events.is_empty() {
            let paused = self.document.is_paused();
            let has_news = self.has_news || !self.photographer.is_up_to_date(&self.document, started);
            if !has_news {
                return Ok(self.photographer.overview_due(&self.document));
            } else if !paused && !self.window_is_ready {
                return Ok(None);
            } else if !paused && started < self.rest_until && !self.photographer.has_moved(&self.document) {
                return Ok(Some(self.rest_until));
            }
        }
        let shown = self.photographer.shown(&mut self.document, started)?;
        let status = self.document.status()?;
        publish(Some(Update { status, events, shown, gpu_number: self.gpu_number }));
        self.has_news = false;
        self.window_is_ready = false;
        self.rest_until = started + 3 * started.elapsed();
        Ok(None)
    }
}
