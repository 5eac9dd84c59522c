//! Draws what the app has in view: one board, a show's scene, or two side by side with their differences marked.

use std::time::Instant;

use super::{photographer::Shown, restraint::Restraint};
use crate::{
    app::{App, PreviewStyle},
    count::Count,
    document::{BoardKey, Pictures},
    gpu::Gpu,
    picture::Placement,
    render::{BoardRenderer, Finish, Frame, Marks, Memory, Palette, Projector, RenderPipelines},
    show::{self, Director, Exposure},
    world::{Point, Rect, Size},
};

struct LastFrame {
    board: BoardKey,
    generation: Count,
    generation_changed_at: Instant,
}

pub struct Boards {
    /// Left and right.
    boards: [BoardRenderer; 2],
    overviews: [BoardRenderer; 2],
    differences: [BoardRenderer; 2],
    last: Option<LastFrame>,
    projector: Projector,
    restraint: Restraint,
    /// In a show: the scenes begun by the last frame, and when that was.
    last_of_show: Option<(u64, Instant)>,
    exposure: Exposure,
}

impl Boards {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let opaque = RenderPipelines::new(gpu, format);
        let translucent = opaque.translucent(gpu, format);
        let pair = |pipelines: &RenderPipelines| [(); 2].map(|()| BoardRenderer::new(gpu, pipelines.clone()));
        Self {
            boards: pair(&opaque),
            overviews: pair(&opaque),
            differences: pair(&translucent),
            last: None,
            projector: Projector::new(gpu, opaque),
            restraint: Restraint::new(gpu.candidate.is_software()),
            last_of_show: None,
            exposure: Exposure::default(),
        }
    }

    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, app: &App, shown: Option<&Shown>, surface: Size) {
        let director = app.show.as_ref().map(|show| &show.director);
        self.follow_the_show(director);
        [&mut self.overviews, &mut self.boards, &mut self.differences]
            .into_iter()
            .flatten()
            .for_each(BoardRenderer::rest);
        if let Some(shown) = shown.filter(|_| !app.on_start_screen && director.is_none_or(Director::has_a_board)) {
            self.prepare_boards(encoder, app, shown, surface);
        }
        let finish =
            director.filter(|_| app.is_on_stage() && !app.on_start_screen).map_or(Finish::PLAIN, Director::finish);
        self.projector.prepare(encoder, &self.boards[0], surface, &palette(app), self.restraint.allowed(finish));
    }

    /// At a new scene, the renderers still hold the last frame of the old one, which is kept to fade from.
    fn follow_the_show(&mut self, director: Option<&Director>) {
        let now = director.map(|director| (director.scenes_begun, Instant::now()));
        match (std::mem::replace(&mut self.last_of_show, now), now) {
            (Some((before, then)), Some((scene, now))) if before == scene => {
                self.restraint.count_frame((now - then).as_secs_f64())
            }
            (_, Some(_)) => {
                self.projector
                    .keep_still(|pass| self.overviews.iter().chain(&self.boards).for_each(|board| board.draw(pass)));
                self.restraint.begin_scene();
                self.exposure = Exposure::default();
            }
            (_, None) => {}
        }
    }

    fn prepare_boards(&mut self, encoder: &mut wgpu::CommandEncoder, app: &App, shown: &Shown, surface: Size) {
        let now = Instant::now();
        let status = &app.status;
        let board = status.board_key();
        let generation = status.duel.map_or(status.generation.clone(), |score| score.generation.into());
        let last = self.last.take().filter(|last| last.board == board);
        let memory = match app.show.as_ref().filter(|show| !show.director.has_visitor()) {
            Some(show) => self.exposure.next(&show.director.take, status.steps().saturating_u64()),
            None => last.as_ref().map_or(Memory::Forget, |last| last.memory(app, &generation, now)),
        };

        let unchanged = last.filter(|last| last.generation == generation);
        let generation_changed_at = unchanged.map_or(now, |last| last.generation_changed_at);
        self.last = Some(LastFrame { board, generation, generation_changed_at });

        let Shown { in_view, overview } = shown;
        if let (Pictures::Plane(near), Pictures::Plane(wide)) = (&*in_view.pictures, &*overview.pictures) {
            let frame = frame(app, surface, 0);
            if !near.region().holds(frame.plane_view().region) {
                self.overviews[0].prepare(encoder, &wide.picture, overview.revision, &stand_in(&frame.over(wide)));
            }
            return self.boards[0].prepare(
                encoder,
                &near.picture,
                in_view.revision,
                &Frame { memory, ..frame.over(near) },
            );
        }
        let differing_cells = status.duel.map_or(0, |score| score.differing_cells);
        for (side, (picture, whole)) in in_view.pictures.sides().iter().zip(overview.pictures.sides()).enumerate() {
            let frame = frame(app, surface, side);
            if !picture.covers(frame.view(), status.size) {
                self.overviews[side].prepare(encoder, whole, overview.revision, &stand_in(&frame));
            }
            let frame = Frame { memory, ..frame };
            self.boards[side].prepare(encoder, picture, in_view.revision, &frame);
            if let Pictures::Duel { differences, .. } = &*in_view.pictures
                && differing_cells > 0
            {
                let overlay = overlay(&frame, differing_cells);
                self.differences[side].prepare(encoder, differences, in_view.revision, &overlay);
            }
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let back_to_front = [&self.overviews, &self.boards, &self.differences];
        back_to_front.into_iter().flatten().for_each(|renderer| renderer.draw(pass));
        self.projector.draw(pass);
    }
}

impl LastFrame {
    fn memory(&self, app: &App, generation: &Count, now: Instant) -> Memory {
        if *generation < self.generation {
            return Memory::Forget;
        }
        let generations = generation.saturating_sub(&self.generation).saturating_u64();
        let seconds = if generations > 0 { (now - self.generation_changed_at).as_secs_f64() } else { 0.0 };
        // What the user draws must show at once.
        let is_damped = app.settings.reduce_flicker && app.playing && app.gesture.is_none();
        Memory::After { generations, damped_seconds: is_damped.then_some(seconds) }
    }
}

/// For cells that are drawn in red over a board.
fn overlay(under: &Frame, population: u64) -> Frame {
    let clear = [0; 4];
    let red = under.palette.death;
    let palette = Palette {
        dead: clear,
        grid: clear,
        old: clear,
        trail: clear,
        heat: clear,
        sparse: red,
        live: red,
        ..under.palette
    };
    Frame {
        palette,
        states: 2,
        density: population as f64 / under.board.cells() as f64,
        marks: Marks::None,
        counts: false,
        ..*under
    }
}

/// From afar, sparse life is brightened so that it shows. Beside single cells that would flash, so there it is dim.
fn stand_in(frame: &Frame) -> Frame {
    let sparse = if frame.view().block_side == 1 { frame.palette.grid } else { frame.palette.sparse };
    Frame { palette: Palette { sparse, ..frame.palette }, ..*frame }
}

/// The second side lies one view's width to the right of the first.
pub fn frame(app: &App, surface: Size, side: usize) -> Frame {
    let camera = &app.camera;
    let view = camera.viewport();
    let shift = side as f64 * view.width;
    let pixels = |middle: f64, length: f64, limit: u32| {
        let pixel = |points: f64| ((points * view.pixels_per_point).round() as u32).min(limit);
        pixel(middle - length / 2.0)..pixel(middle + length / 2.0)
    };
    let xs = pixels(view.middle.x + shift, view.width, surface.width);
    let ys = pixels(view.middle.y, view.height, surface.height);
    // On the plane, the corner of a cell in view is the only one whose pixel is exact.
    let origin = if app.is_on_the_plane() { camera.middle() } else { Point::ORIGIN };
    let corner = camera.point_of(origin);
    let population = app.status.duel.map_or(app.status.population.to_f64(), |score| score.populations[side] as f64);
    Frame {
        viewport: Rect { x: xs.start, y: ys.start, width: xs.len() as u32, height: ys.len() as u32 },
        board: app.status.size,
        placement: Placement { origin, shrink: 0 },
        tiling: camera.tiling(),
        states: app.status.rule.states(),
        corner: [corner.x + shift, corner.y].map(|points| points * view.pixels_per_point),
        pixels_per_cell: camera.points_per_cell() * view.pixels_per_point,
        density: population / app.status.size.cells().max(1) as f64,
        marks: match app.settings.preview_style {
            _ if !app.previewing() => Marks::None,
            PreviewStyle::Rings => Marks::Rings,
            PreviewStyle::Counters => Marks::Counters,
        },
        counts: app.previewing() && app.settings.neighbour_counts,
        palette: palette(app),
        memory: Memory::Forget,
    }
}

pub fn palette(app: &App) -> Palette {
    let usual = app.settings.theme.palette();
    match app.show {
        Some(_) => show::palette(app.settings.theme, app.camera.rows()),
        // Beyond its pictures, the plane is only dead cells.
        None if app.is_on_the_plane() => Palette { backdrop: usual.dead, ..usual },
        None => usual,
    }
}
