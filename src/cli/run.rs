//! `petri run`

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::{
    Answer,
    args::{RunArgs, StepArgs},
    output::Output,
    progress::{self, Progress},
    start::check_generations,
    summary::Summary,
};
use crate::{
    engine::{Cpu, Outcome, Pace, Run},
    formats::{self, Export},
    life::{Board, Snapshot},
};

/// Long enough that waiting between slices costs nothing, and short enough for Ctrl+C.
const SLICE: Duration = Duration::from_millis(100);

/// Returns the summary and the last board, whose start is left out.
pub fn step(arguments: &StepArgs, cpu: Cpu) -> Result<(Summary, Snapshot)> {
    let plan = arguments.board.plan(arguments.gens)?;
    let processor = arguments.board.engine.processor(cpu, plan.size, plan.laws)?;
    let from = plan.fill()?;
    check_generations(&from, arguments.gens.unwrap_or(0))?;
    progress::catch_interrupts()?;
    let mut engine = processor.ready_engine(&from.board, from.laws)?;
    // The engine has the cells now, and on a huge board a spare copy is much of the memory.
    let first_board = (arguments.until_settled || arguments.until_calm).then(|| from.board.clone());
    let from = Snapshot { start: Board::default().into(), ..from.with_board(()) };

    let progress = Progress::new(engine.size(), arguments.gens)?;
    let carry_on = |steps: u64| progress.carry_on(steps);
    let started = Instant::now();
    let (steps, outcome, took, board): (u64, Option<Outcome>, Duration, Arc<Board>);
    if let Some(first_board) = first_board {
        let mut run = Run::new(engine, first_board);
        outcome = if arguments.until_calm {
            run.until_calm(arguments.gens, &carry_on)?.map(|steps| Outcome::calm(from.generation.saturating_add(steps)))
        } else {
            run.until_settled(arguments.gens, &carry_on)?.map(|repeat| repeat.outcome(from.generation))
        };
        (steps, took) = (run.steps(), started.elapsed());
        board = run.board()?;
    } else {
        let (mut pace, mut taken, total) = (Pace::default(), 0, arguments.gens.unwrap_or(0));
        while taken < total && carry_on(taken) {
            taken += pace.step(engine.as_mut(), total - taken, SLICE)?;
        }
        (steps, outcome, took) = (taken, None, started.elapsed());
        board = Arc::new(engine.into_board()?);
    }

    let mut summary = Summary::new(processor.identity(), &from, steps, &board).timed(steps, took);
    (summary.outcome, summary.interrupted) = (outcome, progress::interrupted() && outcome.is_none());
    let last = Snapshot { generation: summary.generation, ..from.with_board(board) };
    Ok((summary, last))
}

pub fn run(arguments: &RunArgs, output: Output) -> Result<Answer> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    if let Some(path) = &arguments.out {
        formats::check_writable(path).with_context(|| cannot_write(path))?;
    }
    let (summary, last) = step(&arguments.step, arguments.step.board.engine.cpu()?)?;
    let save = |path: &Path| formats::save(path, &Export::whole_board(&last)).with_context(|| cannot_write(path));
    let saved = arguments.out.as_deref().map(save).transpose();
    // The run's result is worth having even if it could not be saved.
    output.print(&summary)?;
    saved?;
    Ok(Answer::Yes)
}
