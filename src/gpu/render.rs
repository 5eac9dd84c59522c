//! Draws a board straight from its texture, in two passes: `shaders/survey.wgsl`, then `shaders/draw.wgsl`.

use std::collections::HashMap;

use bytemuck::Zeroable;
use wgpu::{ShaderStages, TextureFormat, TextureUsages};

use super::{
    BoardTexture, Gpu, bindings,
    scene::{CLOSE_UP_PIXELS, Colour, Marks, Scene, Survey, View},
};
use crate::life::{Rect, Size};

const TRIANGLE_SOURCE: &str = include_str!("../../shaders/triangle.wgsl");
const SURVEY_SOURCE: &str =
    concat!(include_str!("../../shaders/cells.wgsl"), include_str!("../../shaders/survey.wgsl"));
const DRAW_SOURCE: &str = include_str!("../../shaders/draw.wgsl");
const SURVEY_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// The texture between the two passes, and the second pass's way to it.
struct Blocks {
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
    /// The board's revision, and what else decided the texture's contents.
    holds: Option<(u64, Survey, &'static str)>,
}

pub struct BoardRenderer {
    gpu: Gpu,
    format: TextureFormat,
    survey_uniform: wgpu::Buffer,
    view_uniform: wgpu::Buffer,
    cells_layout: wgpu::BindGroupLayout,
    survey_layout: wgpu::BindGroupLayout,
    view_layout: wgpu::BindGroupLayout,
    survey_group: wgpu::BindGroup,
    blocks: Option<Blocks>,
    /// By fragment entry point, each made when first needed.
    pipelines: HashMap<&'static str, wgpu::RenderPipeline>,
    /// The pipeline and pixels of the frame that has been prepared.
    prepared: Option<(wgpu::RenderPipeline, Rect)>,
}

impl BoardRenderer {
    /// `format` must not be an sRGB one: colours are written as they are.
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let survey_uniform = gpu.uniform_buffer(bytemuck::bytes_of(&Survey::zeroed()));
        let survey_layout = bindings::layout(&gpu.device, ShaderStages::FRAGMENT, &[bindings::uniform(false)]);
        let cells = bindings::texture(wgpu::TextureSampleType::Uint, wgpu::TextureViewDimension::D2Array);
        let types = [
            bindings::uniform(false),
            bindings::texture(wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        Self {
            gpu: gpu.clone(),
            format,
            survey_group: bindings::group(&gpu.device, &survey_layout, [survey_uniform.as_entire_binding()]),
            survey_uniform,
            view_uniform: gpu.uniform_buffer(bytemuck::bytes_of(&View::zeroed())),
            cells_layout: bindings::layout(&gpu.device, ShaderStages::FRAGMENT, &[bindings::uniform(false), cells]),
            survey_layout,
            view_layout: bindings::layout(&gpu.device, ShaderStages::FRAGMENT, &types),
            blocks: None,
            pipelines: HashMap::new(),
            prepared: None,
        }
    }

    fn pipeline(&mut self, entry_point: &'static str) -> wgpu::RenderPipeline {
        let make = || {
            let (source, groups, format) = match entry_point {
                "density" | "preview" => {
                    (SURVEY_SOURCE.to_owned(), vec![&self.cells_layout, &self.survey_layout], SURVEY_FORMAT)
                }
                _ => (DRAW_SOURCE.to_owned(), vec![&self.view_layout], self.format),
            };
            let module = &self.gpu.shader(&(source + TRIANGLE_SOURCE));
            self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry_point),
                layout: Some(&self.gpu.pipeline_layout(&groups)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(entry_point),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        self.pipelines.entry(entry_point).or_insert_with(make).clone()
    }

    /// Sizes are rounded up, so that zooming seldom needs a new texture.
    fn blocks_for(&self, [width, height]: [u32; 2]) -> Blocks {
        let side = |side: u32| side.next_multiple_of(256).min(self.gpu.device.limits().max_texture_dimension_2d);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let view = self
            .gpu
            .plain_texture(Size::new(side(width), side(height)), SURVEY_FORMAT, usage)
            .create_view(&Default::default());
        let linear = wgpu::FilterMode::Linear;
        let sampler = self.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let resources = [
            self.view_uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&view),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        Blocks { group: bindings::group(&self.gpu.device, &self.view_layout, resources), view, holds: None }
    }

    /// Records the first pass, unless this `revision` of the board has been surveyed in this way already.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, board: &BoardTexture, revision: u64, scene: &Scene) {
        self.prepared = None;
        let Some(covered) = scene.covered(board.size()) else { return };
        let mut survey = scene.survey(board.size(), covered);
        survey.blocks = survey.blocks.map(|count| count.min(self.gpu.device.limits().max_texture_dimension_2d));
        let counts = scene.counts && scene.pixels_per_cell >= Scene::LEAST_PIXELS_FOR_COUNTS;
        let previewing = survey.block_side == 1 && (scene.marks != Marks::None || counts);
        let (first, second) = match (previewing, scene.pixels_per_cell >= CLOSE_UP_PIXELS) {
            (true, close) => ("preview", if close { "marked" } else { "far" }),
            (false, close) => ("density", if close { "near" } else { "far" }),
        };
        let [width, height] = survey.blocks;
        let large_enough =
            |blocks: &Blocks| blocks.view.texture().width() >= width && blocks.view.texture().height() >= height;
        let mut blocks = self.blocks.take().filter(large_enough).unwrap_or_else(|| self.blocks_for(survey.blocks));
        if blocks.holds.replace((revision, survey, first)) != Some((revision, survey, first)) {
            self.gpu.queue.write_buffer(&self.survey_uniform, 0, bytemuck::bytes_of(&survey));
            let mut pass = begin_pass(encoder, &blocks.view, wgpu::LoadOp::Load);
            pass.set_scissor_rect(0, 0, width, height);
            pass.set_pipeline(&self.pipeline(first));
            pass.set_bind_group(0, &board.group(&self.gpu, &self.cells_layout), &[]);
            pass.set_bind_group(1, &self.survey_group, &[]);
            pass.draw(0..3, 0..1);
        }
        self.gpu.queue.write_buffer(&self.view_uniform, 0, bytemuck::bytes_of(&scene.view(&survey, counts)));
        self.blocks = Some(blocks);
        self.prepared = Some((self.pipeline(second), covered));
    }

    /// Starts a pass on `target`, cleared to `background`, and draws the prepared board in it.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        background: Colour,
    ) -> wgpu::RenderPass<'static> {
        let [r, g, b, a] = background.map(|channel| f64::from(channel) / 255.0);
        let mut pass = begin_pass(encoder, target, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }));
        if let Some(((pipeline, pixels), blocks)) = self.prepared.take().zip(self.blocks.as_ref()) {
            pass.set_scissor_rect(pixels.x, pixels.y, pixels.width, pixels.height);
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &blocks.group, &[]);
            pass.draw(0..3, 0..1);
        }
        pass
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
