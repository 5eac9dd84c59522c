//! Begins and records render passes.

use super::Colour;
use crate::world::Rect;

pub fn begin_frame(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    background: Colour,
) -> wgpu::RenderPass<'static> {
    let [r, g, b, a] = background.map(|channel| f64::from(channel) / 255.0);
    begin_pass(encoder, "frame", target, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }))
}

/// What the target has stays.
pub fn begin_over(encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) -> wgpu::RenderPass<'static> {
    begin_pass(encoder, "layer", target, wgpu::LoadOp::Load)
}

/// Runs a pipeline over some texels of a survey.
pub fn record_pass(
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    groups: [&wgpu::BindGroup; 2],
    target: &wgpu::TextureView,
    texels: Rect,
) {
    let mut pass = begin_pass(encoder, "survey", target, wgpu::LoadOp::Load);
    pass.set_scissor_rect(texels.x, texels.y, texels.width, texels.height);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, groups[0], &[]);
    pass.set_bind_group(1, groups[1], &[]);
    pass.draw(0..3, 0..1);
}

fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    label: &str,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'static> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        })
        .forget_lifetime()
}
