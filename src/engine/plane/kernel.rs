//! What both engines for the plane spend their time in: a window of 64×64 cells, stepped in vector registers.
//!
//! Lane l of vector v holds row 8l + v. So the rows above and below are in the same lane of the vectors beside it,
//! and only the first and the last vector need their lanes moved. Whatever lies beyond the window is unknown, so its
//! cells go stale from the outside in, by one a generation.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use crate::{
    engine::{
        cpu::{
            circuit::{self, AnyRule, Circuit, Conway, DayAndNight, HighLife},
            gates::{self, Gates, Sum},
            logic::{Logic, Stepping},
            program::{Program, Wires},
        },
        decay::firing,
    },
    rule::{MOST_SHEETS, Phase, Rule, Table},
};

pub const VECTORS: usize = 8;

pub type Window<S> = [u64x8<S>; VECTORS];

/// The vector and the lane of a row.
pub const fn place_of_row(row: usize) -> (usize, usize) {
    (row % VECTORS, row / VECTORS)
}

pub trait Stepper<S: Simd> {
    fn sheets(&self) -> usize;

    /// `gather` gives the window of each sheet, and `scatter` then takes each. Both must be `#[inline(always)]`.
    fn step(&mut self, gather: impl Fn(usize) -> Window<S>, generations: u32, scatter: impl FnMut(usize, Window<S>));
}

/// Work that is compiled for each set of vector instructions and each circuit.
pub trait Job {
    type Output;

    /// It must be `#[inline(always)]`, as must all that it calls.
    fn run<S: Simd>(self, simd: S, stepper: impl Stepper<S>) -> Self::Output;
}

#[derive(Clone)]
pub struct Kernel {
    pub level: Level,
    pub stepping: Arc<Stepping>,
}

impl Kernel {
    pub fn new(level: Level, rule: Rule, tables: [Table; 2]) -> Self {
        // A circuit's columns are the window's rows.
        Self { level, stepping: Arc::new(Stepping::new(rule, tables.map(Table::transposed))) }
    }

    pub fn sheets(&self) -> usize {
        self.stepping.decay.sheets
    }

    /// Each step of the job begins in `phase`.
    #[inline(never)]
    pub fn run<J: Job>(&self, phase: Phase, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.level.as_avx512() {
            return self.run_with(avx512, gates::three_inputs::ThreeInputs(avx512), phase, job);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = self.level.as_neon() {
            return self.run_with(neon, gates::bit_select::BitSelect, phase, job);
        }
        dispatch!(self.level, simd => self.run_with(simd, gates::two_inputs::TwoInputs, phase, job))
    }

    /// Each arm is a function of its own, so that none pays for another's stack or registers.
    #[inline(always)]
    fn run_with<S: Simd, J: Job>(&self, simd: S, gates: impl Gates<u64x8<S>>, phase: Phase, job: J) -> J::Output {
        let stepping = &*self.stepping;
        let is_plain = self.sheets() == 1 && !stepping.alternates;
        match stepping.logic(phase, 0) {
            Logic::Counts(circuit::LIFE) if is_plain => run_job(simd, Wired { gates, circuit: Conway }, job),
            Logic::Counts(circuit::HIGH_LIFE) if is_plain => run_job(simd, Wired { gates, circuit: HighLife }, job),
            Logic::Counts(circuit::DAY_AND_NIGHT) if is_plain => {
                run_job(simd, Wired { gates, circuit: DayAndNight }, job)
            }
            Logic::Counts(_) | Logic::Compiled(_) => run_job(simd, General { simd, gates, stepping, phase }, job),
        }
    }
}

#[inline(never)]
fn run_job<S: Simd, J: Job>(simd: S, stepper: impl Stepper<S>, job: J) -> J::Output {
    simd.vectorize(
        #[inline(always)]
        || job.run(simd, stepper),
    )
}

/// For any rule of the nearest cells.
struct General<'a, S, G> {
    simd: S,
    gates: G,
    stepping: &'a Stepping,
    phase: Phase,
}

impl<S: Simd, G: Gates<u64x8<S>>> Stepper<S> for General<'_, S, G> {
    #[inline(always)]
    fn sheets(&self) -> usize {
        self.stepping.decay.sheets
    }

    #[inline(always)]
    fn step(
        &mut self,
        gather: impl Fn(usize) -> Window<S>,
        generations: u32,
        mut scatter: impl FnMut(usize, Window<S>),
    ) {
        let Self { simd, gates, stepping, phase } = *self;
        let sheets = self.sheets().min(MOST_SHEETS);
        let zero = u64x8::splat(simd, 0);
        let mut stacks = [[zero; MOST_SHEETS]; VECTORS];
        let mut fires = [zero; VECTORS];
        for sheet in 0..sheets {
            for (stack, rows) in stacks.iter_mut().zip(gather(sheet)) {
                stack[sheet] = rows;
            }
        }
        for (fires, stack) in fires.iter_mut().zip(&stacks) {
            *fires = firing(&stack[..sheets]);
        }
        let mut wires = Wires::new();
        for generation in 0..generations as usize {
            match stepping.logic(phase, generation) {
                Logic::Counts(counts) => Wired { gates, circuit: AnyRule::new(zero, *counts) }.step_once(&mut fires),
                Logic::Compiled(program) => step_by_program(simd, gates, program, &mut wires, &mut fires),
            }
            if sheets > 1 {
                for (fires, stack) in fires.iter_mut().zip(&mut stacks) {
                    *fires = stepping.decay.advance(&mut stack[..sheets], *fires);
                }
            }
        }
        for sheet in 0..sheets {
            if sheets > 1 {
                for (rows, stack) in fires.iter_mut().zip(&stacks) {
                    *rows = stack[sheet];
                }
            }
            scatter(sheet, fires);
        }
    }
}

/// A line is a vector.
#[inline(always)]
fn step_by_program<S: Simd>(
    simd: S,
    gates: impl Gates<u64x8<S>>,
    program: &Program,
    wires: &mut Wires,
    window: &mut Window<S>,
) {
    wires.run(
        simd,
        gates,
        program,
        #[inline(always)]
        |line| {
            let rows = match line {
                0 => window[VECTORS - 1].rotate_elements_right::<1>(),
                1..=VECTORS => window[line - 1],
                _ => window[0].rotate_elements_left::<1>(),
            };
            [rows + rows, rows, rows >> 1]
        },
    );
    for (line, rows) in window.iter_mut().enumerate() {
        *rows = wires.result(simd, program, line);
    }
}

/// For two states, and one circuit of counts.
struct Wired<G, C> {
    gates: G,
    circuit: C,
}

impl<S: Simd, G: Gates<u64x8<S>>, C: Circuit<u64x8<S>>> Stepper<S> for Wired<G, C> {
    #[inline(always)]
    fn sheets(&self) -> usize {
        1
    }

    #[inline(always)]
    fn step(
        &mut self,
        gather: impl Fn(usize) -> Window<S>,
        generations: u32,
        mut scatter: impl FnMut(usize, Window<S>),
    ) {
        let mut window = gather(0);
        for _ in 0..generations {
            self.step_once(&mut window);
        }
        scatter(0, window);
    }
}

impl<G, C> Wired<G, C> {
    #[inline(always)]
    fn step_once<S: Simd>(&mut self, window: &mut Window<S>)
    where
        G: Gates<u64x8<S>>,
        C: Circuit<u64x8<S>>,
    {
        let first = self.sum_across(window[0]);
        let last = self.sum_across(window[7]);
        let above = Sum { ones: last.ones.rotate_elements_right::<1>(), twos: last.twos.rotate_elements_right::<1>() };
        let below = Sum { ones: first.ones.rotate_elements_left::<1>(), twos: first.twos.rotate_elements_left::<1>() };
        // Written out, so that the window stays in registers.
        let [sum_1, sum_2] = self.step_pair(window, 0, [above, first]);
        let [sum_3, sum_4] = self.step_pair(window, 2, [sum_1, sum_2]);
        let [sum_5, sum_6] = self.step_pair(window, 4, [sum_3, sum_4]);
        window[6] = self.circuit.next(self.gates, sum_6, last, sum_5, window[6]);
        window[7] = self.circuit.next(self.gates, sum_6, last, below, window[7]);
    }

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
