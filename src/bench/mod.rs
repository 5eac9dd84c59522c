//! Times the engines on a soup with nothing skipped, and checks that they agree.

mod baseline;
mod rows;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use rows::{BaselineRow, Row};

use crate::{
    cancel::CancelToken,
    chart::{Chart, Speeds},
    engine::{
        Cpu, Device, Engine, EngineError, Identity,
        gpu::GpuDevice,
        timing::{self, update_rate},
    },
    rule::Rule,
    run::Pace,
    world::{Board, Bounds, Size, Soup, World, memory},
};

const SIDES: [u32; 6] = [256, 1024, 4096, 16_384, 65_536, 131_072];
/// A slow engine gets fewer, and a fast one more.
const USUAL_GENERATIONS: u64 = 240;
const TIMING: Duration = Duration::from_secs(1);
/// Long enough that waiting between slices does not show in a timing, and short enough for Ctrl+C.
const SLICE: Duration = Duration::from_millis(250);

/// Why a timing ended without a result.
enum Stop {
    Cancelled,
    Failed(EngineError),
}

impl<E: Into<EngineError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

type Timed<T> = Result<T, Stop>;

fn unless_cancelled<T>(timed: Timed<T>) -> Result<Option<T>, EngineError> {
    match timed {
        Ok(result) => Ok(Some(result)),
        Err(Stop::Cancelled) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn heed(token: &CancelToken) -> Timed<()> {
    if token.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
}

fn step(engine: &mut dyn Engine, pace: &mut Pace, mut generations: u64, token: &CancelToken) -> Timed<()> {
    while generations > 0 {
        heed(token)?;
        generations -= pace.step(engine, generations, SLICE)?;
    }
    Ok(())
}

#[derive(Clone)]
pub struct Bench {
    pub cpu: Cpu,
    pub gpu: Option<GpuDevice>,
    pub soup: Soup,
    /// In each timing. By default there are enough for the faster engine to be timed well.
    pub generations: Option<u64>,
}

impl Bench {
    pub fn check_room(&self, size: Size) -> Result<(), EngineError> {
        self.gpu.as_ref().map(|gpu| gpu.check_room(size, Rule::LIFE)).transpose()?;
        // The soup, two results, and an engine's two boards with their margins.
        Ok(memory::ensure(6 * Board::bytes_for(size))?)
    }

    /// From 256² to the largest that seems to fit. A card's memory is only known by running out of it.
    pub fn usual_sizes(&self) -> Vec<Size> {
        SIDES.map(Size::square).into_iter().take_while(|&size| self.check_room(size).is_ok()).collect()
    }

    /// Hands over a row for each size in turn, and says whether it finished before it was cancelled. The token counts
    /// sizes.
    pub fn run(&self, sizes: &[Size], token: &CancelToken, mut take: impl FnMut(Row)) -> Result<bool, EngineError> {
        for &size in sizes {
            let Some(row) = unless_cancelled(self.row(size, token))? else { return Ok(false) };
            token.add_done(1);
            take(row);
        }
        Ok(true)
    }

    pub fn chart(&self, rows: &[Row]) -> Chart {
        let line = |identity: Identity, rate: fn(&Row) -> Option<f64>| Speeds {
            engine: format!("{}: {} ({})", identity.label(), identity.adapter, identity.backend),
            rates: rows.iter().filter_map(|row| Some(([row.size.width, row.size.height], rate(row)?))).collect(),
        };
        let on_cpu = line(self.cpu.identity(), |row| Some(row.cpu_cell_updates_per_second));
        let on_gpu = self.gpu.as_ref().map(|gpu| line(gpu.identity(), |row| row.gpu_cell_updates_per_second));
        let mut subtitle =
            format!("Life from a {} soup with nothing skipped, best of several tries.", self.soup.density);
        if self.gpu.as_ref().is_some_and(|device| device.gpu.candidate.is_software()) {
            subtitle += " This GPU is a software driver that runs on the CPU.";
        }
        Chart::speeds(&subtitle, [on_cpu].into_iter().chain(on_gpu).collect())
    }

    /// A long timing outlasts the soup, so nothing is let sleep.
    fn wakeful_engine(&self, device: &dyn Device, size: Size, token: &CancelToken) -> Timed<Box<dyn Engine>> {
        heed(token)?;
        Ok(device.wakeful_engine(&World::of_soup(self.soup, Bounds::wrapping(size)), Rule::LIFE)?)
    }

    fn generations_for(&self, size: Size, token: &CancelToken) -> Timed<u64> {
        let mut rates = Vec::new();
        for device in self.gpu.iter().map(|gpu| gpu as &dyn Device).chain([&self.cpu as &dyn Device]) {
            let mut generations = timing::ROUND_GENERATIONS;
            rates.push(timing::sample(self.wakeful_engine(device, size, token)?.as_mut(), &mut generations)?);
        }
        let slowest = rates.iter().copied().fold(f64::MAX, f64::min);
        let affordable = (slowest * TIMING.as_secs_f64() / size.cells() as f64) as u64;
        let usual = (affordable - affordable % timing::ROUND_GENERATIONS).min(USUAL_GENERATIONS);
        Ok(rates.into_iter().map(|rate| timing::generations_for(size, rate)).fold(usual, u64::max))
    }

    /// The best rate of the samples that fit in about half a timing. Each is as many runs from the soup as take long
    /// enough to time. The engine ends on the result.
    fn best_rate(&self, engine: &mut dyn Engine, generations: u64, token: &CancelToken) -> Timed<f64> {
        let started = Instant::now();
        let mut best = 0.0;
        let mut pace = Pace::default();
        while best == 0.0 || started.elapsed() < TIMING / 2 {
            let mut took = Duration::ZERO;
            let mut runs = 0;
            while took < timing::LEAST_SAMPLE {
                engine.restore(&World::of_soup(self.soup, engine.bounds()))?;
                let started = Instant::now();
                step(engine, &mut pace, generations, token)?;
                took += started.elapsed();
                runs += 1;
            }
            best = update_rate(engine.bounds().size, runs * generations, took).max(best);
        }
        Ok(best)
    }

    fn row(&self, size: Size, token: &CancelToken) -> Timed<Row> {
        if let Some(gpu) = &self.gpu {
            gpu.tune_if_due(size)?;
        }
        let generations = self.generations.map_or_else(|| self.generations_for(size, token), Ok)?;
        let time = |device: &dyn Device| -> Timed<(f64, World)> {
            let mut engine = self.wakeful_engine(device, size, token)?;
            Ok((self.best_rate(engine.as_mut(), generations, token)?, engine.into_world()?))
        };
        let on_gpu = self.gpu.as_ref().map(|gpu| time(gpu)).transpose()?;
        let (cpu_rate, cpu_board) = time(&self.cpu)?;
        Ok(Row {
            size,
            generations,
            shape: self.gpu.as_ref().map(|gpu| gpu.shape_for(size).fitted_to(size)),
            gpu_cell_updates_per_second: on_gpu.as_ref().map(|(rate, _)| *rate),
            cpu_cell_updates_per_second: cpu_rate,
            identical: on_gpu.map(|(_, board)| board == cpu_board),
        })
    }
}
