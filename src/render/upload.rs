//! Puts a picture that has no texture of its own into one, as a plain run of words.

use encase::ShaderType;
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    gpu::{Gpu, Vec2},
    picture::{Blocks, CellsInView},
    world::Size,
};

const WORD_BYTES: usize = 4;
/// A power of two, so that a shader finds a word's texel without dividing.
const LEAST_SIDE: u32 = 256;
/// wgpu stages each write in one buffer.
const ROWS_PER_WRITE: usize = 256;

/// `Layout` in shaders/draw/survey.wgsl. Places are in the picture's own blocks, which may be single cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, ShaderType)]
pub struct Layout {
    corner: Vec2<u32>,
    size: Vec2<u32>,
    pub block_side: u32,
    row_words: u32,
    sheets: u32,
    /// From the start of one sheet to that of the next.
    sheet_words: u32,
    next_start: u32,
    neighbours_start: u32,
    texture_side_log2: u32,
}

pub struct Upload {
    gpu: Gpu,
    /// Square. It only ever grows.
    texture: wgpu::Texture,
}

impl Upload {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), texture: new_texture(gpu, LEAST_SIDE) }
    }

    pub fn view(&self) -> wgpu::TextureView {
        self.texture.create_view(&Default::default())
    }

    pub fn cells(&mut self, cells: &CellsInView) -> Layout {
        let sheets = cells.now.sheets();
        let mut parts: Vec<&[u8]> = (0..sheets)
            .filter_map(|sheet| cells.now.sheet(sheet))
            .map(|sheet| bytemuck::cast_slice(sheet.words()))
            .collect();
        let next: &[u8] = cells.next.as_ref().map(|next| bytemuck::cast_slice(next.words())).unwrap_or_default();
        parts.extend([next, cells.neighbours.as_deref().unwrap_or_default()]);
        let starts = self.write(&parts);
        let Size { width, height } = cells.now.size();
        Layout {
            corner: Vec2([cells.corner.x, cells.corner.y]),
            size: Vec2([width, height]),
            block_side: 1,
            row_words: 2 * cells.now.row_words() as u32,
            sheets: sheets as u32,
            sheet_words: starts[1],
            next_start: starts[sheets],
            neighbours_start: starts[sheets + 1],
            texture_side_log2: self.texture.width().ilog2(),
        }
    }

    pub fn blocks(&mut self, blocks: &Blocks) -> Layout {
        let starts = self.write(&[bytemuck::cast_slice(&blocks.counts), bytemuck::cast_slice(&blocks.decays)]);
        let Size { width, height } = blocks.size();
        Layout {
            corner: Vec2([blocks.cells.x / blocks.side, blocks.cells.y / blocks.side]),
            size: Vec2([width, height]),
            block_side: blocks.side,
            row_words: width,
            sheets: if blocks.decays.is_empty() { 1 } else { 2 },
            sheet_words: starts[1],
            texture_side_log2: self.texture.width().ilog2(),
            ..Layout::default()
        }
    }

    /// Each part begins a row of the texture. Returns the word at which each starts.
    fn write(&mut self, parts: &[&[u8]]) -> Vec<u32> {
        self.make_room(parts);
        let side = self.texture.width();
        let row_bytes = side as usize * WORD_BYTES;
        let mut row = 0;
        let write_part = |part: &&[u8]| {
            let start = row * side;
            let (whole_rows, rest) = part.split_at(part.len() - part.len() % row_bytes);
            let mut last_row = rest.to_vec();
            last_row.resize(rest.len().next_multiple_of(row_bytes), 0);
            for rows in whole_rows.chunks(ROWS_PER_WRITE * row_bytes).chain(last_row.chunks(row_bytes)) {
                row += self.write_rows(row, rows);
            }
            start
        };
        parts.iter().map(write_part).collect()
    }

    fn make_room(&mut self, parts: &[&[u8]]) {
        let rows_needed = |side: u32| parts.iter().map(|part| part.len().div_ceil(side as usize * WORD_BYTES)).sum();
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        let mut side = self.texture.width();
        while (side as usize) < rows_needed(side) && 2 * side <= largest {
            side *= 2;
        }
        if side != self.texture.width() {
            self.texture = new_texture(&self.gpu, side);
        }
    }

    /// Returns how many there was room for.
    fn write_rows(&self, top: u32, bytes: &[u8]) -> u32 {
        let side = self.texture.width();
        let row_bytes = side * WORD_BYTES as u32;
        let height = (bytes.len() as u32 / row_bytes).min(side - top);
        let origin = wgpu::Origin3d { x: 0, y: top, z: 0 };
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() },
            wgpu::Extent3d { width: side, height, depth_or_array_layers: 1 },
        );
        height
    }
}

fn new_texture(gpu: &Gpu, side: u32) -> wgpu::Texture {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    gpu.plain_texture("picture", Size::square(side), TextureFormat::R32Uint, usage)
}
