//! The unit of the CPU engine's storage and work: part of one column, a cache line to a row.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::grid::Grid;
use crate::{engine::Digest, life::mix};

/// Twelve lets oscillators of period 2, 3, 4 and 6 sleep, and wastes few rows above and below a block.
pub const GENERATIONS_PER_PASS: u32 = 12;
pub const ROW_WORDS: usize = 8;
pub const GHOSTS: u32 = 16;
/// A change travels at most one tile in a pass.
pub const TILE_ROWS: u32 = GENERATIONS_PER_PASS;
/// Two copies of a block with its halo fit a first-level cache of 32 KiB.
pub const BLOCK_ROWS: u32 = Tiles::BITS * TILE_ROWS;

/// A column's window, in plain bit order. The ghost places are zero in storage.
pub type Row = [u64; ROW_WORDS];

/// A bit for each tile of a block, from the top.
pub type Tiles = u16;

#[inline(always)]
pub fn vector<S: Simd>(simd: S, row: &Row) -> u64x8<S> {
    u64x8::load_array_ref(simd, row)
}

pub fn row_mask(places: Range<u32>) -> Row {
    let below = |place: u32, word: u32| u64::MAX.unbounded_shr((word * 64 + 64).saturating_sub(place));
    std::array::from_fn(|word| below(places.end, word as u32) & !below(places.start, word as u32))
}

/// The tiles that the last pass changed: anywhere, and within a neighbour's reach on either side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    pub changed: Tiles,
    pub at_left: Tiles,
    pub at_right: Tiles,
}

impl Activity {
    pub const ALL: Self = Self { changed: Tiles::MAX, at_left: Tiles::MAX, at_right: Tiles::MAX };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block {
    pub rows: [Row; BLOCK_ROWS as usize],
}

impl Block {
    pub fn digest(&self, level: Level, grid: Grid, index: usize) -> Digest {
        dispatch!(level, simd => digest_rows(simd, &self.rows[..grid.place(index).rows.len()], &[u64::MAX; ROW_WORDS], index))
    }
}

const ROW_KEYS: [u64; BLOCK_ROWS as usize] = {
    let (mut keys, mut row) = ([0; BLOCK_ROWS as usize], 0);
    while row < BLOCK_ROWS {
        keys[row as usize] = (mix(2 * row + 1) as u64) << 32 | mix(2 * row + 2) as u64;
        row += 1;
    }
    keys
};

/// Of the cells under `own` in all the rows of the block at `index`.
///
/// Each word is keyed, and its halves multiplied, as in the NH hash: one cheap multiplication on any CPU.
#[inline(always)]
pub fn digest_rows<S: Simd>(simd: S, rows: &[Row], own: &Row, index: usize) -> Digest {
    let (own, low_half) = (vector(simd, own), u64x8::splat(simd, u32::MAX.into()));
    let (mut sums, mut counts) = (u64x8::splat(simd, 0), u64x8::splat(simd, 0));
    for (row, &key) in rows.iter().zip(&ROW_KEYS) {
        let cells = vector(simd, row) & own;
        let keyed = cells ^ u64x8::splat(simd, key);
        sums += (keyed & low_half) * (keyed >> 32);
        counts += cells.count_ones();
    }
    let [sums, counts]: [Row; 2] = [sums.into(), counts.into()];
    let fold = |hash: u64, sum: u64| (hash ^ sum).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    Digest { population: counts.into_iter().sum(), hash: sums.into_iter().fold(fold(0, index as u64), fold) }
}
