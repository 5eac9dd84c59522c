//! How large a board's texture is, and where its cells lie in it.

use encase::ShaderType;

use super::packing::{LAYER_ROWS, Packing};
use crate::world::{Columns, Size};

pub const TEXEL_BYTES: u32 = 16;

/// `Dimensions` in shaders/shared/cells.wgsl.
#[derive(Clone, Copy, ShaderType)]
pub struct Dimensions {
    width: u32,
    height: u32,
    columns: u32,
    lead: u32,
    sheets: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: Size,
    pub packing: Packing,
    /// They lie side by side.
    pub sheets: u32,
}

impl Layout {
    pub fn new(size: Size, packing: Packing, sheets: usize) -> Self {
        Self { size, packing, sheets: sheets as u32 }
    }

    /// Those of one sheet.
    pub fn columns(self) -> Columns {
        self.packing.columns(self.size.width)
    }

    pub fn dimensions(self) -> Dimensions {
        let Size { width, height } = self.size;
        let Columns { count, lead, .. } = self.columns();
        Dimensions { width, height, columns: count, lead, sheets: self.sheets }
    }

    pub fn texels_across(self) -> u32 {
        self.sheets * self.packing.texels_across(self.size.width)
    }

    /// On OpenGL wgpu takes one layer for a plain texture and square layers for a cube map, so both are avoided.
    pub fn extent(self) -> wgpu::Extent3d {
        let texels = self.texels_across();
        let height = self.size.height.min(LAYER_ROWS);
        let depth_or_array_layers = self.size.height.div_ceil(LAYER_ROWS).max(2);
        wgpu::Extent3d { width: texels + u32::from(texels == height), height, depth_or_array_layers }
    }

    pub fn bytes(self) -> u64 {
        let extent = self.extent();
        u64::from(extent.width * TEXEL_BYTES) * u64::from(extent.height * extent.depth_or_array_layers)
    }
}
