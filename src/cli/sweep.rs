//! `petri sweep`

use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::{
    Answer,
    args::{EngineChoice, SweepArgs},
    bar::Bar,
    devices::{NO_GPU_ON_THE_PLANE, offering_the_cpu},
    interrupts,
    output::{self, Output},
    side_files,
    sweep_report::Report,
};
use crate::{
    atomic_file::cannot_write,
    engine::{Devices, EngineKind},
    sweep::{Settings, Sweep, SweepError, Table, Until},
    words::grouped,
    world::Edges,
    world::{EdgeChoice, Soup},
};

fn settings(arguments: &SweepArgs) -> Settings {
    // A grid after the rule stands for whichever of `--size` and `--edges` is left out.
    let (grid_size, grid_edges) = arguments.rule.and_then(|setting| setting.grid).unzip();
    Settings {
        size: arguments.size.or(grid_size).unwrap_or(Soup::USUAL_SIZE),
        edges: match arguments.edges {
            Some(EdgeChoice::Bounded(edges)) => Some(edges),
            Some(EdgeChoice::Infinite) => None,
            None => Some(grid_edges.unwrap_or(Edges::Wrap)),
        },
        rule: arguments.rule.map(|setting| setting.rule).unwrap_or_default(),
        densities: arguments.densities.0.clone(),
        seeds: arguments.seeds,
        generations: arguments.gens.clone(),
        until: arguments.until_settled.then_some(Until::Settled).or(arguments.until_calm.then_some(Until::Calm)),
    }
}

fn prepare(arguments: &SweepArgs, settings: &Settings) -> Result<Sweep> {
    let flags = &arguments.engine;
    if settings.edges.is_some() {
        flags.check_for_a_board()?;
    } else if flags.engine == Some(EngineChoice::Gpu) {
        bail!(NO_GPU_ON_THE_PLANE);
    }
    flags.check_algorithm(settings.rule)?;
    let mut devices = Devices::any(flags.cpu()?, flags.wishes());
    // A small board cannot fill a GPU, and the CPU runs one on each core.
    if devices.may_fall_back && settings.is_small() {
        devices.preferred = EngineKind::Cpu;
    }
    let _bar = Bar::spinner("Getting the engine ready")?;
    match Sweep::new(&mut devices, settings.clone()) {
        Err(SweepError::Engine(error)) => Err(offering_the_cpu(error)),
        sweep => Ok(sweep?),
    }
}

pub fn run(arguments: &SweepArgs, output: Output) -> Result<Answer> {
    side_files::check_table(arguments.out.as_deref())?;
    side_files::check_chart(arguments.plot.as_deref())?;
    let settings = settings(arguments);
    let sweep = prepare(arguments, &settings)?;
    sweep.explanation.iter().for_each(output::note);

    let token = interrupts::token();
    let runs = settings.runs();
    let bar = Bar::following(&token, Some(runs), move |done| format!("{} of {} runs", grouped(done), grouped(runs)))?;
    let mut table = Table::new(settings);
    let started = Instant::now();
    let swept = sweep.run(&token, |row| table.add(row));
    let took = started.elapsed();
    drop(bar);

    let mut saved = Ok(());
    // With no rows there is nothing to put in an old file's place.
    if table.finished() > 0 {
        let out = arguments.out.as_deref();
        let listed = out.map_or(Ok(()), |path| table.save_csv(path).with_context(|| cannot_write(path)));
        saved = listed.and(side_files::save_chart(arguments.plot.as_deref(), || table.chart()));
    } else if swept.is_ok() && (arguments.out.is_some() || arguments.plot.is_some()) {
        output::note("No run was finished, so no file is written.");
    }
    // The finished runs are worth having even if another failed, or they could not be saved.
    if table.finished() > 0 || swept.is_ok() {
        output.print(&Report::new(&sweep.identity, &table, took, swept.is_ok() && table.finished() < runs))?;
    }
    saved?;
    swept
        .with_context(|| format!("the sweep stopped after {} of {} runs", grouped(table.finished()), grouped(runs)))?;
    Ok(Answer::Yes)
}
