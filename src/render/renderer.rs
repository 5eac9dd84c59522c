//! Draws a board straight from its texture, in two passes: `shaders/draw/survey.wgsl`, then `shaders/draw/draw.wgsl`.

use bytemuck::Zeroable;
use wgpu::{TextureFormat, TextureUsages};

use super::{
    RenderPipelines,
    frame::{CLOSE_UP_PIXELS, Colour, Frame, Marks, Memory, Survey, View},
    pipelines::SURVEY_FORMAT,
};
use crate::{
    engine::Result,
    gpu::{BoardTexture, Gpu, Packing, bindings, texture::Dimensions},
    world::{Rect, Size},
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

#[derive(Clone)]
struct Side {
    view: wgpu::TextureView,
    /// For a survey that builds on this one, and for drawing from it.
    survey_group: wgpu::BindGroup,
    draw_group: wgpu::BindGroup,
}

/// How one survey is made, and between which textures.
struct Passes<'a> {
    first: &'a wgpu::RenderPipeline,
    second: Option<&'a wgpu::RenderPipeline>,
    earlier: &'a Side,
    latest: &'a Side,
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
            survey_uniform: gpu.uniform_buffer(&[0; size_of::<Dimensions>() + size_of::<Survey>()]),
            view_uniform: gpu.uniform_buffer(bytemuck::bytes_of(&View::zeroed())),
            blocks: None,
            prepared: None,
        }
    }

    /// A survey in two passes keeps its counts in the lower half of a texture.
    fn texels_per_block(&self) -> u32 {
        if self.pipelines.surveys(Packing::default()).second_pass.is_some() { 2 } else { 1 }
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
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, board: &BoardTexture, revision: u64, frame: &Frame) {
        self.prepared = None;
        let Some(covered) = frame.covered(board.size()) else { return };
        let mut survey = frame.survey(board.size(), covered);
        let most_blocks = self.gpu.device.limits().max_texture_dimension_2d / self.texels_per_block();
        survey.blocks = survey.blocks.map(|count| count.min(most_blocks));
        let counts = frame.counts && frame.pixels_per_cell >= Frame::LEAST_PIXELS_FOR_COUNTS;
        let previewing = survey.block_side == 1 && (frame.marks != Marks::None || counts);
        let surveys = self.pipelines.surveys(board.packing());
        let survey_pipeline = if previewing { &surveys.preview } else { &surveys.density };
        let draw_pipeline = match (frame.pixels_per_cell >= CLOSE_UP_PIXELS, previewing) {
            (false, _) => &self.pipelines.draw.far,
            (true, false) => &self.pipelines.draw.near,
            (true, true) => &self.pipelines.draw.marked,
        };
        let second_pass = surveys.second_pass.as_ref().filter(|_| !previewing);
        let [width, height] = [survey.blocks[0], survey.blocks[1] * self.texels_per_block()];
        let mut blocks = self.blocks.take().unwrap_or_else(|| self.blocks_for([width, height]));
        let damped = matches!(frame.memory, Memory::After { damped_seconds: Some(_), .. });
        let wanted = Some((revision, survey, survey_pipeline.clone()));
        if blocks.holds != wanted || blocks.lags && !damped {
            let mut remembered =
                blocks.holds.take().filter(|(.., pipeline)| pipeline == survey_pipeline).map(|(_, survey, _)| survey);
            let mut earlier = blocks.sides[0].clone();
            let spare = blocks.sides[1].view.texture();
            // Ages and trails carry over to larger textures, unless the earlier one must also hold the counts.
            if spare.width() < width || spare.height() < height {
                blocks = self.blocks_for([width.max(spare.width()), height.max(spare.height())]);
                if second_pass.is_some() {
                    earlier = blocks.sides[0].clone();
                    remembered = None;
                }
            }
            blocks.sides.swap(0, 1);
            blocks.holds = wanted;
            blocks.lags = damped;
            let mut survey = survey.building_on(remembered.as_ref(), frame.memory);
            survey.counts_top = earlier.view.texture().height() / 2;
            let passes =
                Passes { first: survey_pipeline, second: second_pass, earlier: &earlier, latest: &blocks.sides[0] };
            self.record_survey(encoder, board, &survey, passes);
        }
        self.gpu.queue.write_buffer(
            &self.view_uniform,
            0,
            bytemuck::bytes_of(&frame.view(&survey, previewing, counts)),
        );
        self.blocks = Some(blocks);
        self.prepared = Some((draw_pipeline.clone(), covered));
    }

    fn record_survey(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        board: &BoardTexture,
        survey: &Survey,
        passes: Passes<'_>,
    ) {
        let Passes { first, second, earlier, latest } = passes;
        let dimensions = Dimensions::new(board.size(), board.packing());
        let uniform = [bytemuck::bytes_of(&dimensions), bytemuck::bytes_of(survey)].concat();
        self.gpu.queue.write_buffer(&self.survey_uniform, 0, &uniform);
        let resources = [self.survey_uniform.as_entire_binding(), wgpu::BindingResource::TextureView(&board.view)];
        let cells = bindings::group(&self.gpu.device, &self.pipelines.layouts.cells, resources);

        let [width, height] = survey.blocks;
        // A pass may not be given the texture that it writes, even one that it does not read.
        let (target, source, target_top) =
            if second.is_some() { (earlier, latest, survey.counts_top) } else { (latest, earlier, 0) };
        let record_band = |encoder: &mut wgpu::CommandEncoder, top: u32, rows: u32| {
            let band = Rect { x: 0, y: target_top + top, width, height: rows.min(height - top) };
            record_pass(encoder, first, [&cells, &source.survey_group], &target.view, band);
        };
        // The whole of a huge board would be too long a submission, so it goes in bands.
        let row_cells = u64::from(width) * u64::from(survey.block_side).pow(2);
        let affordable_rows = self.gpu.hardware.submission_updates() / UPDATES_PER_SURVEYED_CELL / row_cells;
        let band_rows = affordable_rows.clamp(1, height.into()) as u32;
        if band_rows == height {
            record_band(encoder, 0, band_rows);
        } else {
            for top in (0..height).step_by(band_rows as usize) {
                let mut encoder = self.gpu.encoder();
                record_band(&mut encoder, top, band_rows);
                self.gpu.submit(encoder);
            }
        }
        if let Some(second) = second {
            record_pass(encoder, second, [&earlier.survey_group; 2], &latest.view, Size::new(width, height).rect());
        }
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
    const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let target = gpu.plain_texture(size, Self::FORMAT, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        Self { renderer: BoardRenderer::new(gpu, Self::pipelines(gpu)), target, frames: 0 }
    }

    /// Compiles its shaders ahead of their use, to find out whether the driver can.
    pub fn verify(gpu: &Gpu) -> Result<()> {
        gpu.guarded(|| Ok(Self::pipelines(gpu)))?;
        gpu.check()
    }

    fn pipelines(gpu: &Gpu) -> RenderPipelines {
        gpu.pipelines.offscreen.get_or_init(|| gpu.compiling(|| RenderPipelines::new(gpu, Self::FORMAT))).clone()
    }

    pub fn draw(&mut self, board: &BoardTexture, frame: &Frame, background: Colour) -> Result<Vec<Colour>> {
        let gpu = self.renderer.gpu.clone();
        let mut encoder = gpu.encoder();
        self.frames += 1;
        self.renderer.prepare(&mut encoder, board, self.frames, frame);
        self.renderer.draw(&mut begin_frame(&mut encoder, &self.target.create_view(&Default::default()), background));
        gpu.submit(encoder);
        gpu.read_texture(&self.target)
    }
}

fn record_pass(
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    groups: [&wgpu::BindGroup; 2],
    target: &wgpu::TextureView,
    texels: Rect,
) {
    let mut pass = begin_pass(encoder, target, wgpu::LoadOp::Load);
    pass.set_scissor_rect(texels.x, texels.y, texels.width, texels.height);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, groups[0], &[]);
    pass.set_bind_group(1, groups[1], &[]);
    pass.draw(0..3, 0..1);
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
