//! The thread that runs the simulation, so that the window never waits for an engine.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};

use super::{autosave::Autosave, boards::Textures};
use crate::{
    gpu::Gpu,
    life::Snapshot,
    pictures::Picture,
    platform::Slot,
    sim::{Event, Request, Simulation, Source, Status},
};

/// A seek shorter than this is shown only when it has arrived.
const SEEK_PATIENCE: Duration = Duration::from_millis(200);

enum Job {
    /// With the slot that a continued board goes on in.
    Request(Request, Option<Slot>),
    FrameShown,
    /// Hands the board to the saver, and then drops the sender.
    Save(Sender<()>),
}

pub struct Update {
    pub status: Status,
    pub events: Vec<Event>,
    pub textures: Textures,
}

pub struct Ending {
    pub status: Status,
    pub snapshot: Snapshot,
    /// The generations played, and the time that took.
    pub played: (u64, Duration),
}

pub struct Worker {
    jobs: Sender<Job>,
    updates: Receiver<Update>,
    thread: JoinHandle<Result<Ending>>,
}

impl Worker {
    /// Even making the simulation may be slow, so that too happens on the thread.
    pub fn start(
        make: impl FnOnce() -> Result<Simulation> + Send + 'static,
        gpu: Gpu,
        autosave: Autosave,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let ((jobs, job_queue), (update_sender, updates)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            let publish = |update: Update| update_sender.send(update).map_or((), |()| wake());
            let ending = make().and_then(|simulation| Loop::new(simulation, &gpu, autosave).run(&job_queue, &publish));
            drop(update_sender);
            wake();
            ending
        };
        Ok(Self { jobs, updates, thread: std::thread::Builder::new().name("simulation".to_owned()).spawn(work)? })
    }

    // A send fails only if the thread has ended, which `take_update` reports.
    pub fn send(&self, request: Request, slot: Option<Slot>) {
        self.jobs.send(Job::Request(request, slot)).ok();
    }

    pub fn frame_shown(&self) {
        self.jobs.send(Job::FrameShown).ok();
    }

    /// The receiver closes once the saver has the board as it is after the requests so far.
    pub fn save(&self) -> Receiver<()> {
        let (sender, handed_over) = mpsc::channel();
        self.jobs.send(Job::Save(sender)).ok();
        handed_over
    }

    pub fn take_update(&self) -> Result<Option<Update>> {
        match self.updates.try_recv() {
            Err(TryRecvError::Disconnected) => Err(anyhow!("the simulation stopped")),
            update => Ok(update.ok()),
        }
    }

    /// Waits for the requests that are left, and for the last board to reach the saver.
    pub fn finish(self) -> Result<Ending> {
        drop(self.jobs);
        self.thread
            .join()
            .map_err(|_| anyhow!("the simulation failed; `petri --continue` opens the last saved board"))?
    }
}

struct Loop {
    simulation: Simulation,
    /// For the board, and in a duel for the GPU's side, the CPU's and their differences.
    pictures: [Picture; 4],
    autosave: Autosave,
    /// The revision last published, unless a request has been handled since.
    published: Option<u64>,
    window_is_ready: bool,
    /// Publishing is work too, so a running board gives it at most a third of the time.
    rest_until: Instant,
}

impl Loop {
    fn new(simulation: Simulation, gpu: &Gpu, autosave: Autosave) -> Self {
        Self {
            simulation,
            pictures: [(); 4].map(|()| Picture::new(gpu.clone())),
            autosave,
            published: None,
            window_is_ready: true,
            rest_until: Instant::now(),
        }
    }

    fn run(mut self, jobs: &Receiver<Job>, publish: &dyn Fn(Update)) -> Result<Ending> {
        let served = self.serve(jobs, publish);
        self.simulation.stop(Instant::now());
        self.autosave.flush(&mut self.simulation);
        served?;
        Ok(Ending {
            status: self.simulation.status()?,
            snapshot: self.simulation.snapshot()?,
            played: self.simulation.played(),
        })
    }

    fn serve(&mut self, jobs: &Receiver<Job>, publish: &dyn Fn(Update)) -> Result<()> {
        loop {
            let was_paused = self.simulation.is_paused();
            let step_at = self.simulation.tick(Instant::now());
            let save_at = self.autosave.tick(&mut self.simulation, Instant::now());
            if was_paused != self.simulation.is_paused() {
                self.published = None;
            }
            let publish_at = self.publish_if_due(publish)?;
            let mut job = match [step_at, save_at, publish_at].into_iter().flatten().min() {
                Some(at) => jobs.recv_timeout(at.saturating_duration_since(Instant::now())),
                None => jobs.recv().map_err(RecvTimeoutError::from),
            };
            loop {
                match job {
                    Ok(Job::Request(request, slot)) => self.handle(request, slot),
                    Ok(Job::Save(_done)) => self.autosave.flush(&mut self.simulation),
                    Ok(Job::FrameShown) => self.window_is_ready = true,
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                job = jobs.recv_timeout(Duration::ZERO);
            }
        }
    }

    fn handle(&mut self, request: Request, slot: Option<Slot>) {
        let (opened, now) = (self.simulation.opened(), Instant::now());
        let worth_saving = !matches!(request, Request::Open(Source::Empty, ..));
        let switches_mode = matches!(request, Request::Challenge(_));
        if switches_mode || matches!(request, Request::Open(..)) {
            self.autosave.flush(&mut self.simulation);
        }
        if matches!(request, Request::StepBack | Request::GoTo(_)) && self.simulation.is_paused() {
            self.rest_until = now + SEEK_PATIENCE;
        }
        self.simulation.handle(request, now);
        if self.simulation.opened() != opened {
            self.autosave.switch(slot.unwrap_or_else(Slot::fresh), (!worth_saving).then(|| self.simulation.revision()));
        } else if switches_mode {
            self.autosave.mark_saved(&self.simulation);
        }
        self.published = None;
    }

    /// Says when to try again, if it is only a matter of time.
    fn publish_if_due(&mut self, publish: &dyn Fn(Update)) -> Result<Option<Instant>> {
        let (events, revision, started) =
            (self.simulation.take_events(), self.simulation.picture_revision(), Instant::now());
        if events.is_empty() {
            let paused = self.simulation.is_paused();
            if self.published == Some(revision) || !paused && !self.window_is_ready {
                return Ok(None);
            } else if !paused && started < self.rest_until {
                return Ok(Some(self.rest_until));
            }
        }
        let status = self.simulation.status()?;
        let [board, gpu, cpu, differences] = &mut self.pictures;
        let all = if let Some(duel) = self.simulation.duel() {
            let ([on_gpu, on_cpu], whole) = (&mut duel.engines, [status.size.rect()]);
            vec![
                gpu.update(on_gpu.as_mut(), &whole)?,
                cpu.update(on_cpu.as_mut(), &whole)?,
                differences.of_board(&duel.differences)?,
            ]
        } else {
            [cpu, differences].into_iter().for_each(Picture::forget);
            let (engine, changes) = self.simulation.take_changes();
            vec![board.update(engine, &changes)?]
        };
        publish(Update { status, events, textures: Textures { all, revision } });
        (self.published, self.window_is_ready, self.rest_until) =
            (Some(revision), false, started + 3 * started.elapsed());
        Ok(None)
    }
}
