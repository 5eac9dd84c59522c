//! Steps a board as the flags say, for `petri run` and `petri census`.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::{
    args::StepArgs, bar::Bar, interrupts::interrupted, progress::Progress, start::check_generations, summary::Summary,
};
use crate::{
    cancel::CancelToken,
    engine::{Cpu, Engine},
    run::{
        Rest, Run,
        leap::{self, Travelled},
    },
    world::{Board, EdgeContact, Findings, Snapshot, World},
};

/// Returns the summary and the last world. Its snapshot lacks the starting cells, which were dropped to save memory.
pub fn step(arguments: &StepArgs, cpu: Cpu) -> Result<(Summary, Snapshot)> {
    let plan = arguments.board.plan(arguments.gens)?;
    let preparing = Bar::spinner("Getting the board ready")?;
    let choice = arguments.board.engine.choose(cpu, &plan)?;
    let identity = choice.device.identity();
    let from = plan.fill()?;
    check_generations(&from, arguments.gens.unwrap_or(0))?;
    let engine = choice.start(&from.world)?;
    let first_world = (arguments.until_settled || arguments.until_calm).then(|| from.world.clone());
    // The engine has the cells now, and on a huge board a spare copy is much of the memory.
    let from = without_cells(from);
    let edge = from.edge_from_here();
    drop(preparing);

    let progress = Progress::new(engine.bounds().size, arguments.gens)?;
    let end = match first_world {
        Some(first_world) => search(Run::new(engine, first_world).watching(edge), arguments, &progress.token)?,
        None => travel(engine, arguments.gens.unwrap_or(0), edge, &progress.token)?,
    };
    drop(progress);
    let steps = end.travelled.steps;
    if from.generation.checked_add(steps).is_none() {
        bail!("the run goes past generation {}, the last that can be counted", u64::MAX);
    }

    // An outcome is only as good as the steps that proved it, which go on past its start.
    let proven_at = end.rest.as_ref().map_or(steps, Rest::proven_at);
    let mut summary = Summary::of_travel(identity, &from, end.travelled, &end.world, end.took)?;
    summary.reached_edge = from.has_reached_edge() || end.travelled.edge.was_before(proven_at);
    summary.outcome = end.rest.map(|rest| rest.outcome(from.generation));
    summary.interrupted = interrupted() && summary.outcome.is_none() && arguments.gens != Some(steps);
    summary.warn_of_edge();
    let last = Snapshot { generation: summary.generation, world: end.world, ..from };
    Ok((summary, last))
}

fn without_cells(snapshot: Snapshot) -> Snapshot {
    let nothing = World::new(Board::default(), snapshot.world.edges());
    let findings = Findings { edge: snapshot.findings.edge, ..Findings::default() };
    Snapshot { start: nothing.clone(), world: nothing, findings, ..snapshot }
}

struct End {
    travelled: Travelled,
    rest: Option<Rest>,
    took: Duration,
    world: World,
}

fn travel(mut engine: Box<dyn Engine>, steps: u64, edge: EdgeContact, token: &CancelToken) -> Result<End> {
    let started = Instant::now();
    let travelled = leap::travel(engine.as_mut(), Travelled::new(0, edge), steps, token)?;
    let took = started.elapsed();
    Ok(End { travelled, rest: None, took, world: engine.into_world()? })
}

fn search(mut run: Run, arguments: &StepArgs, token: &CancelToken) -> Result<End> {
    let started = Instant::now();
    let rest = if arguments.until_calm {
        run.until_calm(arguments.gens, token)?
    } else {
        run.until_settled(arguments.gens, token)?.map(Rest::Repeat)
    };
    let took = started.elapsed();
    let travelled = Travelled::new(run.steps(), run.edge());
    Ok(End { travelled, rest, took, world: run.world()? })
}
