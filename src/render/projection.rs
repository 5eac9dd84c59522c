//! One pass of `shaders/draw/glow.wgsl`: from a texture onto a target of another size.

use encase::ShaderType;
use wgpu::BindingResource;

use super::{Colour, RenderPipelines};
use crate::{
    gpu::{Gpu, Vec2, Vec4, bindings},
    world::Size,
};

/// `Projection` in shaders/draw/glow.wgsl.
#[derive(Default, ShaderType)]
struct ProjectionUniform {
    scale: Vec2<f32>,
    offset: Vec2<f32>,
    texel: Vec2<f32>,
    strength: f32,
    halo: Vec4<f32>,
}

pub struct Projection {
    pub source: wgpu::TextureView,
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

pub fn size_of(view: &wgpu::TextureView) -> Size {
    Size::new(view.texture().width(), view.texture().height())
}

impl Projection {
    pub fn of_new_texture(gpu: &Gpu, pipelines: &RenderPipelines, size: Size, format: wgpu::TextureFormat) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        Self::of(gpu, pipelines, &gpu.plain_texture("projection", size, format, usage).create_view(&Default::default()))
    }

    /// Each has a uniform of its own, since all of a frame's are written before any is used.
    pub fn of(gpu: &Gpu, pipelines: &RenderPipelines, source: &wgpu::TextureView) -> Self {
        let uniform = gpu.uniform_buffer("projection", &[ProjectionUniform::default()]);
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(source),
            BindingResource::Sampler(&pipelines.sampler),
        ];
        let group = bindings::group(&gpu.device, "projection", &pipelines.layouts.draw, resources);
        Self { source: source.clone(), uniform, group }
    }

    /// The source is stretched over `pixels` of the target, and then enlarged about its middle by `zoom`.
    pub fn aim(&self, gpu: &Gpu, pixels: [f64; 2], zoom: f64, strength: f64, halo: Colour) {
        let Size { width, height } = size_of(&self.source);
        let uniform = ProjectionUniform {
            scale: Vec2(pixels.map(|side: f64| (side * zoom).recip() as f32)),
            offset: Vec2([(0.5 - 0.5 / zoom) as f32; 2]),
            texel: Vec2([width, height].map(|side: u32| (side as f32).recip())),
            strength: strength as f32,
            halo: Vec4(halo.map(|channel: u8| f32::from(channel) / 255.0)),
        };
        gpu.write_uniform(&self.uniform, uniform);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}
