//! Compiles the shaders that draw a board. That can take seconds, so it is all done before the first frame.

use wgpu::{BindGroupLayout, ColorTargetState, RenderPipeline, ShaderStages, TextureFormat};

use crate::{
    engine::gpu::{cells_source, sides},
    gpu::{Flaw, Gpu, Packing, Reading, bindings},
};

const TRIANGLE_SOURCE: &str = include_str!("../../shaders/draw/triangle.wgsl");
const SURVEY_SOURCE: &str = include_str!("../../shaders/draw/survey.wgsl");
const DRAW_SOURCE: &str = include_str!("../../shaders/draw/draw.wgsl");
pub const SURVEY_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Clones share what has been compiled.
#[derive(Clone)]
pub struct RenderPipelines {
    pub(super) layouts: Layouts,
    /// In the order of [`Packing::ALL`].
    surveys: [SurveyPipelines; Packing::ALL.len()],
    pub(super) draw: DrawPipelines,
}

impl RenderPipelines {
    /// The target's format must not be an sRGB one: colours are written as they are.
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        gpu.act_out(Flaw::Drawing);
        let layouts = Layouts::new(gpu);
        let surveys = Packing::ALL.map(|packing| SurveyPipelines::new(gpu, &layouts, packing));
        let draw = DrawPipelines::new(gpu, &layouts, format.into());
        Self { layouts, surveys, draw }
    }

    pub(super) fn surveys(&self, packing: Packing) -> &SurveyPipelines {
        &self.surveys[packing as usize]
    }

    /// For a board that is drawn over another, which shows through its clear colours.
    pub fn translucent(&self, gpu: &Gpu, format: TextureFormat) -> Self {
        let target = ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..format.into() };
        Self { draw: DrawPipelines::new(gpu, &self.layouts, target), ..self.clone() }
    }
}

#[derive(Clone)]
pub(super) struct Layouts {
    pub cells: BindGroupLayout,
    pub survey: BindGroupLayout,
    pub view: BindGroupLayout,
}

impl Layouts {
    fn new(gpu: &Gpu) -> Self {
        let layout = |types: &[wgpu::BindingType]| bindings::layout(&gpu.device, ShaderStages::FRAGMENT, types);
        let blocks =
            bindings::texture(wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2);
        let uniform = bindings::uniform(false);
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            cells: layout(&sides::source_types(Reading::Sampled)),
            survey: layout(&[uniform, blocks]),
            view: layout(&[uniform, blocks, sampler]),
        }
    }
}

/// The entry points of `shaders/draw/survey.wgsl`.
#[derive(Clone)]
pub(super) struct SurveyPipelines {
    /// `count`, if there is a second pass.
    pub density: RenderPipeline,
    /// Only for an adapter with one slot for textures.
    pub second_pass: Option<RenderPipeline>,
    pub preview: RenderPipeline,
}

impl SurveyPipelines {
    fn new(gpu: &Gpu, layouts: &Layouts, packing: Packing) -> Self {
        let source = cells_source(packing, Reading::Sampled) + SURVEY_SOURCE;
        let groups = [&layouts.cells, &layouts.survey];
        let first_pass = if gpu.candidate.has_one_slot() { "count" } else { "density" };
        let [density, preview] = compile(gpu, &source, [first_pass, "preview"], &groups, SURVEY_FORMAT.into());
        let second_pass = gpu.candidate.has_one_slot().then(|| {
            // The survey before takes the cells' place in the slot.
            let groups = [&layouts.survey, &layouts.survey];
            let [pipeline] = compile(gpu, &source, ["density_of_count"], &groups, SURVEY_FORMAT.into());
            pipeline
        });
        Self { density, second_pass, preview }
    }
}

/// The entry points of `shaders/draw/draw.wgsl`.
#[derive(Clone)]
pub(super) struct DrawPipelines {
    pub far: RenderPipeline,
    pub near: RenderPipeline,
    pub marked: RenderPipeline,
}

impl DrawPipelines {
    fn new(gpu: &Gpu, layouts: &Layouts, target: ColorTargetState) -> Self {
        let [far, near, marked] = compile(gpu, DRAW_SOURCE, ["far", "near", "marked"], &[&layouts.view], target);
        Self { far, near, marked }
    }
}

/// A pipeline for each fragment entry point, run on one triangle that covers the target.
fn compile<const N: usize>(
    gpu: &Gpu,
    source: &str,
    entry_points: [&str; N],
    groups: &[&BindGroupLayout],
    target: ColorTargetState,
) -> [RenderPipeline; N] {
    let module = &gpu.shader(&[source, TRIANGLE_SOURCE].concat());
    let layout = gpu.pipeline_layout(groups);
    let targets = [Some(target)];
    entry_points.map(|entry_point| {
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry_point),
            layout: Some(&layout),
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
                targets: &targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    })
}
