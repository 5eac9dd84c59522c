//! The unit of the CPU engine's storage and work: part of one column, a cache line to a row.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch};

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
        dispatch!(level, _simd => digest_rows(&self.rows[..grid.place(index).rows.len()], &[u64::MAX; ROW_WORDS], index))
    }
}

/// Of the cells under `own` in all the rows of the block at `index`.
#[inline(always)]
pub fn digest_rows(rows: &[Row], own: &Row, index: usize) -> Digest {
    let (mut sums, mut counts) = ([0_u32; 2 * ROW_WORDS], Row::default());
    let mut key = mix(index as u32);
    for row in rows {
        let row: Row = std::array::from_fn(|word| row[word] & own[word]);
        key = key.wrapping_add(0x9E37_79B9);
        for (sum, half) in sums.iter_mut().zip(bytemuck::cast::<Row, [u32; 2 * ROW_WORDS]>(row)) {
            *sum = sum.wrapping_add(mix(half ^ key));
        }
        counts.iter_mut().zip(row).for_each(|(count, word)| *count += u64::from(word.count_ones()));
    }
    let fold = |hash: u64, sum: u32| (hash.rotate_left(29) ^ u64::from(sum)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    Digest { population: counts.into_iter().sum(), hash: sums.into_iter().fold(0, fold) }
}
