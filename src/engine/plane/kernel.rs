//! What both engines for the plane spend their time in: a window of 64×64 cells, stepped in vector registers.
//!
//! Lane l of vector v holds row 8l + v. So the rows above and below are in the same lane of the vectors beside it,
//! and only the first and the last vector need their lanes moved. Whatever lies beyond the window is unknown, so its
//! cells go stale from the outside in, by one a generation.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use crate::{
    engine::cpu::{
        circuit::{AnyRule, Circuit, Conway},
        gates::{self, Gates, Sum},
    },
    rule::Rule,
};

pub const VECTORS: usize = 8;

pub type Window<S> = [u64x8<S>; VECTORS];

/// The vector and the lane of a row.
pub const fn place_of_row(row: usize) -> (usize, usize) {
    (row % VECTORS, row / VECTORS)
}

pub trait Stepper<S: Simd> {
    fn step(&mut self, window: Window<S>, generations: u32) -> Window<S>;
}

/// Work that is compiled for each set of vector instructions and each circuit.
pub trait Job {
    type Output;

    /// It must be `#[inline(always)]`, as must all that it calls.
    fn run<S: Simd>(self, simd: S, stepper: impl Stepper<S>) -> Self::Output;
}

#[derive(Clone, Copy)]
pub struct Kernel {
    pub level: Level,
    pub rule: Rule,
}

impl Kernel {
    #[inline(never)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.level.as_avx512() {
            return self.run_with(avx512, gates::three_inputs::ThreeInputs(avx512), job);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = self.level.as_neon() {
            return self.run_with(neon, gates::bit_select::BitSelect, job);
        }
        dispatch!(self.level, simd => self.run_with(simd, gates::two_inputs::TwoInputs, job))
    }

    #[inline(always)]
    fn run_with<S: Simd, J: Job>(self, simd: S, gates: impl Gates<u64x8<S>>, job: J) -> J::Output {
        simd.vectorize(
            #[inline(always)]
            || match self.rule {
                Rule::LIFE => job.run(simd, Wired { gates, circuit: Conway }),
                rule => job.run(simd, Wired { gates, circuit: AnyRule::new(u64x8::splat(simd, 0), rule) }),
            },
        )
    }
}

struct Wired<G, C> {
    gates: G,
    circuit: C,
}

impl<S: Simd, G: Gates<u64x8<S>>, C: Circuit<u64x8<S>>> Stepper<S> for Wired<G, C> {
    #[inline(always)]
    fn step(&mut self, mut window: Window<S>, generations: u32) -> Window<S> {
        for _ in 0..generations {
            let first = self.sum_across(window[0]);
            let last = self.sum_across(window[7]);
            let above =
                Sum { ones: last.ones.rotate_elements_right::<1>(), twos: last.twos.rotate_elements_right::<1>() };
            let below =
                Sum { ones: first.ones.rotate_elements_left::<1>(), twos: first.twos.rotate_elements_left::<1>() };
            // Written out, so that the window stays in registers.
            let [sum_1, sum_2] = self.step_pair(&mut window, 0, [above, first]);
            let [sum_3, sum_4] = self.step_pair(&mut window, 2, [sum_1, sum_2]);
            let [sum_5, sum_6] = self.step_pair(&mut window, 4, [sum_3, sum_4]);
            window[6] = self.circuit.next(self.gates, sum_6, last, sum_5, window[6]);
            window[7] = self.circuit.next(self.gates, sum_6, last, below, window[7]);
        }
        window
    }
}

impl<G, C> Wired<G, C> {
    /// The count of each cell with the two beside it.
    #[inline(always)]
    fn sum_across<S: Simd>(&self, rows: u64x8<S>) -> Sum<u64x8<S>>
    where
        G: Gates<u64x8<S>>,
    {
        self.gates.sum(rows + rows, rows, rows >> 1)
    }

    /// Steps `vector` and the next, given the sums of the first and the one before. Returns the same for the next pair.
    #[inline(always)]
    fn step_pair<S: Simd>(
        &mut self,
        window: &mut Window<S>,
        vector: usize,
        [before, upper]: [Sum<u64x8<S>>; 2],
    ) -> [Sum<u64x8<S>>; 2]
    where
        G: Gates<u64x8<S>>,
        C: Circuit<u64x8<S>>,
    {
        let lower = self.sum_across(window[vector + 1]);
        window[vector] = self.circuit.next(self.gates, upper, lower, before, window[vector]);
        let after = self.sum_across(window[vector + 2]);
        window[vector + 1] = self.circuit.next(self.gates, upper, lower, after, window[vector + 1]);
        [lower, after]
    }
}
