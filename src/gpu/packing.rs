//! Converts between a board's plain rows and the texels that `shaders/cells.wgsl` describes.

use crate::{
    engine::{Columns, or_bits},
    life::Board,
};

pub const LAYER_ROWS: u32 = 512;
pub const GHOSTS: u32 = 8;
const OWN_PLACES: [u64; 2] = [u64::MAX << GHOSTS, u64::MAX >> GHOSTS];

pub type Texel = [u32; 4];

pub fn columns(width: u32) -> Columns {
    Columns::new(width, 128, GHOSTS)
}

/// Each exchanges two bits of every bit's index, given as the lower bits that move and how far. In this order
/// they take bit i of 64 to bit `i / 4` of quarter `i % 4`.
const SWAPS: [(u64, u32); 4] =
    [(0x0A0A_0A0A_0A0A_0A0A, 3), (0x0000_F0F0_0000_F0F0, 12), (0x00CC_00CC_00CC_00CC, 6), (0x0000_0000_FF00_FF00, 24)];

fn swap(bits: u64, (mask, distance): (u64, u32)) -> u64 {
    let differing = (bits ^ bits >> distance) & mask;
    bits ^ differing ^ differing << distance
}

pub fn pack(board: &Board, window_x: i64, y: u32) -> Texel {
    let half =
        |half: usize| SWAPS.into_iter().fold(board.bits(window_x + 64 * half as i64, y) & OWN_PLACES[half], swap);
    let (low, high) = (half(0), half(1));
    std::array::from_fn(|word| u32::from((low >> (16 * word)) as u16) | ((high >> (16 * word)) as u32) << 16)
}

pub fn unpack(texel: Texel, window_x: i64, row: &mut [u64]) {
    for half in 0..2 {
        let quarters = texel.into_iter().rfold(0, |all, word| all << 16 | u64::from((word >> (16 * half)) as u16));
        or_bits(row, window_x + 64 * half, SWAPS.into_iter().rfold(quarters, swap));
    }
}
