//! How a shader, one that steps or one that draws, reads a board's texture.

use wgpu::{BindingType, StorageTextureAccess, TextureViewDimension};

use super::{Packing, bindings, hardware::Reading, texture::FORMAT};

/// What every shader that reads or writes a board starts with.
pub fn cells_source(packing: Packing, reading: Reading) -> String {
    let load = match reading {
        Reading::Sampled => include_str!("../../shaders/shared/sampled.wgsl"),
        Reading::Stored => include_str!("../../shaders/shared/stored.wgsl"),
    };
    format!("const TEXELS = {}u;\n\n{}\n{load}\n", packing.texels(), include_str!("../../shaders/shared/cells.wgsl"))
}

/// Group 0: the board's dimensions and its cells.
pub fn source_types(reading: Reading) -> [BindingType; 2] {
    let cells = match reading {
        Reading::Sampled => bindings::texture(wgpu::TextureSampleType::Uint, TextureViewDimension::D2Array),
        Reading::Stored => bindings::stored(StorageTextureAccess::ReadOnly, FORMAT, TextureViewDimension::D2Array),
    };
    [bindings::uniform(false), cells]
}
