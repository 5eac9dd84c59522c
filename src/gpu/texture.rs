//! One board in a texture, and copying cells to and from it in pieces of bounded size.

use std::ops::Range;

use rayon::prelude::*;

use super::{
    Gpu,
    layout::{Layout, TEXEL_BYTES},
    packing::{LAYER_ROWS, Packing},
};
use crate::{
    gpu::Result,
    world::{Board, Rect, Size},
};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
/// Staging memory is waited for and reused after about this much.
const STAGING_BYTES: u32 = 8 << 20;
/// A texture of this size or more must leave as much free on a card. wgpu loses the device if it later finds no room
/// for its own staging.
const HEADROOM_BYTES: u64 = 256 << 20;

/// A handle: its clones share the cells.
#[derive(Clone, Debug)]
pub struct BoardTexture {
    layout: Layout,
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    uniform: wgpu::Buffer,
}

impl BoardTexture {
    pub fn new(gpu: &Gpu, layout: Layout) -> Result<Self> {
        let too_large = || gpu.too_large(layout.size, layout.sheets as usize);
        if !gpu.candidate.holds(layout.size, layout.sheets as usize) {
            return Err(too_large());
        }
        let usage = wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::STORAGE_BINDING
            | wgpu::TextureUsages::COPY_SRC
            | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.if_room(|| {
            let texture = gpu.texture("board", layout.extent(), FORMAT, usage);
            if layout.bytes() >= HEADROOM_BYTES && !gpu.candidate.is_software() {
                drop(gpu.buffer("headroom", HEADROOM_BYTES, wgpu::BufferUsages::COPY_DST));
            }
            texture
        });
        let texture = texture.ok_or_else(too_large)?;
        let view = texture.create_view(&Default::default());
        let uniform = gpu.uniform_buffer("dimensions", &[layout.dimensions()]);
        gpu.check()?;
        Ok(Self { layout, texture, view, uniform })
    }

    /// Group 0 of the shaders that read the board.
    pub fn resources(&self) -> [wgpu::BindingResource<'_>; 2] {
        [self.uniform.as_entire_binding(), wgpu::BindingResource::TextureView(&self.view)]
    }

    pub fn packing(&self) -> Packing {
        self.layout.packing
    }

    pub fn sheets(&self) -> u32 {
        self.layout.sheets
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Queues a copy of a texture of the same layout.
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
        self.packing().texels() * TEXEL_BYTES
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// Writes the texels that `rect` touches, from a board of the same size.
    pub fn write(&self, gpu: &Gpu, cells: &Board, rect: Rect) -> Result<()> {
        (0..self.sheets()).try_for_each(|sheet| self.write_sheet(gpu, sheet, cells.sheet(sheet as usize), rect))
    }

    /// Without cells it is cleared.
    fn write_sheet(&self, gpu: &Gpu, sheet: u32, cells: Option<&Board>, rect: Rect) -> Result<()> {
        let columns = self.layout.columns();
        let span = columns.covering(rect.columns());
        let row_bytes = span.len() as u32 * self.window_bytes();
        let row_words = span.len() * self.packing().words() as usize;
        for (index, batch) in pieces(rect.rows(), batch_rows(row_bytes)).enumerate() {
            let mut words = vec![0; row_words * batch.len()];
            if let Some(cells) = cells {
                let rows = words.par_chunks_mut(row_words).zip(batch.clone()).with_min_len(4096 / span.len());
                rows.for_each(|(row, y)| {
                    for (window, column) in row.chunks_mut(self.packing().words() as usize).zip(span.clone()) {
                        self.packing().pack(cells, columns.window_x(column), y, window);
                    }
                });
            }
            if index > 0 {
                gpu.wait(&gpu.submit(gpu.encoder("cells")))?;
            }
            for rows in pieces(batch.clone(), LAYER_ROWS) {
                let (place, layout, extent) = self.region(sheet, &span, &rows, batch.start, row_bytes);
                gpu.queue.write_texture(place, bytemuck::cast_slice(&words), layout, extent);
            }
        }
        gpu.submit(gpu.encoder("cells"));
        gpu.check()
    }

    pub fn read(&self, gpu: &Gpu, rect: Rect) -> Result<Board> {
        let sheets: Result<Vec<Board>> = (0..self.sheets()).map(|sheet| self.read_sheet(gpu, sheet, rect)).collect();
        sheets.map(Board::of_sheets)
    }

    fn read_sheet(&self, gpu: &Gpu, sheet: u32, rect: Rect) -> Result<Board> {
        let columns = self.layout.columns();
        let span = columns.covering(rect.columns());
        let row_bytes = (span.len() as u32 * self.window_bytes()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.readback_buffer("cells", (row_bytes * batch_rows(row_bytes).min(rect.height)).into());
        let mut board = Board::new(rect.size())?;
        for batch in pieces(rect.rows(), batch_rows(row_bytes)) {
            let mut encoder = gpu.encoder("cells");
            for rows in pieces(batch.clone(), LAYER_ROWS) {
                let (place, layout, extent) = self.region(sheet, &span, &rows, batch.start, row_bytes);
                encoder.copy_texture_to_buffer(place, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent);
            }
            gpu.read_back(encoder, &buffer, u64::from(row_bytes) * batch.len() as u64, |bytes| {
                board.fill_rows(batch.start - rect.y..batch.end - rect.y, |y, row| {
                    let from_row = &bytes[((y + rect.y - batch.start) * row_bytes) as usize..];
                    for (window, column) in from_row.chunks_exact(self.window_bytes() as usize).zip(span.clone()) {
                        self.packing().unpack(window, columns.window_x(column) - i64::from(rect.x), row);
                    }
                });
            })?;
        }
        Ok(board)
    }

    /// Where some rows of one layer lie in the texture, and in a buffer that starts at row `buffer_top`.
    fn region(
        &self,
        sheet: u32,
        columns: &Range<u32>,
        rows: &Range<u32>,
        buffer_top: u32,
        row_bytes: u32,
    ) -> (wgpu::TexelCopyTextureInfo<'_>, wgpu::TexelCopyBufferLayout, wgpu::Extent3d) {
        let texels = self.packing().texels();
        let first_column = sheet * self.layout.columns().count + columns.start;
        let origin =
            wgpu::Origin3d { x: first_column * texels, y: rows.start % LAYER_ROWS, z: rows.start / LAYER_ROWS };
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
