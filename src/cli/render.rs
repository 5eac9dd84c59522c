//! `petri render`

use std::{fmt, time::Instant};

use anyhow::Result;
use serde::Serialize;

use super::{
    Answer,
    args::RenderArgs,
    bar::Bar,
    output::{self, Output},
    progress::Progress,
    start::check_generations,
    summary::Summary,
};
use crate::{
    engine::Started,
    film::{Drawn, Film, Framing},
    words::counted,
    world::Size,
};

const PICTURE_SIDE: u32 = 1024;
const ANIMATION_SIDE: u32 = 640;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    image: Size,
    frames: u64,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}Image       {}, {}", self.summary, self.image, counted(self.frames, "frame"))
    }
}

pub fn run(arguments: &RenderArgs, output: Output) -> Result<Answer> {
    Film::check_writable(&arguments.out)?;
    let longest_side = if Film::is_animation(&arguments.out)? { ANIMATION_SIDE } else { PICTURE_SIDE };
    let flags = &arguments.board.engine;
    let cpu = flags.cpu()?;
    let plan = arguments.board.plan(Some(arguments.gens))?;
    let preparing = Bar::spinner("Getting the board ready")?;
    let (gpu, mut devices) = flags.for_pictures(cpu, plan.size, plan.laws)?;
    let framing = Framing::whole_board(plan.size, arguments.image, longest_side);
    let from = plan.fill()?;
    check_generations(&from, arguments.gens)?;
    let Started { device, mut engine, fault } = devices.start(&from.board, from.laws)?;
    drop(preparing);
    if let Some(fault) = fault {
        output::note(format_args!("Using the CPU: {fault}"));
    }

    let (progress, started) = (Progress::new(engine.size(), Some(arguments.gens))?, Instant::now());
    let film = Film {
        gpu: &gpu,
        path: &arguments.out,
        framing,
        theme: arguments.theme,
        laws: from.laws,
        generations: arguments.gens,
        edge: from.edge_from_here(),
    };
    let Drawn { travelled, frames } = film.save(engine.as_mut(), &progress.token)?;
    drop(progress);
    let took = started.elapsed();
    let mut summary = Summary::of_travel(device.identity(), &from, travelled, &engine.into_board()?, took);
    summary.interrupted = travelled.steps < arguments.gens;
    summary.warn_of_edge();
    output.print(&Report { summary, image: framing.image, frames })?;
    Ok(Answer::Yes)
}
