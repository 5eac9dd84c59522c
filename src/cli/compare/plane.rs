//! `petri compare --edges infinite`

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::steps_to_flip;
use crate::{
    cli::{
        Answer,
        args::{CompareArgs, FlipAt},
        output::Output,
        progress::Progress,
        summary::Summary,
    },
    count::Count,
    engine::{Algorithm, Cpu},
    run::plane::{Comparison, Flip, compare},
    words::grouped,
    world::{FarPoint, PlaneSnapshot},
};

const ALGORITHMS: [Algorithm; 2] = [Algorithm::Tiles, Algorithm::HashLife];

#[derive(Serialize)]
struct Difference {
    generation: Count,
    #[serde(flatten)]
    cell: FarPoint,
}

#[derive(Serialize)]
struct Report {
    identical: bool,
    first_difference: Option<Difference>,
    tiles: Summary,
    hashlife: Summary,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generation = grouped(&self.tiles.generation);
        let interrupted = if self.tiles.interrupted { "Interrupted. " } else { "" };
        match &self.first_difference {
            Some(Difference { cell: FarPoint { x, y }, .. }) => {
                writeln!(f, "The engines first differ at generation {generation}, in cell ({x}, {y}).")?
            }
            None => writeln!(f, "{interrupted}The engines are identical at generation {generation}.")?,
        }
        writeln!(f, "Tiles     {}\nHashLife  {}", self.tiles.in_brief(), self.hashlife.in_brief())?;
        self.tiles.seed.map_or(Ok(()), |seed| writeln!(f, "Seed {seed}"))
    }
}

pub fn run(arguments: &CompareArgs, from: &PlaneSnapshot, cpu: Cpu, output: Output) -> Result<Answer> {
    let device = arguments.board.engine.plane_device(cpu, from, &arguments.gens)?.with_share(0.5);
    let checked = |FlipAt { cell, generation }: &FlipAt| -> Result<Flip> {
        Ok(Flip { cell: *cell, steps: steps_to_flip(generation, &from.generation, &arguments.gens)? })
    };
    let flip = arguments.flip.as_ref().map(checked).transpose()?;
    let mut engines = ALGORITHMS.map(|algorithm| device.with_algorithm(Some(algorithm)).engine(&from.tree, from.rule));
    let progress = Progress::on_plane()?;
    let Comparison { steps, trees, times } = compare(&mut engines, &arguments.gens, flip.as_ref(), &progress.token)?;
    drop(progress);
    let generation = &from.generation + &steps;
    let first_cell = trees[0].differences(&trees[1])?.first_cell();
    let [tiles, hashlife] = [0, 1].map(|side| {
        let last = PlaneSnapshot { tree: trees[side].clone(), generation: generation.clone(), ..from.clone() };
        let mut summary = Summary::of_plane(device.identity(), ALGORITHMS[side], &last, times[side]);
        summary.interrupted = steps < arguments.gens && first_cell.is_none();
        summary
    });
    let first_difference = first_cell.map(|cell| Difference { generation, cell });
    let report = Report { identical: first_difference.is_none(), first_difference, tiles, hashlife };
    output.print(&report)?;
    Ok(report.identical.into())
}
