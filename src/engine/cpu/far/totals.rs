//! Counts the firing cells in each neighbourhood of a patch, at a cost that depends on its outline and not on its area.
//!
//! A row's share of a neighbourhood is the difference of two *prefixes*, the counts of that row's cells left of a place.
//! Prefixes are added up down the columns and down both diagonals. So all those along a straight stretch of the outline
//! take two lookups: four in all for a square, and eight for a diamond. Sums wrap round, which their differences undo.

use std::{
    cell::RefCell,
    ops::{Range, RangeInclusive},
    sync::LazyLock,
};

use bytemuck::Pod;
use fearless_simd::{Level, dispatch, prelude::*, u16x32, u32x16};
use num_traits::{AsPrimitive, WrappingAdd};

use super::tile::Row;
use crate::rule::LongRange;

/// Places before and after each row of sums, since a diagonal comes from beyond it.
const PADDING: usize = 32;

thread_local! {
    /// Whatever it holds from before cancels out.
    static SUMS: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// Some cells with a margin as wide as the range, and one more column on the right.
pub struct Patch {
    pub words: Vec<u64>,
    pub row_words: usize,
}

/// A sum of prefixes, counted from the top left of a neighbourhood's box and the row above it.
#[derive(Clone, Copy)]
struct Lookup {
    /// Which of the counter's slopes.
    slope: usize,
    row: usize,
    column: isize,
}

pub struct Counter {
    level: Level,
    range: usize,
    fits_16_bits: bool,
    /// The steps to the right, for each row down, of the lines along which prefixes are added.
    slopes: Vec<isize>,
    /// The first of each pair is added, and the second taken away.
    lookups: Vec<[Lookup; 2]>,
    /// The totals at which a dead cell and a firing one are alive next.
    totals: [RangeInclusive<u32>; 2],
}

impl Counter {
    pub fn new(level: Level, far: LongRange) -> Self {
        let range = far.range as isize;
        let half_widths = (0..=2 * far.range).map(|row| far.half_width(row.abs_diff(far.range)) as isize);
        let mut counter = Self {
            level,
            range: far.range as usize,
            fits_16_bits: far.cells() < u16::MAX.into(),
            slopes: Vec::new(),
            lookups: Vec::new(),
            totals: [false, true].map(|is_alive| far.totals(is_alive)),
        };
        counter.add_side(&half_widths.clone().map(|half| range + half + 1).collect::<Vec<_>>(), true);
        counter.add_side(&half_widths.map(|half| range - half).collect::<Vec<_>>(), false);
        counter
    }

    /// Cuts a side, given by its column in each row, into the longest straight stretches.
    fn add_side(&mut self, columns: &[isize], is_added: bool) {
        let mut first = 0;
        while first < columns.len() {
            let length_with =
                |step: isize| 1 + columns[first..].windows(2).take_while(|pair| pair[1] - pair[0] == step).count();
            // The last of equals wins, and columns are the likeliest to be needed anyway.
            let step = [-1, 1, 0].into_iter().max_by_key(|&step| length_with(step)).unwrap_or(0);
            let slope = self.slopes.iter().position(|&known| known == step).unwrap_or(self.slopes.len());
            if slope == self.slopes.len() {
                self.slopes.push(step);
            }
            let end = first + length_with(step);
            let last = Lookup { slope, row: end, column: columns[end - 1] };
            let before = Lookup { slope, row: first, column: columns[first] - step };
            self.lookups.push(if is_added { [last, before] } else { [before, last] });
            first = end;
        }
    }

    /// The cells within the patch's margin are these words of `lives`. It must hold those of them that fire, and gets
    /// those that the rule would have alive.
    pub fn step(&self, patch: &Patch, lives: &mut [Row], words: Range<usize>) {
        static SHORT: LazyLock<Vec<Prefixes<u16>>> = LazyLock::new(prefixes_by_byte);
        static LONG: LazyLock<Vec<Prefixes<u32>>> = LazyLock::new(prefixes_by_byte);
        SUMS.with_borrow_mut(|sums| {
            if self.fits_16_bits {
                dispatch!(self.level, simd => self.step_in::<_, u16x32<_>>(simd, &SHORT, sums, patch, lives, words))
            } else {
                dispatch!(self.level, simd => self.step_in::<_, u32x16<_>>(simd, &LONG, sums, patch, lives, words))
            }
        });
    }

    #[inline(always)]
    fn step_in<S: Simd, V: SimdInt<S, Element: Number>>(
        &self,
        simd: S,
        by_byte: &[Prefixes<V::Element>],
        memory: &mut Vec<u64>,
        patch: &Patch,
        lives: &mut [Row],
        words: Range<usize>,
    ) where
        u32: AsPrimitive<V::Element>,
    {
        let places = 64 * patch.row_words;
        let stride = places + 2 * PADDING;
        // The rows that are kept go round a ring.
        let ring = 2 * self.range + 2;
        let start_of = |slope: usize, row: usize| (slope * ring + row) * stride + PADDING;
        let needed = (places + self.slopes.len() * ring * stride) * size_of::<V::Element>() / 8;
        memory.resize(needed.max(memory.len()), 0);
        let (prefixes, sums) = bytemuck::cast_slice_mut::<u64, V::Element>(memory).split_at_mut(places);
        let mut starts = vec![[0; 2]; self.lookups.len()];

        let mut newest = 0;
        for (y, row) in patch.words.chunks_exact(patch.row_words).enumerate() {
            write_prefixes(by_byte, bytemuck::cast_slice(row), prefixes);
            let above = newest;
            newest = if above + 1 == ring { 0 } else { above + 1 };
            for (slope, &step) in self.slopes.iter().enumerate() {
                let from = start_of(slope, above).wrapping_add_signed(-step);
                let to = start_of(slope, newest);
                let Ok([from, to]) = sums.get_disjoint_mut([from..from + places, to..to + places]) else { continue };
                for ((sum, above), prefix) in to.iter_mut().zip(&*from).zip(&*prefixes) {
                    *sum = above.wrapping_add(prefix);
                }
            }
            if y < 2 * self.range {
                continue;
            }
            for (starts, lookups) in starts.iter_mut().zip(&self.lookups) {
                for (start, lookup) in starts.iter_mut().zip(lookups) {
                    let row = newest + 1 + lookup.row;
                    let row = if row >= ring { row - ring } else { row };
                    *start = start_of(lookup.slope, row).wrapping_add_signed(lookup.column);
                }
            }
            self.judge::<S, V>(simd, sums, &starts, &mut lives[y - 2 * self.range][words.clone()]);
        }
    }

    #[inline(always)]
    fn judge<S: Simd, V: SimdInt<S, Element: Number>>(
        &self,
        simd: S,
        sums: &[V::Element],
        starts: &[[usize; 2]],
        row: &mut [u64],
    ) where
        u32: AsPrimitive<V::Element>,
    {
        let [birth, survival] = &self.totals;
        let least = [V::splat(simd, birth.start().as_()), V::splat(simd, survival.start().as_())];
        let spans = [
            V::splat(simd, (birth.end() - birth.start()).as_()),
            V::splat(simd, (survival.end() - survival.start()).as_()),
        ];
        for (index, word) in row.iter_mut().enumerate() {
            let mut within = [0; 2];
            for bit in (0..64).step_by(2 * V::LEN) {
                let x = 64 * index + bit;
                let mut totals = [V::splat(simd, 0.as_()); 2];
                for &[added, taken] in starts {
                    let [added, taken] = [&sums[added + x..][..2 * V::LEN], &sums[taken + x..][..2 * V::LEN]];
                    for (half, total) in totals.iter_mut().enumerate() {
                        let part = half * V::LEN..(half + 1) * V::LEN;
                        *total += V::from_slice(simd, &added[part.clone()]) - V::from_slice(simd, &taken[part]);
                    }
                }
                for (half, total) in totals.into_iter().enumerate() {
                    for kind in 0..2 {
                        within[kind] |=
                            (total - least[kind]).simd_le(spans[kind]).to_bitmask() << (bit + half * V::LEN);
                    }
                }
            }
            let [is_born, survives] = within;
            *word = *word & survives | !*word & is_born;
        }
    }
}

trait Number: Pod + WrappingAdd {}

impl<T: Pod + WrappingAdd> Number for T {}

/// For the eight cells of a byte.
#[derive(Clone, Copy)]
struct Prefixes<T> {
    before_each: [T; 8],
    /// Eight times over.
    all: [T; 8],
}

fn prefixes_by_byte<T: Number>() -> Vec<Prefixes<T>>
where
    u32: AsPrimitive<T>,
{
    let of_byte = |byte: u32| Prefixes {
        before_each: std::array::from_fn(|bit| (byte & !(u32::MAX << bit)).count_ones().as_()),
        all: [byte.count_ones().as_(); 8],
    };
    (0..256).map(of_byte).collect()
}

#[inline(always)]
fn write_prefixes<T: Number>(by_byte: &[Prefixes<T>], row: &[u8], prefixes: &mut [T]) {
    let by_byte = &by_byte[..256];
    let mut so_far = [T::zeroed(); 8];
    for (eight, &byte) in prefixes.as_chunks_mut::<8>().0.iter_mut().zip(row) {
        let Prefixes { before_each, all } = by_byte[usize::from(byte)];
        for lane in 0..8 {
            eight[lane] = so_far[lane].wrapping_add(&before_each[lane]);
            so_far[lane] = so_far[lane].wrapping_add(&all[lane]);
        }
    }
}
