//! The innermost loop: one generation of a window, in place, a vector of rows at a time.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::{
    circuit::{self, AnyRule, Circuit, Conway, DayAndNight, HighLife, Seeds},
    gates::{self, Gates, Sum},
    logic::Logic,
    planes::PLANES,
    program::{Program, Wires},
    window::{MOST_ROWS, Window},
};

/// Overwrites the first `count` rows with their next generation, after which the rows below hold nothing of use. Row i
/// comes from rows i to i + 2, so the window moves down by one.
#[inline(never)]
pub fn step_generation(level: Level, logic: &Logic, window: &mut Window, count: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = level.as_avx512() {
        return step_rule(avx512, gates::three_inputs::ThreeInputs(avx512), logic, window, count);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(neon) = level.as_neon() {
        return step_rule(neon, gates::bit_select::BitSelect, logic, window, count);
    }
    dispatch!(level, simd => step_rule(simd, gates::two_inputs::TwoInputs, logic, window, count));
}

#[inline(always)]
fn step_rule<S: Simd, G>(simd: S, gates: G, logic: &Logic, window: &mut Window, count: usize)
where
    G: Gates<S::u64s> + Gates<u64x8<S>>,
{
    simd.vectorize(
        #[inline(always)]
        || match logic {
            Logic::Counts(circuit::LIFE) => step_with(simd, gates, &mut Conway, window, count),
            Logic::Counts(circuit::HIGH_LIFE) => step_with(simd, gates, &mut HighLife, window, count),
            Logic::Counts(circuit::DAY_AND_NIGHT) => step_with(simd, gates, &mut DayAndNight, window, count),
            Logic::Counts(circuit::SEEDS) => step_with(simd, gates, &mut Seeds, window, count),
            Logic::Counts(counts) => {
                step_with(simd, gates, &mut AnyRule::new(S::u64s::splat(simd, 0), *counts), window, count)
            }
            Logic::Compiled(program) => step_by_program(simd, gates, program, window, count),
        },
    );
}

/// A line is eight rows of a plane.
#[inline(always)]
fn step_by_program<S: Simd>(
    simd: S,
    gates: impl Gates<u64x8<S>>,
    program: &Program,
    window: &mut Window,
    count: usize,
) {
    let mut wires = Wires::new();
    for top in (0..count.min(MOST_ROWS)).step_by(8) {
        wires.run(
            simd,
            gates,
            program,
            #[inline(always)]
            |line| {
                let rows = &window.planes[(line + PLANES - 1) % PLANES][top..][..10];
                let upper = u64x8::from_slice(simd, &rows[..8]);
                let middle = u64x8::from_slice(simd, &rows[1..9]);
                let lower = u64x8::from_slice(simd, &rows[2..]);
                match line {
                    0 => [upper << 1, middle << 1, lower << 1],
                    1..=PLANES => [upper, middle, lower],
                    _ => [upper >> 1, middle >> 1, lower >> 1],
                }
            },
        );
        for (plane, words) in window.planes.iter_mut().enumerate() {
            wires.result(simd, program, plane).store_slice(&mut words[top..][..8]);
        }
    }
}

#[inline(always)]
fn step_with<S: Simd>(
    simd: S,
    gates: impl Gates<S::u64s>,
    circuit: &mut impl Circuit<S::u64s>,
    window: &mut Window,
    count: usize,
) {
    // The limit lets the compiler drop every bounds check.
    for vector in 0..count.min(MOST_ROWS).div_ceil(S::u64s::LEN) {
        let mut rows = Rows { simd, gates, window, top: vector * S::u64s::LEN };
        // Cells side by side lie in neighbouring planes (see planes.rs). Left of plane 0 comes plane 7, one bit lower,
        // and right of plane 7 comes plane 0, one bit higher.
        let sum_0 = rows.sum_down(0);
        let sum_7 = rows.sum_down(7);
        let left_of_0 = Sum { ones: sum_7.ones << 1, twos: sum_7.twos << 1 };
        // Written out, because the compiler will not unroll a loop round the longer circuit.
        let [sum_1, sum_2] = rows.step_pair(circuit, 0, [left_of_0, sum_0]);
        let [sum_3, sum_4] = rows.step_pair(circuit, 2, [sum_1, sum_2]);
        let [sum_5, sum_6] = rows.step_pair(circuit, 4, [sum_3, sum_4]);
        let right_of_7 = Sum { ones: sum_0.ones >> 1, twos: sum_0.twos >> 1 };
        rows.step_plane(circuit, 6, [sum_6, sum_7], sum_5);
        rows.step_plane(circuit, 7, [sum_6, sum_7], right_of_7);
    }
}

/// As many rows as a vector has words.
struct Rows<'a, S, G> {
    simd: S,
    gates: G,
    window: &'a mut Window,
    top: usize,
}

impl<S: Simd, G: Gates<S::u64s>> Rows<'_, S, G> {
    #[inline(always)]
    fn load(&self, plane: usize, down: usize) -> S::u64s {
        S::u64s::from_slice(self.simd, &self.window.planes[plane][self.top + down..][..S::u64s::LEN])
    }

    /// The count of each cell with the two below it.
    #[inline(always)]
    fn sum_down(&self, plane: usize) -> Sum<S::u64s> {
        self.gates.sum(self.load(plane, 0), self.load(plane, 1), self.load(plane, 2))
    }

    /// Steps `plane` and the next, given the sums of the first and the one before. Returns the same for the next pair.
    #[inline(always)]
    fn step_pair(
        &mut self,
        circuit: &mut impl Circuit<S::u64s>,
        plane: usize,
        [before, left]: [Sum<S::u64s>; 2],
    ) -> [Sum<S::u64s>; 2] {
        let right = self.sum_down(plane + 1);
        self.step_plane(circuit, plane, [left, right], before);
        let after = self.sum_down(plane + 2);
        self.step_plane(circuit, plane + 1, [left, right], after);
        [right, after]
    }

    #[inline(always)]
    fn step_plane(
        &mut self,
        circuit: &mut impl Circuit<S::u64s>,
        plane: usize,
        [a, b]: [Sum<S::u64s>; 2],
        third: Sum<S::u64s>,
    ) {
        let cells = circuit.next(self.gates, a, b, third, self.load(plane, 1));
        cells.store_slice(&mut self.window.planes[plane][self.top..][..S::u64s::LEN]);
    }
}
