//! Finds the wires and single gates that do what is wanted.

use fastrand::Rng;

use super::{
    cases::{Cases, Wanted},
    gate::{Gate, Operation, Wire},
};

/// Pairs are tried among this many wires of each kind.
const MOST_OF_A_KIND: usize = 24;
const BUCKET_BITS: u32 = 9;

/// How some wires stand to what is wanted. It is used again and again, for its memory.
#[derive(Default)]
pub struct Fit {
    /// Right already.
    pub exact: Vec<Wire>,
    /// 1 wherever 1 is wanted.
    covering: Vec<Wire>,
    /// 0 wherever 0 is wanted.
    inside: Vec<Wire>,
    /// 0 wherever 1 is wanted.
    outside: Vec<Wire>,
    /// Right in one gate.
    pub gates: Vec<Gate>,
}

impl Fit {
    pub fn find<const WORDS: usize>(
        &mut self,
        values: &[Cases<WORDS>],
        wires: &[Wire],
        wanted: &Wanted<WORDS>,
        random: &mut Rng,
    ) {
        self.exact.clear();
        self.covering.clear();
        self.inside.clear();
        self.outside.clear();
        self.gates.clear();
        // Two wires give the XOR that is wanted if their hashes do, so each is looked up and not paired with all.
        let mut buckets = [u16::MAX; 1 << BUCKET_BITS];
        let bucket = |hash: u64| (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - BUCKET_BITS)) as usize;
        let wanted_hash = wanted.on.linear_hash();
        for &wire in wires {
            let hits = values[wire] & wanted.on;
            let misses = values[wire] & wanted.off;
            match ((hits ^ wanted.on).is_empty(), hits.is_empty(), misses.is_empty()) {
                (true, _, true) => self.exact.push(wire),
                (true, _, false) => self.covering.push(wire),
                (false, false, true) => self.inside.push(wire),
                (false, true, false) => self.outside.push(wire),
                _ => {}
            }
            let hash = (hits | misses).linear_hash();
            let other = usize::from(buckets[bucket(hash ^ wanted_hash)]);
            if values.get(other).is_some_and(|&value| wanted.is_met_by(value ^ values[wire])) {
                self.gates.push(Gate::new(other, Operation::Xor, wire));
            }
            buckets[bucket(hash)] = wire as u16;
        }
        for kind in [&mut self.covering, &mut self.inside, &mut self.outside] {
            while kind.len() > MOST_OF_A_KIND {
                kind.swap_remove(random.usize(..kind.len()));
            }
        }
        self.pair_up(values, wanted);
    }

    fn pair_up<const WORDS: usize>(&mut self, values: &[Cases<WORDS>], wanted: &Wanted<WORDS>) {
        for (index, &left) in self.covering.iter().enumerate() {
            let excess = values[left] & wanted.off;
            for &right in &self.covering[..index] {
                if (excess & values[right]).is_empty() {
                    self.gates.push(Gate::new(left, Operation::And, right));
                }
            }
            for &right in &self.outside {
                if (excess & !values[right]).is_empty() {
                    self.gates.push(Gate::new(left, Operation::AndNot, right));
                }
            }
        }
        for (index, &left) in self.inside.iter().enumerate() {
            let lacking = wanted.on & !values[left];
            for &right in &self.inside[..index] {
                if (lacking & !values[right]).is_empty() {
                    self.gates.push(Gate::new(left, Operation::Or, right));
                }
            }
        }
    }

    /// One of the wires that settle some of the cases, as an input of the last gate.
    pub fn any_half_gate(&self, random: &mut Rng) -> Option<HalfGate> {
        let kinds = [
            (&self.covering, Role::And),
            (&self.covering, Role::Trimmed),
            (&self.inside, Role::Or),
            (&self.outside, Role::Trimming),
        ];
        let count: usize = kinds.iter().map(|(wires, _)| wires.len()).sum();
        let mut all =
            kinds.into_iter().flat_map(|(wires, role)| wires.iter().map(move |&wire| HalfGate { wire, role }));
        all.nth(random.usize(..count.max(1)))
    }
}

#[derive(Clone, Copy)]
pub enum Role {
    And,
    Or,
    Xor,
    /// The left of an `AndNot`.
    Trimmed,
    /// Its right.
    Trimming,
}

/// A gate with one input chosen.
#[derive(Clone, Copy)]
pub struct HalfGate {
    pub wire: Wire,
    pub role: Role,
}

impl HalfGate {
    /// What the other input must do.
    pub fn rest<const WORDS: usize>(self, values: &[Cases<WORDS>], wanted: &Wanted<WORDS>) -> Wanted<WORDS> {
        let value = values[self.wire];
        match self.role {
            Role::And => wanted.within(value),
            Role::Or | Role::Trimming => wanted.within(!value),
            Role::Xor => Wanted::like(wanted.on ^ value, wanted.matter()),
            Role::Trimmed => wanted.within(value).inverted(),
        }
    }

    pub fn with(self, other: Wire) -> Gate {
        match self.role {
            Role::And => Gate::new(self.wire, Operation::And, other),
            Role::Or => Gate::new(self.wire, Operation::Or, other),
            Role::Xor => Gate::new(self.wire, Operation::Xor, other),
            Role::Trimmed => Gate::new(self.wire, Operation::AndNot, other),
            Role::Trimming => Gate::new(other, Operation::AndNot, self.wire),
        }
    }
}
