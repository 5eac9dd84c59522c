//! `petri render`

use std::{fmt, time::Instant};

use anyhow::{Result, bail};
use serde::Serialize;

use super::{
    Answer,
    args::RenderArgs,
    bar::Bar,
    output::{self, Output},
    progress::Progress,
    start::{Start, board_steps, check_generations},
    summary::Summary,
};
use crate::{
    cancel::CancelToken,
    engine::{Cpu, PlaneEngine},
    film::{Drawn, Film, Framing, OnBoard, OnPlane, RUN_UP_GENERATIONS},
    render::Offscreen,
    rule::Rule,
    words::counted,
    world::{FarPoint, Plan, PlaneSnapshot, Region, Size, Tiling, Tree},
};

const PICTURE_SIDE: u32 = 1024;
const ANIMATION_SIDE: u32 = 640;
/// The empty space round a pattern on the plane: a share of its longer side, and so many cells at least.
const BORDERS_PER_SIDE: u64 = 20;
const LEAST_BORDER: u64 = 4;
/// At the cells of a long run, to fit an animation to them. It has about as many frames.
const LEAST_LOOKS: u64 = 512;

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
    let cpu = arguments.board.engine.cpu()?;
    let report = match arguments.board.start(Some(&arguments.gens))? {
        Start::Board(plan) => of_board(arguments, plan, cpu)?,
        Start::Plane(from) => of_plane(arguments, *from, cpu)?,
    };
    output.print(&report)?;
    Ok(Answer::Yes)
}

fn film<'a>(
    arguments: &'a RenderArgs,
    offscreen: &'a Offscreen,
    region: Region,
    rule: Rule,
    generations: u64,
) -> Result<Film<'a>> {
    let longest_side = if Film::is_animation(&arguments.out)? { ANIMATION_SIDE } else { PICTURE_SIDE };
    let framing = Framing::whole(region, Tiling::of(rule), arguments.image, longest_side);
    Ok(Film { offscreen, path: &arguments.out, framing, theme: arguments.theme, generations })
}

fn of_board(arguments: &RenderArgs, plan: Plan, cpu: Cpu) -> Result<Report> {
    let gens = board_steps(&arguments.gens)?;
    let preparing = Bar::spinner("Getting the board ready")?;
    let (offscreen, choice) = arguments.board.engine.choose_with_drawing(cpu, &plan)?;
    let identity = choice.device.identity();
    let size = plan.bounds.size;
    let from = plan.fill()?;
    check_generations(&from, gens)?;
    let mut engine = choice.start(&from.world)?;
    drop(preparing);

    let progress = Progress::new(size, Some(gens))?;
    let started = Instant::now();
    let film = film(arguments, &offscreen, Region::of(size), from.rule, gens)?;
    let mut subject = OnBoard::new(engine.as_mut(), from.edge_from_here());
    let Drawn { steps, frames } = film.save(&mut subject, &progress.token)?;
    drop(progress);
    let took = started.elapsed();
    let mut summary = Summary::of_travel(identity, &from, subject.travelled, &engine.into_world()?, took)?;
    summary.interrupted = steps < gens;
    summary.warn_of_edge();
    Ok(Report { summary, image: film.framing.image, frames })
}

/// The run is made once to find out what the image must hold, and then its filmed part again.
fn of_plane(arguments: &RenderArgs, from: PlaneSnapshot, cpu: Cpu) -> Result<Report> {
    let is_animation = Film::is_animation(&arguments.out)?;
    let filmed = match arguments.gens.to_u64() {
        None if is_animation => bail!("an animation covers 2^64 generations at most; a .png can be of any"),
        Some(all) if is_animation => all,
        all => all.unwrap_or(u64::MAX).min(RUN_UP_GENERATIONS),
    };
    let device = arguments.board.engine.plane_device(cpu, &from, &arguments.gens)?;
    let offscreen = arguments.board.engine.drawing_only()?;
    let progress = Progress::on_plane()?;
    let started = Instant::now();
    let mut engine = device.engine(&from.tree, from.rule);
    engine.step_to(&arguments.gens.saturating_sub(&filmed.into()), &progress.token)?;
    let first_step = engine.steps().clone();
    let anchor = anchor_for(&engine.tree()?)?;
    let first = engine.tree()?.shifted(&-&anchor)?;
    engine.restore(first_step.clone(), first.clone());
    let shown = if is_animation {
        swept(&mut engine, filmed, &progress.token)?
    } else {
        engine.step_to(&arguments.gens, &progress.token)?;
        engine.tree()?.box_within_reach()?
    };
    if engine.tree()?.has_cells_beyond_reach() {
        output::note("warning: the image leaves out cells that are over 2^61 away");
    }
    let region = with_border(shown.unwrap_or_default());
    engine.restore(first_step, first);
    let film = film(arguments, &offscreen, region, from.rule, filmed)?;
    let Drawn { frames, .. } = film.save(&mut OnPlane::new(&mut engine), &progress.token)?;
    drop(progress);
    let tree = engine.tree()?.shifted(&anchor)?;
    let last = PlaneSnapshot { tree, generation: &from.generation + engine.steps(), ..from };
    let mut summary = Summary::of_plane(device.identity(), engine.algorithm(), &last, started.elapsed());
    summary.interrupted = *engine.steps() < arguments.gens;
    Ok(Report { summary, image: film.framing.image, frames })
}

/// The origin, unless no live cell is within reach of it.
fn anchor_for(tree: &Tree) -> Result<FarPoint> {
    let far_cell = if tree.box_within_reach()?.is_none() { tree.first_cell() } else { None };
    Ok(far_cell.unwrap_or_default().nearest_anchor())
}

/// Steps on, and returns the box of all the live cells on the way.
fn swept(engine: &mut PlaneEngine, generations: u64, token: &CancelToken) -> Result<Option<Region>> {
    let end = engine.steps() + generations;
    // Strides of a power of two suit HashLife.
    let stride = (generations / LEAST_LOOKS).max(1).ilog2();
    let mut boxes = Vec::from_iter(engine.tree()?.box_within_reach()?);
    while *engine.steps() < end && engine.step_to(&(engine.steps() + (1 << stride)).min(end.clone()), token)? {
        boxes.extend(engine.tree()?.box_within_reach()?);
    }
    Ok(boxes.into_iter().reduce(Region::union))
}

fn with_border(live: Region) -> Region {
    let border = (live.width().max(live.height()) / BORDERS_PER_SIDE).max(LEAST_BORDER);
    live.grown(border as i64).overlap(Region::WITHIN_REACH).unwrap_or(live)
}
