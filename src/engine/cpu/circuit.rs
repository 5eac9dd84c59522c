//! The logic that turns four rows' counts into two new rows, a bit for each cell. `shaders/step.wgsl` is its twin.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

use crate::life::Rule;

pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>> Bits for T {}

#[derive(Clone, Copy)]
pub struct Sum<B> {
    ones: B,
    twos: B,
}

impl<B: Bits> Sum<B> {
    #[inline(always)]
    pub fn of(a: B, b: B, c: B) -> Self {
        Self { ones: a ^ b ^ c, twos: (a ^ b) & c | a & b }
    }
}

/// The total of two rows' sums, which both of those rows need.
#[derive(Clone, Copy)]
pub struct PairSum<B> {
    ones: B,
    twos: B,
    fours: B,
}

pub trait Circuit<B: Bits> {
    fn next_row(&self, pair: PairSum<B>, third: Sum<B>, alive: B) -> B;

    /// The next generation of the two middle rows.
    #[inline(always)]
    fn next_rows(&self, [above, first, second, below]: [Sum<B>; 4], alive: [B; 2]) -> [B; 2] {
        let upper = Sum::of(first.twos, second.twos, first.ones & second.ones);
        let pair = PairSum { ones: first.ones ^ second.ones, twos: upper.ones, fours: upper.twos };
        [self.next_row(pair, above, alive[0]), self.next_row(pair, below, alive[1])]
    }
}

pub struct Conway;

impl<B: Bits> Circuit<B> for Conway {
    /// The nine cells total 3, or 4 with the middle one alive. Rounding the total up to an even number makes
    /// both cases one test.
    #[inline(always)]
    fn next_row(&self, pair: PairSum<B>, third: Sum<B>, alive: B) -> B {
        let rounded = pair.ones | third.ones;
        let two_left = rounded ^ third.twos ^ pair.twos;
        let one_four = (rounded | third.twos) ^ pair.fours;
        !two_left & one_four & (pair.ones ^ third.ones | alive)
    }
}

/// For each total of the nine cells, the next state of a dead and of a live middle cell, in every bit.
pub struct AnyRule<B>([[B; 2]; 10]);

impl<B: Bits> AnyRule<B> {
    #[inline(always)]
    pub fn new<S: Simd<u64s = B>>(simd: S, rule: Rule) -> Self
    where
        B: SimdBase<S, Element = u64>,
    {
        let mut fates = [[B::splat(simd, 0); 2]; 10];
        for (total, fate) in fates.iter_mut().enumerate() {
            fate[0] = B::splat(simd, u64::from(rule.birth_mask() >> total & 1).wrapping_neg());
            fate[1] = B::splat(simd, u64::from(rule.survival_mask() << 1 >> total & 1).wrapping_neg());
        }
        Self(fates)
    }

    /// The next state of cells whose nine total `even` or one more.
    #[inline(always)]
    fn fate(&self, even: usize, odd: B, alive: B) -> B {
        let ([dead, live], [odd_dead, odd_live]) = (self.0[even], self.0[even + 1]);
        choose(odd, choose(alive, dead, live), choose(alive, odd_dead, odd_live))
    }
}

#[inline(always)]
fn choose<B: Bits>(condition: B, if_clear: B, if_set: B) -> B {
    if_clear ^ condition & (if_clear ^ if_set)
}

impl<B: Bits> Circuit<B> for AnyRule<B> {
    #[inline(always)]
    fn next_row(&self, pair: PairSum<B>, third: Sum<B>, alive: B) -> B {
        let odd = pair.ones ^ third.ones;
        let Sum { ones: twos, twos: carry } = Sum::of(pair.twos, third.twos, pair.ones & third.ones);
        let below_four = choose(twos, self.fate(0, odd, alive), self.fate(2, odd, alive));
        let below_eight = choose(twos, self.fate(4, odd, alive), self.fate(6, odd, alive));
        choose(pair.fours & carry, choose(pair.fours ^ carry, below_four, below_eight), self.fate(8, odd, alive))
    }
}
