//! `petri bench`

use anyhow::Result;

use super::{
    Answer,
    args::BenchArgs,
    bar::Bar,
    bench_report::Report,
    interrupts,
    output::{self, Output},
    side_files, tune,
};
use crate::{
    bench::Bench,
    engine::{Device, EngineKind, gpu::GpuDevice},
    gpu::AdapterError,
    world::Soup,
};

pub fn run(arguments: &BenchArgs, output: Output) -> Result<Answer> {
    side_files::check_chart(arguments.plot.as_deref())?;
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
    arguments.size.iter().try_for_each(|&size| bench.check_room(size))?;
    let sizes = if arguments.size.is_empty() { bench.usual_sizes() } else { arguments.size.clone() };

    let token = interrupts::token();
    let bar = Bar::spinner("Timing")?;
    let announce = |index: usize| {
        if let Some(size) = sizes.get(index) {
            bar.set_message(format_args!("Timing {size}, size {} of {}", index + 1, sizes.len()));
        }
    };
    announce(0);
    let mut results = Vec::new();
    let timed = bench.run(&sizes, &token, |row| {
        results.push(row);
        announce(results.len());
    });
    let has_finished = match timed {
        // A card's memory is only known by running out of it.
        Err(error) if arguments.size.is_empty() && error.is_lack_of_room() => true,
        timed => timed?,
    };
    bar.set_message("Timing one cell per texel");
    let baseline = bench.baseline(&results, &token)?;
    let interrupted = !has_finished || gpu.is_some() && baseline.is_none();
    drop(bar);

    // With no timings there is nothing to put in an old chart's place.
    let plot = arguments.plot.as_deref().filter(|_| !results.is_empty());
    let plotted = side_files::save_chart(plot, || bench.chart(&results));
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
    plotted?;
    Ok((identical != Some(false)).into())
}
