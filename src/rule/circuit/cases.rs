//! Sets of cases. A case is one way to set a circuit's inputs, and a wire is known by the cases in which it is 1.

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cases<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cases<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn matching(is_member: impl Fn(usize) -> bool) -> Self {
        let mut cases = Self::NONE;
        for case in (0..64 * WORDS).filter(|&case| is_member(case)) {
            cases.0[case / 64] |= 1 << (case % 64);
        }
        cases
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// A hash for which that of `a ^ b` is the XOR of theirs. Uneven turns keep equal words from cancelling.
    #[inline(always)]
    pub fn linear_hash(self) -> u64 {
        const TURNS: [u32; 8] = [0, 1, 5, 12, 25, 35, 42, 59];
        self.0.iter().zip(TURNS).fold(0, |hash, (word, turn)| hash ^ word.rotate_left(turn))
    }

    #[inline(always)]
    fn combined(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..WORDS {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }
}

impl<const WORDS: usize> BitAnd for Cases<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combined(other, u64::bitand)
    }
}

impl<const WORDS: usize> BitOr for Cases<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combined(other, u64::bitor)
    }
}

impl<const WORDS: usize> BitXor for Cases<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.combined(other, u64::bitxor)
    }
}

impl<const WORDS: usize> Not for Cases<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; WORDS])
    }
}

/// The cases in which a wire must be 1, and 0. In the rest it may be either.
#[derive(Clone, Copy, Debug)]
pub struct Wanted<const WORDS: usize> {
    pub on: Cases<WORDS>,
    pub off: Cases<WORDS>,
}

impl<const WORDS: usize> Wanted<WORDS> {
    /// What a wire does in the cases that matter.
    pub fn like(wire: Cases<WORDS>, matter: Cases<WORDS>) -> Self {
        Self { on: wire & matter, off: !wire & matter }
    }

    pub fn matter(&self) -> Cases<WORDS> {
        self.on | self.off
    }

    pub fn within(&self, cases: Cases<WORDS>) -> Self {
        Self { on: self.on & cases, off: self.off & cases }
    }

    pub fn inverted(&self) -> Self {
        Self { on: self.off, off: self.on }
    }

    #[inline(always)]
    pub fn is_met_by(&self, wire: Cases<WORDS>) -> bool {
        ((self.on & !wire) | (self.off & wire)).is_empty()
    }
}
