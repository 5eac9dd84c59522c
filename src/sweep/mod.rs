//! One run for each of some densities and seeds, and what they add up to.

mod table;
#[cfg(test)]
mod tests;
mod trial;

use std::{
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use serde::Serialize;

pub use self::table::{Group, Table};
use self::trial::Stepper;
use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{self, Devices, EngineError, EngineKind, Identity},
    rule::Rule,
    run::OutcomeKind,
    words::{brief, counted, grouped},
    world::{Bounds, Density, Edges, Size, Soup},
};

/// The CPU engine keeps a smaller board to one thread, or gains little from more.
const MOST_SMALL_CELLS: u64 = 1024 * 1024;
/// Every row is kept in memory, and a spreadsheet takes about this many.
const MOST_RUNS: u64 = 1_000_000;

#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error("a sweep needs at least one density and one seed")]
    NoRuns,
    #[error("that is {} runs, and a sweep takes {} at most; ask for fewer seeds or densities", grouped(.0), grouped(MOST_RUNS))]
    TooManyRuns(u64),
    #[error("the density {0} is listed twice")]
    RepeatedDensity(Density),
    #[error("a sweep needs a number of generations, or something to wait for")]
    NoEnd,
    #[error("{} generations are too many for a board with edges", brief(.0))]
    TooManyGenerations(Count),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Until {
    Settled,
    Calm,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Of the board, or of the soup on the plane.
    pub size: Size,
    /// None for the plane.
    pub edges: Option<Edges>,
    pub rule: Rule,
    pub densities: Vec<Density>,
    /// Each density is run with every seed from 1 to this.
    pub seeds: u32,
    /// The steps to take, or with `until` the most to take.
    pub generations: Option<Count>,
    pub until: Option<Until>,
}

/// How one run ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub soup: Soup,
    pub generation: Count,
    pub population: Count,
    /// None if it did not come to rest, or was not watched.
    pub kind: Option<OutcomeKind>,
    pub period: Option<u64>,
}

impl Settings {
    pub fn runs(&self) -> u64 {
        self.densities.len() as u64 * u64::from(self.seeds)
    }

    /// The CPU runs such soups side by side, one on each thread.
    pub fn is_small(&self) -> bool {
        self.size.cells() <= MOST_SMALL_CELLS
    }

    pub fn check(&self) -> Result<(), SweepError> {
        match self.runs() {
            0 => return Err(SweepError::NoRuns),
            runs if runs > MOST_RUNS => return Err(SweepError::TooManyRuns(runs)),
            _ => {}
        }
        let mut densities = self.densities.clone();
        densities.sort_by(|one, other| one.percent().total_cmp(&other.percent()));
        if let Some(pair) = densities.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(SweepError::RepeatedDensity(pair[0]));
        }
        if self.edges.is_none() && !self.rule.keeps_vacuum() {
            return Err(EngineError::FillsThePlane(self.rule.title()).into());
        }
        match &self.generations {
            None if self.until.is_none() => Err(SweepError::NoEnd),
            Some(steps) if self.edges.is_some() && steps.to_u64().is_none() => {
                Err(SweepError::TooManyGenerations(steps.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Everything but the densities, for people to read.
    pub fn in_words(&self) -> String {
        let size = self.size;
        let space = match self.edges {
            Some(Edges::Wrap) => format!("{size} with wrap-around edges"),
            Some(Edges::Dead) => format!("{size} with dead edges"),
            None => format!("{size} soups on an infinite plane"),
        };
        let steps = self.generations.as_ref().map(|steps| counted(steps, "generation"));
        let goal = self.until.map(|until| if until == Until::Calm { "until calm" } else { "until settled" });
        let end = match (goal, steps) {
            (Some(goal), Some(steps)) => format!("{goal} or for {steps}"),
            (Some(goal), None) => goal.to_owned(),
            (None, steps) => format!("for {}", steps.unwrap_or_default()),
        };
        format!("{}, {space}, {} a density, run {end}", self.rule.title(), counted(self.seeds, "seed"))
    }

    /// Each seed goes through all the densities, so that a sweep that is stopped early still spans them.
    fn soup(&self, index: u64) -> Option<Soup> {
        let count = self.densities.len() as u64;
        (index < self.runs())
            .then(|| Soup { density: self.densities[(index % count) as usize], seed: (index / count) as u32 + 1 })
    }
}

/// A sweep that has found its device.
pub struct Sweep {
    settings: Settings,
    stepper: Stepper,
    workers: u64,
    pub identity: Identity,
    /// For the user, if it is not the engine that they would expect.
    pub explanation: Option<String>,
}

impl Sweep {
    /// Refuses whatever cannot be run. It may compile shaders, so a window calls it from another thread.
    pub fn new(devices: &mut Devices, settings: Settings) -> Result<Self, SweepError> {
        settings.check()?;
        let side_by_side =
            if settings.is_small() { settings.runs().min(devices.plane.cpu().thread_count() as u64) } else { 1 };
        let Some(edges) = settings.edges else {
            let stepper = Stepper::Plane(devices.plane.with_share(1.0 / side_by_side as f64));
            let identity = devices.plane.identity();
            return Ok(Self { settings, stepper, workers: side_by_side, identity, explanation: None });
        };
        let bounds = Bounds::new(settings.size, edges);
        let choice = engine::choose(devices, bounds, settings.rule)?;
        let identity = choice.device.identity();
        let workers = if identity.engine == EngineKind::Cpu { side_by_side } else { 1 };
        let stepper = Stepper::Board(choice.device, bounds);
        Ok(Self { settings, stepper, workers, identity, explanation: choice.explanation })
    }

    /// Hands over each row as its run ends, on this thread and in no fixed order. The token counts rows, and the runs
    /// that it cuts short have none. After an error no more runs are begun.
    pub fn run(&self, token: &CancelToken, mut take: impl FnMut(Row)) -> Result<(), SweepError> {
        let next = AtomicU64::new(0);
        let (sender, receiver) = mpsc::channel();
        let work = |sender: mpsc::Sender<Result<Row, EngineError>>| {
            while let Some(soup) = self.settings.soup(next.fetch_add(1, Relaxed)).filter(|_| !token.is_cancelled()) {
                let ended = self.stepper.run(&self.settings, soup, &token.for_another_job());
                if ended.is_err() {
                    next.store(self.settings.runs(), Relaxed);
                }
                ended.transpose().map(|ended| sender.send(ended));
            }
        };
        thread::scope(|scope| {
            for sender in vec![sender; self.workers as usize] {
                let started = thread::Builder::new().spawn_scoped(scope, || work(sender));
                started.map_err(|error| EngineError::Threads(error.to_string()))?;
            }
            let mut outcome = Ok(());
            for ended in receiver {
                let handed_over = ended.map(|row| {
                    token.add_done(1);
                    take(row);
                });
                outcome = outcome.and(handed_over);
            }
            Ok(outcome?)
        })
    }
}
