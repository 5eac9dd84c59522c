//! How a row of a column's window is dealt out, like cards, to eight planes.
//!
//! Place p is bit `p / 8` of the row's word in plane `p % 8`, and a plane keeps its rows side by side. So the cells
//! left and right of a cell are the same bit in the planes beside it, and those above and below are the same bit in
//! the words beside it. A vector of any width finds them all without shifting, except at the first and last plane.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x64, u64x8};

pub const PLANES: usize = 8;
pub const WINDOW_PLACES: u32 = PLANES as u32 * u64::BITS;

/// A row of a window as a board has it: place p is bit `p % 8` of byte `p / 8`.
pub type PlainRow = [u8; WINDOW_PLACES as usize / 8];

/// The plane and the bit that hold a place.
#[inline(always)]
pub fn locate(place: u32) -> (usize, u32) {
    (place as usize % PLANES, place / PLANES as u32)
}

/// The bits of one plane that hold some of `places`.
#[inline(always)]
pub fn mask_in_plane(places: &Range<u32>, plane: usize) -> u64 {
    let bits_before = |place: u32| (place + (PLANES - 1 - plane) as u32) / PLANES as u32;
    bit_range(bits_before(places.start)..bits_before(places.end))
}

/// The bits that hold some of `places` in at least one plane.
#[inline(always)]
pub fn mask_in_any_plane(places: Range<u32>) -> u64 {
    bit_range(places.start / PLANES as u32..places.end.div_ceil(PLANES as u32))
}

#[inline(always)]
fn bit_range(bits: Range<u32>) -> u64 {
    u64::MAX.unbounded_shl(bits.start) & !u64::MAX.unbounded_shl(bits.end)
}

/// The row's word for each plane.
#[inline(always)]
pub fn deal<S: Simd>(simd: S, row: &PlainRow) -> u64x8<S> {
    transpose_bytes(transpose_bits(u8x64::load_array_ref(simd, row).bitcast()))
}

/// The reverse of [`deal`].
#[inline(always)]
pub fn collect<S: Simd>(words: u64x8<S>) -> PlainRow {
    transpose_bits(transpose_bytes(words)).to_bytes().into()
}

/// In each word, bit i of byte j changes places with bit j of byte i.
#[inline(always)]
fn transpose_bits<S: Simd>(words: u64x8<S>) -> u64x8<S> {
    let in_twos = swap_bits(words, 0x00AA_00AA_00AA_00AA, 7);
    let in_fours = swap_bits(in_twos, 0x0000_CCCC_0000_CCCC, 14);
    swap_bits(in_fours, 0x0000_0000_F0F0_F0F0, 28)
}

/// Exchanges the bits under `mask` with those `distance` higher.
#[inline(always)]
fn swap_bits<S: Simd>(words: u64x8<S>, mask: u64, distance: u32) -> u64x8<S> {
    let differing = (words ^ words >> distance) & mask;
    words ^ differing ^ differing << distance
}

/// Byte i of word j changes places with byte j of word i, which takes three perfect shuffles.
#[inline(always)]
fn transpose_bytes<S: Simd>(words: u64x8<S>) -> u64x8<S> {
    let (low, high) = words.to_bytes().split();
    let (low, high) = low.interleave(high);
    let (low, high) = low.interleave(high);
    let (low, high) = low.interleave(high);
    low.combine(high).bitcast()
}
