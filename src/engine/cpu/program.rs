//! Runs any circuit on the processor's vectors, with no machine code made at run time.
//!
//! The value in hand fills eight vector registers, and each step joins it with a wire in memory. So the cost of
//! decoding a step is spread over eight vectors, and a gate whose result only the next one needs stores nothing.

use std::cell::Cell;

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u64x8};

use super::gates::Gates;
use crate::rule::circuit::{Circuit, INPUTS, Input, Operation, Wire};

/// The lines that are stepped at once. Each is the middle column for some cells, and a side one for those beside them.
pub const LINES: usize = 8;
/// With a line on either side.
const INPUT_LINES: usize = LINES + 2;
/// Three rows of cells, and the two bits of their sum.
const INPUT_KINDS: usize = 5;

thread_local! {
    static SPARE_WIRES: Cell<Vec<Line>> = const { Cell::new(Vec::new()) };
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Line([u64; 8]);

/// The first of a wire's lines.
type Place = u16;

#[derive(Clone, Copy)]
struct Step {
    /// What to take in hand first, unless it is there.
    load: Option<Place>,
    operation: Operation,
    /// The value in hand is the right operand.
    is_reversed: bool,
    operand: Place,
    store: Option<Place>,
}

pub struct Program {
    steps: Vec<Step>,
    output: Place,
    is_inverted: bool,
    lines: usize,
}

impl Program {
    pub fn of(circuit: &Circuit) -> Self {
        let mut order = Vec::new();
        list_depth_first(circuit, circuit.output, &mut order);
        let gate_of = |wire: Wire| circuit.gates[wire - INPUTS.len()];
        let last_use = |wire: Wire| order.iter().rposition(|&user| gate_of(user).inputs().contains(&wire));
        let mut places: Vec<Place> = INPUTS.into_iter().map(place_of_input).collect();
        places.resize(INPUTS.len() + circuit.gates.len(), 0);
        // For each place after the inputs, the last step that needs what it holds.
        let mut needed_until: Vec<usize> = Vec::new();
        let mut steps = Vec::new();
        for (index, &wire) in order.iter().enumerate() {
            let gate = gate_of(wire);
            let in_hand = index.checked_sub(1).map(|before| order[before]);
            let is_reversed = in_hand == Some(gate.right);
            let [first, second] = if is_reversed { [gate.right, gate.left] } else { [gate.left, gate.right] };
            let load = (in_hand != Some(first)).then_some(places[first]);
            let until = last_use(wire).unwrap_or(usize::MAX);
            let is_only_handed_on = until == index + 1 && gate_of(order[until]).inputs() != [wire; 2];
            let store = (!is_only_handed_on).then(|| {
                let free = needed_until.iter().position(|&last| last <= index).unwrap_or(needed_until.len());
                needed_until.resize(needed_until.len().max(free + 1), 0);
                needed_until[free] = until;
                (INPUT_KINDS * INPUT_LINES + free * LINES) as Place
            });
            steps.push(Step { load, operation: gate.operation, is_reversed, operand: places[second], store });
            places[wire] = store.unwrap_or(0);
        }
        let lines = INPUT_KINDS * INPUT_LINES + needed_until.len() * LINES;
        Self { steps, output: places[circuit.output], is_inverted: circuit.is_inverted, lines }
    }
}

/// Each gate comes straight after one of its inputs, unless both were needed before.
fn list_depth_first(circuit: &Circuit, wire: Wire, order: &mut Vec<Wire>) {
    if let Some(index) = wire.checked_sub(INPUTS.len()).filter(|_| !order.contains(&wire)) {
        let mut inputs = circuit.gates[index].inputs();
        inputs.sort_unstable();
        inputs.into_iter().for_each(|input| list_depth_first(circuit, input, order));
        order.push(wire);
    }
}

fn place_of_input(input: Input) -> Place {
    let (kind, column) = match input {
        Input::Cell { column, row } => (row, column),
        Input::Ones { column } => (3, column),
        Input::Twos { column } => (4, column),
    };
    (kind * INPUT_LINES + column) as Place
}

/// The memory that a program runs in. It is kept for the thread's next one.
pub struct Wires(Vec<Line>);

impl Wires {
    #[inline(always)]
    pub fn new() -> Self {
        Self(SPARE_WIRES.take())
    }

    /// `triples` gives each of the ten lines of input, from the one before the first, as its three rows.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        gates: impl Gates<u64x8<S>>,
        program: &Program,
        triples: impl Fn(usize) -> [u64x8<S>; 3],
    ) {
        if self.0.len() < program.lines {
            self.0.resize(program.lines, Line::zeroed());
        }
        let inputs = &mut self.0[..INPUT_KINDS * INPUT_LINES];
        for line in 0..INPUT_LINES {
            let [upper, middle, lower] = triples(line);
            let sum = gates.sum(upper, middle, lower);
            for (kind, bits) in [upper, middle, lower, sum.ones, sum.twos].into_iter().enumerate() {
                bits.store_array(&mut inputs[kind * INPUT_LINES + line].0);
            }
        }
        match S::u64s::LEN {
            8 => self.run_steps::<S, 8>(simd, program),
            4 => self.run_steps::<S, 4>(simd, program),
            _ => self.run_steps::<S, 2>(simd, program),
        }
    }

    /// `HELD` lines fill eight registers.
    #[inline(always)]
    fn run_steps<S: Simd, const HELD: usize>(&mut self, simd: S, program: &Program) {
        for first in (0..LINES).step_by(HELD) {
            let lines = &mut self.0[first..];
            let mut held = [u64x8::splat(simd, 0); HELD];
            for step in &program.steps {
                if let Some(place) = step.load {
                    held = load(simd, lines, place);
                }
                let wire = &lines[usize::from(step.operand)..][..HELD];
                // Each arm has a loop of its own, so that the choice is made once.
                match (step.operation, step.is_reversed) {
                    (Operation::And, _) => join(simd, &mut held, wire, Operation::And, false),
                    (Operation::Or, _) => join(simd, &mut held, wire, Operation::Or, false),
                    (Operation::Xor, _) => join(simd, &mut held, wire, Operation::Xor, false),
                    (Operation::AndNot, false) => join(simd, &mut held, wire, Operation::AndNot, false),
                    (Operation::AndNot, true) => join(simd, &mut held, wire, Operation::AndNot, true),
                }
                if let Some(place) = step.store {
                    for (line, own) in lines[usize::from(place)..][..HELD].iter_mut().zip(held) {
                        own.store_array(&mut line.0);
                    }
                }
            }
        }
    }

    /// The next generation of one of the lines that were last run.
    #[inline(always)]
    pub fn result<S: Simd>(&self, simd: S, program: &Program, line: usize) -> u64x8<S> {
        let inverse = if program.is_inverted { u64::MAX } else { 0 };
        u64x8::load_array_ref(simd, &self.0[usize::from(program.output) + line].0) ^ inverse
    }
}

impl Drop for Wires {
    fn drop(&mut self) {
        SPARE_WIRES.set(std::mem::take(&mut self.0));
    }
}

#[inline(always)]
fn load<S: Simd, const HELD: usize>(simd: S, lines: &[Line], place: Place) -> [u64x8<S>; HELD] {
    let mut held = [u64x8::splat(simd, 0); HELD];
    for (own, line) in held.iter_mut().zip(&lines[usize::from(place)..][..HELD]) {
        *own = u64x8::load_array_ref(simd, &line.0);
    }
    held
}

#[inline(always)]
fn join<S: Simd>(simd: S, held: &mut [u64x8<S>], wire: &[Line], operation: Operation, is_reversed: bool) {
    for (own, line) in held.iter_mut().zip(wire) {
        let other = u64x8::load_array_ref(simd, &line.0);
        *own = if is_reversed { operation.apply(other, *own) } else { operation.apply(*own, other) };
    }
}
