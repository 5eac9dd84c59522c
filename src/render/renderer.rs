//! Draws one board: the survey, and then the second pass, which turns that into pixels.

use encase::ShaderType;
use wgpu::BindingResource;

use super::{
    Colour, Frame, Marks, RenderPipelines,
    glow::{busy_light, pixels_per_light},
    survey::Survey,
    surveyor::Surveyor,
};
use crate::{
    gpu::{Gpu, Vec2, Vec4, bindings},
    picture::{Detail, Picture},
    world::{Rect, Tiling},
};

/// From this size on, cells are drawn one by one, and the grid fades in.
const CLOSE_UP_PIXELS: f64 = 5.0;
const CLEAR: Colour = [0; 4];

/// `View` in shaders/draw/draw.wgsl.
#[derive(Default, ShaderType)]
struct DrawUniform {
    origin: Vec2<f32>,
    last_block: Vec2<f32>,
    held_start: Vec2<f32>,
    held_end: Vec2<f32>,
    pixels_per_block: f32,
    pixels_per_light: f32,
    busy_light: f32,
    grid_strength: f32,
    marks: u32,
    counts: u32,
    dying_states: f32,
    states_per_decay: f32,
    dead: Vec4<f32>,
    sparse: Vec4<f32>,
    live: Vec4<f32>,
    first_dying: Vec4<f32>,
    middle_dying: Vec4<f32>,
    last_dying: Vec4<f32>,
    old: Vec4<f32>,
    trail: Vec4<f32>,
    heat: Vec4<f32>,
    grid: Vec4<f32>,
    birth: Vec4<f32>,
    death: Vec4<f32>,
    black_counter: Vec4<f32>,
    white_counter: Vec4<f32>,
}

impl DrawUniform {
    /// `held` is the part of the board that the picture shows.
    fn new(frame: &Frame, survey: &Survey, held: Rect) -> Self {
        let Survey { blocks, block_side, .. } = *survey;
        let pixels_per_block = frame.pixels_per_cell * f64::from(block_side);
        let in_survey = |(x, y): (f64, f64)| Vec2([(x - f64::from(blocks.x)) as f32, (y - f64::from(blocks.y)) as f32]);
        let in_blocks = |x: u32, y: u32| (f64::from(x) / f64::from(block_side), f64::from(y) / f64::from(block_side));
        let [left, top] = frame.corner;
        let colour = |colour: Colour| Vec4(colour.map(|channel| f32::from(channel) / 255.0));
        let colour_if = |shows: bool, wanted: Colour| colour(if shows { wanted } else { CLEAR });
        let palette = frame.palette;
        // A preview's survey has other things in the channels for age and afterglow.
        let has_memory = !survey.is_preview();
        Self {
            origin: in_survey(frame.tiling.in_cells((-left / pixels_per_block, -top / pixels_per_block))),
            last_block: Vec2([(blocks.width - 1) as f32, (blocks.height - 1) as f32]),
            held_start: in_survey(in_blocks(held.x, held.y)),
            held_end: in_survey(in_blocks(held.columns().end, held.rows().end)),
            pixels_per_block: pixels_per_block as f32,
            pixels_per_light: pixels_per_light(frame.viewport.size()) as f32,
            busy_light: busy_light(block_side),
            grid_strength: (frame.pixels_per_cell / CLOSE_UP_PIXELS - 0.7).min(1.0) as f32,
            marks: if survey.is_preview() { frame.marks } else { Marks::None } as u32,
            counts: (survey.detail == Detail::Neighbours).into(),
            dying_states: (frame.states - 2).into(),
            states_per_decay: survey.states_per_decay(),
            dead: colour(palette.dead),
            sparse: colour(palette.sparse),
            live: colour(palette.live),
            first_dying: colour(palette.dying[0]),
            middle_dying: colour(palette.dying[1]),
            last_dying: colour(palette.dying[2]),
            old: colour_if(has_memory, palette.old),
            // Single cells leave trails, where blocks show heat.
            trail: colour_if(has_memory && block_side == 1, palette.trail),
            heat: colour_if(block_side > 1, palette.heat),
            grid: colour(palette.grid),
            birth: colour(palette.birth),
            death: colour(palette.death),
            black_counter: colour(palette.black_counter),
            white_counter: colour(palette.white_counter),
        }
    }
}

struct Prepared {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    pixels: Rect,
    tiling: Tiling,
}

pub struct BoardRenderer {
    gpu: Gpu,
    pipelines: RenderPipelines,
    surveyor: Surveyor,
    uniform: wgpu::Buffer,
    prepared: Option<Prepared>,
}

impl BoardRenderer {
    pub fn new(gpu: &Gpu, pipelines: RenderPipelines) -> Self {
        Self {
            gpu: gpu.clone(),
            surveyor: Surveyor::new(gpu, pipelines.clone()),
            pipelines,
            uniform: gpu.uniform_buffer("draw", &[DrawUniform::default()]),
            prepared: None,
        }
    }

    /// Records the first pass. `revision` must change whenever the picture does. Pixels that the picture says nothing
    /// of are left as they are.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, picture: &Picture, revision: u64, frame: &Frame) {
        self.prepared = None;
        let Some(pixels) = frame.pixels_of(picture.cells()) else { return };
        let survey = self.surveyor.record(encoder, picture, revision, frame);
        self.gpu.write_uniform(&self.uniform, DrawUniform::new(frame, &survey, picture.cells()));

        let is_close_up = frame.pixels_per_cell >= CLOSE_UP_PIXELS && survey.block_side == 1;
        let details = self.pipelines.draw.of(frame.tiling);
        let pipeline = match (is_close_up, survey.is_preview()) {
            (false, _) => &details.far,
            (true, false) => &details.near,
            (true, true) => &details.marked,
        };
        let resources = [
            self.uniform.as_entire_binding(),
            BindingResource::TextureView(self.surveyor.result()),
            BindingResource::Sampler(&self.pipelines.sampler),
        ];
        let group = bindings::group(&self.gpu.device, "draw", &self.pipelines.layouts.draw, resources);
        self.prepared = Some(Prepared { pipeline: pipeline.clone(), group, pixels, tiling: frame.tiling });
    }

    /// Until it is prepared again, it draws nothing.
    pub fn rest(&mut self) {
        self.prepared = None;
    }

    /// Draws the board that was last prepared.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(Prepared { pipeline, group, pixels, .. }) = &self.prepared {
            pass.set_scissor_rect(pixels.x, pixels.y, pixels.width, pixels.height);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..3, 0..1);
        }
    }

    /// Draws its light, for the glow.
    pub(super) fn shine(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(Prepared { group, tiling, .. }) = &self.prepared {
            pass.set_pipeline(self.pipelines.show.light(*tiling));
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
