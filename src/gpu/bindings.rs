//! Bind groups and their layouts, without the boilerplate. Bindings are numbered in the order given.

use wgpu::{BindingResource, BindingType, BufferBindingType, ShaderStages, TextureViewDimension};

/// No adapter asks for dynamic offsets further apart than this.
pub const OFFSET_ALIGNMENT: u32 = 256;

pub fn uniform(has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset, min_binding_size: None }
}

pub fn storage(read_only: bool, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty: BufferBindingType::Storage { read_only }, has_dynamic_offset, min_binding_size: None }
}

pub fn texture(sample_type: wgpu::TextureSampleType, view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

pub fn stored(
    access: wgpu::StorageTextureAccess,
    format: wgpu::TextureFormat,
    view_dimension: TextureViewDimension,
) -> BindingType {
    BindingType::StorageTexture { access, format, view_dimension }
}

/// The stretch of a buffer that one dynamic offset selects.
pub fn one_slot(buffer: &wgpu::Buffer) -> BindingResource<'_> {
    BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset: 0,
        size: wgpu::BufferSize::new(OFFSET_ALIGNMENT.into()),
    })
}

pub fn layout(
    device: &wgpu::Device,
    label: &str,
    visibility: ShaderStages,
    types: &[BindingType],
) -> wgpu::BindGroupLayout {
    let entry =
        |(binding, &ty): (u32, &BindingType)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

pub fn group<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}
