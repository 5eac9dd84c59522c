//! `petri bench`

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{
    Answer,
    args::BenchArgs,
    bar::Bar,
    bench_report::{BaselineRow, Report, Row},
    interrupts::interrupted,
    output::{self, Output},
    tune,
};
use crate::{
    engine::{
        Cpu, Device, Engine, EngineError, EngineKind,
        gpu::{GpuDevice, baseline::Baseline},
        timing::{self, update_rate},
    },
    gpu::AdapterError,
    rule::Rule,
    run::Pace,
    world::{Board, Bounds, Edges, Size, Soup, World, memory},
};

const SIDES: [u32; 6] = [256, 1024, 4096, 16_384, 65_536, 131_072];
/// A slow engine gets fewer, and a fast one more.
const USUAL_GENERATIONS: u64 = 240;
const TIMING: Duration = Duration::from_secs(1);
/// At four bytes a cell, the plain shader needs 32 times the memory.
const LARGEST_BASELINE: Size = Size::square(4096);
/// Long enough that waiting between slices does not show in a timing, and short enough for Ctrl+C.
const SLICE: Duration = Duration::from_millis(250);

/// Gives up the timing in hand.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
struct Interrupted;

fn check_for_interrupt() -> Result<(), Interrupted> {
    if interrupted() { Err(Interrupted) } else { Ok(()) }
}

fn step(engine: &mut dyn Engine, pace: &mut Pace, mut generations: u64) -> Result<()> {
    while generations > 0 {
        check_for_interrupt()?;
        generations -= pace.step(engine, generations, SLICE)?;
    }
    Ok(())
}

/// The best rate of the samples that fit in about `patience`. Each is as many runs from the soup as take long
/// enough to time. The engine ends on the result.
fn best_rate(engine: &mut dyn Engine, soup: Soup, generations: u64, patience: Duration) -> Result<f64> {
    let started = Instant::now();
    let mut best = 0.0;
    let mut pace = Pace::default();
    while best == 0.0 || started.elapsed() < patience {
        let mut took = Duration::ZERO;
        let mut runs = 0;
        while took < timing::LEAST_SAMPLE {
            engine.restore(&World::of_soup(soup, engine.bounds()))?;
            let started = Instant::now();
            step(engine, &mut pace, generations)?;
            took += started.elapsed();
            runs += 1;
        }
        best = update_rate(engine.bounds().size, runs * generations, took).max(best);
    }
    Ok(best)
}

fn is_lack_of_room(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(EngineError::is_lack_of_room) || error.is::<memory::OutOfMemory>()
}

struct Bench {
    gpu: Option<GpuDevice>,
    cpu: Cpu,
    soup: Soup,
    generations: Option<u64>,
}

impl Bench {
    fn check_room(&self, size: Size) -> Result<()> {
        self.gpu.as_ref().map(|gpu| gpu.check_room(size, Rule::LIFE)).transpose()?;
        // The soup, two results, and an engine's two boards with their margins.
        Ok(memory::ensure(6 * Board::bytes_for(size))?)
    }

    /// A long timing outlasts the soup, so nothing is let sleep.
    fn wakeful_engine(&self, device: &dyn Device, size: Size) -> Result<Box<dyn Engine>> {
        check_for_interrupt()?;
        Ok(device.wakeful_engine(&World::of_soup(self.soup, Bounds::wrapping(size)), Rule::LIFE)?)
    }

    fn generations_for(&self, size: Size) -> Result<u64> {
        let mut rates = Vec::new();
        for device in self.gpu.iter().map(|gpu| gpu as &dyn Device).chain([&self.cpu as &dyn Device]) {
            let mut generations = timing::ROUND_GENERATIONS;
            rates.push(timing::sample(self.wakeful_engine(device, size)?.as_mut(), &mut generations)?);
        }
        let slowest = rates.iter().copied().fold(f64::MAX, f64::min);
        let affordable = (slowest * TIMING.as_secs_f64() / size.cells() as f64) as u64;
        let usual = (affordable - affordable % timing::ROUND_GENERATIONS).min(USUAL_GENERATIONS);
        Ok(rates.into_iter().map(|rate| timing::generations_for(size, rate)).fold(usual, u64::max))
    }

    fn row(&self, size: Size) -> Result<Row> {
        if let Some(gpu) = &self.gpu {
            gpu.tune_if_due(size)?;
        }
        let generations = self.generations.map_or_else(|| self.generations_for(size), Ok)?;
        let time = |device: &dyn Device| -> Result<(f64, World)> {
            let mut engine = self.wakeful_engine(device, size)?;
            Ok((best_rate(engine.as_mut(), self.soup, generations, TIMING / 2)?, engine.into_world()?))
        };
        let on_gpu = self.gpu.as_ref().map(|gpu| time(gpu)).transpose()?;
        let (cpu_rate, cpu_board) = time(&self.cpu)?;
        let gpu_rate = on_gpu.as_ref().map(|(rate, _)| *rate);
        let identical = on_gpu.map(|(_, board)| board == cpu_board);
        Ok(Row {
            size,
            generations,
            shape: self.gpu.as_ref().map(|gpu| gpu.shape_for(size).fitted_to(size)),
            gpu_cell_updates_per_second: gpu_rate,
            cpu_cell_updates_per_second: cpu_rate,
            identical,
        })
    }

    fn baseline(&self, device: &GpuDevice, rows: &[Row]) -> Result<BaselineRow> {
        check_for_interrupt()?;
        let timed = rows.iter().filter(|row| LARGEST_BASELINE.holds(row.size)).max_by_key(|row| row.size.cells());
        let (size, packed_rate) = match timed {
            Some(row) => (row.size, row.gpu_cell_updates_per_second),
            None => (LARGEST_BASELINE, self.row(LARGEST_BASELINE)?.gpu_cell_updates_per_second),
        };
        let board = self.soup.board(size)?;
        let mut baseline = Baseline::new(&device.gpu, &board)?;
        baseline.step(1)?;
        let started = Instant::now();
        let mut generations = 0;
        while started.elapsed() < TIMING {
            check_for_interrupt()?;
            let slice = generations / 4 + 1;
            baseline.step(slice)?;
            generations += slice;
        }
        let rate = update_rate(size, generations, started.elapsed());
        let mut check = self.cpu.engine(&World::new(board, Edges::Wrap), Rule::LIFE)?;
        step(check.as_mut(), &mut Pace::default(), generations + 1)?;
        let ratio = packed_rate.unwrap_or_default() / rate;
        let identical = baseline.board()? == *check.capture()?.board()?;
        Ok(BaselineRow { size, generations, cell_updates_per_second: rate, ratio, identical })
    }
}

pub fn run(arguments: &BenchArgs, output: Output) -> Result<Answer> {
    let cpu = arguments.engine.cpu()?;
    let wishes = arguments.engine.wishes();
    if arguments.tune {
        return tune::run(&wishes.open_without_fallback()?, output);
    }
    let gpu = match (wishes.engine != Some(EngineKind::Cpu)).then(|| wishes.open_without_fallback()) {
        Some(Err(error @ AdapterError::NoDriver)) if wishes.may_fall_back() => {
            output::note(format_args!("Timing the CPU alone: {error}"));
            None
        }
        gpu => gpu.transpose()?,
    };
    let soup = Soup { density: arguments.soup, seed: arguments.seed };
    let bench = Bench { gpu: gpu.clone(), cpu, soup, generations: arguments.gens };
    let mut sizes = arguments.size.clone();
    sizes.iter().try_for_each(|&size| bench.check_room(size))?;
    if sizes.is_empty() {
        sizes.extend(SIDES.map(Size::square).into_iter().take_while(|&size| bench.check_room(size).is_ok()));
    }

    let bar = Bar::spinner("Timing")?;
    let mut results = Vec::new();
    let mut interrupted = false;
    for (index, &size) in sizes.iter().enumerate() {
        bar.set_message(format_args!("Timing {size}, size {} of {}", index + 1, sizes.len()));
        match bench.row(size) {
            Ok(row) => results.push(row),
            Err(error) if error.is::<Interrupted>() => {
                interrupted = true;
                break;
            }
            // A card's memory is only known by running out of it.
            Err(error) if arguments.size.is_empty() && is_lack_of_room(&error) => {
                break;
            }
            Err(error) => return Err(error),
        }
    }
    bar.set_message("Timing one cell per texel");
    let baseline = match gpu.as_ref().map(|gpu| bench.baseline(gpu, &results)) {
        Some(Err(error)) if error.is::<Interrupted>() => {
            interrupted = true;
            None
        }
        baseline => baseline.transpose()?,
    };
    drop(bar);

    let checks = results.iter().filter_map(|row| row.identical).chain(baseline.as_ref().map(|row| row.identical));
    let identical = checks.reduce(|all: bool, next: bool| all && next);
    output.print(&Report {
        version: env!("CARGO_PKG_VERSION"),
        gpu: gpu.as_ref().map(GpuDevice::identity),
        gpu_is_software: gpu.is_some_and(|device: GpuDevice| device.gpu.candidate.is_software()),
        cpu: bench.cpu.identity(),
        results,
        baseline,
        identical,
        interrupted,
    })?;
    Ok((identical != Some(false)).into())
}
