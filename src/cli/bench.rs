//! `petri bench`

use std::{
    fmt,
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use serde::Serialize;

use super::{
    Answer,
    args::{BenchArgs, EngineChoice},
    output::{self, Output},
    tune,
};
use crate::{
    engine::{
        Cpu, Engine, EngineError, Identity, Processor,
        timing::{self, update_rate},
    },
    gpu::{AdapterError, Gpu, Shape, baseline::Baseline},
    life::{Board, Laws, Size, Soup, grouped, memory, metric},
};

const SIDES: [u32; 6] = [256, 1024, 4096, 16_384, 65_536, 131_072];
/// A slow engine gets fewer, and a fast one more.
const USUAL_GENERATIONS: u64 = 240;
const TIMING: Duration = Duration::from_secs(1);
/// At four bytes a cell, the plain shader needs 32 times the memory.
const LARGEST_BASELINE: Size = Size::square(4096);

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    size: Size,
    generations: u64,
    /// The GPU's kernel.
    shape: Option<Shape>,
    gpu_cell_updates_per_second: Option<f64>,
    cpu_cell_updates_per_second: f64,
    identical: Option<bool>,
}

#[derive(Serialize)]
struct BaselineRow {
    #[serde(flatten)]
    size: Size,
    generations: u64,
    cell_updates_per_second: f64,
    /// How many times faster the GPU engine is on the same board.
    ratio: f64,
    identical: bool,
}

#[derive(Serialize)]
struct Report {
    version: &'static str,
    gpu: Option<Identity>,
    cpu: Identity,
    results: Vec<Row>,
    baseline: Option<BaselineRow>,
    /// None if there was no GPU to compare with.
    identical: Option<bool>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let agreement = |identical: bool| if identical { "identical" } else { "DIFFERENT" };
        writeln!(
            f,
            "Petri {}: cell updates a second on a soup with nothing skipped, best of several tries\n",
            self.version
        )?;
        for identity in self.gpu.iter().chain([&self.cpu]) {
            writeln!(f, "- {}: {} ({})", identity.label(), identity.adapter, identity.backend)?;
        }
        writeln!(f, "\n| Board         | Generations |    GPU |    CPU | Boards    |")?;
        writeln!(f, "| ------------- | ----------: | -----: | -----: | --------- |")?;
        for row in &self.results {
            let (size, generations, cpu) =
                (row.size.to_string(), grouped(row.generations), metric(row.cpu_cell_updates_per_second));
            let gpu = row.gpu_cell_updates_per_second.map_or("-".to_owned(), metric);
            writeln!(
                f,
                "| {size:<13} | {generations:>11} | {gpu:>6} | {cpu:>6} | {:<9} |",
                row.identical.map_or("-", agreement)
            )?;
        }
        if let Some(BaselineRow { size, generations, cell_updates_per_second, ratio, identical }) = &self.baseline {
            let (rate, generations) = (metric(*cell_updates_per_second), grouped(*generations));
            writeln!(
                f,
                "\nOne cell per texel, {size}, {generations} generations: {rate}, boards {}.",
                agreement(*identical)
            )?;
            writeln!(f, "The GPU engine is {} times as fast.", grouped(ratio.round() as u64))?;
        }
        Ok(())
    }
}

/// The best rate of the samples that fit in about `patience`. Each is as many runs from the soup as take long
/// enough to time. The engine ends on the result.
fn best_rate(engine: &mut dyn Engine, soup: Soup, generations: u64, patience: Duration) -> Result<f64> {
    let (started, mut best) = (Instant::now(), 0.0);
    while best == 0.0 || started.elapsed() < patience {
        let (mut took, mut runs) = (Duration::ZERO, 0);
        while took < timing::LEAST_SAMPLE {
            engine.fill(soup)?;
            let started = Instant::now();
            engine.step(generations)?;
            took += started.elapsed();
            runs += 1;
        }
        best = update_rate(engine.size(), runs * generations, took).max(best);
    }
    Ok(best)
}

fn is_lack_of_room(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(EngineError::is_lack_of_room) || error.is::<memory::OutOfMemory>()
}

struct Bench {
    gpu: Option<Gpu>,
    cpu: Cpu,
    soup: Soup,
    generations: Option<u64>,
}

impl Bench {
    fn check_room(&self, size: Size) -> Result<()> {
        self.gpu.as_ref().map(|gpu| gpu.check_room(size)).transpose()?;
        // The soup, two results, and an engine's two boards with their margins.
        Ok(memory::ensure(6 * Board::bytes_for(size))?)
    }

    /// A long timing outlasts the soup, so nothing is let sleep.
    fn wakeful_engine(&self, processor: &dyn Processor, size: Size) -> Result<Box<dyn Engine>> {
        let mut engine = processor.empty_engine(size, Laws::default())?;
        engine.stay_awake();
        engine.fill(self.soup)?;
        engine.warm_up()?;
        Ok(engine)
    }

    fn generations_for(&self, size: Size) -> Result<u64> {
        let mut rates = Vec::new();
        for processor in self.gpu.iter().map(|gpu| gpu as &dyn Processor).chain([&self.cpu as &dyn Processor]) {
            let mut generations = timing::ROUND_GENERATIONS;
            rates.push(timing::sample(self.wakeful_engine(processor, size)?.as_mut(), &mut generations)?);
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
        let time = |processor: &dyn Processor| -> Result<(f64, Board)> {
            let mut engine = self.wakeful_engine(processor, size)?;
            Ok((best_rate(engine.as_mut(), self.soup, generations, TIMING / 2)?, engine.into_board()?))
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

    fn baseline(&self, gpu: &Gpu, rows: &[Row]) -> Result<BaselineRow> {
        let timed = rows.iter().filter(|row| LARGEST_BASELINE.holds(row.size)).max_by_key(|row| row.size.cells());
        let (size, packed_rate) = match timed {
            Some(row) => (row.size, row.gpu_cell_updates_per_second),
            None => (LARGEST_BASELINE, self.row(LARGEST_BASELINE)?.gpu_cell_updates_per_second),
        };
        let board = self.soup.board(size)?;
        let mut baseline = Baseline::new(gpu, &board)?;
        baseline.step(1)?;
        let (started, mut generations) = (Instant::now(), 0);
        while started.elapsed() < TIMING {
            let slice = generations / 4 + 1;
            baseline.step(slice)?;
            generations += slice;
        }
        let rate = update_rate(size, generations, started.elapsed());
        let mut check = self.cpu.engine(&board, Laws::default())?;
        check.step(generations + 1)?;
        let (ratio, identical) = (packed_rate.unwrap_or_default() / rate, baseline.board()? == check.board()?);
        Ok(BaselineRow { size, generations, cell_updates_per_second: rate, ratio, identical })
    }
}

pub fn run(arguments: &BenchArgs, output: Output) -> Result<Answer> {
    let cpu = arguments.engine.cpu()?;
    if arguments.tune {
        return tune::run(&arguments.engine.gpu()?, output);
    }
    let gpu = match (arguments.engine.choice() != EngineChoice::Cpu).then(|| arguments.engine.gpu()) {
        Some(Err(error @ AdapterError::NoDriver)) if arguments.engine.may_fall_back() => {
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

    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let mut results = Vec::new();
    for size in sizes {
        spinner.set_message(format!("Timing {size}"));
        match bench.row(size) {
            Ok(row) => results.push(row),
            // A card's memory is only known by running out of it.
            Err(error) if arguments.size.is_empty() && is_lack_of_room(&error) => {
                break;
            }
            Err(error) => return Err(error),
        }
    }
    spinner.set_message("Timing one cell per texel");
    let baseline = gpu.as_ref().map(|gpu| bench.baseline(gpu, &results)).transpose()?;
    drop(spinner);

    let identical = baseline.as_ref().map(|row| row.identical && results.iter().all(|row| row.identical == Some(true)));
    let (gpu, cpu) = (gpu.map(|gpu| gpu.identity()), bench.cpu.identity());
    output.print(&Report { version: env!("CARGO_PKG_VERSION"), gpu, cpu, results, baseline, identical })?;
    Ok((identical != Some(false)).into())
}
