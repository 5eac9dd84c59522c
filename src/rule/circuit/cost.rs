//! What a circuit costs on each kind of machine.

use super::gate::{Gate, INPUTS, Operation, Wire, ones, twos};

/// The logic that a machine does in one instruction. Its compiler merges a circuit's gates into those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Logic {
    TwoInputs,
    /// Also `a ^ b ^ c`, `a | b | c` and `(a & b) | c`, but an inverse is an instruction of its own.
    Chained,
    /// Any function of three inputs.
    ThreeInputs,
}

/// What an instruction costs, if only one cell has the use of it.
pub const INSTRUCTION: u32 = 16;
/// What a gate costs besides. Gates that merge for free would otherwise pile up.
pub const GATE: u32 = 1;

/// For each wire, whether it depends on the sums of columns 0 and 1 alone.
pub fn shared_wires(gates: &[Gate]) -> Vec<bool> {
    let mut is_shared = Vec::with_capacity(INPUTS.len() + gates.len());
    is_shared.extend((0..INPUTS.len()).map(|wire| (ones(0)..=twos(1)).contains(&wire)));
    for gate in gates {
        is_shared.push(is_shared[gate.left] && is_shared[gate.right]);
    }
    is_shared
}

/// The last gate is the output. In a circuit of counts, two cells split the cost of what they share.
pub fn cost(gates: &[Gate], logic: Logic, is_of_counts: bool) -> u32 {
    let is_shared = if is_of_counts { shared_wires(gates) } else { Vec::new() };
    let price = |index: usize| match is_shared.get(INPUTS.len() + index) {
        Some(true) => INSTRUCTION / 2,
        _ => INSTRUCTION,
    };
    let merged = match logic {
        Logic::TwoInputs => return (0..gates.len()).map(price).sum(),
        Logic::Chained => chained(gates),
        Logic::ThreeInputs => of_three_inputs(gates),
    };
    merged.into_iter().enumerate().map(|(index, instructions)| instructions * price(index) + GATE).sum()
}

fn uses(gates: &[Gate]) -> Vec<u32> {
    let mut uses = vec![0; INPUTS.len() + gates.len()];
    for gate in gates {
        uses[gate.left] += 1;
        uses[gate.right] += 1;
    }
    uses
}

/// The instructions for each gate.
fn chained(gates: &[Gate]) -> Vec<u32> {
    let uses = uses(gates);
    let mut instructions = Vec::with_capacity(gates.len());
    let mut is_a_chain = vec![false; gates.len()];
    for (index, gate) in gates.iter().enumerate() {
        instructions.push(if gate.operation == Operation::AndNot { 2 } else { 1 });
        let merges = |&earlier: &usize| {
            let is_free = uses[INPUTS.len() + earlier] == 1 && !is_a_chain[earlier];
            match gates[earlier].operation {
                Operation::Xor => is_free && gate.operation == Operation::Xor,
                _ => is_free && gate.operation == Operation::Or,
            }
        };
        if let Some(earlier) = gate.inputs().into_iter().filter_map(|wire| wire.checked_sub(INPUTS.len())).find(merges)
        {
            instructions[earlier] -= 1;
            is_a_chain[index] = true;
        }
    }
    instructions
}

/// Up to three wires that a gate's result can be had from.
#[derive(Clone, Copy)]
struct Sources {
    wires: [Wire; 3],
    count: usize,
}

impl Sources {
    fn only(wire: Wire) -> Self {
        Self { wires: [wire; 3], count: 1 }
    }

    fn wires(&self) -> &[Wire] {
        &self.wires[..self.count]
    }

    fn joined(mut self, other: Self) -> Option<Self> {
        for &wire in other.wires() {
            if !self.wires.contains(&wire) {
                *self.wires.get_mut(self.count)? = wire;
                self.count += 1;
            }
        }
        Some(self)
    }
}

/// The instructions for each gate. Each takes in the gates before it that save the most, as compilers do.
fn of_three_inputs(gates: &[Gate]) -> Vec<u32> {
    let uses = uses(gates);
    let mut sources: Vec<Sources> = (0..INPUTS.len()).map(Sources::only).collect();
    // What each user of a wire pays for it.
    let mut shares = vec![0.0; uses.len()];
    for gate in gates {
        let [left, right] = gate.inputs().map(Sources::only);
        let [deep_left, deep_right] = gate.inputs().map(|wire| sources[wire]);
        let choices = [(deep_left, deep_right), (deep_left, right), (left, deep_right), (left, right)];
        let mut best = (left, f32::MAX);
        for choice in choices.into_iter().filter_map(|(left, right)| left.joined(right)) {
            let paid: f32 = choice.wires().iter().map(|&wire| shares[wire]).sum();
            if paid < best.1 {
                best = (choice, paid);
            }
        }
        shares[sources.len()] = (best.1 + 1.0) / uses[sources.len()].max(1) as f32;
        sources.push(best.0);
    }
    let mut instructions = vec![0; uses.len()];
    instructions[uses.len() - 1] = 1;
    for wire in (INPUTS.len()..uses.len()).rev() {
        if instructions[wire] == 1 {
            sources[wire].wires().iter().for_each(|&source| instructions[source] = 1);
        }
    }
    instructions.split_off(INPUTS.len())
}
