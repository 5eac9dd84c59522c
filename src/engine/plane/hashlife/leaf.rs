//! HashLife's smallest squares, and the window that four of them make.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u32x4, u64x8};

use super::pool::Item;
use crate::{
    engine::plane::kernel::{VECTORS, Window, place_of_row},
    world::tree::{LEAF_SIDE, Rows},
};

const LANES: usize = LEAF_SIDE / VECTORS;

/// The cells of a tree's leaf, with the rows in the kernel's order.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Leaf([[u32; LANES]; VECTORS]);

impl Leaf {
    pub fn of(rows: &Rows) -> Self {
        let mut leaf = Self::zeroed();
        for (y, &row) in rows.iter().enumerate() {
            let (vector, lane) = place_of_row(y);
            leaf.0[vector][lane] = row;
        }
        leaf
    }

    pub fn rows(&self) -> Rows {
        std::array::from_fn(|y| {
            let (vector, lane) = place_of_row(y);
            self.0[vector][lane]
        })
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, row| any | row) == 0
    }
}

impl Item for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(self))
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        let pairs = self.0.as_flattened().iter().zip(other.0.as_flattened());
        pairs.fold(0, |differences, (own, other)| differences | (own ^ other)) == 0
    }
}

/// The window of four leaves.
#[inline(always)]
pub fn window<S: Simd>(simd: S, [north_west, north_east, south_west, south_east]: [&Leaf; 4]) -> Window<S> {
    let mut window = [u64x8::splat(simd, 0); VECTORS];
    for (vector, rows) in window.iter_mut().enumerate() {
        let west = u32x4::load_array_ref(simd, &north_west.0[vector])
            .combine(u32x4::load_array_ref(simd, &south_west.0[vector]));
        let east = u32x4::load_array_ref(simd, &north_east.0[vector])
            .combine(u32x4::load_array_ref(simd, &south_east.0[vector]));
        let (north, south) = west.interleave(east);
        *rows = north.combine(south).bitcast();
    }
    window
}

#[inline(always)]
pub fn middle_of<S: Simd>(window: Window<S>) -> Leaf {
    let mut middle = Leaf::zeroed();
    for (rows, lanes) in window.into_iter().zip(&mut middle.0) {
        let rows = (rows >> (LEAF_SIDE as u32 / 2)).to_array();
        for (lane, row) in lanes.iter_mut().enumerate() {
            *row = rows[LANES / 2 + lane] as u32;
        }
    }
    middle
}
