//! And, or, xor and and-not, as in SSE and AVX2: 5 gates for a sum, and 12 a cell for Life.

use super::{Bits, Gates, Sum};

#[derive(Clone, Copy)]
pub struct TwoInputs;

impl<B: Bits> Gates<B> for TwoInputs {
    #[inline(always)]
    fn sum(self, a: B, b: B, c: B) -> Sum<B> {
        Sum { ones: a ^ b ^ c, twos: (a ^ b) & c | a & b }
    }

    #[inline(always)]
    fn life(self, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B {
        let ones_differ = a.ones ^ b.ones;
        let twos_differ = a.twos ^ b.twos;
        let odd = ones_differ ^ third.ones;
        let ones_mixed = ones_differ | (third.ones ^ a.ones);
        let wrong_parity = third.twos ^ twos_differ ^ ones_mixed;
        let in_range = (ones_mixed | (a.ones ^ twos_differ)) ^ (a.twos & b.twos);
        (alive | odd) & in_range & !wrong_parity
    }
}
