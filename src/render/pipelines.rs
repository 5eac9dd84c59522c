//! Compiles the shaders that draw a board. That can take seconds, so it is all done before the first frame.

use wgpu::{
    BindGroupLayout, BlendComponent, BlendFactor, BlendState, ColorTargetState, RenderPipeline, ShaderStages,
    TextureFormat,
};

use crate::{
    gpu::{Flaw, Gpu, Packing, Reading, bindings, cells_source, source_types},
    world::Tiling,
};

const TRIANGLE_SOURCE: &str = include_str!("../../shaders/draw/triangle.wgsl");
const SURVEY_SOURCE: &str = include_str!("../../shaders/draw/survey.wgsl");
const FROM_TEXTURE: &str = include_str!("../../shaders/draw/from_texture.wgsl");
const FROM_CELLS: &str = include_str!("../../shaders/draw/from_cells.wgsl");
const FROM_BLOCKS: &str = include_str!("../../shaders/draw/from_blocks.wgsl");
const WORDS_SOURCE: &str = include_str!("../../shaders/draw/words.wgsl");
const DRAW_SOURCE: &str = include_str!("../../shaders/draw/draw.wgsl");
const HEXAGONS_SOURCE: &str = include_str!("../../shaders/draw/hexagons.wgsl");
const LIGHT_SOURCE: &str = include_str!("../../shaders/draw/light.wgsl");
const GLOW_SOURCE: &str = include_str!("../../shaders/draw/glow.wgsl");
pub const SURVEY_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// In eight bits, a faint halo would have rings. Every adapter can blend and filter ten.
pub const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgb10a2Unorm;
pub const GLOW_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Clones share what has been compiled.
#[derive(Clone)]
pub struct RenderPipelines {
    pub(super) layouts: Layouts,
    pub(super) surveys: SurveyPipelines,
    pub(super) draw: DrawPipelines,
    pub(super) show: ShowPipelines,
    pub(super) sampler: wgpu::Sampler,
    pub(super) format: TextureFormat,
}

impl RenderPipelines {
    /// The target's format must not be an sRGB one: colours are written as they are.
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        gpu.act_out(Flaw::Drawing);
        let layouts = Layouts::new(gpu);
        let surveys = SurveyPipelines::new(gpu, &layouts);
        let draw = DrawPipelines::new(gpu, &layouts, format.into());
        let show = ShowPipelines::new(gpu, &layouts, format);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("draw"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { layouts, surveys, draw, show, sampler, format }
    }

    /// For a board that is drawn over another, which shows through its clear colours.
    pub fn translucent(&self, gpu: &Gpu, format: TextureFormat) -> Self {
        Self { draw: DrawPipelines::new(gpu, &self.layouts, blending(format)), ..self.clone() }
    }
}

fn blending(format: TextureFormat) -> ColorTargetState {
    ColorTargetState { blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..format.into() }
}

#[derive(Clone)]
pub(super) struct Layouts {
    /// A survey reads either an engine's board or the words of another picture.
    pub board: BindGroupLayout,
    pub words: BindGroupLayout,
    pub survey: BindGroupLayout,
    pub draw: BindGroupLayout,
}

impl Layouts {
    fn new(gpu: &Gpu) -> Self {
        let layout = |label: &str, types: &[wgpu::BindingType]| {
            bindings::layout(&gpu.device, label, ShaderStages::FRAGMENT, types)
        };
        let plain = wgpu::TextureViewDimension::D2;
        let blocks = bindings::texture(wgpu::TextureSampleType::Float { filterable: true }, plain);
        let uniform = bindings::uniform(false);
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            board: layout("board", &source_types(Reading::Sampled)),
            words: layout("picture", &[bindings::texture(wgpu::TextureSampleType::Uint, plain)]),
            survey: layout("survey", &[uniform, blocks]),
            draw: layout("draw", &[uniform, blocks, sampler]),
        }
    }
}

/// The first pass, for each kind of picture.
#[derive(Clone)]
pub(super) struct SurveyPipelines {
    /// In the order of [`Packing::ALL`].
    pub of_texture: [RenderPipeline; Packing::ALL.len()],
    pub of_cells: RenderPipeline,
    pub of_blocks: RenderPipeline,
    pub preview: RenderPipeline,
    /// Only for an adapter with one slot for textures, where all but the preview only count.
    pub second_pass: Option<RenderPipeline>,
}

impl SurveyPipelines {
    fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let survey = |reader: &[&str], entry_point: &str, picture: &BindGroupLayout| {
            let source = reader.concat() + SURVEY_SOURCE;
            let [pipeline] = compile(gpu, &source, [entry_point], &[picture, &layouts.survey], SURVEY_FORMAT.into());
            pipeline
        };
        let has_one_slot = gpu.candidate.has_one_slot();
        let first_pass = if has_one_slot { "count" } else { "density" };
        let of_texture = |packing: Packing| {
            survey(&[&cells_source(packing, Reading::Sampled), FROM_TEXTURE], first_pass, &layouts.board)
        };
        let cells = [WORDS_SOURCE, FROM_CELLS];
        Self {
            of_texture: Packing::ALL.map(of_texture),
            of_cells: survey(&cells, first_pass, &layouts.words),
            of_blocks: survey(&[WORDS_SOURCE, FROM_BLOCKS], first_pass, &layouts.words),
            preview: survey(&cells, "preview", &layouts.words),
            // The survey before takes the picture's place in the slot.
            second_pass: has_one_slot.then(|| survey(&cells, "density_of_count", &layouts.survey)),
        }
    }
}

/// The second pass, for each level of detail.
#[derive(Clone)]
pub(super) struct Details {
    pub far: RenderPipeline,
    pub near: RenderPipeline,
    pub marked: RenderPipeline,
}

/// The entry points of `shaders/draw/draw.wgsl` and `shaders/draw/hexagons.wgsl`.
#[derive(Clone)]
pub(super) struct DrawPipelines {
    squares: Details,
    hexagons: Details,
}

impl DrawPipelines {
    fn new(gpu: &Gpu, layouts: &Layouts, target: ColorTargetState) -> Self {
        let details = |source: &str, entry_points: [&str; 3]| {
            let [far, near, marked] = compile(gpu, source, entry_points, &[&layouts.draw], target.clone());
            Details { far, near, marked }
        };
        Self {
            squares: details(DRAW_SOURCE, ["far", "near", "marked"]),
            hexagons: details(
                &[DRAW_SOURCE, HEXAGONS_SOURCE].concat(),
                ["far_hexagons", "near_hexagons", "marked_hexagons"],
            ),
        }
    }

    pub fn of(&self, tiling: Tiling) -> &Details {
        match tiling {
            Tiling::Squares => &self.squares,
            Tiling::Hexagons => &self.hexagons,
        }
    }
}

/// The entry points of `shaders/draw/light.wgsl` and `shaders/draw/glow.wgsl`.
#[derive(Clone)]
pub(super) struct ShowPipelines {
    light: RenderPipeline,
    light_of_hexagons: RenderPipeline,
    pub blurring: RenderPipeline,
    pub tinting: RenderPipeline,
    pub adding_glow: RenderPipeline,
    pub fading: RenderPipeline,
}

impl ShowPipelines {
    fn new(gpu: &Gpu, layouts: &Layouts, format: TextureFormat) -> Self {
        let source = [DRAW_SOURCE, HEXAGONS_SOURCE, LIGHT_SOURCE].concat();
        let [light, light_of_hexagons] =
            compile(gpu, &source, ["light", "light_hexagons"], &[&layouts.draw], LIGHT_FORMAT.into());
        let projecting = |entry_point: &str, target: ColorTargetState| {
            let [pipeline] = compile(gpu, GLOW_SOURCE, [entry_point], &[&layouts.draw], target);
            pipeline
        };
        // The brighter a pixel is, the less it gains, so that cells keep their colours.
        let color = BlendComponent {
            src_factor: BlendFactor::OneMinusDst,
            dst_factor: BlendFactor::One,
            ..BlendComponent::OVER
        };
        let lightening =
            ColorTargetState { blend: Some(BlendState { color, alpha: BlendComponent::OVER }), ..format.into() };
        // The light's own alpha has only two bits, and a driver may blend with no more.
        let color = BlendComponent { dst_factor: BlendFactor::OneMinusConstant, ..BlendComponent::OVER };
        let giving_way = ColorTargetState {
            blend: Some(BlendState { color, alpha: BlendComponent::REPLACE }),
            ..LIGHT_FORMAT.into()
        };
        Self {
            light,
            light_of_hexagons,
            blurring: projecting("blurred", giving_way),
            tinting: projecting("tinted", GLOW_FORMAT.into()),
            adding_glow: projecting("copied", lightening),
            fading: projecting("copied", blending(format)),
        }
    }

    pub fn light(&self, tiling: Tiling) -> &RenderPipeline {
        match tiling {
            Tiling::Squares => &self.light,
            Tiling::Hexagons => &self.light_of_hexagons,
        }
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
    let module = &gpu.shader(entry_points[0], &[source, TRIANGLE_SOURCE].concat());
    let layout = gpu.pipeline_layout(entry_points[0], groups);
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
