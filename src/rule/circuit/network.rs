//! A circuit in the making, with what each of its wires does.

use super::{
    cases::{Cases, Wanted},
    gate::{Gate, INPUTS, Wire},
};

#[derive(Clone)]
pub struct Network<const WORDS: usize> {
    pub gates: Vec<Gate>,
    /// For each wire.
    pub values: Vec<Cases<WORDS>>,
}

impl<const WORDS: usize> Network<WORDS> {
    pub fn new(inputs: &[Cases<WORDS>]) -> Self {
        Self { gates: Vec::new(), values: inputs.to_vec() }
    }

    pub fn add(&mut self, gate: Gate) -> Wire {
        self.gates.push(gate);
        self.values.push(gate.operation.apply(self.values[gate.left], self.values[gate.right]));
        self.values.len() - 1
    }

    pub fn truncate(&mut self, gates: usize) {
        self.gates.truncate(gates);
        self.values.truncate(INPUTS.len() + gates);
    }

    pub fn replace(&mut self, gates: &[Gate]) {
        self.truncate(0);
        for &gate in gates {
            self.add(gate);
        }
    }

    pub fn gate_of(&self, wire: Wire) -> Option<Gate> {
        wire.checked_sub(INPUTS.len()).map(|index| self.gates[index])
    }

    /// The wires that carry anything.
    pub fn wires(&self) -> impl Iterator<Item = Wire> {
        (0..self.values.len()).filter(|&wire| !self.values[wire].is_empty())
    }

    /// What could stand in for `wire`, given that the last wire must be right in the cases that `matter`. Also lists
    /// the wires that it could be made from: those that do not depend on it. `flipped` is room to work in.
    pub fn freedom(
        &self,
        wire: Wire,
        matter: Cases<WORDS>,
        flipped: &mut Vec<Cases<WORDS>>,
        independent: &mut Vec<Wire>,
    ) -> Wanted<WORDS> {
        flipped.resize(self.values.len(), Cases::NONE);
        flipped[wire] = !self.values[wire];
        let mut depends = vec![false; self.values.len()];
        depends[wire] = true;
        independent.clear();
        independent.extend((0..INPUTS.len()).filter(|&input| !self.values[input].is_empty()));
        independent.extend(INPUTS.len()..wire);
        for later in wire + 1..self.values.len() {
            let gate = self.gates[later - INPUTS.len()];
            if depends[gate.left] || depends[gate.right] {
                let value = |input: Wire| if depends[input] { flipped[input] } else { self.values[input] };
                flipped[later] = gate.operation.apply(value(gate.left), value(gate.right));
                depends[later] = true;
            } else {
                independent.push(later);
            }
        }
        let last = self.values.len() - 1;
        Wanted::like(self.values[wire], (flipped[last] ^ self.values[last]) & matter)
    }

    /// The gates that `output` needs, in order and numbered anew, and its own new number. Whatever took `old` takes
    /// `new` instead.
    pub fn needed(&self, output: Wire, old: Wire, new: Wire) -> (Vec<Gate>, Wire) {
        let mut renumbering = Renumbering {
            gates: &self.gates,
            old,
            new,
            numbers: vec![None; self.gates.len()],
            needed: Vec::with_capacity(self.gates.len()),
        };
        let output = renumbering.number(output);
        (renumbering.needed, output)
    }
}

struct Renumbering<'a> {
    gates: &'a [Gate],
    old: Wire,
    new: Wire,
    numbers: Vec<Option<Wire>>,
    needed: Vec<Gate>,
}

impl Renumbering<'_> {
    fn number(&mut self, wire: Wire) -> Wire {
        let wire = if wire == self.old { self.new } else { wire };
        let Some(index) = wire.checked_sub(INPUTS.len()) else { return wire };
        if let Some(number) = self.numbers[index] {
            return number;
        }
        let gate = self.gates[index];
        let left = self.number(gate.left);
        let right = self.number(gate.right);
        let number = INPUTS.len() + self.needed.len();
        self.needed.push(Gate { left, right, ..gate });
        self.numbers[index] = Some(number);
        number
    }
}
