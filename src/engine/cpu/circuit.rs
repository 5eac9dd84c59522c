//! The logic that turns the counts of three triples of cells into the next state of the middle cell.

use super::gates::{Bits, Gates, Sum};
use crate::rule::Rule;

pub trait Circuit<B: Bits> {
    /// The inputs are those of [`Gates::life`].
    fn next(&mut self, gates: impl Gates<B>, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B;
}

pub struct Conway;

impl<B: Bits> Circuit<B> for Conway {
    #[inline(always)]
    fn next(&mut self, gates: impl Gates<B>, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B {
        gates.life(a, b, third, alive)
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
    pub fn new(zero: B, rule: Rule) -> Self {
        // A live cell counts itself.
        let [mut if_dead, mut if_alive] = [rule.birth_mask(), rule.survival_mask() << 1];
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
        // No rule has B0, so term 0 is zero.
        let from_0 = (ones & self.coefficient(1)) ^ (twos & self.two_terms(2, ones));
        let from_4 = self.two_terms(4, ones) ^ (twos & self.two_terms(6, ones));
        from_0 ^ (fours & from_4) ^ (eights & self.two_terms(8, ones))
    }
}
