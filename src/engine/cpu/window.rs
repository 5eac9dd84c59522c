//! The scratch space in which some rows of a column are stepped, with their ghost cells and halo rows.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u64x4};

use super::{
    block::{Activity, BLOCK_ROWS, Block, GENERATIONS_PER_PASS, TILE_ROWS, Tiles},
    grid::Grid,
    planes::{PLANES, WINDOW_PLACES, locate, mask_in_any_plane, mask_in_plane},
};

/// A block and its halo.
pub const MOST_ROWS: usize = (BLOCK_ROWS + 2 * GENERATIONS_PER_PASS) as usize;
/// The widest vector may run this far past the last row.
const SPARE_ROWS: usize = 8;
/// Rows are copied four at a time at every level, since that divides a tile.
const QUAD: usize = 4;
const TILE: usize = TILE_ROWS as usize;

#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Window {
    pub planes: [[u64; MOST_ROWS + SPARE_ROWS]; PLANES],
}

impl Window {
    /// Fills `count` rows with a column's rows from `top` on, wrapping round, each with its ghost cells.
    /// `blocks` begins with the first block of the sheet that is wanted.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, grid: Grid, blocks: &[Block], column: u32, top: i64, count: usize) {
        let (left, right) = grid.beside(column);
        let own = grid.columns.own(column);
        // Each neighbour moves until its cells adjoin this column's. It is zero elsewhere, so it needs no mask.
        let left_distance = grid.columns.own(left).end - own.start;
        let right_distance = own.end - grid.columns.own(right).start;
        let from_left: [_; PLANES] = std::array::from_fn(|plane| locate(plane as u32 + left_distance));
        let from_right: [_; PLANES] =
            std::array::from_fn(|plane| locate(plane as u32 + WINDOW_PLACES - right_distance));
        let height = grid.size.height;
        let mut y = top.rem_euclid(height.into()) as u32;
        let mut filled = 0;
        while filled < count {
            let first = (y % BLOCK_ROWS) as usize;
            let length = (count - filled).min(BLOCK_ROWS as usize - first).min((height - y) as usize);
            let [left, own, right] = [left, column, right].map(|column| &blocks[grid.index(column, y) * grid.sheets]);
            // The last quad may overrun, into rows that are filled next or never used.
            for offset in (0..length).step_by(QUAD) {
                // The limits let the compiler drop every bounds check.
                let row = (first + offset).min(BLOCK_ROWS as usize - 1);
                let target = (filled + offset).min(MOST_ROWS);
                for (plane, words) in self.planes.iter_mut().enumerate() {
                    let (left_plane, down) = from_left[plane];
                    let (right_plane, bit) = from_right[plane];
                    let ghosts = left.quad(simd, left_plane, row) >> down
                        | right.quad(simd, right_plane, row) << (u64::BITS - bit);
                    (own.quad(simd, plane, row) | ghosts).store_slice(&mut words[target..][..QUAD]);
                }
            }
            filled += length;
            y = (y + length as u32) % height;
        }
    }

    /// Clears the ring of cells just outside the board, which shields it from whatever lies further out.
    #[inline(always)]
    pub fn clear_outside<S: Simd>(&mut self, simd: S, grid: Grid, column: u32, top: i64, count: usize) {
        for y in [-1, i64::from(grid.size.height)] {
            if (0..count as i64).contains(&(y - top)) {
                self.planes.iter_mut().for_each(|plane| plane[(y - top) as usize] = 0);
            }
        }
        for x in [-1, i64::from(grid.size.width)] {
            let place = x - grid.columns.window_x(column);
            if (0..WINDOW_PLACES.into()).contains(&place) {
                let (plane, bit) = locate(place as u32);
                for words in &mut self.planes[plane].as_chunks_mut().0[..count.div_ceil(QUAD)] {
                    (u64x4::load_array_ref(simd, words) & !(1 << bit)).store_array(words);
                }
            }
        }
    }

    /// Stores the `own` places of the first rows as `rows` of `new`, from a tile's top, and notes which tiles
    /// differ from `old`.
    #[inline(always)]
    pub fn scatter<S: Simd>(
        &mut self,
        simd: S,
        own: &Range<u32>,
        rows: Range<usize>,
        old: &Block,
        new: &mut Block,
        activity: &mut Activity,
    ) {
        let tiles = rows.start / TILE..rows.end.div_ceil(TILE);
        let mut changes = [u64x4::splat(simd, 0); Tiles::BITS as usize];
        let changes = &mut changes[tiles.clone()];
        for (plane, words) in self.planes.iter_mut().enumerate() {
            if !rows.len().is_multiple_of(TILE) {
                // The board's last tile is short, and the rest of it must stay empty.
                words[rows.len()..][..TILE].fill(0);
            }
            let mask = mask_in_plane(own, plane);
            let old = &old.planes[plane].as_chunks().0[tiles.clone()];
            let new = &mut new.planes[plane].as_chunks_mut().0[tiles.clone()];
            for (((words, old), new), changes) in words.as_chunks().0.iter().zip(old).zip(new).zip(&mut *changes) {
                *changes |= store_tile(simd, words, mask, old, new);
            }
        }
        let at_left = mask_in_any_plane(own.start..own.start + GENERATIONS_PER_PASS);
        let at_right = mask_in_any_plane(own.end - GENERATIONS_PER_PASS..own.end);
        for (tile, changes) in tiles.zip(changes) {
            let changed = changes[0] | changes[1] | changes[2] | changes[3];
            activity.changed |= Tiles::from(changed != 0) << tile;
            activity.at_left |= Tiles::from(changed & at_left != 0) << tile;
            activity.at_right |= Tiles::from(changed & at_right != 0) << tile;
        }
    }
}

/// Stores one plane of a tile, and returns the bits in which some row differs from `old`.
#[inline(always)]
fn store_tile<S: Simd>(simd: S, words: &[u64; TILE], mask: u64, old: &[u64; TILE], new: &mut [u64; TILE]) -> u64x4<S> {
    let mut changes = u64x4::splat(simd, 0);
    for ((words, old), new) in words.as_chunks().0.iter().zip(old.as_chunks().0).zip(new.as_chunks_mut().0) {
        let cells = u64x4::load_array_ref(simd, words) & mask;
        changes |= cells ^ u64x4::load_array_ref(simd, old);
        cells.store_array(new);
    }
    changes
}
