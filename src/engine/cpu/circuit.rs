//! The logic that turns the counts of three triples of cells into the next state of the middle cell.

use super::gates::{Bits, Gates, Sum};
use crate::rule::Counts;

pub trait Circuit<B: Bits> {
    /// The inputs are those of [`Gates::life`].
    fn next(&mut self, gates: impl Gates<B>, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B;
}

/// The rules with circuits of their own. Those beside Life's came from long runs of the circuit compiler's search.
pub const LIFE: Counts = Counts { birth: 0b1000, survival: 0b1100 };
pub const HIGH_LIFE: Counts = Counts { birth: 0b100_1000, survival: 0b1100 };
pub const DAY_AND_NIGHT: Counts = Counts { birth: 0b1_1100_1000, survival: 0b1_1101_1000 };
/// Brian's Brain fires by it too.
pub const SEEDS: Counts = Counts { birth: 0b100, survival: 0 };

pub struct Conway;

impl<B: Bits> Circuit<B> for Conway {
    #[inline(always)]
    fn next(&mut self, gates: impl Gates<B>, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B {
        gates.life(a, b, third, alive)
    }
}

/// 13 gates a cell.
pub struct HighLife;

impl<B: Bits> Circuit<B> for HighLife {
    #[inline(always)]
    fn next(&mut self, _: impl Gates<B>, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B {
        let ones_differ = a.ones ^ b.ones;
        let some_ones = a.ones | b.ones;
        let with_one_two = b.twos ^ some_ones;
        let with_both_twos = a.twos ^ with_one_two;
        let pair_is_mixed = with_one_two | (a.twos ^ b.twos);
        let odd = third.ones ^ ones_differ;
        let by_twos = (third.twos & with_both_twos) ^ pair_is_mixed;
        let passes_first = (odd & third.ones) ^ with_both_twos ^ by_twos;
        let fails_second = (odd | alive) ^ third.twos ^ by_twos;
        passes_first & !fails_second
    }
}

/// 13.5 gates a cell.
pub struct DayAndNight;

impl<B: Bits> Circuit<B> for DayAndNight {
    #[inline(always)]
    fn next(&mut self, _: impl Gates<B>, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B {
        let ones_differ = a.ones ^ b.ones;
        let carry = a.ones & b.ones;
        let with_one_two = a.twos ^ carry;
        let pair_is_mixed = with_one_two | (b.twos ^ carry);
        let by_pair = with_one_two ^ b.twos ^ pair_is_mixed;
        let odd = third.ones ^ ones_differ;
        let by_ones = (by_pair ^ (odd | ones_differ)) & pair_is_mixed;
        let by_twos = third.twos ^ by_ones;
        let flips = ((by_pair ^ by_twos) | by_ones) & !(alive ^ odd);
        by_twos ^ flips
    }
}

/// 8.5 gates a cell.
pub struct Seeds;

impl<B: Bits> Circuit<B> for Seeds {
    #[inline(always)]
    fn next(&mut self, _: impl Gates<B>, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B {
        let some_ones = a.ones | b.ones;
        let by_pair = (a.twos | b.twos) ^ some_ones;
        let pair_is_crowded = (a.twos & b.twos) | (some_ones & !by_pair);
        let odd = a.ones ^ b.ones ^ third.ones;
        (third.twos ^ by_pair) & !odd & !pair_is_crowded & !alive
    }
}

/// The nine cells total 0 to 9.
const TOTALS: usize = 10;

/// A rule as a polynomial in the bits of the nine cells' total, with xor for its sum:
/// `c0 ^ c1·ones ^ c2·twos ^ c3·ones·twos ^ c4·fours ^ …`
///
/// Each coefficient is one of the four functions of the middle cell. Looking it up takes a load but no gate.
pub struct AnyRule<B> {
    /// Bit 0 is the value for a dead cell, and bit 1 for a live one. Term n multiplies the bits that are set in n.
    coefficients: [u8; TOTALS],
    /// What a coefficient of 0 to 3 stands for, for the cells in hand: never, if dead, if alive, and always.
    values: [B; 4],
}

impl<B: Bits> AnyRule<B> {
    #[inline(always)]
    pub fn new(zero: B, counts: Counts) -> Self {
        // A live cell counts itself.
        let [mut if_dead, mut if_alive] = [counts.birth, counts.survival << 1];
        // The Möbius transform, which turns a truth table into coefficients.
        for (distance, totals_without_that_bit) in [(1, 0x5555), (2, 0x3333), (4, 0x0F0F), (8, 0x00FF)] {
            if_dead ^= (if_dead & totals_without_that_bit) << distance;
            if_alive ^= (if_alive & totals_without_that_bit) << distance;
        }
        let coefficients =
            std::array::from_fn(|term| (((if_dead >> term) & 1) | (((if_alive >> term) & 1) << 1)) as u8);
        Self { coefficients, values: [zero, zero, zero, !zero] }
    }

    #[inline(always)]
    fn coefficient(&self, term: usize) -> B {
        // The remainder changes nothing, but spares a bounds check.
        self.values[usize::from(self.coefficients[term]) % 4]
    }

    /// Terms `even` and `even + 1`, without the factors that they share.
    #[inline(always)]
    fn two_terms(&self, even: usize, ones: B) -> B {
        self.coefficient(even) ^ (ones & self.coefficient(even + 1))
    }
}

impl<B: Bits> Circuit<B> for AnyRule<B> {
    #[inline(always)]
    fn next(&mut self, gates: impl Gates<B>, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B {
        self.values[0b01] = !alive;
        self.values[0b10] = alive;
        let Sum { ones, twos: carried_twos } = gates.sum(a.ones, b.ones, third.ones);
        let Sum { ones: own_twos, twos: own_fours } = gates.sum(a.twos, b.twos, third.twos);
        let twos = own_twos ^ carried_twos;
        let carried_fours = own_twos & carried_twos;
        let fours = own_fours ^ carried_fours;
        let eights = own_fours & carried_fours;
        // Counts with B0 never come here, so term 0 is zero.
        let from_0 = (ones & self.coefficient(1)) ^ (twos & self.two_terms(2, ones));
        let from_4 = self.two_terms(4, ones) ^ (twos & self.two_terms(6, ones));
        from_0 ^ (fours & from_4) ^ (eights & self.two_terms(8, ones))
    }
}
