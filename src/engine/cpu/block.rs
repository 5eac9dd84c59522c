//! The unit of the CPU engine's storage and work: some rows of one column.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u64x4};

use super::planes::PLANES;

/// Twelve lets oscillators of period 2, 3, 4 and 6 sleep, and wastes few rows above and below a block.
pub const GENERATIONS_PER_PASS: u32 = 12;
pub const GHOSTS: u32 = 16;
/// A change travels at most one tile in a pass.
pub const TILE_ROWS: u32 = GENERATIONS_PER_PASS;
/// A block with its halo fills under half of a first-level cache of 32 KiB, which two threads may share.
pub const BLOCK_ROWS: u32 = Tiles::BITS * TILE_ROWS;

/// A bit for each tile of a block, from the top.
pub type Tiles = u16;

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

/// The ghost places are zero, and so are the rows below the board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block {
    pub planes: [[u64; BLOCK_ROWS as usize]; PLANES],
    /// Without it a block is three pages exactly, and a row of the board crowds into a few sets of the cache.
    padding: [u64; 8],
}

impl Block {
    /// Four rows of a plane. Near the block's end they run over into whatever follows.
    #[inline(always)]
    pub fn quad<S: Simd>(&self, simd: S, plane: usize, row: usize) -> u64x4<S> {
        let words: &[u64] = bytemuck::cast_slice(std::slice::from_ref(self));
        u64x4::from_slice(simd, &words[plane * BLOCK_ROWS as usize + row..][..4])
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> [u64; PLANES] {
        std::array::from_fn(|plane| self.planes[plane][index])
    }

    #[inline(always)]
    pub fn set_row(&mut self, index: usize, words: [u64; PLANES]) {
        for (plane, word) in self.planes.iter_mut().zip(words) {
            plane[index] = word;
        }
    }
}
