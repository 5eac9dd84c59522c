//! Draws what the app has in view: one board, or two side by side with their differences marked.

use std::time::Instant;

use crate::{
    app::{App, PreviewStyle},
    gpu::{BoardTexture, Gpu},
    render::{BoardRenderer, Frame, Marks, Memory, Palette, RenderPipelines, palette},
    world::{Rect, Size},
};

/// The textures of one update: the board's, or the GPU's, the CPU's and that of their differences.
pub struct Textures {
    pub all: Vec<BoardTexture>,
    pub revision: u64,
}

/// Tells boards apart: how many had been opened, the challenge, and the size.
type BoardKey = (u64, Option<u32>, Size);

pub struct Boards {
    /// Left and right, and then the differences over each.
    renderers: [BoardRenderer; 4],
    /// Which board and generation the last frame showed, and when a generation last changed.
    shown: Option<(BoardKey, u64, Instant)>,
}

impl Boards {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let opaque = RenderPipelines::new(gpu, format);
        let translucent = opaque.translucent(gpu, format);
        let pipelines = [opaque.clone(), opaque, translucent.clone(), translucent];
        Self { renderers: pipelines.map(|pipelines| BoardRenderer::new(gpu, pipelines)), shown: None }
    }

    fn memory(&mut self, app: &App) -> Memory {
        let (status, now) = (&app.status, Instant::now());
        let (board, generation) = (
            (status.opened, status.challenge, status.size),
            status.duel.map_or(status.generation, |score| score.generation),
        );
        let earlier = self.shown.filter(|(shown, ..)| *shown == board);
        let changed_at = earlier.filter(|(_, shown, _)| *shown == generation).map_or(now, |(.., at)| at);
        self.shown = Some((board, generation, changed_at));
        match earlier {
            Some((_, shown, at)) if shown <= generation => {
                let seconds = if shown < generation { now.duration_since(at).as_secs_f64() } else { 0.0 };
                // What the user draws must show at once.
                let damped = app.settings.reduce_flicker && app.playing && app.gesture.is_none();
                Memory::After { generations: generation - shown, damped_seconds: damped.then_some(seconds) }
            }
            _ => Memory::Forget,
        }
    }

    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, app: &App, textures: &Textures, surface: Size) {
        let memory = self.memory(app);
        let sides = textures.all.len().min(2);
        for (side, texture) in textures.all[..sides].iter().enumerate() {
            let frame = Frame { memory, ..frame(app, surface, side) };
            self.renderers[side].prepare(encoder, texture, textures.revision, &frame);
            if let Some((differences, score)) =
                textures.all.get(2).zip(app.status.duel).filter(|(_, score)| score.differing_cells > 0)
            {
                let (clear, red) = ([0; 4], frame.palette.death);
                let palette = Palette {
                    dead: clear,
                    grid: clear,
                    old: clear,
                    trail: clear,
                    heat: clear,
                    sparse: red,
                    live: red,
                    ..frame.palette
                };
                let marked =
                    Frame { palette, population: score.differing_cells, marks: Marks::None, counts: false, ..frame };
                self.renderers[2 + side].prepare(encoder, differences, textures.revision, &marked);
            }
        }
    }

    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>) {
        self.renderers.iter_mut().for_each(|renderer| renderer.draw(pass));
    }
}

/// The second side lies one view's width to the right of the first.
pub fn frame(app: &App, surface: Size, side: usize) -> Frame {
    let (camera, view) = (&app.camera, app.camera.viewport());
    let shift = side as f64 * view.width;
    let pixels = |middle: f64, length: f64, limit: u32| {
        let [start, end] =
            [-0.5, 0.5].map(|side| (((middle + side * length) * view.pixels_per_point).round() as u32).min(limit));
        (start, end - start)
    };
    let ((x, width), (y, height)) =
        (pixels(view.middle.x + shift, view.width, surface.width), pixels(view.middle.y, view.height, surface.height));
    let corner = camera.point_of(0.0, 0.0);
    Frame {
        viewport: Rect { x, y, width, height },
        corner: [corner.x + shift, corner.y].map(|points| points * view.pixels_per_point),
        pixels_per_cell: camera.points_per_cell() * view.pixels_per_point,
        laws: app.status.laws,
        population: app.status.duel.map_or(app.status.population, |score| score.populations[side]),
        marks: match app.settings.preview_style {
            _ if !app.previewing() => Marks::None,
            PreviewStyle::Rings => Marks::Rings,
            PreviewStyle::Counters => Marks::Counters,
        },
        counts: app.previewing() && app.settings.neighbour_counts,
        palette: palette(app.settings.theme),
        memory: Memory::Forget,
    }
}
