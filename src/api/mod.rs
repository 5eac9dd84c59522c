//! The library's public surface. Everything here is a promise, so it stays small.

mod plane;

use std::{
    io::{Read, Write},
    sync::Arc,
};

use crate::{
    cancel::CancelToken,
    engine::{self, Cpu, Devices, Engine, EngineKind, Wishes},
    formats::{self, Export, Format},
    rule::Rule,
    run::leap,
    world::{Bounds, Cell, Density, Plan, Provenance, Size, Snapshot, Soup, Source, memory},
};

pub use plane::{Count, Plane};

/// Why something could not be done. Its text names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(anyhow::Error);

fn attempt<T>(work: impl FnOnce() -> anyhow::Result<T>) -> Result<T, Error> {
    work().map_err(Error)
}

/// The board on which an adapter is tried when there is no other yet.
const TRIAL_BOUNDS: Bounds = Bounds::wrapping(Size::square(1024));

/// What steps boards: the CPU or a GPU. One can serve many boards.
#[derive(Clone)]
pub struct Device(Devices);

impl Device {
    /// All cores, with the widest vector instructions that they have.
    pub fn cpu() -> Result<Self, Error> {
        attempt(|| Ok(Self(Devices::only(Cpu::new(None)?))))
    }

    /// The fastest adapter that opens and passes a self-test, which may be a software one.
    pub fn gpu() -> Result<Self, Error> {
        attempt(|| {
            let wishes = Wishes { engine: Some(EngineKind::Gpu), ..Wishes::default() };
            let mut devices = Devices::any(Cpu::new(Some(1))?, wishes);
            engine::choose(&mut devices, TRIAL_BOUNDS, Rule::LIFE)?;
            Ok(Self(devices))
        })
    }
}

/// A board that is being stepped. Cell (0, 0) is at the top left, and sides run from 3 to 131,072 cells.
pub struct Life {
    engine: Box<dyn Engine>,
    generation: u64,
    provenance: Provenance,
}

impl Life {
    fn start(device: &Device, plan: Plan) -> anyhow::Result<Self> {
        let choice = engine::choose(&mut device.0.clone(), plan.bounds, plan.rule)?;
        let Snapshot { world, generation, provenance, .. } = plan.fill()?;
        Ok(Self { engine: choice.start(&world)?, generation, provenance })
    }

    /// The wrap-around board of `petri run --size WxH --soup PERCENT --seed SEED`, under Conway's rule.
    pub fn soup(device: &Device, width: u32, height: u32, percent: f64, seed: u32) -> Result<Self, Error> {
        attempt(|| {
            let bounds = Bounds::wrapping(Size::playable(width.into(), height.into())?);
            let density = Density::checked(percent).map_err(anyhow::Error::msg)?;
            Self::start(device, Plan { source: Source::Soup(Soup { density, seed }), bounds, rule: Rule::LIFE })
        })
    }

    /// Reads a pattern in any format that the program does, with its rule and generation. It goes on its own
    /// bounded grid if it has one, and otherwise on a wrap-around board with `margin` dead cells on every side.
    pub fn read(device: &Device, input: impl Read, margin: u32) -> Result<Self, Error> {
        attempt(|| Self::start(device, Plan::of_pattern(Arc::new(formats::read(input)?), margin.min(Size::MAX_SIDE))))
    }

    /// Returns when the last generation is finished. It takes no step if that one's number would pass `u64::MAX`.
    pub fn step(&mut self, generations: u64) -> Result<(), Error> {
        attempt(|| {
            let Some(last) = self.generation.checked_add(generations) else {
                anyhow::bail!("generation {} + {generations} is past the last that can be counted", self.generation);
            };
            if generations < leap::LEAST_WATCHED {
                self.engine.step(generations)?;
            } else {
                leap::travel(self.engine.as_mut(), leap::Travelled::default(), generations, &CancelToken::never())?;
            }
            self.generation = last;
            Ok(())
        })
    }

    /// Counts on from the generation that a pattern's file gave.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells. Under a rule with more than two states, every state but 0 is live.
    pub fn population(&mut self) -> Result<u64, Error> {
        attempt(|| Ok(self.engine.digest()?.population))
    }

    /// Each live cell's x and y, from the top row down and from left to right.
    pub fn live_cells(&mut self) -> Result<Vec<(u32, u32)>, Error> {
        attempt(|| {
            let board = self.engine.capture()?.board()?;
            memory::ensure(8 * board.population())?;
            Ok(board.live_cells().map(|Cell { x, y }| (x, y)).collect())
        })
    }

    /// Writes the whole board as RLE, which both [`Life::read`] and Golly continue exactly. Under Larger than
    /// Life it fails if a side is less than twice the range, since the file would open as a larger board.
    pub fn write_rle(&mut self, output: impl Write) -> Result<(), Error> {
        attempt(|| {
            let snapshot = Snapshot::new(self.engine.capture()?, self.engine.rule(), self.generation);
            let export = Export { provenance: self.provenance, ..Export::whole_board(&snapshot)? };
            Ok(formats::write(output, Format::Rle, &export)?)
        })
    }
}
