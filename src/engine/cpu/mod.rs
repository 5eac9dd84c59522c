//! The CPU engine: blocks that fit the fastest cache, stepped many generations at a time on all cores.

mod block;
pub(super) mod circuit;
mod digest;
pub(super) mod far;
pub(super) mod gates;
mod grid;
mod kernel;
pub(super) mod logic;
mod pass;
mod planes;
pub(super) mod prefetch;
pub(super) mod program;
mod simd;
mod states;
#[cfg(test)]
mod tests;
mod window;

use std::{
    ops::Add,
    sync::{Arc, Mutex, PoisonError},
};

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use self::{
    block::{Activity, Block, GENERATIONS_PER_PASS},
    far::FarEngine,
    grid::Grid,
    logic::Stepping,
    pass::Pass,
    simd::SimdError,
};
use super::{DenseEngine, Device, Digest, EngineError, EngineKind, Identity, Pending, Result};
use crate::{
    rule::{Phase, Rule, Transition},
    words::counted,
    world::{Board, Bounds, Edges, Rect, Size, Soup, memory},
};
pub use simd::Simd;

/// With fewer blocks than this, handing a pass to other threads takes longer than doing it.
const LEAST_SHARED_BLOCKS: usize = 12;

#[derive(Clone)]
pub struct Cpu {
    pub(super) threads: Arc<ThreadPool>,
    pub(super) level: Level,
}

impl Cpu {
    /// Uses every core unless told otherwise.
    pub fn new(threads: Option<usize>) -> Result<Self> {
        let builder = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
        let threads = builder.build().map_err(|error| EngineError::Threads(error.to_string()))?;
        Ok(Self { threads: Arc::new(threads), level: Level::new() })
    }

    pub fn thread_count(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// The same instructions, on threads of its own.
    pub fn with_threads(&self, threads: usize) -> Result<Self> {
        Ok(Self { level: self.level, ..Self::new(Some(threads))? })
    }

    /// Does some work on one of its threads. Whatever that shares out stays among them.
    pub fn confine<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.threads.install(work)
    }

    /// The same threads, held to one set of vector instructions.
    pub fn limited_to(self, simd: Simd) -> std::result::Result<Self, SimdError> {
        Ok(Self { level: simd.level()?, ..self })
    }
}

impl Device for Cpu {
    fn identity(&self) -> Identity {
        let adapter = counted(self.thread_count() as u64, "thread");
        Identity { engine: EngineKind::Cpu, adapter, backend: Simd::of(self.level).to_string() }
    }

    fn check_room(&self, size: Size, rule: Rule) -> Result<()> {
        let sheets = rule.sheets();
        let engine_bytes = match rule.transition() {
            Transition::Near(_) => {
                (2 * sheets * Grid::new(size, sheets).block_count()) as u64 * size_of::<Block>() as u64
            }
            Transition::Far(_) => FarEngine::bytes_for(size, rule),
        };
        Ok(memory::ensure(engine_bytes + sheets as u64 * Board::bytes_for(size))?)
    }

    fn dense_engine(&self, bounds: Bounds, rule: Rule) -> Result<Box<dyn DenseEngine>> {
        Ok(match rule.transition() {
            Transition::Near(tables) => Box::new(CpuEngine::new(self.clone(), bounds, Stepping::new(rule, tables))?),
            Transition::Far(far) => Box::new(FarEngine::new(self.clone(), bounds, rule, far)),
        })
    }
}

/// In each pair, the first is current and the second is where the next pass writes.
struct CpuEngine {
    cpu: Cpu,
    grid: Grid,
    edges: Edges,
    stepping: Stepping,
    phase: Phase,
    blocks: [Vec<Block>; 2],
    activity: [Vec<Activity>; 2],
    /// The length and the phase of the pass that `activity` describes. It says nothing about any other pass.
    activity_pass: (u32, Phase),
    may_sleep: bool,
    digests: Vec<Option<Digest>>,
}

impl CpuEngine {
    fn new(cpu: Cpu, bounds: Bounds, stepping: Stepping) -> Result<Self> {
        let grid = Grid::new(bounds.size, stepping.decay.sheets);
        let count = grid.block_count();
        Ok(Self {
            cpu,
            grid,
            edges: bounds.edges,
            stepping,
            phase: Phase::Even,
            blocks: [memory::zeroed(count * grid.sheets)?, memory::zeroed(count * grid.sheets)?],
            activity: [vec![Activity::ALL; count], vec![Activity::ALL; count]],
            activity_pass: (0, Phase::Even),
            may_sleep: true,
            digests: vec![None; count],
        })
    }

    /// Runs `work` in the thread pool if there is enough of it, telling it whether it is.
    fn with_threads<T: Send>(&mut self, work: impl FnOnce(&mut Self, bool) -> T + Send) -> T {
        let threads = self.cpu.threads.clone();
        if threads.current_num_threads() > 1 && self.grid.block_count() >= LEAST_SHARED_BLOCKS {
            threads.install(|| work(self, true))
        } else {
            work(self, false)
        }
    }

    /// With `digesting`, the last pass digests each block while it is still in that core's cache.
    fn step_passes(&mut self, mut generations: u64, shared: bool, digesting: bool) {
        while generations > 0 {
            let length = generations.min(self.generations_per_pass());
            generations -= length;
            self.pass(length as u32, shared, digesting && generations == 0, None);
        }
    }

    fn step_and_digest(&mut self, spacing: u64, count: usize, shared: bool) -> Vec<Digest> {
        let mut digests = Vec::with_capacity(count);
        while digests.len() < count {
            let a_pass_left = (count - digests.len()) as u64 >= self.generations_per_pass();
            if spacing == 1 && a_pass_left && !self.is_mostly_empty() {
                digests.extend(self.trail_of_a_pass(shared));
            } else {
                self.step_passes(spacing, shared, true);
                digests.push(self.sum_digests(shared));
            }
        }
        digests
    }

    /// A pass of one generation costs as much as five in a full pass, so a full one digests each on its way.
    fn trail_of_a_pass(&mut self, shared: bool) -> Vec<Digest> {
        let generations = self.generations_per_pass();
        let trail = Mutex::new(vec![Digest::default(); generations as usize]);
        self.pass(generations as u32, shared, false, Some(&trail));
        trail.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Such a board gains more from sleeping through short passes than from a full one that wakes it all.
    fn is_mostly_empty(&self) -> bool {
        let empty = self.digests.iter().flatten().filter(|digest| digest.population == 0);
        3 * empty.count() > 2 * self.digests.len()
    }

    fn pass(&mut self, generations: u32, shared: bool, digesting: bool, trail: Option<&Mutex<Vec<Digest>>>) {
        let this_pass = (generations, self.phase);
        let is_unlike_last = std::mem::replace(&mut self.activity_pass, this_pass) != this_pass;
        if is_unlike_last || trail.is_some() || !self.may_sleep {
            self.activity[0].fill(Activity::ALL);
        }
        let [source, target] = &mut self.blocks;
        let [before, after] = &mut self.activity;
        let pass = Pass {
            level: self.cpu.level,
            grid: self.grid,
            edges: self.edges,
            stepping: &self.stepping,
            phase: self.phase,
            generations,
            source,
            before,
            trail,
        };
        type Job<'a> = (usize, ((&'a mut [Block], &'a mut Activity), &'a mut Option<Digest>));
        let work = |(index, ((block, activity), digest)): Job<'_>| {
            *activity = pass.step_block(index, block);
            if activity.changed != 0 {
                *digest = None;
            }
            if digesting {
                digest.get_or_insert_with(|| pass.grid.digest(pass.level, block, index));
            }
        };
        if shared {
            target.par_chunks_mut(self.grid.sheets).zip(after).zip(&mut self.digests).enumerate().for_each(work);
        } else {
            target.chunks_mut(self.grid.sheets).zip(after).zip(&mut self.digests).enumerate().for_each(work);
        }
        self.blocks.swap(0, 1);
        self.activity.swap(0, 1);
        self.phase = self.stepping.rule.phase_after(self.phase, generations.into());
    }

    fn sum_digests(&mut self, shared: bool) -> Digest {
        let level = self.cpu.level;
        let grid = self.grid;
        let blocks = &self.blocks[0];
        let of_block = |(index, known): (usize, &mut Option<Digest>)| {
            *known.get_or_insert_with(|| grid.digest(level, &blocks[index * grid.sheets..][..grid.sheets], index))
        };
        if shared && self.digests.contains(&None) {
            self.digests.par_iter_mut().enumerate().map(of_block).reduce(Digest::default, Digest::add)
        } else {
            self.digests.iter_mut().enumerate().map(of_block).fold(Digest::default(), Digest::add)
        }
    }
}

impl DenseEngine for CpuEngine {
    fn rule(&self) -> Rule {
        self.stepping.rule
    }

    fn bounds(&self) -> Bounds {
        Bounds::new(self.grid.size, self.edges)
    }

    fn generations_per_pass(&self) -> u64 {
        GENERATIONS_PER_PASS.min(self.grid.columns.reach()).into()
    }

    fn write(&mut self, board: &Board, rect: Rect) -> Result<()> {
        self.with_threads(|engine, _| engine.grid.write(engine.cpu.level, &mut engine.blocks[0], board, rect));
        for index in self.grid.blocks_in(rect) {
            self.activity[0][index] = Activity::ALL;
            self.digests[index] = None;
        }
        Ok(())
    }

    fn fill(&mut self, soup: Soup) -> Result<()> {
        self.with_threads(|engine, _| engine.grid.fill(engine.cpu.level, &mut engine.blocks[0], soup));
        self.activity[0].fill(Activity::ALL);
        self.digests.fill(None);
        Ok(())
    }

    fn read(&mut self, rect: Rect) -> Result<Board> {
        // Allocated on this thread: allocators keep freed memory for each thread, so boards from several pile up.
        let wider = self.grid.whole_columns(rect);
        let mut sheets =
            (0..self.grid.sheets).map(|_| Board::new(wider.size())).collect::<std::result::Result<Vec<_>, _>>()?;
        self.with_threads(|engine, _| {
            for (sheet, board) in sheets.iter_mut().enumerate() {
                engine.grid.read(engine.cpu.level, &engine.blocks[0], sheet, wider, board);
            }
        });
        let board = Board::of_sheets(sheets);
        Ok(if wider == rect { board } else { board.cropped(Rect { x: rect.x - wider.x, y: 0, ..rect })? })
    }

    fn into_board(mut self: Box<Self>) -> Result<Board> {
        self.blocks[1] = Vec::new();
        self.read(self.grid.size.rect())
    }

    fn stay_awake(&mut self) {
        self.may_sleep = false;
    }

    fn start(&mut self, spacing: u64, count: usize, phase: Phase) -> Result<Pending> {
        self.phase = phase;
        Ok(Pending::Done(self.with_threads(|engine, shared| {
            if count == 0 {
                engine.step_passes(spacing, shared, false);
            }
            engine.step_and_digest(spacing, count, shared)
        })))
    }
}
