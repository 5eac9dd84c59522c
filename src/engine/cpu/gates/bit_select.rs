//! NEON's gates, which include a choice between two inputs: 3 for a sum, and 9 a cell for Life.

use super::{Bits, Gates, Sum};

#[derive(Clone, Copy)]
pub struct BitSelect;

impl<B: Bits> Gates<B> for BitSelect {
    #[inline(always)]
    fn sum(self, a: B, b: B, c: B) -> Sum<B> {
        Sum { ones: a ^ b ^ c, twos: choose(a ^ b, a, c) }
    }

    #[inline(always)]
    fn life(self, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B {
        let ones = a.ones ^ b.ones;
        let Sum { ones: twos, twos: fours } = self.sum(a.twos, b.twos, a.ones & b.ones);
        let by_twos = choose(third.twos, twos, fours | !twos);
        let by_alive = choose(third.ones ^ by_twos, alive, ones);
        let by_ones = choose(ones, third.ones, by_alive);
        choose(by_ones, by_alive, by_twos & !fours)
    }
}

#[inline(always)]
fn choose<B: Bits>(condition: B, if_clear: B, if_set: B) -> B {
    // Written with and, or and not, this is rearranged before the compiler can see one instruction in it.
    if_clear ^ condition & (if_clear ^ if_set)
}
