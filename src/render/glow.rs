//! Spreads the cells' light: down a ladder of ever smaller textures, and up again.
//!
//! The ladder has as many texels on any screen, so the glow looks the same on all, and only adding it costs more.

use super::{
    Colour, RenderPipelines, begin_frame, begin_over,
    pipelines::{GLOW_FORMAT, LIGHT_FORMAT},
    projection::{Projection, size_of},
};
use crate::{gpu::Gpu, world::Size};

const LIGHT_TEXELS: f64 = 384.0 * 216.0;
/// From the top rung down, the share of each that gives way to the wider blur from below.
const WIDER_SHARES: [f64; 4] = [0.9, 0.8, 0.7, 0.55];

pub fn pixels_per_light(screen: Size) -> f64 {
    (screen.cells() as f64 / LIGHT_TEXELS).sqrt().max(1.0)
}

/// A small block is seldom stirred, however busy the soup, so its afterglow counts for more. A soup's storms are then
/// about as bright on any screen.
pub fn busy_light(block_side: u32) -> f32 {
    match block_side {
        1 | 2 => 4.0,
        4 => 2.0,
        _ => 1.3,
    }
}

pub struct Glow {
    pub screen: Size,
    /// Each rung as it is read on the way down, and on the way up.
    rungs: Vec<[Projection; 2]>,
    pub result: Projection,
}

fn sides(size: Size) -> [f64; 2] {
    [size.width, size.height].map(f64::from)
}

impl Glow {
    pub fn new(gpu: &Gpu, pipelines: &RenderPipelines, screen: Size) -> Self {
        let size = |depth: usize| {
            let [width, height] =
                sides(screen).map(|side: f64| (side / pixels_per_light(screen) / f64::from(1 << depth)).ceil());
            Size::new(width as u32, height as u32)
        };
        let rung = |depth: usize| {
            let down = Projection::of_new_texture(gpu, pipelines, size(depth), LIGHT_FORMAT);
            let up = Projection::of(gpu, pipelines, &down.source);
            [down, up]
        };
        let result = Projection::of_new_texture(gpu, pipelines, size(0), GLOW_FORMAT);
        Self { screen, rungs: (0..=WIDER_SHARES.len()).map(rung).collect(), result }
    }

    /// `shine` draws the light. The result is then ready to be added to the screen.
    pub fn record(
        &self,
        (gpu, pipelines): (&Gpu, &RenderPipelines),
        encoder: &mut wgpu::CommandEncoder,
        shine: impl FnOnce(&mut wgpu::RenderPass<'_>),
        strength: f64,
        halo: Colour,
    ) {
        let [top, top_again] = &self.rungs[0];
        shine(&mut begin_frame(encoder, &top.source, [0; 4]));
        let mut project = |from: &Projection, onto: &Projection, pipeline: &wgpu::RenderPipeline, strength: f64| {
            from.aim(gpu, sides(size_of(&onto.source)), 1.0, strength, halo);
            let mut pass = begin_over(encoder, &onto.source);
            pass.set_blend_constant(wgpu::Color { r: strength, g: strength, b: strength, a: strength });
            from.draw(&mut pass, pipeline);
        };
        let show = &pipelines.show;
        for pair in self.rungs.windows(2) {
            project(&pair[0][0], &pair[1][0], &show.blurring, 1.0);
        }
        for (pair, share) in self.rungs.windows(2).zip(WIDER_SHARES).rev() {
            project(&pair[1][1], &pair[0][1], &show.blurring, share);
        }
        project(top_again, &self.result, &show.tinting, strength);
        let covered = sides(size_of(&self.result.source)).map(|texels: f64| texels * pixels_per_light(self.screen));
        self.result.aim(gpu, covered, 1.0, 1.0, halo);
    }
}
