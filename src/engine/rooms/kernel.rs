//! Steps a pattern that is one word wide and of any height, a generation at a time.

use fearless_simd::{prelude::*, u64x8};

use crate::engine::cpu::{
    circuit::{self, AnyRule, Circuit, Conway, DayAndNight, HighLife},
    gates::{Gates, Sum},
    logic::Logic,
    program::{LINES, Program, Wires},
};

const LANES: usize = 8;
/// The rows before the first that is stepped, and after the last.
pub const BORDER_ROWS: usize = LANES;

/// The rows between the borders must be a whole number of these.
pub fn rows_at_a_time(logic: &Logic) -> usize {
    if matches!(logic, Logic::Compiled(_)) { LANES * LINES } else { LANES }
}

#[inline(always)]
pub fn step<S: Simd>(simd: S, gates: impl Gates<u64x8<S>>, logic: &Logic, rows: &[u64], next: &mut [u64]) {
    let next = &mut next[BORDER_ROWS..rows.len() - BORDER_ROWS];
    let from_above = &rows[BORDER_ROWS - 1..];
    match logic {
        Logic::Counts(circuit::LIFE) => by_circuit(simd, gates, Conway, from_above, next),
        Logic::Counts(circuit::HIGH_LIFE) => by_circuit(simd, gates, HighLife, from_above, next),
        Logic::Counts(circuit::DAY_AND_NIGHT) => by_circuit(simd, gates, DayAndNight, from_above, next),
        Logic::Counts(counts) => {
            by_circuit(simd, gates, AnyRule::new(u64x8::splat(simd, 0), *counts), from_above, next)
        }
        Logic::Compiled(program) => by_program(simd, gates, program, from_above, next),
    }
}

/// `rows` starts one row above `next`.
#[inline(always)]
fn by_circuit<S: Simd>(
    simd: S,
    gates: impl Gates<u64x8<S>>,
    mut circuit: impl Circuit<u64x8<S>>,
    rows: &[u64],
    next: &mut [u64],
) {
    let next = next.as_chunks_mut::<LANES>().0;
    let above = &rows.as_chunks::<LANES>().0[..next.len()];
    let middle = &rows[1..].as_chunks::<LANES>().0[..next.len()];
    let below = &rows[2..].as_chunks::<LANES>().0[..next.len()];
    for (index, next) in next.iter_mut().enumerate() {
        let alive = u64x8::load_array_ref(simd, &middle[index]);
        let own =
            gates.sum(u64x8::load_array_ref(simd, &above[index]), alive, u64x8::load_array_ref(simd, &below[index]));
        let left = Sum { ones: own.ones + own.ones, twos: own.twos + own.twos };
        let right = Sum { ones: own.ones >> 1, twos: own.twos >> 1 };
        circuit.next(gates, left, own, right, alive).store_array(next);
    }
}

/// A program takes neighbouring rows in neighbouring lines, so each lane has a stretch of rows to itself.
#[inline(always)]
fn by_program<S: Simd>(simd: S, gates: impl Gates<u64x8<S>>, program: &Program, rows: &[u64], next: &mut [u64]) {
    let mut wires = Wires::new();
    for (index, next) in next.as_chunks_mut::<{ LANES * LINES }>().0.iter_mut().enumerate() {
        let rows = &rows[index * LANES * LINES..][..LANES * LINES + 2];
        wires.run(
            simd,
            gates,
            program,
            #[inline(always)]
            |line| {
                let cells = u64x8::load_array(simd, std::array::from_fn(|lane| rows[lane * LINES + line]));
                [cells + cells, cells, cells >> 1]
            },
        );
        for line in 0..LINES {
            for (lane, row) in wires.result(simd, program, line).to_array().into_iter().enumerate() {
                next[lane * LINES + line] = row;
            }
        }
    }
}
