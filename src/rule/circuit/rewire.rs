//! Shortens a circuit by a random walk among those that do the same.
//!
//! A move picks a gate, works out in which cases the output depends on it, and makes it anew from other wires.
//! Moves that cost a little more are sometimes taken too, since the way down often leads over them.

use fastrand::Rng;

use super::{
    cases::{Cases, Wanted},
    cost::{GATE, INSTRUCTION, Logic, cost},
    fit::{Fit, HalfGate, Role},
    gate::{Gate, INPUTS, Wire},
    network::Network,
    problem::Problem,
};

/// That a move takes one gate where one will do, and does not try two.
const ONE_GATE_CHANCE: f64 = 0.75;
/// That the last of two gates is no XOR.
const SETTLING_CHANCE: f64 = 0.7;
const FAR_WIRE_CHANCE: f64 = 0.2;

#[derive(Clone)]
pub struct Candidate {
    pub gates: Vec<Gate>,
    pub output: Wire,
    pub cost: u32,
}

pub struct Walk<'a, const WORDS: usize> {
    problem: &'a Problem<WORDS>,
    logic: Logic,
    network: Network<WORDS>,
    cost: u32,
    pub best: Candidate,
    fit: Fit,
    flipped: Vec<Cases<WORDS>>,
    independent: Vec<Wire>,
}

impl<'a, const WORDS: usize> Walk<'a, WORDS> {
    pub fn new(problem: &'a Problem<WORDS>, logic: Logic, gates: Vec<Gate>, output: Wire) -> Self {
        let cost = cost(&gates, logic, problem.is_of_counts);
        let mut network = Network::new(&problem.inputs);
        network.replace(&gates);
        let best = Candidate { gates, output, cost };
        Self { problem, logic, network, cost, best, fit: Fit::default(), flipped: Vec::new(), independent: Vec::new() }
    }

    /// A move costs as much `work` as there are wires. One in `caution` may cost an instruction more.
    pub fn go_on(&mut self, mut work: usize, caution: u32, random: &mut Rng) {
        while self.best.gates.len() > 1 && work >= self.network.values.len() {
            work -= self.network.values.len();
            self.make_a_move(allowance(caution, random), random);
        }
    }

    fn make_a_move(&mut self, allowance: u32, random: &mut Rng) {
        let gate_count = self.network.gates.len();
        let last = self.network.values.len() - 1;
        let old = random.usize(INPUTS.len()..=last);
        let matter = self.problem.wanted.matter();
        let wanted = self.network.freedom(old, matter, &mut self.flipped, &mut self.independent);
        let Some(new) = self.stand_in(old, &wanted, random) else { return };
        let (gates, output) = self.network.needed(last, old, new);
        let cost = cost(&gates, self.logic, self.problem.is_of_counts);
        if cost > self.cost + allowance {
            self.network.truncate(gate_count);
            return;
        }
        self.network.replace(&gates);
        self.cost = cost;
        if cost < self.best.cost {
            self.best = Candidate { gates, output, cost };
        }
    }

    /// Another wire that does what is wanted. It may take a new gate or two.
    fn stand_in(&mut self, old: Wire, wanted: &Wanted<WORDS>, random: &mut Rng) -> Option<Wire> {
        self.fit.find(&self.network.values, &self.independent, wanted, random);
        if let Some(&wire) = random.choice(&self.fit.exact) {
            return Some(wire);
        }
        let own = self.network.gate_of(old)?;
        let mirrored = Gate { left: own.right, right: own.left, ..own };
        self.fit.gates.retain(|&gate| gate != own && gate != mirrored);
        if !self.fit.gates.is_empty() && random.f64() < ONE_GATE_CHANCE {
            return random.choice(&self.fit.gates).map(|&gate| self.network.add(gate));
        }
        let settling = self.fit.any_half_gate(random).filter(|_| random.f64() < SETTLING_CHANCE);
        let half = settling.unwrap_or_else(|| HalfGate { wire: self.wire_near(own, random), role: Role::Xor });
        self.fit.find(&self.network.values, &self.independent, &half.rest(&self.network.values, wanted), random);
        let other = self.network.add(*random.choice(&self.fit.gates)?);
        Some(self.network.add(half.with(other)))
    }

    /// Any wire can be half of an XOR, but those that lead into the old gate are the likeliest to leave an easy rest.
    fn wire_near(&self, mut gate: Gate, random: &mut Rng) -> Wire {
        if random.f64() < FAR_WIRE_CHANCE {
            return self.independent[random.usize(..self.independent.len())];
        }
        let mut wire = gate.inputs()[random.usize(..2)];
        for _ in 0..random.usize(1..=2) {
            gate = self.network.gate_of(wire).unwrap_or(gate);
            wire = gate.inputs()[random.usize(..2)];
        }
        wire
    }
}

/// How much more a move may cost. Smaller sums are likelier. Whole numbers give the same walk on every system.
fn allowance(caution: u32, random: &mut Rng) -> u32 {
    let luck = random.u32(..caution * INSTRUCTION);
    if luck < INSTRUCTION {
        INSTRUCTION + GATE
    } else {
        (INSTRUCTION * INSTRUCTION * 3 / 2 / luck).min(INSTRUCTION - 1)
    }
}
