//! The two textures that take turns as a compute shader's source and target.

use wgpu::{BindingResource, BindingType, StorageTextureAccess, TextureViewDimension};

use crate::gpu::{
    Gpu, Layout, Result, bindings, source_types,
    texture::{BoardTexture, FORMAT},
};

/// Group 1 of a shader that writes cells: the uniform of one dispatch, and the texture.
pub fn target_types() -> [BindingType; 2] {
    [bindings::uniform(true), bindings::stored(StorageTextureAccess::WriteOnly, FORMAT, TextureViewDimension::D2Array)]
}

pub fn target_group(gpu: &Gpu, uniforms: &wgpu::Buffer, texture: &BoardTexture) -> wgpu::BindGroup {
    gpu.compute_group(
        "board",
        target_types(),
        [bindings::one_slot(uniforms), BindingResource::TextureView(&texture.view)],
    )
}

/// One texture, and the step shader's groups for reading it and for writing it.
pub struct Side {
    pub texture: BoardTexture,
    pub source: wgpu::BindGroup,
    pub target: wgpu::BindGroup,
}

impl Side {
    fn new(gpu: &Gpu, layout: Layout, uniforms: &wgpu::Buffer) -> Result<Self> {
        let texture = BoardTexture::new(gpu, layout)?;
        let source = gpu.compute_group("board", source_types(gpu.hardware.reading), texture.resources());
        Ok(Self { source, target: target_group(gpu, uniforms, &texture), texture })
    }
}

pub struct Sides {
    pub current: Side,
    pub spare: Side,
}

impl Sides {
    pub fn new(gpu: &Gpu, layout: Layout, uniforms: &wgpu::Buffer) -> Result<Self> {
        Ok(Self { current: Side::new(gpu, layout, uniforms)?, spare: Side::new(gpu, layout, uniforms)? })
    }

    pub fn swap(&mut self) {
        std::mem::swap(&mut self.current, &mut self.spare);
    }
}
