//! The live cells in each block of a view, counted a band at a time so that the board is never copied whole.

use std::ops::Range;

use bytemuck::Pod;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::View;
use crate::world::{Board, OutOfMemory, Rect, Region, Size, memory};

/// Whole blocks of any side, and at most 16 MiB of cells.
const BAND_ROWS: u32 = View::LARGEST_BLOCK_SIDE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks {
    /// A power of two, from 8 up.
    pub side: u32,
    /// It starts at multiples of the side. Only the board's edge cuts a block short.
    pub cells: Rect,
    /// Row by row.
    pub counts: Vec<u32>,
    /// For each block, the sum of its live cells' states, each less one. It is empty if none is dying.
    pub decays: Vec<u32>,
}

impl Blocks {
    /// `read` gives any part of the board.
    pub fn count<E: From<OutOfMemory>>(
        view: View,
        board: Size,
        read: impl FnMut(Rect) -> Result<Board, E>,
    ) -> Result<Self, E> {
        let mut blocks =
            Self { side: view.block_side, cells: view.rect_on(board), counts: Vec::new(), decays: Vec::new() };
        blocks.counts = memory::zeroed(blocks.size().cells() as usize)?;
        blocks.count_again(blocks.cells, read)?;
        Ok(blocks)
    }

    /// In blocks.
    pub fn size(&self) -> Size {
        Size::new(self.cells.width.div_ceil(self.side), self.cells.height.div_ceil(self.side))
    }

    pub fn are_those_of(&self, view: View, board: Size) -> bool {
        self.side == view.block_side && self.cells == view.rect_on(board)
    }

    /// Counts the blocks that hold any cell of `changed`.
    pub fn count_again<E: From<OutOfMemory>>(
        &mut self,
        changed: Rect,
        mut read: impl FnMut(Rect) -> Result<Board, E>,
    ) -> Result<(), E> {
        let Self { side, cells, .. } = *self;
        let from_corner = Region::from(changed).moved(-Region::from(cells).corner);
        let Some(changed) = from_corner.within(cells.size()) else { return Ok(()) };
        let columns = (changed.x / side) as usize..changed.columns().end.div_ceil(side) as usize;
        let left = changed.x - changed.x % side;
        let right = changed.columns().end.next_multiple_of(side).min(cells.width);
        let bottom = changed.rows().end.next_multiple_of(side).min(cells.height);

        let across = self.size().width as usize;
        for top in (changed.y - changed.y % side..bottom).step_by(BAND_ROWS as usize) {
            let height = BAND_ROWS.min(bottom - top);
            let band = read(Rect { x: cells.x + left, y: cells.y + top, width: right - left, height })?;
            let first = (top / side) as usize * across;
            count_band(&mut self.counts[first..], across, &columns, side, &band, 0..1);
            if band.sheets() > 1 && self.decays.is_empty() {
                self.decays = memory::zeroed(self.counts.len())?;
            }
            if !self.decays.is_empty() {
                count_band(&mut self.decays[first..], across, &columns, side, &band, 1..band.sheets());
            }
        }
        Ok(())
    }
}

/// Sets some `columns` of the first rows of `sums` to the cells that a band has in those blocks. Each of the `sheets`
/// counts twice as much as the one before.
fn count_band(sums: &mut [u32], across: usize, columns: &Range<usize>, side: u32, band: &Board, sheets: Range<usize>) {
    let level = Level::new();
    let height = band.size().height;
    sums.par_chunks_mut(across).take(height.div_ceil(side) as usize).enumerate().for_each(|(index, sums)| {
        let sums = &mut sums[columns.clone()];
        let top = index as u32 * side;
        sums.fill(0);
        for sheet in sheets.clone().rev().filter_map(|sheet| band.sheet(sheet)) {
            sums.iter_mut().for_each(|sum| *sum *= 2);
            // Without this, the compiler may not use the processor's instruction for counting bits.
            dispatch!(level, _ => for y in top..height.min(top + side) {
                add_row(sums, sheet.row(y), side);
            });
        }
    });
}

/// Adds each block's share of one row of cells to its count.
#[inline(always)]
fn add_row(counts: &mut [u32], row: &[u64], side: u32) {
    match side {
        8 => add_parts(counts, row, u8::count_ones),
        16 => add_parts(counts, row, u16::count_ones),
        32 => add_parts(counts, row, u32::count_ones),
        64 => add_parts(counts, row, u64::count_ones),
        _ => {
            for (count, words) in counts.iter_mut().zip(row.chunks(side as usize / 64)) {
                *count += words.iter().map(|word| word.count_ones()).sum::<u32>();
            }
        }
    }
}

#[inline(always)]
fn add_parts<Part: Pod>(counts: &mut [u32], row: &[u64], count_ones: impl Fn(Part) -> u32) {
    for (count, &part) in counts.iter_mut().zip(bytemuck::cast_slice(row)) {
        *count += count_ones(part);
    }
}
