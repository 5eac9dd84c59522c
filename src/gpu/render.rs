//! Draws a board straight from its texture, in two passes: `shaders/survey.wgsl`, then `shaders/draw.wgsl`.

use bytemuck::Zeroable;
use wgpu::{TextureFormat, TextureUsages};

use super::{
    BoardTexture, Gpu, bindings,
    render_pipelines::{RenderPipelines, SURVEY_FORMAT},
    scene::{CLOSE_UP_PIXELS, Colour, Marks, Memory, Scene, Survey, View},
};
use crate::{
    engine::Result,
    life::{Rect, Size},
};

/// Surveying a cell costs about as much as this many steps of it.
const UPDATES_PER_SURVEYED_CELL: u64 = 8;

/// The textures between the two passes. The first is the latest survey; the second is written next.
struct Blocks {
    sides: [Side; 2],
    /// The board's revision, and what else decided the first's contents.
    holds: Option<(u64, Survey, wgpu::RenderPipeline)>,
    /// The first shows a brightness that has not caught up with the board.
    lags: bool,
}

struct Side {
    view: wgpu::TextureView,
    /// For a survey that builds on this one, and for drawing from it.
    survey_group: wgpu::BindGroup,
    draw_group: wgpu::BindGroup,
}

pub struct BoardRenderer {
    gpu: Gpu,
    pipelines: RenderPipelines,
    survey_uniform: wgpu::Buffer,
    view_uniform: wgpu::Buffer,
    blocks: Option<Blocks>,
    /// The pipeline and pixels of the frame that has been prepared.
    prepared: Option<(wgpu::RenderPipeline, Rect)>,
}

impl BoardRenderer {
    pub fn new(gpu: &Gpu, pipelines: RenderPipelines) -> Self {
        Self {
            gpu: gpu.clone(),
            pipelines,
            survey_uniform: gpu.uniform_buffer(bytemuck::bytes_of(&Survey::zeroed())),
            view_uniform: gpu.uniform_buffer(bytemuck::bytes_of(&View::zeroed())),
            blocks: None,
            prepared: None,
        }
    }

    /// Sizes are rounded up, so that zooming seldom needs a new texture.
    fn blocks_for(&self, [width, height]: [u32; 2]) -> Blocks {
        let side = |side: u32| side.next_multiple_of(256).min(self.gpu.device.limits().max_texture_dimension_2d);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let linear = wgpu::FilterMode::Linear;
        let sampler = self.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let sides = [(); 2].map(|()| {
            let view = self
                .gpu
                .plain_texture(Size::new(side(width), side(height)), SURVEY_FORMAT, usage)
                .create_view(&Default::default());
            let (device, blocks) = (&self.gpu.device, wgpu::BindingResource::TextureView(&view));
            let for_drawing =
                [self.view_uniform.as_entire_binding(), blocks.clone(), wgpu::BindingResource::Sampler(&sampler)];
            Side {
                survey_group: bindings::group(
                    device,
                    &self.pipelines.layouts.survey,
                    [self.survey_uniform.as_entire_binding(), blocks],
                ),
                draw_group: bindings::group(device, &self.pipelines.layouts.view, for_drawing),
                view,
            }
        });
        Blocks { sides, holds: None, lags: false }
    }

    /// Records the first pass, unless this `revision` of the board has been surveyed in this way already.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, board: &BoardTexture, revision: u64, scene: &Scene) {
        self.prepared = None;
        let Some(covered) = scene.covered(board.size()) else { return };
        let mut survey = scene.survey(board.size(), covered);
        survey.blocks = survey.blocks.map(|count| count.min(self.gpu.device.limits().max_texture_dimension_2d));
        let counts = scene.counts && scene.pixels_per_cell >= Scene::LEAST_PIXELS_FOR_COUNTS;
        let previewing = survey.block_side == 1 && (scene.marks != Marks::None || counts);
        let surveys = self.pipelines.surveys(board.packing());
        let survey_pipeline = if previewing { &surveys.preview } else { &surveys.density };
        let draw_pipeline = match (scene.pixels_per_cell >= CLOSE_UP_PIXELS, previewing) {
            (false, _) => &self.pipelines.draw.far,
            (true, false) => &self.pipelines.draw.near,
            (true, true) => &self.pipelines.draw.marked,
        };
        let [width, height] = survey.blocks;
        // Ages and trails carry over from the earlier textures even when larger ones are needed.
        let mut earlier = self.blocks.take().unwrap_or_else(|| self.blocks_for(survey.blocks));
        let damped = matches!(scene.memory, Memory::After { damped_seconds: Some(_), .. });
        let wanted = Some((revision, survey, survey_pipeline.clone()));
        if earlier.holds != wanted || earlier.lags && !damped {
            let remembered =
                earlier.holds.take().filter(|(.., pipeline)| pipeline == survey_pipeline).map(|(_, survey, _)| survey);
            self.gpu.queue.write_buffer(
                &self.survey_uniform,
                0,
                bytemuck::bytes_of(&survey.building_on(remembered.as_ref(), scene.memory)),
            );
            let earlier_group = earlier.sides[0].survey_group.clone();
            let spare = earlier.sides[1].view.texture();
            if spare.width() < width || spare.height() < height {
                earlier = self.blocks_for([width.max(spare.width()), height.max(spare.height())]);
            }
            earlier.sides.swap(0, 1);
            earlier.holds = wanted;
            earlier.lags = damped;
            let cells = board.group(&self.gpu, &self.pipelines.layouts.cells);
            let record = |encoder: &mut wgpu::CommandEncoder, top: u32, rows: u32| {
                let mut pass = begin_pass(encoder, &earlier.sides[0].view, wgpu::LoadOp::Load);
                pass.set_scissor_rect(0, top, width, rows.min(height - top));
                pass.set_pipeline(survey_pipeline);
                pass.set_bind_group(0, &cells, &[]);
                pass.set_bind_group(1, &earlier_group, &[]);
                pass.draw(0..3, 0..1);
            };
            // The whole of a huge board would be too long a submission, so it goes in bands.
            let row_cells = u64::from(width) * u64::from(survey.block_side).pow(2);
            let band = (self.gpu.hardware.submission_updates() / UPDATES_PER_SURVEYED_CELL / row_cells)
                .clamp(1, height.into()) as u32;
            if band == height {
                record(encoder, 0, band);
            } else {
                for top in (0..height).step_by(band as usize) {
                    let mut encoder = self.gpu.encoder();
                    record(&mut encoder, top, band);
                    self.gpu.submit(encoder);
                }
            }
        }
        self.gpu.queue.write_buffer(
            &self.view_uniform,
            0,
            bytemuck::bytes_of(&scene.view(&survey, previewing, counts)),
        );
        self.blocks = Some(earlier);
        self.prepared = Some((draw_pipeline.clone(), covered));
    }

    /// Draws the board that was last prepared, once.
    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(((pipeline, pixels), blocks)) = self.prepared.take().zip(self.blocks.as_ref()) {
            pass.set_scissor_rect(pixels.x, pixels.y, pixels.width, pixels.height);
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &blocks.sides[0].draw_group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

pub fn begin_frame(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    background: Colour,
) -> wgpu::RenderPass<'static> {
    let [r, g, b, a] = background.map(|channel| f64::from(channel) / 255.0);
    begin_pass(encoder, target, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }))
}

/// Draws boards into pixels, with no window.
pub struct Offscreen {
    renderer: BoardRenderer,
    target: wgpu::Texture,
    frames: u64,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let format = TextureFormat::Rgba8Unorm;
        let target = gpu.plain_texture(size, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        Self { renderer: BoardRenderer::new(gpu, RenderPipelines::new(gpu, format)), target, frames: 0 }
    }

    pub fn draw(&mut self, board: &BoardTexture, scene: &Scene, background: Colour) -> Result<Vec<Colour>> {
        let gpu = self.renderer.gpu.clone();
        let mut encoder = gpu.encoder();
        self.frames += 1;
        self.renderer.prepare(&mut encoder, board, self.frames, scene);
        self.renderer.draw(&mut begin_frame(&mut encoder, &self.target.create_view(&Default::default()), background));
        gpu.submit(encoder);
        gpu.read_texture(&self.target)
    }
}

fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'static> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
        .forget_lifetime()
}
