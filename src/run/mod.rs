//! An engine on its way from a starting world, in timed slices, watched for repeats and able to go back.

mod calm;
mod checkpoints;
pub mod compare;
mod edge;
#[cfg(test)]
mod family_tests;
pub mod leap;
mod outcome;
mod pace;
mod patches;
pub mod plane;
mod populations;
mod repeat;
mod slice;
pub mod trace;
mod until;
mod watch;

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

pub use calm::{Calm, PROOF_STEPS};
pub use outcome::{Outcome, OutcomeKind, Shift};
pub use pace::Pace;
pub use populations::Populations;
pub use repeat::{Repeat, Suspect};
pub use slice::Scrutiny;
pub use until::Rest;

use self::{
    calm::{CalmSuspect, CalmWatch},
    checkpoints::{Checkpoint, Checkpoints},
    slice::{Paces, Slice},
    watch::Watch,
};
use crate::{
    engine::{Engine, Result},
    world::{EdgeContact, Findings, Stamp, World},
};

/// Checkpoints are spaced so that taking them costs this many times less than stepping.
const STEPPING_PER_CHECKPOINT: u32 = 50;
/// A board that is calming down is about to need one, so it waits only this many times their cost.
const STEPPING_PER_LATE_CHECKPOINT: u32 = 6;
/// What a checkpoint is taken to cost before one has been timed: a copy in memory.
const FIRST_GUESS_BYTES_PER_SECOND: f64 = 5e9;

pub struct Run {
    engine: Box<dyn Engine>,
    steps: u64,
    checkpoints: Checkpoints,
    watch: Watch,
    calm: CalmWatch,
    edge: EdgeContact,
    populations: Populations,
    suspicious: bool,
    /// The board came by some other way than stepping, so the watch has not seen it.
    unseen: bool,
    /// The last slice, if the engine was left working on it. `steps` counts it already.
    in_flight: Option<Slice>,
    paces: Paces,
    /// What the last checkpoint took, the stepping since, and the pace at that time.
    checkpoint_cost: Duration,
    since_checkpoint: Duration,
    checkpoint_pace: Pace,
}

impl Run {
    /// The engine must hold `start`.
    pub fn new(engine: Box<dyn Engine>, start: World) -> Self {
        let checkpoints = Checkpoints::new(start, engine.rule().sheets());
        let guess = Duration::from_secs_f64(checkpoints.bytes_each() as f64 / FIRST_GUESS_BYTES_PER_SECOND);
        Self {
            engine,
            steps: 0,
            checkpoints,
            watch: Watch::default(),
            calm: CalmWatch::default(),
            edge: EdgeContact::Unwatched,
            populations: Populations::default(),
            suspicious: true,
            unseen: true,
            in_flight: None,
            paces: Paces::default(),
            checkpoint_cost: guess,
            since_checkpoint: Duration::ZERO,
            checkpoint_pace: Pace::default(),
        }
    }

    /// The engine must hold `world`, which lies `steps` after `start`.
    pub fn resumed(engine: Box<dyn Engine>, start: World, steps: u64, world: World, findings: &Findings) -> Self {
        let mut run =
            Self { steps, calm: CalmWatch::starting_at(steps), edge: findings.edge, ..Self::new(engine, start) };
        run.checkpoints.pin(findings.checkpoints.keys().copied().chain([steps]));
        for (&steps, world) in &findings.checkpoints {
            run.checkpoints.add(steps, world.clone().into());
        }
        run.checkpoints.add(steps, Checkpoint::OnHost(world));
        for &(steps, population) in &findings.populations {
            run.populations.observe(steps, population);
        }
        if steps > 0 && findings.populations.is_empty() {
            run.populations.observe(0, run.start().population());
        }
        run
    }

    /// The same run, with its first look at the edge due when `edge` says.
    pub fn watching(self, edge: EdgeContact) -> Self {
        Self { edge, ..self }
    }

    /// Generations since the start.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn start(&self) -> &World {
        self.checkpoints.start()
    }

    /// For reading only: a write or a step would put the run out of step with its engine.
    pub fn engine(&mut self) -> &mut dyn Engine {
        self.engine.as_mut()
    }

    /// The current world, which also becomes a checkpoint.
    pub fn world(&mut self) -> Result<World> {
        let (steps, world) = self.last_checkpoint();
        if steps == self.steps {
            return Ok(world.clone());
        }
        let world = self.engine.capture()?;
        self.add_checkpoint(world.clone().into());
        Ok(world)
    }

    /// The boards that make it quick to step back from the current one, and to return to the furthest. They and the
    /// current board are kept until the next call.
    pub fn landmarks(&mut self) -> Result<BTreeMap<u64, World>> {
        let mut landmarks = BTreeMap::new();
        for (steps, checkpoint) in self.checkpoints.landmarks_around(self.steps) {
            landmarks.insert(steps, checkpoint.world()?);
        }
        self.checkpoints.pin(landmarks.keys().copied().chain([self.steps]));
        for (&steps, world) in &landmarks {
            self.checkpoints.add(steps, world.clone().into());
        }
        Ok(landmarks)
    }

    /// The steps of the nearest board at or before `steps` that the run has at hand.
    pub fn nearest(&self, steps: u64) -> u64 {
        let checkpoint = self.checkpoints.at_or_before(steps).0;
        if self.steps <= steps { checkpoint.max(self.steps) } else { checkpoint }
    }

    fn add_checkpoint(&mut self, checkpoint: Checkpoint) {
        self.checkpoints.add(self.steps, checkpoint);
        self.since_checkpoint = Duration::ZERO;
        self.checkpoint_pace = self.paces.sampled;
    }

    /// It stays with the engine if it can, since a trip to the host would leave a fast card idle.
    fn checkpoint_if_due(&mut self) -> Result<()> {
        let calming = 2.0 * self.paces.sampled.seconds_per_generation() < self.checkpoint_pace.seconds_per_generation();
        let wait = if calming { STEPPING_PER_LATE_CHECKPOINT } else { STEPPING_PER_CHECKPOINT };
        if self.since_checkpoint < self.checkpoint_cost * wait || self.last_checkpoint().0 == self.steps {
            return Ok(());
        }
        let started = Instant::now();
        if let Some(kept) = self.engine.keep()? {
            self.checkpoint_cost = started.elapsed().max(kept.cost());
            self.add_checkpoint(Checkpoint::OnCard(kept));
        } else {
            self.world()?;
            self.checkpoint_cost = started.elapsed();
        }
        Ok(())
    }

    /// Begins anew from `current`, which must be the engine's world, with a stamp on it.
    pub fn edit(&mut self, current: World, stamp: &Stamp) -> Result<()> {
        self.forget_the_way();
        self.steps = 0;
        self.calm = CalmWatch::default();
        self.edge = self.edge.restarted();
        self.populations = Populations::default();
        // The checkpoints let go of the world first. If nobody else holds it, it is then stamped without a copy.
        let start = self.checkpoints.restart(current);
        start.stamp(stamp)?;
        self.engine.amend(start, stamp.region())
    }

    /// The latest board that needs no engine to get, and its steps.
    pub fn last_checkpoint(&self) -> (u64, &World) {
        self.checkpoints.on_host_at_or_before(self.steps)
    }

    /// Goes back to the last checkpoint, which the engine must hold. Digests do not carry over.
    pub fn replace_engine(&mut self, engine: Box<dyn Engine>) {
        self.checkpoints.drop_those_on_card();
        self.steps = self.last_checkpoint().0;
        self.engine = engine;
        self.forget_the_way();
    }

    fn forget_the_way(&mut self) {
        self.in_flight = None;
        self.watch = Watch::default();
        self.unseen = true;
        self.paces = Paces::default();
    }

    /// Goes to a board that is known to lie at `steps`.
    pub fn jump(&mut self, steps: u64, checkpoint: impl Into<Checkpoint>) -> Result<()> {
        // The watch for a calm must have no gap. A loop that this slice shows will show again.
        self.in_flight.take().map(|slice| self.finish(slice)).transpose()?;
        let checkpoint = checkpoint.into();
        checkpoint.load_into(self.engine.as_mut())?;
        self.checkpoints.add(steps, checkpoint);
        self.steps = steps;
        self.unseen = true;
        self.paces = Paces::default();
        Ok(())
    }

    /// Goes to the checkpoint nearest below `steps`, unless the current board is nearer.
    pub fn approach(&mut self, steps: u64) -> Result<()> {
        let (nearest, checkpoint) = self.checkpoints.at_or_before(steps);
        if (nearest..=steps).contains(&self.steps) { Ok(()) } else { self.jump(nearest, checkpoint) }
    }

    /// Whether the engine is still at work on the last slice. Reading from it then waits for that.
    pub fn is_in_flight(&self) -> bool {
        self.in_flight.is_some()
    }

    /// Whether an advance reports the repeats that it suspects.
    pub fn set_suspicious(&mut self, suspicious: bool) {
        self.suspicious = suspicious;
    }

    /// Steps for about `time`, by `most` generations at most. If more are to come, an engine that works by itself is
    /// left with this slice while the one before is looked at, so that it is never idle.
    pub fn advance(&mut self, most: u64, time: Duration, scrutiny: Scrutiny) -> Result<Option<Suspect>> {
        if scrutiny != Scrutiny::None && std::mem::take(&mut self.unseen) {
            let digest = self.engine.digest()?;
            self.watch.observe(self.steps, digest);
            self.calm.observe(self.steps, digest.population);
            self.populations.observe(self.steps, digest.population);
        }
        // A run that is no longer watched has been this way before, or is in a loop that it has been all round.
        let most = match scrutiny {
            Scrutiny::None => most,
            _ => most.min(edge::watch(&mut self.edge, self.engine.as_mut(), self.steps)?),
        };
        let started = Instant::now();
        // Two slices then share the time for which a frame or a request may have to wait.
        let share = if self.is_in_flight() { time / 2 } else { time };
        let slice = Slice::start(self.engine.as_mut(), self.paces, self.steps, most, share, scrutiny)?;
        self.steps += slice.generations;

        let mut due: Vec<Slice> = self.in_flight.take().into_iter().collect();
        let more_follow = slice.generations < most && scrutiny != Scrutiny::EveryGeneration;
        if more_follow && slice.work.is_running() && self.has_quick_passes(time) {
            self.in_flight = Some(slice);
        } else {
            due.push(slice);
        }
        let timed = due.last().map(|last| (last.spacing, due.iter().map(|slice| slice.generations).sum()));
        let mut matched = None;
        for slice in due {
            matched = matched.or(self.finish(slice)?);
        }
        if let Some((spacing, generations)) = timed {
            self.paces.at_spacing(spacing).record(generations, started.elapsed());
        }
        self.since_checkpoint += started.elapsed();

        let Some((earlier, later)) = matched.filter(|_| self.suspicious) else {
            return self.checkpoint_if_due().map(|()| None);
        };
        let checkpoints = self.checkpoints.clone();
        let spacing = if scrutiny == Scrutiny::EveryGeneration { 1 } else { Watch::spacing(earlier) };
        Ok(Some(Suspect { earlier, later, spacing, latest: (self.steps, self.world()?), checkpoints }))
    }

    /// Beside a slow pass the idle moment is nothing, and a second one in the queue would hold frames up.
    fn has_quick_passes(&self, time: Duration) -> bool {
        let pass = self.paces.sampled.seconds_per_generation() * self.engine.generations_per_pass() as f64;
        0.0 < pass && pass < time.as_secs_f64()
    }

    /// Waits for a slice, and watches its digests. Returns the first two steps that had the same one.
    fn finish(&mut self, slice: Slice) -> Result<Option<(u64, u64)>> {
        let watches_calm = slice.scrutiny != Scrutiny::Sampled;
        let digests = slice.finish()?;
        for &(steps, digest) in &digests {
            self.populations.observe(steps, digest.population);
            if watches_calm {
                self.calm.observe(steps, digest.population);
            }
        }
        Ok(self.watch.first_match(&digests))
    }

    /// Lets `work` overwrite the engine's board, and then puts it back.
    pub fn lend_engine<T>(&mut self, work: impl FnOnce(&mut dyn Engine) -> Result<T>) -> Result<T> {
        let world = self.world()?;
        let result = work(self.engine.as_mut());
        self.engine.restore(&world)?;
        result
    }

    pub fn calm_suspect(&mut self) -> Option<CalmSuspect> {
        let candidate = self.calm.candidate()?;
        Some(CalmSuspect { candidate, checkpoint: self.checkpoints.at_or_before(calm::earliest_start(candidate)) })
    }

    /// Takes in what came of a calm suspect, and returns the calm's start if there is one.
    pub fn learn(&mut self, calm: Calm) -> Option<u64> {
        match calm {
            Calm::From(start) => return Some(start),
            Calm::NotUntilAfter(steps) => self.calm.rule_out(steps),
        }
        None
    }

    pub fn edge(&self) -> EdgeContact {
        self.edge
    }

    /// Steps and their populations, in order.
    pub fn populations(&self) -> Vec<(u64, u64)> {
        self.populations.points()
    }

    pub fn note_population(&mut self, steps: u64, population: u64) {
        self.populations.observe(steps, population);
    }
}
