//! Asking for a block ahead of time, so that a board too large for the caches arrives while another is stepped.

use bytemuck::Pod;
use fearless_simd::{Level, prelude::*};

use super::block::{Block, GENERATIONS_PER_PASS};

const LINE_WORDS: usize = 8;

/// Asks for one generation's share of a block. All of it at once would stall the core until most had arrived.
#[inline(always)]
pub fn prefetch_share<S: Simd>(simd: S, block: &Block, generation: usize) {
    let words = block.planes.as_flattened();
    let share = words.len() / GENERATIONS_PER_PASS as usize;
    for line in words[generation * share..][..share].chunks_exact(LINE_WORDS) {
        prefetch(simd.level(), &line[0]);
    }
}

/// Asks for the line of the cache in which an item starts.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn prefetch<T: Pod>(level: Level, item: &T) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn to_second_level(sse: Sse2, line: &[u8]) {
            _mm_prefetch::<_MM_HINT_T1>(line.as_ptr().cast());
        }
    );
    if let Some(sse) = level.as_sse2() {
        to_second_level(sse, bytemuck::bytes_of(item));
    }
}

/// Stable Rust has no safe way to ask on other processors.
#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T: Pod>(_level: Level, _item: &T) {}
