//! Where each cell of a board lies among the blocks, and copying between the two.

use std::ops::Range;

use rayon::prelude::*;

use super::block::{BLOCK_ROWS, Block, GHOSTS, ROW_WORDS};
use crate::{
    engine::Columns,
    life::{Board, Rect, Size},
};

/// Blocks are stored band after band, each from left to right.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub size: Size,
    pub columns: Columns,
}

pub struct Place {
    pub column: u32,
    pub rows: Range<u32>,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        Self { size, columns: Columns::new(size.width, ROW_WORDS as u32 * 64, GHOSTS) }
    }

    pub fn block_count(self) -> usize {
        self.index(0, self.size.height.next_multiple_of(BLOCK_ROWS))
    }

    pub fn index(self, column: u32, y: u32) -> usize {
        (y / BLOCK_ROWS * self.columns.count + column) as usize
    }

    pub fn place(self, index: usize) -> Place {
        let top = index as u32 / self.columns.count * BLOCK_ROWS;
        Place { column: index as u32 % self.columns.count, rows: top..self.size.height.min(top + BLOCK_ROWS) }
    }

    pub fn blocks_in(self, rect: Rect) -> impl Iterator<Item = usize> {
        let tops = (rect.y - rect.y % BLOCK_ROWS..rect.rows().end).step_by(BLOCK_ROWS as usize);
        tops.flat_map(move |top| self.columns.covering(rect.columns()).map(move |column| self.index(column, top)))
    }

    /// Where a column's cells lie in its window, and in a board's row. Columns are cut at whole bytes.
    fn own_bytes(self, column: u32) -> (Range<usize>, Range<usize>) {
        let own = self.columns.own(column);
        let (x, length) = (self.columns.window_x(column) + i64::from(own.start), own.len().div_ceil(8));
        let [in_window, in_row] = [own.start as usize / 8, x as usize / 8].map(|start| start..start + length);
        (in_window, in_row)
    }

    pub fn write(self, blocks: &mut [Block], board: &Board, rect: Rect) {
        let (first, last) = (self.index(0, rect.y), self.index(self.columns.count, rect.rows().end - 1));
        let columns = self.columns.covering(rect.columns());
        blocks[first..last].par_iter_mut().enumerate().with_min_len(8).for_each(|(offset, block)| {
            let Place { column, rows } = self.place(first + offset);
            if !columns.contains(&column) {
                return;
            }
            let (in_window, in_row) = self.own_bytes(column);
            for (y, row) in rows.zip(&mut block.rows).filter(|(y, _)| rect.rows().contains(y)) {
                bytemuck::bytes_of_mut(row)[in_window.clone()].copy_from_slice(&board.row_bytes(y)[in_row.clone()]);
            }
        });
    }

    /// The part of the board that is read to get `rect`.
    pub fn whole_columns(self, rect: Rect) -> Rect {
        let Range { start, end } = self.columns.covering(rect.columns());
        let x =
            |column: u32| (self.columns.window_x(column) + i64::from(GHOSTS)).clamp(0, self.size.width.into()) as u32;
        Rect { x: x(start), width: x(end) - x(start), ..rect }
    }

    /// Fills a board of `rect`'s size, which must be whole columns.
    pub fn read(self, blocks: &[Block], rect: Rect, board: &mut Board) {
        let columns = self.columns.covering(rect.columns());
        let spans: Vec<_> = columns.clone().map(|column| self.own_bytes(column)).collect();
        board.fill_rows(0..rect.height, |offset, row| {
            let (y, row) = (rect.y + offset, bytemuck::cast_slice_mut::<u64, u8>(row));
            for (block, (in_window, in_row)) in blocks[self.index(columns.start, y)..].iter().zip(&spans) {
                let window = bytemuck::bytes_of(&block.rows[(y % BLOCK_ROWS) as usize]);
                row[in_row.start - rect.x as usize / 8..][..in_row.len()].copy_from_slice(&window[in_window.clone()]);
            }
        });
    }
}
