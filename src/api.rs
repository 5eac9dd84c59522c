//! The library's public surface. Everything here is a promise, so it stays small.

use std::{
    io::{Read, Write},
    sync::Arc,
};

use crate::{
    cancel::CancelToken,
    engine::{self, Cpu, Engine},
    formats::{self, Export, Format},
    gpu::Gpu,
    run::leap,
    world::{Cell, Density, Laws, Opening, Provenance, Size, Snapshot, Soup},
};

/// Why something could not be done. Its text names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(anyhow::Error);

fn attempt<T>(work: impl FnOnce() -> anyhow::Result<T>) -> Result<T, Error> {
    work().map_err(Error)
}

/// What steps boards: the CPU or a GPU. One can serve many boards.
#[derive(Clone)]
pub struct Device(Arc<dyn engine::Device>);

impl Device {
    /// All cores, with the widest vector instructions that they have.
    pub fn cpu() -> Result<Self, Error> {
        attempt(|| Ok(Self(Arc::new(Cpu::new(None)?))))
    }

    /// The fastest adapter that opens and passes a self-test, which may be a software one.
    pub fn test_gpu() -> Result<Self, Error> {
        attempt(|| Ok(Self(Arc::new(Gpu::fastest_that_works()?))))
    }
}

/// A board that is being stepped. Cell (0, 0) is at the top left, and sides run from 3 to 131,072 cells.
pub struct Life {
    engine: Box<dyn Engine>,
    laws: Laws,
    generation: u64,
    provenance: Provenance,
}

impl Life {
    fn start(device: &Device, size: Size, fill: impl FnOnce() -> anyhow::Result<Opening>) -> anyhow::Result<Self> {
        device.0.check_room(size)?;
        let Opening { board, laws, generation, provenance, .. } = fill()?;
        device.0.verify(size, laws)?;
        Ok(Self { engine: device.0.ready_engine(&board, laws)?, laws, generation, provenance })
    }

    /// The wrap-around board of `petri run --size WxH --soup PERCENT --seed SEED`, under Conway's rule.
    pub fn soup(device: &Device, width: u32, height: u32, percent: f64, seed: u32) -> Result<Self, Error> {
        attempt(|| {
            let size = Size::playable(width.into(), height.into())?;
            let density: Density = percent.to_string().parse().map_err(anyhow::Error::msg)?;
            Self::start(device, size, || Ok(Opening::of_soup(Soup { density, seed }, size, Laws::default())))
        })
    }

    /// Reads a pattern in any format that the program does, with its rule and generation. It goes on its own
    /// bounded grid if it has one, and otherwise on a wrap-around board with `margin` dead cells on every side.
    pub fn read(device: &Device, input: impl Read, margin: u32) -> Result<Self, Error> {
        attempt(|| {
            let pattern = formats::read(input)?;
            let size = pattern.natural_size(margin.min(Size::MAX_SIDE));
            Self::start(device, size, || Ok(pattern.snapshot(size, pattern.laws(Laws::default()))?.into()))
        })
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

    /// The number of live cells.
    pub fn population(&mut self) -> Result<u64, Error> {
        attempt(|| Ok(self.engine.digest()?.population))
    }

    /// Each live cell's x and y, from the top row down and from left to right.
    pub fn live_cells(&mut self) -> Result<Vec<(u32, u32)>, Error> {
        attempt(|| {
            let board = self.engine.board()?;
            crate::world::memory::ensure(8 * board.population())?;
            Ok(board.live_cells().map(|Cell { x, y }| (x, y)).collect())
        })
    }

    /// Writes the whole board as RLE, which both [`Life::read`] and Golly continue exactly.
    pub fn write_rle(&mut self, output: impl Write) -> Result<(), Error> {
        attempt(|| {
            let snapshot = Snapshot::new(self.engine.board()?, self.laws, self.generation);
            let export = Export { provenance: self.provenance, ..Export::whole_board(&snapshot) };
            Ok(formats::write(output, Format::Rle, &export)?)
        })
    }
}
