//! Where each cell of a board lies among the blocks, and copying between the two.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use rayon::prelude::*;

use super::{
    block::{BLOCK_ROWS, Block, GHOSTS},
    digest::digest_rows,
    planes::{self, PlainRow, WINDOW_PLACES},
};
use crate::{
    engine::Digest,
    world::{Board, Columns, Rect, Size, Soup},
};

/// Blocks are stored band after band, each from left to right. An index stands for a block of each sheet, and those
/// lie one after the other.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub size: Size,
    pub columns: Columns,
    pub sheets: usize,
}

pub struct BlockRows {
    pub column: u32,
    pub rows: Range<u32>,
}

impl Grid {
    pub fn new(size: Size, sheets: usize) -> Self {
        Self { size, columns: Columns::new(size.width, WINDOW_PLACES, GHOSTS), sheets }
    }

    pub fn block_count(self) -> usize {
        self.index(0, self.size.height.next_multiple_of(BLOCK_ROWS))
    }

    pub fn index(self, column: u32, y: u32) -> usize {
        (y / BLOCK_ROWS * self.columns.count + column) as usize
    }

    pub fn place(self, index: usize) -> BlockRows {
        let top = index as u32 / self.columns.count * BLOCK_ROWS;
        BlockRows { column: index as u32 % self.columns.count, rows: top..self.size.height.min(top + BLOCK_ROWS) }
    }

    /// The columns on either side. With dead edges too they wrap, and a mask removes what they bring in.
    pub fn beside(self, column: u32) -> (u32, u32) {
        let last = self.columns.count - 1;
        (if column == 0 { last } else { column - 1 }, if column == last { 0 } else { column + 1 })
    }

    pub fn blocks_in(self, rect: Rect) -> impl Iterator<Item = usize> {
        let tops = (rect.y - rect.y % BLOCK_ROWS..rect.rows().end).step_by(BLOCK_ROWS as usize);
        tops.flat_map(move |top| self.columns.covering(rect.columns()).map(move |column| self.index(column, top)))
    }

    /// Columns are cut at whole bytes.
    fn span(self, column: u32) -> Span {
        let own = self.columns.own(column);
        let x = self.columns.window_x(column) + i64::from(own.start);
        Span { first_byte: x as usize / 8, bytes: own.len().div_ceil(8), first_bit: own.start / 8 }
    }

    pub fn write(self, level: Level, blocks: &mut [Block], board: &Board, rect: Rect) {
        let first = self.index(0, rect.y);
        let last = self.index(self.columns.count, rect.rows().end - 1);
        let columns = self.columns.covering(rect.columns());
        let stacks = blocks[first * self.sheets..last * self.sheets].par_chunks_mut(self.sheets);
        stacks.enumerate().with_min_len(8).for_each(|(offset, stack)| {
            let BlockRows { column, rows } = self.place(first + offset);
            if !columns.contains(&column) {
                return;
            }
            let span = self.span(column);
            for (sheet, block) in stack.iter_mut().enumerate() {
                let Some(cells) = board.sheet(sheet) else {
                    *block = Block::zeroed();
                    continue;
                };
                dispatch!(level, simd => for y in rows.start.max(rect.y)..rows.end.min(rect.rows().end) {
                    span.write(simd, cells.row_bytes(y), block, y);
                });
            }
        });
    }

    /// Makes the soup a row at a time, so that it never needs a board of its own.
    pub fn fill(self, level: Level, blocks: &mut [Block], soup: Soup) {
        let width = self.size.width;
        let spans: Vec<_> = (0..self.columns.count).map(|column| self.span(column)).collect();
        blocks.par_chunks_mut(spans.len() * self.sheets).enumerate().for_each(|(band, blocks)| {
            blocks.chunks_mut(self.sheets).for_each(|stack| stack[1..].fill(Block::zeroed()));
            let mut row = vec![0; width.div_ceil(64) as usize];
            dispatch!(level, simd => for y in self.place(band * spans.len()).rows {
                soup.fill_row(width, y, &mut row);
                for (block, span) in blocks.iter_mut().step_by(self.sheets).zip(&spans) {
                    span.write(simd, bytemuck::cast_slice(&row), block, y);
                }
            });
        });
    }

    /// The part of the board that is read to get `rect`.
    pub fn whole_columns(self, rect: Rect) -> Rect {
        let Range { start, end } = self.columns.covering(rect.columns());
        let x =
            |column: u32| (self.columns.window_x(column) + i64::from(GHOSTS)).clamp(0, self.size.width.into()) as u32;
        Rect { x: x(start), width: x(end) - x(start), ..rect }
    }

    /// Fills a board of `rect`'s size, which must be whole columns, with one sheet.
    pub fn read(self, level: Level, blocks: &[Block], sheet: usize, rect: Rect, board: &mut Board) {
        let columns = self.columns.covering(rect.columns());
        let in_rect = |span: Span| Span { first_byte: span.first_byte - rect.x as usize / 8, ..span };
        let spans: Vec<_> = columns.clone().map(|column| in_rect(self.span(column))).collect();
        board.fill_rows(0..rect.height, |offset, row| {
            let y = rect.y + offset;
            let blocks = blocks[self.index(columns.start, y) * self.sheets + sheet..].iter().step_by(self.sheets);
            dispatch!(level, simd => for (block, span) in blocks.zip(&spans) {
                span.read(simd, block, y, bytemuck::cast_slice_mut(row));
            });
        });
    }

    pub fn digest(self, level: Level, stack: &[Block], index: usize) -> Digest {
        let rows = 0..self.place(index).rows.len();
        let sheets = stack.iter().map(|block| &block.planes);
        dispatch!(level, simd => digest_rows(simd, sheets, rows, &(0..WINDOW_PLACES), index))
    }
}

/// Where a column's own cells lie. Byte n of the span is bit `first_bit + n` of every plane.
struct Span {
    first_byte: usize,
    bytes: usize,
    first_bit: u32,
}

// Copying a whole plain row is much quicker than copying part of one, so both do that wherever there is room.
impl Span {
    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, row: &[u8], block: &mut Block, y: u32) {
        let row = &row[self.first_byte..];
        let mut padded: PlainRow = [0; _];
        let plain = row.first_chunk().unwrap_or_else(|| {
            padded[..row.len()].copy_from_slice(row);
            &padded
        });
        let words = (planes::deal(simd, plain) & ((1 << self.bytes) - 1)) << self.first_bit;
        block.set_row((y % BLOCK_ROWS) as usize, words.into());
    }

    /// Also clears some bytes to the right, so spans must be read from left to right.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, block: &Block, y: u32, row: &mut [u8]) {
        let words = u64x8::load_array(simd, block.row((y % BLOCK_ROWS) as usize));
        let plain = planes::collect(words >> self.first_bit);
        match row[self.first_byte..].first_chunk_mut() {
            Some(room) => *room = plain,
            None => row[self.first_byte..][..self.bytes].copy_from_slice(&plain[..self.bytes]),
        }
    }
}
