//! The population and hash of a block's cells.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::{
    block::BLOCK_ROWS,
    planes::{PLANES, mask_in_plane},
};
use crate::{engine::Digest, world::mix};

const LOW_HALF: u64 = u32::MAX as u64;

const ROW_KEYS: [u64; BLOCK_ROWS as usize] = {
    let mut keys = [0; BLOCK_ROWS as usize];
    let mut row = 0;
    while row < BLOCK_ROWS {
        keys[row as usize] = (mix(2 * row + 1) as u64) << 32 | mix(2 * row + 2) as u64;
        row += 1;
    }
    keys
};

/// Of the cells at the `own` places of `rows`, which are all the rows of the block at `index`.
#[inline(always)]
pub fn digest_rows<'a, S: Simd, const HEIGHT: usize>(
    simd: S,
    sheets: impl Iterator<Item = &'a [[u64; HEIGHT]; PLANES]>,
    rows: Range<usize>,
    own: &Range<u32>,
    index: usize,
) -> Digest {
    let fold = |hash: u64, sum: u64| (hash ^ sum).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let mut digest = Digest { population: 0, hash: fold(0, index as u64) };
    for (sheet, planes) in sheets.enumerate() {
        for (plane, words) in planes.iter().enumerate() {
            let part = digest_plane(simd, &words[rows.clone()], mask_in_plane(own, plane));
            digest.population += if sheet == 0 { part.population } else { 0 };
            digest.hash = fold(digest.hash, part.hash);
        }
    }
    digest
}

/// Each word is keyed, and its halves multiplied, as in the NH hash: one cheap multiplication on any CPU.
#[inline(always)]
fn digest_plane<S: Simd>(simd: S, words: &[u64], own: u64) -> Digest {
    let (vectors, last_words) = words.as_chunks();
    let (key_vectors, last_keys) = ROW_KEYS[..words.len()].as_chunks();
    let mut sums = u64x8::splat(simd, 0);
    let mut counts = u64x8::splat(simd, 0);
    for (words, keys) in vectors.iter().zip(key_vectors) {
        let cells = u64x8::load_array_ref(simd, words) & own;
        let keyed = cells ^ u64x8::load_array_ref(simd, keys);
        sums += (keyed & LOW_HALF) * (keyed >> 32);
        counts += cells.count_ones();
    }
    let mut digest = Digest { population: counts.reduce_sum(), hash: sums.reduce_sum() };
    for (word, key) in last_words.iter().zip(last_keys) {
        let cells = word & own;
        let keyed = cells ^ key;
        digest = digest + Digest { population: cells.count_ones().into(), hash: (keyed & LOW_HALF) * (keyed >> 32) };
    }
    digest
}
