//! Steps a board as the flags say, for `petri run` and `petri census`.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};

use super::{
    args::StepArgs,
    bar::Bar,
    interrupts::interrupted,
    progress::Progress,
    recorder::{Recorder, Way},
    start::{board_steps, check_generations},
    summary::Summary,
};
use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{Cpu, Engine, EngineError},
    run::{
        Rest, Run,
        leap::{self, Travelled},
        plane::Search,
    },
    words::grouped,
    world::{Board, EdgeContact, Findings, Moment, OutOfMemory, Plan, PlaneSnapshot, Snapshot, Start, Tree, World},
};

/// A pattern on the plane costs about as much to step as a board with this many cells for each live one.
const CELLS_PER_LIVE_CELL: u64 = 64;

pub struct Stepped {
    pub summary: Summary,
    /// It may lack the starting cells, which were dropped to save memory.
    pub last: Moment,
    /// Why the run stopped short, at a whole generation that is still worth having.
    pub failure: Option<anyhow::Error>,
}

pub fn step(arguments: &StepArgs, cpu: Cpu, recorder: Option<&mut Recorder>) -> Result<Stepped> {
    step_from(arguments.board.start(arguments.gens.as_ref())?, arguments, cpu, recorder)
}

pub fn step_from(start: Start, arguments: &StepArgs, cpu: Cpu, recorder: Option<&mut Recorder>) -> Result<Stepped> {
    match start {
        Start::Board(plan) => {
            on_board(arguments, plan, cpu, recorder).map_err(|error| offering_the_plane(arguments, error))
        }
        Start::Plane(from) => on_plane(arguments, *from, cpu, recorder),
    }
}

/// A file's box can be vast and nearly empty.
fn offering_the_plane(arguments: &StepArgs, error: anyhow::Error) -> anyhow::Error {
    let lacks_memory = error.is::<OutOfMemory>() || matches!(error.downcast_ref(), Some(EngineError::OutOfMemory(_)));
    if lacks_memory && arguments.board.file.is_some() { anyhow!("{error}, or --edges infinite") } else { error }
}

fn on_plane(
    arguments: &StepArgs,
    from: PlaneSnapshot,
    cpu: Cpu,
    mut recorder: Option<&mut Recorder>,
) -> Result<Stepped> {
    let limit = arguments.gens.clone().unwrap_or_else(Count::most);
    let device = arguments.board.engine.plane_device(cpu, &from, &limit)?;
    let from = PlaneSnapshot { start: Tree::default(), findings: Default::default(), ..from };
    let cells = from.tree.population().saturating_u64().saturating_mul(CELLS_PER_LIVE_CELL);
    let way = |steps: &Count| Way { first_generation: from.generation.clone(), steps: steps.clone(), cells };
    let progress = Progress::on_plane()?;
    let started = Instant::now();
    let (mut engine, found) = if arguments.until_settled || arguments.until_calm {
        let mut search = Search::new(&device, &from.tree, from.rule, &progress.token);
        let found = if arguments.until_calm { search.until_calm(&limit) } else { search.until_settled(&limit) };
        (search.engine, found)
    } else {
        let mut engine = device.engine(&from.tree, from.rule);
        let stepped = match recorder.take() {
            Some(recorder) => {
                recorder.follow(&way(&limit), |trace| trace.on_plane(&mut engine, &limit, &progress.token))
            }
            None => engine.step_to(&limit, &progress.token),
        };
        (engine, stepped.map(|_| None))
    };
    let took = started.elapsed();
    let found = engine.tree().and(found);
    drop(progress);
    // If the last tree could not be made, an earlier one is still there.
    let (steps, tree) = engine.last_tree().clone();
    let last = PlaneSnapshot { generation: &from.generation + &steps, tree, ..from.clone() };
    let mut summary = Summary::of_plane(device.identity(), engine.algorithm(), &last, took);
    let mut failure = None;
    match found {
        Ok(outcome) => summary.outcome = outcome.map(|outcome| outcome.counted_from(&from.generation)),
        Err(error) => failure = Some(anyhow!("the run stopped at generation {}: {error}", grouped(&last.generation))),
    }
    summary.interrupted = interrupted() && summary.outcome.is_none() && steps != limit;
    if let Some(recorder) = recorder {
        engine.restore(Count::ZERO, from.tree.clone());
        let retraced = recorder.retrace(&way(&steps), |trace, token| {
            trace.on_plane(&mut engine, &steps, token)?;
            Ok(engine.steps().clone())
        });
        failure = failure.or(retraced.err());
    }
    Ok(Stepped { summary, last: last.into(), failure })
}

fn on_board(arguments: &StepArgs, plan: Plan, cpu: Cpu, recorder: Option<&mut Recorder>) -> Result<Stepped> {
    let gens = arguments.gens.as_ref().map(board_steps).transpose()?;
    let preparing = Bar::spinner("Getting the board ready")?;
    let choice = arguments.board.engine.choose(cpu, &plan)?;
    let identity = choice.device.identity();
    let from = plan.fill()?;
    check_generations(&from, gens.unwrap_or(0))?;
    let engine = choice.start(&from.world)?;
    let first_world = (arguments.until_settled || arguments.until_calm).then(|| from.world.clone());
    // The engine has the cells now, and on a huge board a spare copy is much of the memory.
    let from = without_cells(from);
    let edge = from.edge_from_here();
    drop(preparing);

    let size = engine.bounds().size;
    let way = |steps: u64| Way { first_generation: from.generation.into(), steps: steps.into(), cells: size.cells() };
    let progress = Progress::new(size, gens)?;
    let end = if let Some(first_world) = first_world {
        let mut run = Run::new(engine, first_world).watching(edge);
        let end = search(&mut run, arguments.until_calm, gens, &progress.token)?;
        drop(progress);
        if let Some(recorder) = recorder {
            retrace(run, recorder, &way(end.travelled.steps))?;
        }
        end
    } else {
        let end = travel(engine, &way(gens.unwrap_or(0)), edge, recorder, &progress.token)?;
        drop(progress);
        end
    };
    let steps = end.travelled.steps;
    if from.generation.checked_add(steps).is_none() {
        bail!("the run goes past generation {}, the last that can be counted", u64::MAX);
    }

    // An outcome is only as good as the steps that proved it, which go on past its start.
    let proven_at = end.rest.as_ref().map_or(steps, Rest::proven_at);
    let mut summary = Summary::of_travel(identity, &from, end.travelled, &end.world, end.took)?;
    summary.reached_edge = from.has_reached_edge() || end.travelled.edge.was_before(proven_at);
    summary.outcome = end.rest.map(|rest| rest.outcome(from.generation));
    summary.interrupted = interrupted() && summary.outcome.is_none() && gens != Some(steps);
    summary.warn_of_edge();
    let last = Snapshot { generation: from.generation + steps, world: end.world, ..from };
    Ok(Stepped { summary, last: last.into(), failure: None })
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

fn travel(
    mut engine: Box<dyn Engine>,
    way: &Way,
    edge: EdgeContact,
    recorder: Option<&mut Recorder>,
    token: &CancelToken,
) -> Result<End> {
    let steps = way.steps.saturating_u64();
    let started = Instant::now();
    let travelled = match recorder {
        Some(recorder) => recorder.follow(way, |trace| trace.on_board(engine.as_mut(), edge, steps, token))?,
        None => leap::travel(engine.as_mut(), Travelled::new(0, edge), steps, token)?,
    };
    let took = started.elapsed();
    Ok(End { travelled, rest: None, took, world: engine.into_world()? })
}

fn retrace(mut run: Run, recorder: &mut Recorder, way: &Way) -> Result<()> {
    run.jump(0, run.start().clone())?;
    recorder.retrace(way, |trace, token| {
        let travelled = trace.on_board(run.engine(), EdgeContact::Unwatched, way.steps.saturating_u64(), token)?;
        Ok(travelled.steps.into())
    })
}

fn search(run: &mut Run, until_calm: bool, limit: Option<u64>, token: &CancelToken) -> Result<End> {
    let started = Instant::now();
    let rest =
        if until_calm { run.until_calm(limit, token)? } else { run.until_settled(limit, token)?.map(Rest::Repeat) };
    let took = started.elapsed();
    let travelled = Travelled::new(run.steps(), run.edge());
    Ok(End { travelled, rest, took, world: run.world()? })
}
