//! Where each cell of a board lies among the blocks, and copying between the two.

use std::ops::Range;

use rayon::prelude::*;

use super::block::{BLOCK_ROWS, Block, GHOSTS, ROW_WORDS, row_mask};
use crate::{
    engine::{Columns, or_bits},
    life::{Board, OutOfMemory, Rect, Size},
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

    pub fn write(self, blocks: &mut [Block], board: &Board, rect: Rect) {
        let (first, last) = (self.index(0, rect.y), self.index(self.columns.count, rect.rows().end - 1));
        let columns = self.columns.covering(rect.columns());
        blocks[first..last].par_iter_mut().enumerate().with_min_len(8).for_each(|(offset, block)| {
            let Place { column, rows } = self.place(first + offset);
            if !columns.contains(&column) {
                return;
            }
            let (x, own) = (self.columns.window_x(column), row_mask(self.columns.own(column)));
            for (y, row) in rows.zip(&mut block.rows).filter(|(y, _)| rect.rows().contains(y)) {
                *row = std::array::from_fn(|word| board.bits(x + 64 * word as i64, y) & own[word]);
            }
        });
    }

    pub fn read(self, blocks: &[Block], rect: Rect) -> Result<Board, OutOfMemory> {
        let columns = self.columns.covering(rect.columns());
        Board::from_rows(rect.size(), |offset, row| {
            let y = rect.y + offset;
            for column in columns.clone() {
                let x = self.columns.window_x(column) - i64::from(rect.x);
                for (word, &bits) in (0..).zip(&blocks[self.index(column, y)].rows[(y % BLOCK_ROWS) as usize]) {
                    or_bits(row, x + 64 * word, bits);
                }
            }
        })
    }
}
