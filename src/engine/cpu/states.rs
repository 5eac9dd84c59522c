//! A window's cells under a rule with more than two states. Those that fire are stepped as if there were no others,
//! and then every sheet moves on by the result.

use fearless_simd::{Level, dispatch, prelude::*};

use super::window::{MOST_ROWS, Window};
use crate::engine::decay::{Decay, firing};

#[inline(always)]
pub fn find_firing(sheets: &[Window], fires: &mut Window, count: usize) {
    for (plane, words) in fires.planes.iter_mut().enumerate() {
        words[..count].copy_from_slice(&sheets[0].planes[plane][..count]);
        for ages in &sheets[1..] {
            for (word, &age) in words[..count].iter_mut().zip(&ages.planes[plane]) {
                *word = firing(&[*word, age]);
            }
        }
    }
}

/// `fires` has been stepped, and so has moved down by a row. The sheets follow, and it loses the cells that are dying.
#[inline(never)]
pub fn advance(level: Level, decay: Decay, sheets: &mut [Window], fires: &mut Window, count: usize) {
    dispatch!(level, simd => match sheets.len() {
        2 => advance_sheets::<_, 2>(simd, decay, sheets, fires, count),
        3 => advance_sheets::<_, 3>(simd, decay, sheets, fires, count),
        4 => advance_sheets::<_, 4>(simd, decay, sheets, fires, count),
        5 => advance_sheets::<_, 5>(simd, decay, sheets, fires, count),
        6 => advance_sheets::<_, 6>(simd, decay, sheets, fires, count),
        7 => advance_sheets::<_, 7>(simd, decay, sheets, fires, count),
        8 => advance_sheets::<_, 8>(simd, decay, sheets, fires, count),
        _ => advance_sheets::<_, 9>(simd, decay, sheets, fires, count),
    });
}

/// With their number known, the sheets stay in registers.
#[inline(always)]
fn advance_sheets<S: Simd, const SHEETS: usize>(
    simd: S,
    decay: Decay,
    sheets: &mut [Window],
    fires: &mut Window,
    count: usize,
) {
    let sheets = &mut sheets[..SHEETS];
    let length = S::u64s::LEN;
    for (plane, words) in fires.planes.iter_mut().enumerate() {
        // The limit lets the compiler drop every bounds check.
        for vector in 0..count.min(MOST_ROWS).div_ceil(length) {
            let top = vector * length;
            let mut bits = [S::u64s::splat(simd, 0); SHEETS];
            for (bits, sheet) in bits.iter_mut().zip(&*sheets) {
                *bits = S::u64s::from_slice(simd, &sheet.planes[plane][top + 1..][..length]);
            }
            let words = &mut words[top..][..length];
            decay.advance(&mut bits, S::u64s::from_slice(simd, words)).store_slice(words);
            for (bits, sheet) in bits.iter().zip(&mut *sheets) {
                bits.store_slice(&mut sheet.planes[plane][top..][..length]);
            }
        }
    }
}
