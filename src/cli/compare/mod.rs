//! `petri compare`

mod plane;

use std::fmt;

use anyhow::{Result, bail};
use serde::Serialize;

use super::{
    Answer,
    args::{CompareArgs, FlipAt},
    bar::Bar,
    output::Output,
    progress::Progress,
    start::{board_steps, check_generations},
    summary::Summary,
};
use crate::{
    count::Count,
    engine::{Device, Identity},
    run::compare::{Difference, Flip, compare},
    words::grouped,
    world::{Board, Snapshot, Start, memory},
};

#[derive(Serialize)]
struct Report {
    identical: bool,
    first_difference: Option<Difference>,
    gpu: Summary,
    cpu: Summary,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generation = grouped(&self.gpu.generation);
        match self.first_difference {
            Some(Difference { cell, .. }) => {
                writeln!(f, "The engines first differ at generation {generation}, in cell ({}, {}).", cell.x, cell.y)?
            }
            None if self.gpu.interrupted => {
                writeln!(f, "Interrupted. The engines are identical at generation {generation}.")?
            }
            None => writeln!(f, "The engines are identical at generation {generation}.")?,
        }
        writeln!(f, "GPU  {}\nCPU  {}", self.gpu.in_brief(), self.cpu.in_brief())?;
        self.gpu.seed.map_or(Ok(()), |seed| writeln!(f, "Seed {seed}"))
    }
}

fn checked_flip(FlipAt { cell, generation }: &FlipAt, from: &Snapshot, total: u64) -> Result<Flip> {
    let size = from.world.size();
    if cell.on(size).is_none() {
        bail!("--flip names cell ({}, {}), outside the {size} board; x and y count from 0", cell.x, cell.y);
    }
    Ok(Flip { cell: *cell, steps: steps_to_flip(generation, &from.generation.into(), &total.into())?.saturating_u64() })
}

fn steps_to_flip(generation: &Count, first: &Count, total: &Count) -> Result<Count> {
    let last = first + total;
    if !(first..=&last).contains(&generation) {
        bail!("--flip names generation {generation}, but the run goes from {first} to {last}");
    }
    Ok(generation.saturating_sub(first))
}

pub fn run(arguments: &CompareArgs, output: Output) -> Result<Answer> {
    let cpu = arguments.board.engine.cpu()?;
    let plan = match arguments.board.start(Some(&arguments.gens))? {
        Start::Board(plan) => plan,
        Start::Plane(from) => return plane::run(arguments, &from, cpu, output),
    };
    let gens = board_steps(&arguments.gens)?;
    let preparing = Bar::spinner("Getting the board ready")?;
    let device = arguments.board.engine.wishes().open_without_fallback()?;
    let size = plan.bounds.size;
    device.check_room(size, plan.rule)?;
    let sheets = plan.rule.sheets();
    // The CPU engine's two boards, and up to five that are being compared.
    memory::ensure(device.gpu.candidate.host_bytes(size, sheets) + 6 * Board::bytes_for(size) * sheets as u64)?;
    let from = plan.fill()?;
    check_generations(&from, gens)?;
    let flip = arguments.flip.as_ref().map(|flip| checked_flip(flip, &from, gens)).transpose()?;
    let mut on_gpu = device.engine(&from.world, from.rule)?;
    on_gpu.warm_up()?;
    let mut on_cpu = cpu.engine(&from.world, from.rule)?;
    drop(preparing);

    let progress = Progress::new(size, Some(gens))?;
    let comparison = compare([on_gpu.as_mut(), on_cpu.as_mut()], gens, flip, &progress.token)?;
    drop(progress);

    let first_difference = comparison.difference(from.generation);
    let summary = |side: usize, identity: Identity| -> Result<Summary> {
        let mut summary = Summary::new(identity, &from, comparison.steps, &comparison.worlds[side])?;
        summary.interrupted = comparison.steps < gens && first_difference.is_none();
        Ok(summary.timed(comparison.timed_steps, comparison.times[side]))
    };
    let gpu = summary(0, device.identity())?;
    let cpu = summary(1, cpu.identity())?;
    let report = Report { identical: first_difference.is_none(), first_difference, gpu, cpu };
    report.cpu.warn_of_edge();
    output.print(&report)?;
    Ok(report.identical.into())
}
