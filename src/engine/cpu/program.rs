//! Runs any circuit on the processor's vectors, with no machine code made at run time.
//!
//! Each step takes one gate, or two in a row, through 4,096 cells, so decoding it costs little. There are only two kinds
//! of gate, since a jump through a table is often mispredicted, and some virtual machines predict none at all.

use std::cell::Cell;

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u64x8};

use super::gates::Gates;
use crate::rule::circuit::{Circuit, Gate, INPUTS, Input, Operation, Wire};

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
type Place = usize;

#[derive(Clone, Copy)]
enum Join {
    Xor,
    /// After each side's XOR with a mask. With its result inverted, that is any of the other gates.
    And([u64; 2]),
}

#[derive(Clone, Copy)]
struct Step {
    first: Place,
    second: (Join, Place),
    third: Option<(Join, Place)>,
    result: Place,
}

/// Where a wire is, and whether its inverse is what lies there.
#[derive(Clone, Copy, Default)]
struct Held {
    place: Place,
    is_inverted: bool,
}

pub struct Program {
    steps: Vec<Step>,
    output: Held,
    lines: usize,
}

impl Program {
    pub fn of(circuit: &Circuit) -> Self {
        let gate_of = |wire: Wire| circuit.gates[wire - INPUTS.len()];
        let inner = inner_gates(circuit);
        let mut order = Vec::new();
        list_depth_first(circuit, circuit.output, &mut order);
        order.retain(|&wire| !inner.contains(&Some(wire)));
        let reads = |step: Wire, wire: Wire| {
            [Some(step), inner[step]].into_iter().flatten().any(|gate| gate_of(gate).inputs().contains(&wire))
        };
        let mut held = INPUTS.map(|input| Held { place: place_of_input(input), is_inverted: false }).to_vec();
        held.resize(inner.len(), Held::default());
        // For each place after the inputs, the last step that needs what it holds.
        let mut needed_until: Vec<usize> = Vec::new();
        let mut steps = Vec::new();
        for (index, &wire) in order.iter().enumerate() {
            let free = needed_until.iter().position(|&last| last <= index).unwrap_or(needed_until.len());
            needed_until.resize(needed_until.len().max(free + 1), 0);
            needed_until[free] = order.iter().rposition(|&step| reads(step, wire)).unwrap_or(usize::MAX);
            let result = INPUT_KINDS * INPUT_LINES + free * LINES;
            let earlier = inner[wire].unwrap_or(wire);
            let first = gate_of(earlier).left;
            let mut join = |wire: Wire, from: Wire| {
                let (join, other, is_inverted) = join_for(gate_of(wire), from, &held);
                held[wire] = Held { place: result, is_inverted };
                (join, held[other].place)
            };
            let second = join(earlier, first);
            let third = (earlier != wire).then(|| join(wire, earlier));
            steps.push(Step { first: held[first].place, second, third, result });
        }
        let Held { place, is_inverted } = held[circuit.output];
        let output = Held { place, is_inverted: is_inverted != circuit.is_inverted };
        Self { steps, output, lines: INPUT_KINDS * INPUT_LINES + needed_until.len() * LINES }
    }
}

/// For each wire, an input that is taken in the same step, since nothing else needs it.
fn inner_gates(circuit: &Circuit) -> Vec<Option<Wire>> {
    let uses = |wire: Wire| circuit.gates.iter().flat_map(|gate| gate.inputs()).filter(|&input| input == wire).count();
    let mut inner = vec![None; INPUTS.len()];
    for gate in &circuit.gates {
        let can_join = |&input: &Wire| input >= INPUTS.len() && inner[input].is_none() && uses(input) == 1;
        inner.push(gate.inputs().into_iter().find(can_join));
    }
    inner
}

/// That order keeps few wires waiting at a time.
fn list_depth_first(circuit: &Circuit, wire: Wire, order: &mut Vec<Wire>) {
    if let Some(index) = wire.checked_sub(INPUTS.len()).filter(|_| !order.contains(&wire)) {
        circuit.gates[index].inputs().into_iter().for_each(|input| list_depth_first(circuit, input, order));
        order.push(wire);
    }
}

/// How a gate joins its input `from` with its other one, which that is, and whether the result is then inverted.
fn join_for(gate: Gate, from: Wire, held: &[Held]) -> (Join, Wire, bool) {
    let [left, right] = gate.inputs().map(|input| held[input].is_inverted);
    let other = if gate.left == from { gate.right } else { gate.left };
    let mut to_invert = match gate.operation {
        Operation::Xor => return (Join::Xor, other, left != right),
        Operation::And => [left, right],
        Operation::AndNot => [left, !right],
        Operation::Or => [!left, !right],
    };
    if gate.left != from {
        to_invert.reverse();
    }
    (Join::And(to_invert.map(mask_of)), other, gate.operation == Operation::Or)
}

fn mask_of(is_set: bool) -> u64 {
    if is_set { u64::MAX } else { 0 }
}

fn place_of_input(input: Input) -> Place {
    let (kind, column) = match input {
        Input::Cell { column, row } => (row, column),
        Input::Ones { column } => (3, column),
        Input::Twos { column } => (4, column),
    };
    kind * INPUT_LINES + column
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
        let lines = Cell::from_mut(&mut self.0[..]).as_slice_of_cells();
        for step in &program.steps {
            // Each arm has a loop of its own, so that the choice is made once.
            match (step.second.0, step.third.map(|(join, _)| join)) {
                (Join::Xor, None) => take_step(simd, lines, step, Join::Xor, None),
                (Join::Xor, Some(Join::Xor)) => take_step(simd, lines, step, Join::Xor, Some(Join::Xor)),
                (Join::Xor, Some(third @ Join::And(_))) => take_step(simd, lines, step, Join::Xor, Some(third)),
                (second @ Join::And(_), None) => take_step(simd, lines, step, second, None),
                (second @ Join::And(_), Some(Join::Xor)) => take_step(simd, lines, step, second, Some(Join::Xor)),
                (second @ Join::And(_), Some(third @ Join::And(_))) => {
                    take_step(simd, lines, step, second, Some(third))
                }
            }
        }
    }

    /// The next generation of one of the lines that were last run.
    #[inline(always)]
    pub fn result<S: Simd>(&self, simd: S, program: &Program, line: usize) -> u64x8<S> {
        let Held { place, is_inverted } = program.output;
        u64x8::load_array_ref(simd, &self.0[place + line].0) ^ mask_of(is_inverted)
    }
}

impl Drop for Wires {
    fn drop(&mut self) {
        SPARE_WIRES.set(std::mem::take(&mut self.0));
    }
}

#[inline(always)]
fn take_step<S: Simd>(simd: S, lines: &[Cell<Line>], step: &Step, second: Join, third: Option<Join>) {
    let wire = |place: Place| &lines[place..][..LINES];
    let inputs = [wire(step.first), wire(step.second.1), wire(step.third.map_or(0, |(_, place)| place))];
    for (line, result) in wire(step.result).iter().enumerate() {
        let mut bits = u64x8::load_array(simd, inputs[0][line].get().0);
        bits = joined(bits, second, u64x8::load_array(simd, inputs[1][line].get().0));
        if let Some(third) = third {
            bits = joined(bits, third, u64x8::load_array(simd, inputs[2][line].get().0));
        }
        result.set(Line(bits.to_array()));
    }
}

#[inline(always)]
fn joined<S: Simd>(own: u64x8<S>, join: Join, other: u64x8<S>) -> u64x8<S> {
    match join {
        Join::Xor => own ^ other,
        Join::And([own_mask, other_mask]) => (own ^ own_mask) & (other ^ other_mask),
    }
}
