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
    show,
    start::{board_steps, check_generations},
    summary::Summary,
};
use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{Cpu, PlaneEngine},
    film::{self, Film, Format, Framing, OnBoard, OnPlane, RUN_UP_GENERATIONS, Timing},
    render::Offscreen,
    rule::Rule,
    words::counted,
    world::{FarPoint, Plan, PlaneSnapshot, Region, Size, Start, Tiling, Tree},
};

const PICTURE_SIDE: u32 = 1024;
const ANIMATION_SIDE: u32 = 640;
/// Of a video that is given neither generations nor a length.
const VIDEO_SECONDS: f64 = 10.0;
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

/// What is to be filmed, once the flags' defaults are filled in.
struct Order<'a> {
    arguments: &'a RenderArgs,
    format: Format,
    gens: Count,
    timing: Timing,
}

impl<'a> Order<'a> {
    fn new(arguments: &'a RenderArgs) -> Result<Self> {
        let format = film::check_writable(&arguments.out)?;
        let mut timing = arguments.timing();
        if format == Format::Png && timing != Timing::default() {
            bail!("--fps, --seconds and --hold are for a .gif, .mp4 or .webm; a .png is one picture");
        }
        if format.is_video() && arguments.gens.is_none() {
            timing.seconds = timing.seconds.or(Some(timing.hold_seconds + VIDEO_SECONDS));
        }
        let moves = timing.seconds.map(|seconds: f64| timing.moves(seconds, format));
        let gens = arguments.gens.clone().unwrap_or(moves.unwrap_or(0).into());
        if moves == Some(0) && !gens.is_zero() {
            bail!("that leaves no frames for the run; give more --seconds, or less --hold");
        }
        Ok(Self { arguments, format, gens, timing })
    }

    fn film(&self, offscreen: &'a Offscreen, region: Region, rule: Rule, generations: u64) -> Film<'a> {
        let Self { arguments, format, timing, .. } = *self;
        let longest_side = if format == Format::Png { PICTURE_SIDE } else { ANIMATION_SIDE };
        let image =
            arguments.image.or(format.is_video().then_some(Format::VIDEO_IMAGE)).map(|image| format.rounded(image));
        let framing = Framing::whole(region, Tiling::of(rule), image, longest_side);
        Film {
            offscreen,
            path: &arguments.out,
            framing,
            theme: arguments.theme.unwrap_or_default(),
            generations,
            timing,
        }
    }
}

pub fn run(arguments: &RenderArgs, output: Output) -> Result<Answer> {
    if arguments.demo || arguments.show.is_some() {
        return show::film(arguments, output);
    }
    let order = Order::new(arguments)?;
    let cpu = arguments.board.engine.cpu()?;
    let report = match arguments.board.start(Some(&order.gens))? {
        Start::Board(plan) => of_board(&order, plan, cpu)?,
        Start::Plane(from) => of_plane(&order, *from, cpu)?,
    };
    output.print(&report)?;
    Ok(Answer::Yes)
}

fn of_board(order: &Order, plan: Plan, cpu: Cpu) -> Result<Report> {
    let gens = board_steps(&order.gens)?;
    let preparing = Bar::spinner("Getting the board ready")?;
    let (offscreen, choice) = order.arguments.board.engine.choose_with_drawing(cpu, &plan)?;
    let identity = choice.device.identity();
    let size = plan.bounds.size;
    let from = plan.fill()?;
    check_generations(&from, gens)?;
    let mut engine = choice.start(&from.world)?;
    drop(preparing);

    let progress = Progress::new(size, Some(gens))?;
    let started = Instant::now();
    let film = order.film(&offscreen, Region::of(size), from.rule, gens);
    let mut subject = OnBoard::new(engine.as_mut(), from.edge_from_here());
    let drawn = film.draw(&mut subject, &progress.token)?;
    let interrupted = !drawn.is_whole;
    let frames = drawn.save()?;
    drop(progress);
    let took = started.elapsed();
    let mut summary = Summary::of_travel(identity, &from, subject.travelled, &engine.into_world()?, took)?;
    summary.interrupted = interrupted;
    summary.warn_of_edge();
    Ok(Report { summary, image: film.framing.image, frames })
}

/// The run is made once to find out what the image must hold, and then its filmed part again.
fn of_plane(order: &Order, from: PlaneSnapshot, cpu: Cpu) -> Result<Report> {
    let is_animation = order.format != Format::Png;
    let filmed = match order.gens.to_u64() {
        None if is_animation => bail!("an animation covers 2^64 generations at most; a .png can be of any"),
        Some(all) if is_animation => all,
        all => all.unwrap_or(u64::MAX).min(RUN_UP_GENERATIONS),
    };
    let device = order.arguments.board.engine.plane_device(cpu, &from, &order.gens)?;
    let offscreen = order.arguments.board.engine.drawing_only()?;
    let progress = Progress::on_plane()?;
    let started = Instant::now();
    let mut engine = device.engine(&from.tree, from.rule);
    engine.step_to(&order.gens.saturating_sub(&filmed.into()), &progress.token)?;
    let first_step = engine.steps().clone();
    let anchor = anchor_for(&engine.tree()?)?;
    let first = engine.tree()?.shifted(&-&anchor)?;
    engine.restore(first_step.clone(), first.clone());
    let shown = if is_animation {
        swept(&mut engine, filmed, &progress.token)?
    } else {
        engine.step_to(&order.gens, &progress.token)?;
        engine.tree()?.box_within_reach()?
    };
    if engine.tree()?.has_cells_beyond_reach() {
        output::note("warning: the image leaves out cells that are over 2^61 away");
    }
    let region = with_border(shown.unwrap_or_default());
    engine.restore(first_step, first);
    let film = order.film(&offscreen, region, from.rule, filmed);
    let drawn = film.draw(&mut OnPlane::new(&mut engine), &progress.token)?;
    let is_whole = drawn.is_whole;
    let frames = drawn.save()?;
    drop(progress);
    let tree = engine.tree()?.shifted(&anchor)?;
    let last = PlaneSnapshot { tree, generation: &from.generation + engine.steps(), ..from };
    let mut summary = Summary::of_plane(device.identity(), engine.algorithm(), &last, started.elapsed());
    summary.interrupted = !is_whole || *engine.steps() < order.gens;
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
