//! An engine on its way from a starting board, in timed slices, watched for repeats and able to go back.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    Digest, Engine, Pace, Repeat, Result,
    calm::{self, Calm, CalmSuspect, CalmWatch},
    checkpoints::Checkpoints,
    patches::Patches,
    repeat::Suspect,
    watch::Watch,
};
use crate::life::{Board, Rect};

/// For the searches that run to their end in one call.
const SLICE: Duration = Duration::from_millis(10);
/// Checkpoints are spaced so that reading them costs this many times less than stepping.
const STEPPING_PER_CHECKPOINT: u32 = 50;
/// A board that is calming down is about to need one, so it waits only this many times their cost.
const STEPPING_PER_LATE_CHECKPOINT: u32 = 6;
/// What a checkpoint is taken to cost before one has been timed: a copy in memory.
const FIRST_GUESS_BYTES_PER_SECOND: f64 = 5e9;

/// How closely a run is watched for repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scrutiny {
    None,
    /// Nearly free, but notices a repeat some way past it.
    Sampled,
    /// Sampled often enough to notice a calm too.
    Calm,
    EveryGeneration,
}

pub struct Run {
    engine: Box<dyn Engine>,
    steps: u64,
    checkpoints: Checkpoints,
    watch: Watch,
    calm: CalmWatch,
    suspicious: bool,
    /// The board came by some other way than stepping, so the watch has not seen it.
    unseen: bool,
    /// One for plain or sampled stepping, and one for the far slower digest at every generation.
    paces: [Pace; 2],
    /// What the last checkpoint took, the stepping since, and the pace at that time.
    checkpoint_cost: Duration,
    since_checkpoint: Duration,
    checkpoint_pace: Pace,
}

impl Run {
    /// The engine must hold `start`.
    pub fn new(engine: Box<dyn Engine>, start: Arc<Board>) -> Self {
        let guess = Duration::from_secs_f64(Board::bytes_for(start.size()) as f64 / FIRST_GUESS_BYTES_PER_SECOND);
        Self {
            engine,
            steps: 0,
            checkpoints: Checkpoints::new(start),
            watch: Watch::default(),
            calm: CalmWatch::default(),
            suspicious: true,
            unseen: true,
            paces: Default::default(),
            checkpoint_cost: guess,
            since_checkpoint: Duration::ZERO,
            checkpoint_pace: Pace::default(),
        }
    }

    /// The engine must hold `board`, which lies `steps` after `start`.
    pub fn resumed(engine: Box<dyn Engine>, start: Arc<Board>, steps: u64, board: Arc<Board>) -> Self {
        let mut run = Self { steps, calm: CalmWatch::starting_at(steps), ..Self::new(engine, start) };
        run.checkpoints.add(steps, board);
        run
    }

    /// Generations since the start.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn start(&self) -> &Arc<Board> {
        self.checkpoints.start()
    }

    /// For reading only: a write or a step would put the run out of step with its engine.
    pub fn engine(&mut self) -> &mut dyn Engine {
        self.engine.as_mut()
    }

    /// The current board, which also becomes a checkpoint.
    pub fn board(&mut self) -> Result<Arc<Board>> {
        let (steps, board) = self.last_checkpoint();
        if steps == self.steps {
            return Ok(board.clone());
        }
        let started = Instant::now();
        let board = Arc::new(self.engine.board()?);
        (self.checkpoint_cost, self.since_checkpoint) = (started.elapsed(), Duration::ZERO);
        self.checkpoint_pace = self.paces[0];
        self.checkpoints.add(self.steps, board.clone());
        Ok(board)
    }

    /// Makes the current board the start, and lets `change` alter the part of it that lies in `rect`.
    pub fn edit(&mut self, rect: Rect, change: impl FnOnce(&mut Board)) -> Result<()> {
        let mut board = self.board()?;
        let start = self.checkpoints.restart();
        std::mem::swap(start, &mut board);
        drop(board);
        (self.steps, self.watch, self.unseen, self.paces) = (0, Watch::default(), true, Default::default());
        self.calm = CalmWatch::default();
        if Arc::get_mut(start).is_none() {
            *start = Arc::new(start.try_clone()?);
        }
        change(Arc::make_mut(start));
        self.engine.write(start, rect)
    }

    /// The latest board that needs no engine to get, and its steps.
    pub fn last_checkpoint(&self) -> (u64, &Arc<Board>) {
        self.checkpoints.at_or_before(self.steps)
    }

    /// Goes back to the last checkpoint, which the engine must hold. Digests do not carry over.
    pub fn replace_engine(&mut self, engine: Box<dyn Engine>) {
        self.steps = self.last_checkpoint().0;
        (self.engine, self.watch, self.unseen, self.paces) = (engine, Watch::default(), true, Default::default());
    }

    /// Goes to a board that is known to lie at `steps`.
    pub fn jump(&mut self, steps: u64, board: Arc<Board>) -> Result<()> {
        self.engine.load(&board)?;
        self.checkpoints.add(steps, board);
        (self.steps, self.unseen, self.paces) = (steps, true, Default::default());
        Ok(())
    }

    /// Goes to the checkpoint nearest below `steps`, unless the current board is nearer.
    pub fn approach(&mut self, steps: u64) -> Result<()> {
        let (nearest, board) = self.checkpoints.at_or_before(steps);
        if (nearest..=steps).contains(&self.steps) { Ok(()) } else { self.jump(nearest, board.clone()) }
    }

    /// Whether an advance reports the repeats that it suspects.
    pub fn set_suspicious(&mut self, suspicious: bool) {
        self.suspicious = suspicious;
    }

    /// Steps for about `time`, by `most` generations at most.
    pub fn advance(&mut self, most: u64, time: Duration, scrutiny: Scrutiny) -> Result<Option<Suspect>> {
        if scrutiny != Scrutiny::None && std::mem::take(&mut self.unseen) {
            let digest = self.engine.digest()?;
            self.watch.observe(self.steps, digest);
            self.calm.observe(self.steps, digest.population);
        }
        let started = Instant::now();
        let (spacing, digests) = self.step_slice(most, time, scrutiny)?;
        let first = self.steps - spacing * digests.len() as u64;
        let mut sampled = (1..).map(|index| first + index * spacing).zip(digests);
        if scrutiny != Scrutiny::Sampled {
            sampled.clone().for_each(|(steps, digest)| self.calm.observe(steps, digest.population));
        }
        let matched = sampled.find_map(|(later, digest)| Some((self.watch.observe(later, digest)?, later)));
        self.since_checkpoint += started.elapsed();
        let Some((earlier, later)) = matched.filter(|_| self.suspicious) else {
            let calming = 2.0 * self.paces[0].seconds_per_generation < self.checkpoint_pace.seconds_per_generation;
            let wait = if calming { STEPPING_PER_LATE_CHECKPOINT } else { STEPPING_PER_CHECKPOINT };
            if self.since_checkpoint >= self.checkpoint_cost * wait {
                self.board()?;
            }
            return Ok(None);
        };
        let checkpoints = self.checkpoints.clone();
        let spacing = if scrutiny == Scrutiny::EveryGeneration { 1 } else { Watch::spacing(earlier) };
        Ok(Some(Suspect { earlier, later, spacing, latest: (self.steps, self.board()?), checkpoints }))
    }

    /// Returns the digests taken, of which the last is of the current board, and the steps between them.
    fn step_slice(&mut self, most: u64, time: Duration, scrutiny: Scrutiny) -> Result<(u64, Vec<Digest>)> {
        let [sampled, close] = &mut self.paces;
        let fitting = sampled.slice(time, self.engine.generations_per_pass()).min(most);
        let (spacing, count) = match scrutiny {
            Scrutiny::None => (fitting, 0),
            Scrutiny::Sampled => Watch::plan(self.steps, fitting, u64::MAX),
            Scrutiny::Calm => Watch::plan(self.steps, fitting, calm::SPACING),
            Scrutiny::EveryGeneration => (1, most),
        };
        // Digests of every generation are cheaper by the pass, if a pass is quick enough to be taken whole.
        let pass = self.engine.generations_per_pass();
        let unit = if sampled.slice(time, pass) >= 4 * pass { pass } else { 1 };
        let count = if spacing == 1 { count.min(close.slice(time, unit)) } else { count };
        let pace = if spacing == 1 { close } else { sampled };
        let started = Instant::now();
        let digests = match count {
            0 => self.engine.step(spacing).map(|()| Vec::new())?,
            _ => self.engine.digests(spacing, count as usize)?,
        };
        let taken = spacing * count.max(1);
        pace.record(taken, started.elapsed());
        self.steps += taken;
        Ok((spacing, digests))
    }

    /// Lets `work` overwrite the engine's board, and then puts it back.
    pub fn lend_engine<T>(&mut self, work: impl FnOnce(&mut dyn Engine) -> Result<T>) -> Result<T> {
        let board = self.board()?;
        let result = work(self.engine.as_mut());
        self.engine.load(&board)?;
        result
    }

    pub fn calm_suspect(&mut self) -> Option<CalmSuspect> {
        let candidate = self.calm.candidate()?;
        let (steps, board) = self.checkpoints.at_or_before(calm::earliest_start(candidate));
        Some(CalmSuspect { candidate, checkpoint: (steps, board.clone()) })
    }

    /// Takes in what came of a calm suspect, and returns the calm's start if there is one.
    pub fn learn(&mut self, calm: Calm) -> Option<u64> {
        match calm {
            Calm::From(start) => return Some(start),
            Calm::NotUntilAfter(steps) => self.calm.rule_out(steps),
        }
        None
    }

    /// As [`Run::until_settled`], for a calm that is proven within the limit. Returns its start.
    pub fn until_calm(&mut self, limit: Option<u64>, carry_on: &dyn Fn(u64) -> bool) -> Result<Option<u64>> {
        self.suspicious = false;
        let (mut end, mut found) = (limit.unwrap_or(u64::MAX), None);
        while carry_on(self.steps) {
            if let Some(suspect) = found.is_none().then(|| self.calm_suspect()).flatten() {
                let steps = self.steps;
                let calm = self.lend_engine(|engine| suspect.confirm(engine, &|| !carry_on(steps)))?;
                found = calm.and_then(|calm| self.learn(calm));
                end = found.filter(|start| start + calm::PROOF_STEPS <= end).unwrap_or(end);
                self.approach(end)?;
            } else if self.steps == end {
                return Ok(found.filter(|&start| start == end && limit != Some(end)));
            } else {
                self.advance(end - self.steps, SLICE, if found.is_some() { Scrutiny::None } else { Scrutiny::Calm })?;
            }
        }
        Ok(None)
    }

    /// Steps until the board repeats, `limit` steps are taken, or `carry_on`, which gets the steps so far, says
    /// no. The run is left at the repeat's start, at the limit, or where it was stopped.
    pub fn until_settled(&mut self, limit: Option<u64>, carry_on: &dyn Fn(u64) -> bool) -> Result<Option<Repeat>> {
        self.watch = Watch::new(limit);
        let limit = limit.unwrap_or(u64::MAX);
        // Going a spacing past the limit, generation by generation, finds any repeat that fell within it.
        let past = Watch::spacing(limit).min(limit);
        let end = limit.saturating_add(past);
        let mut at_limit = None;
        let mut found = None;
        while self.steps < end && found.is_none() && carry_on(self.steps.min(limit)) {
            if self.steps == limit {
                at_limit = Some(self.board()?);
                let budget = Duration::from_secs_f64(2.0 * past as f64 * self.paces[0].seconds_per_generation);
                if Patches::new(self.engine.laws())?.rule_out_a_repeat(&self.checkpoints, budget)? {
                    return Ok(None);
                }
                self.watch.observe(limit, self.engine.digest()?);
            }
            let suspect = match at_limit {
                None => self.advance(limit - self.steps, SLICE, Scrutiny::Sampled)?,
                Some(_) => self.advance(end - self.steps, SLICE, Scrutiny::EveryGeneration)?,
            };
            if let Some(suspect) = suspect {
                let steps = self.steps.min(limit);
                found = self.lend_engine(|engine| suspect.confirm(engine, &|| !carry_on(steps)))?;
            }
        }
        let repeat = found.filter(|repeat| repeat.steps + repeat.period <= limit);
        match (&repeat, at_limit) {
            (Some(repeat), _) => self.jump(repeat.steps, repeat.board.clone())?,
            (None, Some(board)) => self.jump(limit, board)?,
            (None, None) => {}
        }
        Ok(repeat)
    }
}
