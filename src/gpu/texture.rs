//! One board in a texture, and copying cells to and from it in pieces of bounded size.

use std::ops::Range;

use encase::ShaderType;
use rayon::prelude::*;

use super::{
    Gpu,
    packing::{LAYER_ROWS, Packing},
};
use crate::{
    gpu::Result,
    world::{Board, Columns, Rect, Size},
};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
const TEXEL_BYTES: u32 = 16;
/// Staging memory is waited for and reused after about this much.
const STAGING_BYTES: u32 = 8 << 20;
/// A texture of this size or more must leave as much free on a card. wgpu loses the device if it later finds no room
/// for its own staging.
const HEADROOM_BYTES: u64 = 256 << 20;

/// `Dimensions` in shaders/shared/cells.wgsl.
#[derive(Clone, Copy, ShaderType)]
pub struct Dimensions {
    width: u32,
    height: u32,
    columns: u32,
    lead: u32,
    sheets: u32,
}

impl Dimensions {
    pub fn new(size: Size, packing: Packing) -> Self {
        let Columns { count, lead, .. } = packing.columns(size.width);
        Self { width: size.width, height: size.height, columns: count, lead, sheets: 1 }
    }
}

/// On OpenGL wgpu takes one layer for a plain texture and square layers for a cube map, so both are avoided.
pub fn extent(size: Size, packing: Packing) -> wgpu::Extent3d {
    let texels = packing.texels_across(size.width);
    let height = size.height.min(LAYER_ROWS);
    let depth_or_array_layers = size.height.div_ceil(LAYER_ROWS).max(2);
    wgpu::Extent3d { width: texels + u32::from(texels == height), height, depth_or_array_layers }
}

pub fn bytes(size: Size, packing: Packing) -> u64 {
    let extent = extent(size, packing);
    u64::from(extent.width * TEXEL_BYTES) * u64::from(extent.height * extent.depth_or_array_layers)
}

/// A handle: its clones share the cells.
#[derive(Clone, Debug)]
pub struct BoardTexture {
    size: Size,
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    packing: Packing,
    uniform: wgpu::Buffer,
}

impl BoardTexture {
    pub fn new(gpu: &Gpu, size: Size, packing: Packing) -> Result<Self> {
        if !gpu.candidate.holds(size) {
            return Err(gpu.too_large(size));
        }
        let usage = wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::STORAGE_BINDING
            | wgpu::TextureUsages::COPY_SRC
            | wgpu::TextureUsages::COPY_DST;
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let texture = gpu.texture("board", extent(size, packing), FORMAT, usage);
        if bytes(size, packing) >= HEADROOM_BYTES && !gpu.candidate.is_software() {
            drop(gpu.buffer("headroom", HEADROOM_BYTES, wgpu::BufferUsages::COPY_DST));
        }
        if pollster::block_on(scope.pop()).is_some() {
            return Err(gpu.too_large(size));
        }
        let view = texture.create_view(&Default::default());
        let uniform = gpu.uniform_buffer("dimensions", &[Dimensions::new(size, packing)]);
        gpu.check()?;
        Ok(Self { size, texture, view, packing, uniform })
    }

    /// Group 0 of the shaders that read the board.
    pub fn resources(&self) -> [wgpu::BindingResource<'_>; 2] {
        [self.uniform.as_entire_binding(), wgpu::BindingResource::TextureView(&self.view)]
    }

    pub fn packing(&self) -> Packing {
        self.packing
    }

    /// Queues a copy of a texture of the same size and packing.
    pub fn copy_from(&self, gpu: &Gpu, other: &Self) -> Result<()> {
        let mut encoder = gpu.encoder("cells");
        encoder.copy_texture_to_texture(
            other.texture.as_image_copy(),
            self.texture.as_image_copy(),
            self.texture.size(),
        );
        gpu.submit(encoder);
        gpu.check()
    }

    fn window_bytes(&self) -> u32 {
        self.packing.texels() * TEXEL_BYTES
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Writes the texels that `rect` touches, from a board of the same size.
    pub fn write(&self, gpu: &Gpu, cells: &Board, rect: Rect) -> Result<()> {
        let columns = self.packing.columns(self.size.width);
        let span = columns.covering(rect.columns());
        let row_bytes = span.len() as u32 * self.window_bytes();
        let row_words = span.len() * self.packing.words() as usize;
        for (index, batch) in pieces(rect.rows(), batch_rows(row_bytes)).enumerate() {
            let mut words = vec![0; row_words * batch.len()];
            let rows = words.par_chunks_mut(row_words).zip(batch.clone()).with_min_len(4096 / span.len());
            rows.for_each(|(row, y)| {
                for (window, column) in row.chunks_mut(self.packing.words() as usize).zip(span.clone()) {
                    self.packing.pack(cells, columns.window_x(column), y, window);
                }
            });
            if index > 0 {
                gpu.wait(&gpu.submit(gpu.encoder("cells")))?;
            }
            for rows in pieces(batch.clone(), LAYER_ROWS) {
                let (place, layout, extent) = self.region(&span, &rows, batch.start, row_bytes);
                gpu.queue.write_texture(place, bytemuck::cast_slice(&words), layout, extent);
            }
        }
        gpu.submit(gpu.encoder("cells"));
        gpu.check()
    }

    pub fn read(&self, gpu: &Gpu, rect: Rect) -> Result<Board> {
        let columns = self.packing.columns(self.size.width);
        let span = columns.covering(rect.columns());
        let row_bytes = (span.len() as u32 * self.window_bytes()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.readback_buffer("cells", (row_bytes * batch_rows(row_bytes).min(rect.height)).into());
        let mut board = Board::new(rect.size())?;
        for batch in pieces(rect.rows(), batch_rows(row_bytes)) {
            let mut encoder = gpu.encoder("cells");
            for rows in pieces(batch.clone(), LAYER_ROWS) {
                let (place, layout, extent) = self.region(&span, &rows, batch.start, row_bytes);
                encoder.copy_texture_to_buffer(place, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent);
            }
            gpu.read_back(encoder, &buffer, u64::from(row_bytes) * batch.len() as u64, |bytes| {
                board.fill_rows(batch.start - rect.y..batch.end - rect.y, |y, row| {
                    let from_row = &bytes[((y + rect.y - batch.start) * row_bytes) as usize..];
                    for (window, column) in from_row.chunks_exact(self.window_bytes() as usize).zip(span.clone()) {
                        self.packing.unpack(window, columns.window_x(column) - i64::from(rect.x), row);
                    }
                });
            })?;
        }
        Ok(board)
    }

    /// Where some rows of one layer lie in the texture, and in a buffer that starts at row `buffer_top`.
    fn region(
        &self,
        columns: &Range<u32>,
        rows: &Range<u32>,
        buffer_top: u32,
        row_bytes: u32,
    ) -> (wgpu::TexelCopyTextureInfo<'_>, wgpu::TexelCopyBufferLayout, wgpu::Extent3d) {
        let texels = self.packing.texels();
        let origin =
            wgpu::Origin3d { x: columns.start * texels, y: rows.start % LAYER_ROWS, z: rows.start / LAYER_ROWS };
        let offset = ((rows.start - buffer_top) * row_bytes).into();
        (
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
            wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(row_bytes), rows_per_image: None },
            wgpu::Extent3d {
                width: columns.len() as u32 * texels,
                height: rows.len() as u32,
                depth_or_array_layers: 1,
            },
        )
    }
}

/// Whole layers, since wgpu clears a layer first if only part of it is written.
fn batch_rows(row_bytes: u32) -> u32 {
    (STAGING_BYTES / row_bytes).next_multiple_of(LAYER_ROWS)
}

/// Cuts a range at every multiple of `step`.
fn pieces(range: Range<u32>, step: u32) -> impl Iterator<Item = Range<u32>> {
    (range.start / step..range.end.div_ceil(step))
        .map(move |index| range.start.max(index * step)..range.end.min((index + 1) * step))
}
