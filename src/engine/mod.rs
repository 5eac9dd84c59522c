//! What every engine can do, the engines themselves, and the choice between them.

mod bounded;
mod choose;
mod cpu;
mod decay;
mod dense;
mod error;
pub mod gpu;
mod kept;
mod pending;
mod plane;
mod preview;
pub mod rooms;
mod self_test;
#[cfg(test)]
pub mod testing;
pub mod timing;

use std::sync::Arc;

use serde::Serialize;

pub use choose::{Choice, Devices, Role, Way, Ways, Wishes, choose};
pub use cpu::{Cpu, Simd};
pub use dense::DenseEngine;
pub use error::{EngineError, Result};
pub use kept::Kept;
pub use pending::Pending;
pub use plane::{Algorithm, PlaneDevice, PlaneEngine, PlaneWishes};
pub use preview::picture_of_plane;
pub use self_test::self_test;

use self::bounded::Bounded;
use crate::{
    picture::{Picture, View},
    rule::{Phase, Rule},
    world::{Board, Bounds, Region, Size, World},
};

/// A world in brief. Equal worlds on one engine have equal digests; the reverse is only likely.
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

/// What does the stepping: the CPU, or one GPU. One serves many engines.
pub trait Device: Send + Sync {
    fn identity(&self) -> Identity;

    /// Refuses a size that cannot fit, before any time is spent on filling it.
    fn check_room(&self, size: Size, rule: Rule) -> Result<()>;

    /// Finds out, by trying, how best to step such a board, and that its driver can be trusted with it.
    fn verify(&self, _bounds: Bounds, _rule: Rule) -> Result<()> {
        Ok(())
    }

    /// Whether some thread is waiting for it to find its fastest way to step.
    fn is_tuning(&self) -> bool {
        false
    }

    /// For work that is not the stepping of one board.
    fn as_gpu(&self) -> Option<&gpu::GpuDevice> {
        None
    }

    /// With an empty board.
    fn dense_engine(&self, bounds: Bounds, rule: Rule) -> Result<Box<dyn DenseEngine>>;

    fn empty_engine(&self, bounds: Bounds, rule: Rule) -> Result<Box<dyn Engine>> {
        Ok(Box::new(Bounded::new(self.dense_engine(bounds, rule)?)))
    }

    fn engine(&self, world: &World, rule: Rule) -> Result<Box<dyn Engine>> {
        let mut engine = self.empty_engine(world.bounds(), rule)?;
        engine.restore(world)?;
        Ok(engine)
    }

    /// For a timing. It steps settled cells too, so that its speed does not depend on the world, and it is warmed up.
    fn wakeful_engine(&self, world: &World, rule: Rule) -> Result<Box<dyn Engine>> {
        let mut dense = self.dense_engine(world.bounds(), rule)?;
        dense.stay_awake();
        let mut engine = Bounded::new(dense);
        engine.restore(world)?;
        engine.warm_up()?;
        Ok(Box::new(engine))
    }
}

/// Holds one world, and advances it under one rule. Calls block, so a window makes them from another thread.
pub trait Engine: Send {
    fn rule(&self) -> Rule;

    fn bounds(&self) -> Bounds;

    fn phase(&self) -> Phase;

    /// Stepping by a multiple of this is fastest.
    fn generations_per_pass(&self) -> u64;

    /// Pays the costs of first use, so that they stay out of a timing. The world is unchanged.
    fn warm_up(&mut self) -> Result<()>;

    /// Returns when the last generation is finished.
    fn step(&mut self, generations: u64) -> Result<()>;

    /// Steps `spacing` generations and takes a digest, `count` times over. With a count of 0 it steps them once, and
    /// takes none. It may return before the work is done.
    fn start(&mut self, spacing: u64, count: usize) -> Result<Pending>;

    /// The region may reach beyond the edges.
    fn read(&mut self, region: Region) -> Result<Board>;

    /// What is in view, for the renderer.
    fn picture(&mut self, view: View) -> Result<Picture>;

    /// Takes over a world that equals the engine's own everywhere but in `changed`.
    fn amend(&mut self, world: &World, changed: Region) -> Result<()>;

    fn capture(&mut self) -> Result<World>;

    /// Frees what it can first, so that the world takes the room.
    fn into_world(self: Box<Self>) -> Result<World>;

    /// Takes over another world with the same bounds.
    fn restore(&mut self, world: &World) -> Result<()>;

    /// Puts a copy of the world by, if the engine has memory of its own with room for it.
    fn keep(&mut self) -> Result<Option<Arc<dyn Kept>>>;

    fn restore_kept(&mut self, kept: &dyn Kept) -> Result<()>;

    /// As [`Engine::start`], and waits for them.
    fn digests(&mut self, spacing: u64, count: usize) -> Result<Vec<Digest>> {
        self.start(spacing, count)?.finish()
    }

    fn digest(&mut self) -> Result<Digest> {
        Ok(self.digests(0, 1)?[0])
    }
}
