//! AVX-512's gates: 2 for a sum, and 5.5 a cell for Life. The compiler finds few of them by itself.

use super::{Bits, Gates, Sum};

/// A processor with one instruction for any function of three inputs.
pub trait Ternary<B>: Copy {
    /// Bit `4a + 2b + c` of the table is the result.
    fn gate<const TABLE: i32>(self, a: B, b: B, c: B) -> B;
}

#[derive(Clone, Copy)]
pub struct ThreeInputs<T>(pub T);

mod table {
    const A: i32 = 0xF0;
    const B: i32 = 0xCC;
    const C: i32 = 0xAA;
    const ALL: i32 = 0xFF;

    pub const ODD: i32 = A ^ B ^ C;
    pub const MOST: i32 = A & B | A & C | B & C;
    pub const JUST_ONE: i32 = ODD & !MOST;
    pub const ALL_ALIKE: i32 = ALL & !(A ^ B) & !(A ^ C);
    pub const MOST_OF_A_NOT_B_NOT_C: i32 = ALL & (A & !B | A & !C | !B & !C);
    pub const IF_A_THEN_C_ELSE_NOT_B: i32 = ALL & (A & C | !A & !B);
    pub const A_AND_B_OR_C: i32 = A & (B | C);
}

impl<B: Bits, T: Ternary<B>> Gates<B> for ThreeInputs<T> {
    #[inline(always)]
    fn sum(self, a: B, b: B, c: B) -> Sum<B> {
        Sum { ones: self.0.gate::<{ table::ODD }>(a, b, c), twos: self.0.gate::<{ table::MOST }>(a, b, c) }
    }

    #[inline(always)]
    fn life(self, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B {
        let few_twos = self.0.gate::<{ table::MOST_OF_A_NOT_B_NOT_C }>(a.ones, a.twos, b.twos);
        let by_twos = self.0.gate::<{ table::MOST }>(a.twos, b.twos, few_twos);
        let alike = self.0.gate::<{ table::ALL_ALIKE }>(a.ones, b.ones, few_twos);
        let by_ones = self.0.gate::<{ table::IF_A_THEN_C_ELSE_NOT_B }>(alike, few_twos, third.ones);
        let three_or_four = self.0.gate::<{ table::JUST_ONE }>(third.twos, by_twos, by_ones);
        let odd = self.0.gate::<{ table::ODD }>(third.ones, a.ones, b.ones);
        self.0.gate::<{ table::A_AND_B_OR_C }>(three_or_four, odd, alive)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};

    use fearless_simd::{Avx512, prelude::*, u64x8};

    impl super::Ternary<u64x8<Avx512>> for Avx512 {
        #[inline(always)]
        fn gate<const TABLE: i32>(self, a: u64x8<Self>, b: u64x8<Self>, c: u64x8<Self>) -> u64x8<Self> {
            fearless_simd::kernel!(
                #[inline(always)]
                fn apply<const TABLE: i32>(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
                    _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
                }
            );
            apply::<TABLE>(self, a.into(), b.into(), c.into()).simd_into(self)
        }
    }
}
