//! The engine for the infinite plane. It holds the cells in tiles or in HashLife, whichever is quicker just now.

mod device;
mod hashlife;
mod kernel;
mod referee;
mod slab;
#[cfg(test)]
mod tests;
mod tiles;

use std::time::{Duration, Instant};

pub use device::{Algorithm, PlaneDevice, PlaneWishes};
use rayon::ThreadPool;

use self::{
    hashlife::HashLife,
    kernel::Kernel,
    referee::Referee,
    slab::NoRoom,
    tiles::{GENERATIONS_PER_PASS, Tiles},
};
use super::{Cpu, EngineError, Result, cpu::far::Field};
use crate::{
    cancel::CancelToken,
    count::Count,
    rule::{LongRange, Rule, Transition},
    world::{OutOfMemory, Tree},
};

/// Long enough that stopping costs nothing, and short enough for Ctrl+C.
const SLICE: Duration = Duration::from_millis(50);
/// Tiles look at the clock after about this many have been stepped.
const TILES_BETWEEN_LOOKS: usize = 256;
/// A tile overlaps four leaves at most.
const MOST_LEAVES_PER_TILE: u64 = 4;

/// Where the cells are.
enum Holder {
    /// No algorithm has taken them up yet.
    Nobody,
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
    /// The tiles of Larger than Life, which no other algorithm takes.
    Field(Box<Field>),
}

pub struct PlaneEngine {
    rule: Rule,
    cpu: Cpu,
    /// Made when the cells are first taken up, since that may compile a circuit.
    kernel: Option<Kernel>,
    forced: Option<Algorithm>,
    most_bytes: u64,
    holder: Holder,
    /// While it does not hold the cells, it keeps what it has learnt.
    resting_hashlife: Option<Box<HashLife>>,
    /// The last tree that was given or taken, and its steps.
    tree: (Count, Tree),
    steps: Count,
    last_algorithm: Algorithm,
    referee: Referee,
}

impl PlaneEngine {
    fn new(tree: &Tree, rule: Rule, cpu: Cpu, forced: Option<Algorithm>, most_bytes: u64) -> Self {
        let unforced = if rule.range() > 1 { Algorithm::Tiles } else { Algorithm::HashLife };
        Self {
            rule,
            cpu,
            kernel: None,
            forced,
            most_bytes,
            holder: Holder::Nobody,
            resting_hashlife: None,
            tree: (Count::ZERO, tree.clone()),
            steps: Count::ZERO,
            last_algorithm: forced.unwrap_or(unforced),
            referee: Referee::new(tree.leaves()),
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn steps(&self) -> &Count {
        &self.steps
    }

    /// The one that ran last.
    pub fn algorithm(&self) -> Algorithm {
        self.last_algorithm
    }

    /// Takes over another plane, and counts on from `steps`. It costs nothing until the next step.
    pub fn restore(&mut self, steps: Count, tree: Tree) {
        self.let_go();
        self.steps = steps.clone();
        self.tree = (steps, tree);
    }

    pub fn tree(&mut self) -> Result<Tree> {
        if self.tree.0 != self.steps {
            let tree = self.make_tree().or_else(|_| {
                self.forget_all_but_cells();
                self.make_tree()
            })?;
            self.tree = (self.steps.clone(), tree);
        }
        Ok(self.tree.1.clone())
    }

    fn make_tree(&mut self) -> std::result::Result<Tree, OutOfMemory> {
        match &mut self.holder {
            Holder::Nobody => Ok(self.tree.1.clone()),
            Holder::Tiles(tiles) => tiles.tree(),
            Holder::HashLife(hashlife) => hashlife.tree(),
            Holder::Field(field) => field.tree(),
        }
    }

    fn forget_all_but_cells(&mut self) {
        self.resting_hashlife = None;
        if let Holder::HashLife(hashlife) = &mut self.holder {
            hashlife.forget_all_but_cells();
        }
    }

    /// The last one that was given or taken, and its steps. This cannot fail.
    pub fn last_tree(&self) -> &(Count, Tree) {
        &self.tree
    }

    pub fn population(&mut self) -> Result<Count> {
        match &mut self.holder {
            Holder::Tiles(tiles) => Ok(tiles.population().into()),
            Holder::Field(field) => Ok(field.digest().population.into()),
            Holder::Nobody | Holder::HashLife(_) => Ok(self.tree()?.population()),
        }
    }

    /// Says whether it got there before it was cancelled. The token counts steps, as far as it can.
    pub fn step_to(&mut self, goal: &Count, token: &CancelToken) -> Result<bool> {
        while self.steps < *goal && token.allows_more(self.steps.saturating_u64()) {
            self.work_towards(goal, Instant::now() + SLICE)?;
        }
        Ok(self.steps >= *goal)
    }

    /// Steps until it is at `goal` or the time is up. It may be part of the way through a long stride by then, and
    /// takes that up again if the next goal is the same. Even after an error it is at a whole generation.
    pub fn work_towards(&mut self, goal: &Count, until: Instant) -> Result<()> {
        while self.steps < *goal {
            if matches!(self.holder, Holder::Nobody) {
                self.take_up()?;
            }
            if let Holder::Field(field) = &mut self.holder {
                return step_field(field, &mut self.steps, goal, until)
                    .map_err(|_| EngineError::PlaneMemory(self.most_bytes));
            }
            let left = goal.saturating_sub(&self.steps);
            let started = Instant::now();
            let verdict_at = started + Duration::from_secs_f64(self.referee.seconds_left());
            let stop = if self.forced.is_some() { until } else { until.min(verdict_at) };
            let before = self.steps.clone();
            let had_room = self.work(&left, stop)?;
            self.referee.record(self.steps.saturating_sub(&before).to_f64(), started.elapsed().as_secs_f64());
            match had_room {
                Err(NoRoom) => self.find_room(self.steps > before)?,
                Ok(()) if self.forced.is_none() && self.referee.seconds_left() == 0.0 && self.steps < *goal => {
                    self.ask_referee(&goal.saturating_sub(&self.steps))?
                }
                Ok(()) => {}
            }
            if Instant::now() >= until {
                break;
            }
        }
        Ok(())
    }

    fn work(&mut self, left: &Count, until: Instant) -> Result<std::result::Result<(), NoRoom>> {
        match &mut self.holder {
            Holder::Nobody | Holder::Field(_) => Ok(Ok(())),
            Holder::Tiles(tiles) => {
                self.last_algorithm = Algorithm::Tiles;
                let (done, outcome) = step_tiles(tiles, &self.cpu.threads, left.saturating_u64(), until);
                self.steps += &done.into();
                Ok(outcome)
            }
            Holder::HashLife(hashlife) if hashlife.level() >= Tree::MOST_LEVEL => Err(EngineError::BeyondTree),
            Holder::HashLife(hashlife) => {
                self.last_algorithm = Algorithm::HashLife;
                let stride = hashlife.advance(left, self.most_bytes, until);
                Ok(stride.map(|stride| self.steps += &stride.map_or(Count::ZERO, Count::power_of_two)))
            }
        }
    }

    /// Gives the cells to the algorithm that suits them, or else to the other.
    fn take_up(&mut self) -> Result<()> {
        if !self.rule.keeps_vacuum() {
            return Err(EngineError::FillsThePlane(self.rule.title()));
        }
        match self.rule.transition() {
            Transition::Far(far) => return self.take_up_in_field(far),
            Transition::Near(tables) => {
                self.kernel.get_or_insert_with(|| Kernel::new(self.cpu.level, self.rule, tables))
            }
        };
        let tree = &self.tree.1;
        self.referee = Referee::new(tree.leaves());
        let first = self.forced.unwrap_or_else(|| referee::by_look_at(tree));
        if self.forced == Some(Algorithm::Tiles) && !Tiles::can_reach(tree) {
            return Err(EngineError::BeyondTiles);
        }
        if self.move_to(first)? || self.forced.is_none() && self.move_to(other_than(first))? {
            return Ok(());
        }
        Err(EngineError::PlaneMemory(self.most_bytes))
    }

    fn take_up_in_field(&mut self, far: LongRange) -> Result<()> {
        if self.forced == Some(Algorithm::HashLife) {
            return Err(EngineError::FarUnderHashLife);
        }
        if !Tiles::can_reach(&self.tree.1) {
            return Err(EngineError::BeyondTiles);
        }
        let mut field = Field::new(self.cpu.clone(), self.rule, far, None);
        field.most_bytes = self.most_bytes;
        field.add_tree(&self.tree.1).map_err(|_| EngineError::PlaneMemory(self.most_bytes))?;
        self.holder = Holder::Field(Box::new(field));
        Ok(())
    }

    fn most_tiles(&self) -> u64 {
        self.most_bytes / Tiles::bytes_of_one(self.rule.sheets())
    }

    /// The algorithm that holds the cells has run out of memory.
    fn find_room(&mut self, has_stepped: bool) -> Result<()> {
        if let Holder::Tiles(tiles) = &mut self.holder
            && self.resting_hashlife.take().is_some()
        {
            tiles.most_bytes = self.most_bytes;
            return Ok(());
        }
        // If neither gets anywhere, they must not hand the cells back and forth for ever.
        let is_stuck = !has_stepped && self.last_algorithm == Algorithm::HashLife && self.tree.0 == self.steps;
        if self.forced.is_none() && !is_stuck && self.move_to(other_than(self.last_algorithm))? {
            return Ok(());
        }
        Err(EngineError::PlaneMemory(self.most_bytes))
    }

    fn ask_referee(&mut self, left: &Count) -> Result<()> {
        let most_leaves = self.most_tiles();
        let mut verdict = match &self.holder {
            Holder::Nobody | Holder::Field(_) => return Ok(()),
            Holder::Tiles(tiles) => self.referee.after_tiles(2 * tiles.count() as u64, left.to_f64()),
            Holder::HashLife(hashlife) => {
                let under_way = Count::power_of_two(hashlife.next_stride(left)).to_f64();
                let count_leaves = || Some(hashlife.leaves()).filter(|&leaves| leaves <= most_leaves);
                self.referee.after_hashlife(under_way, left.to_f64(), count_leaves)
            }
        };
        let present = self.last_algorithm;
        let started = Instant::now();
        if [present, verdict] == [Algorithm::Tiles; 2] && self.referee.wants_a_look() {
            verdict = referee::by_look_at(&self.tree()?);
        }
        if verdict == present {
            return Ok(());
        }
        if !self.move_to(verdict)? && !self.move_to(present)? {
            return Err(EngineError::PlaneMemory(self.most_bytes));
        }
        self.referee.record_move(started.elapsed().as_secs_f64());
        Ok(())
    }

    /// Says whether there was room. If not, nobody holds the cells.
    fn move_to(&mut self, algorithm: Algorithm) -> Result<bool> {
        let tree = self.tree()?;
        self.let_go();
        log::debug!("step {}: {} leaves go to {algorithm}, {:?}", self.steps, tree.leaves(), self.referee);
        let holder = match algorithm {
            Algorithm::Tiles => self.tiles_of(&tree).map(Holder::Tiles),
            Algorithm::HashLife => self.hashlife_of(&tree).map(Holder::HashLife),
        };
        Ok(holder.map(|holder| self.holder = holder).is_ok())
    }

    fn let_go(&mut self) {
        if let Holder::HashLife(hashlife) = std::mem::replace(&mut self.holder, Holder::Nobody) {
            self.resting_hashlife = Some(hashlife);
        }
    }

    fn tiles_of(&mut self, tree: &Tree) -> std::result::Result<Box<Tiles>, NoRoom> {
        if !Tiles::can_reach(tree) || tree.leaves() / MOST_LEAVES_PER_TILE > self.most_tiles() {
            return Err(NoRoom);
        }
        let resting_bytes = self.resting_hashlife.as_ref().map_or(0, |hashlife| hashlife.bytes());
        let tiles = Tiles::of(tree, self.kernel.clone().ok_or(NoRoom)?, self.most_bytes.saturating_sub(resting_bytes));
        match tiles {
            Err(NoRoom) if self.resting_hashlife.take().is_some() => self.tiles_of(tree),
            tiles => tiles.map(Box::new),
        }
    }

    fn hashlife_of(&mut self, tree: &Tree) -> std::result::Result<Box<HashLife>, NoRoom> {
        let kernel = self.kernel.clone().ok_or(NoRoom)?;
        let mut hashlife = self.resting_hashlife.take().map_or_else(|| HashLife::new(kernel).map(Box::new), Ok)?;
        hashlife.load(tree, self.most_bytes)?;
        Ok(hashlife)
    }
}

fn other_than(algorithm: Algorithm) -> Algorithm {
    match algorithm {
        Algorithm::Tiles => Algorithm::HashLife,
        Algorithm::HashLife => Algorithm::Tiles,
    }
}

/// Takes at least one step. A field that has stopped changing is at any goal at once.
fn step_field(
    field: &mut Field,
    steps: &mut Count,
    goal: &Count,
    until: Instant,
) -> std::result::Result<(), OutOfMemory> {
    loop {
        field.step()?;
        *steps = if field.is_asleep() { goal.clone() } else { &*steps + 1 };
        if *steps >= *goal || Instant::now() >= until {
            return Ok(());
        }
    }
}

/// Takes at least one pass if there is room, and returns the generations that it took.
fn step_tiles(
    tiles: &mut Tiles,
    pool: &ThreadPool,
    most: u64,
    until: Instant,
) -> (u64, std::result::Result<(), NoRoom>) {
    let length_from = |done: u64| (most - done).min(GENERATIONS_PER_PASS.into()) as u32;
    let threads = pool.current_num_threads().min(Tiles::threads_for(tiles.awake(length_from(0))));
    let mut passes = || {
        let mut done = 0;
        let mut tiles_since_look = 0;
        while done < most {
            let length = length_from(done);
            tiles_since_look += 1 + tiles.awake(length);
            if tiles.pass(length, threads).is_err() {
                return (done, Err(NoRoom));
            }
            done += u64::from(length);
            if tiles_since_look >= TILES_BETWEEN_LOOKS {
                tiles_since_look = 0;
                if Instant::now() >= until {
                    break;
                }
            }
        }
        (done, Ok(()))
    };
    if threads > 1 { pool.install(passes) } else { passes() }
}
