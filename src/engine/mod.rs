//! What every engine can do, the CPU engine, and the searches that are built on any engine.

mod choose;
mod cpu;
pub mod gpu;
mod kept;
mod pending;
mod self_test;
#[cfg(test)]
pub mod testing;
pub mod timing;

use std::sync::Arc;

use serde::Serialize;

pub use choose::{Devices, Role, Started, Way, Ways};
pub use cpu::{Cpu, Simd};
pub use kept::Kept;
pub use pending::Pending;
pub use self_test::self_test;

use crate::world::{Board, Cells, Laws, OutOfMemory, Rect, Size, Soup};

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
    #[error("the driver for {adapter} refused a shader ({cause}); update it, or choose the CPU engine")]
    ShaderRefused { adapter: String, cause: String },
    #[error("the CPU engine could not start its threads ({0}); ask for fewer with --threads")]
    Threads(String),
}

impl EngineError {
    /// The device still works, but cannot be trusted with some shader.
    pub fn is_driver_fault(&self) -> bool {
        matches!(self, Self::WrongCells(_) | Self::ShaderRefused { .. })
    }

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

/// A device that boards can be put on.
pub trait Device: Send + Sync {
    fn identity(&self) -> Identity;

    /// Refuses a size that cannot fit, before any time is spent on filling it.
    fn check_room(&self, size: Size) -> Result<()>;

    /// Finds out, by trying, how best to step such a board, and that its driver can be trusted with it.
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

    /// An engine that holds `cells`, and has paid the costs of first use.
    fn ready_engine(&self, cells: &Cells, laws: Laws) -> Result<Box<dyn Engine>> {
        let mut engine = self.empty_engine(cells.size(), laws)?;
        engine.load_cells(cells)?;
        engine.warm_up()?;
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

    /// Replaces the board with a soup, which is never written out as a [`Board`].
    fn fill(&mut self, soup: Soup) -> Result<()>;

    fn read(&mut self, rect: Rect) -> Result<Board>;

    /// Frees what it can first, so that the board takes the room.
    fn into_board(self: Box<Self>) -> Result<Board>;

    /// Returns when the last generation is finished.
    fn step(&mut self, generations: u64) -> Result<()>;

    /// Steps `spacing` generations and takes a digest, `count` times over.
    fn digests(&mut self, spacing: u64, count: usize) -> Result<Vec<Digest>>;

    /// As [`Engine::digests`], or with a count of 0 as [`Engine::step`], but it may return before the work is done.
    fn start(&mut self, spacing: u64, count: usize) -> Result<Pending> {
        let digests = if count == 0 { self.step(spacing).map(|()| Vec::new()) } else { self.digests(spacing, count) };
        digests.map(Pending::Done)
    }

    /// Puts a copy of the board by, if the engine has memory of its own with room for it.
    fn keep(&mut self) -> Result<Option<Arc<dyn Kept>>> {
        Ok(None)
    }

    fn restore(&mut self, kept: &dyn Kept) -> Result<()> {
        self.load(&kept.read(kept.rect())?)
    }

    /// From now on settled cells are stepped too, so that a timing does not depend on the board.
    fn stay_awake(&mut self);

    /// Pays the costs of first use, so that they stay out of a timing. The board is unchanged.
    fn warm_up(&mut self) -> Result<()> {
        Ok(())
    }

    fn load(&mut self, board: &Board) -> Result<()> {
        self.write(board, board.size().rect())
    }

    fn load_cells(&mut self, cells: &Cells) -> Result<()> {
        match cells {
            Cells::Board(board) => self.load(board),
            Cells::Soup(soup, _) => self.fill(*soup),
        }
    }

    fn board(&mut self) -> Result<Board> {
        self.read(self.size().rect())
    }

    fn digest(&mut self) -> Result<Digest> {
        Ok(self.digests(0, 1)?[0])
    }
}
