//! `petri render`

use std::{fmt, time::Instant};

use anyhow::Result;
use serde::Serialize;

use super::{
    Answer, args::RenderArgs, bar::Bar, output::Output, progress::Progress, start::check_generations, summary::Summary,
};
use crate::{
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
    let (offscreen, choice) = flags.choose_with_drawing(cpu, &plan)?;
    let identity = choice.device.identity();
    let size = plan.bounds.size;
    let framing = Framing::whole_board(size, arguments.image, longest_side);
    let from = plan.fill()?;
    check_generations(&from, arguments.gens)?;
    let mut engine = choice.start(&from.world)?;
    drop(preparing);

    let progress = Progress::new(size, Some(arguments.gens))?;
    let started = Instant::now();
    let film = Film {
        offscreen: &offscreen,
        path: &arguments.out,
        framing,
        theme: arguments.theme,
        generations: arguments.gens,
        edge: from.edge_from_here(),
    };
    let Drawn { travelled, frames } = film.save(engine.as_mut(), &progress.token)?;
    drop(progress);
    let took = started.elapsed();
    let mut summary = Summary::of_travel(identity, &from, travelled, &engine.into_world()?, took)?;
    summary.interrupted = travelled.steps < arguments.gens;
    summary.warn_of_edge();
    output.print(&Report { summary, image: framing.image, frames })?;
    Ok(Answer::Yes)
}
