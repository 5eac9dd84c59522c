//! What every engine can do, the CPU engine, and the searches that are built on any engine.

mod calm;
mod checkpoints;
mod columns;
pub mod compare;
mod cpu;
mod pace;
mod patches;
mod repeat;
mod run;
mod self_test;
#[cfg(test)]
pub mod testing;
mod watch;

use serde::Serialize;

pub use calm::{Calm, PROOF_STEPS};
pub use columns::{Columns, or_bits};
pub use cpu::Cpu;
pub use pace::Pace;
pub use repeat::{Outcome, OutcomeKind, Repeat};
pub use run::{Run, Scrutiny};
pub use self_test::self_test;

use crate::life::{Board, Laws, OutOfMemory, Rect, Size};

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(
        "a board of {size} is too large for {adapter}, which holds about {largest}; \
         choose a smaller size or the CPU engine"
    )]
    TooLargeForAdapter { size: Size, adapter: String, largest: Size },
    #[error("a board of {size} is too large for {adapter} to draw; it holds about {largest}, so choose a smaller size")]
    TooLargeToDraw { size: Size, adapter: String, largest: Size },
    #[error("the GPU failed ({0}); update its driver, or choose the CPU engine")]
    Device(String),
    #[error("the driver for {0} computes wrong cells; update it, or choose the CPU engine")]
    WrongCells(String),
    #[error("the CPU engine could not start its threads ({0}); ask for fewer with --threads")]
    Threads(String),
}

impl EngineError {
    pub fn is_lack_of_room(&self) -> bool {
        matches!(self, Self::OutOfMemory(_) | Self::TooLargeForAdapter { .. } | Self::TooLargeToDraw { .. })
    }
}

pub type Result<T> = std::result::Result<T, EngineError>;

/// A board in brief. Equal boards on one engine have equal digests; the reverse is only likely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest {
    pub population: u64,
    pub hash: u64,
}

/// Joins the digests of a board's parts.
impl std::ops::Add for Digest {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { population: self.population + other.population, hash: self.hash.wrapping_add(other.hash) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EngineKind {
    Gpu,
    #[default]
    Cpu,
}

/// What does the stepping, for people to read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Identity {
    pub engine: EngineKind,
    /// The GPU's name, or the CPU's thread count.
    pub adapter: String,
    /// The graphics API, or the CPU's vector instructions.
    pub backend: String,
}

impl Identity {
    pub fn label(&self) -> &'static str {
        match self.engine {
            EngineKind::Gpu => "GPU",
            EngineKind::Cpu => "CPU",
        }
    }
}

/// A processor that boards can be put on.
pub trait Processor: Send + Sync {
    fn identity(&self) -> Identity;

    /// Refuses a size that cannot fit, before any time is spent on filling it.
    fn check_room(&self, size: Size) -> Result<()>;

    /// Checks, by trying, that its driver can be trusted with such a board.
    fn verify(&self, _size: Size, _laws: Laws) -> Result<()> {
        Ok(())
    }

    /// An engine with an empty board.
    fn empty_engine(&self, size: Size, laws: Laws) -> Result<Box<dyn Engine>>;

    fn engine(&self, board: &Board, laws: Laws) -> Result<Box<dyn Engine>> {
        let mut engine = self.empty_engine(board.size(), laws)?;
        engine.load(board)?;
        Ok(engine)
    }
}

/// One board, and the means to step it. Calls block, so a window makes them from another thread.
pub trait Engine: Send + std::any::Any {
    fn size(&self) -> Size;

    fn laws(&self) -> Laws;

    /// Stepping by a multiple of this is fastest.
    fn generations_per_pass(&self) -> u64;

    /// Takes over the cells in `rect` from a board that equals the engine's everywhere else.
    fn write(&mut self, board: &Board, rect: Rect) -> Result<()>;

    fn read(&mut self, rect: Rect) -> Result<Board>;

    /// Returns when the last generation is finished.
    fn step(&mut self, generations: u64) -> Result<()>;

    /// Steps `spacing` generations and takes a digest, `count` times over.
    fn digests(&mut self, spacing: u64, count: usize) -> Result<Vec<Digest>>;

    /// Pays the costs of first use, so that they stay out of a timing. The board is unchanged.
    fn warm_up(&mut self) -> Result<()> {
        Ok(())
    }

    fn load(&mut self, board: &Board) -> Result<()> {
        self.write(board, board.size().rect())
    }

    fn board(&mut self) -> Result<Board> {
        self.read(self.size().rect())
    }

    fn digest(&mut self) -> Result<Digest> {
        Ok(self.digests(0, 1)?[0])
    }
}
