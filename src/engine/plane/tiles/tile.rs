//! One tile: the middle 48×48 cells of a window. The margin of eight is filled in from its neighbours for each pass.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u64x8};

use crate::engine::plane::kernel::{VECTORS, Window, place_of_row};

pub const MARGIN: usize = 8;
pub const SIDE: usize = 64 - 2 * MARGIN;

const OWN_COLUMNS: u64 = u64::MAX >> (2 * MARGIN) << MARGIN;
/// The first and the last lane of each vector are rows of the margin.
const OWN: [u64; 8] = [0, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, 0];
/// The cells that are in the margins of the neighbours to the left and to the right.
const LEFT_BAND: u64 = 0xFF << MARGIN;
const RIGHT_BAND: u64 = 0xFF << SIDE;

/// A tile and the eight around it, row by row.
pub const AROUND: usize = 9;
pub const SELF: usize = 4;

/// Bit n stands for tile n of [`AROUND`].
pub type Reach = u16;

/// In the kernel's order, with an empty margin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cells([[u64; 8]; VECTORS]);

impl Cells {
    pub fn row(&self, y: usize) -> u64 {
        let (vector, lane) = place_of_row(MARGIN + y);
        self.0[vector][lane] >> MARGIN
    }

    pub fn add_to_row(&mut self, y: usize, bits: u64) {
        let (vector, lane) = place_of_row(MARGIN + y);
        self.0[vector][lane] |= bits << MARGIN;
    }

    #[inline(always)]
    pub fn population(&self) -> u64 {
        self.0.as_flattened().iter().map(|row| u64::from(row.count_ones())).sum()
    }

    /// The tiles whose windows have any of these cells.
    pub fn reach(&self) -> Reach {
        reach_of(std::array::from_fn(|lane| self.0.iter().fold(0, |any, vector| any | vector[lane])))
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, index: usize) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0[index])
    }

    /// Takes the middle of a window, and says which tiles' windows then differ from when they held `before`.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, window: Window<S>, before: &Cells) -> Reach {
        let own = u64x8::load_array(simd, OWN);
        let mut changes = u64x8::splat(simd, 0);
        for (index, rows) in window.into_iter().enumerate() {
            let rows = rows & own;
            changes |= rows ^ before.vector(simd, index);
            rows.store_array(&mut self.0[index]);
        }
        reach_of(changes.to_array())
    }
}

/// Each lane has the columns of some cells in its eight rows.
#[inline(always)]
fn reach_of(lanes: [u64; 8]) -> Reach {
    let across = |columns: u64| {
        Reach::from(columns & LEFT_BAND != 0)
            | Reach::from(columns != 0) << 1
            | Reach::from(columns & RIGHT_BAND != 0) << 2
    };
    across(lanes[1]) | across(lanes.iter().fold(0, |any, lane| any | lane)) << 3 | across(lanes[6]) << 6
}

#[inline(always)]
pub fn window<S: Simd>(simd: S, around: [&Cells; AROUND]) -> Window<S> {
    let mut window = [u64x8::splat(simd, 0); VECTORS];
    for (index, rows) in window.iter_mut().enumerate() {
        let above = side_by_side(simd, &around[..3], index).shift_elements_left::<6>(0);
        let below = side_by_side(simd, &around[6..], index).shift_elements_right::<6>(0);
        *rows = above | side_by_side(simd, &around[3..6], index) | below;
    }
    window
}

/// One vector of the middle tile of three, with its margins filled in from the other two.
#[inline(always)]
fn side_by_side<S: Simd>(simd: S, three: &[&Cells], index: usize) -> u64x8<S> {
    three[0].vector(simd, index) >> SIDE as u32
        | three[1].vector(simd, index)
        | three[2].vector(simd, index) << SIDE as u32
}
