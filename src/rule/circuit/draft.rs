//! Makes a first circuit, by splitting the cases on one wire after another and using again what is there.

use fastrand::Rng;

use super::{
    cases::Wanted,
    fit::{Fit, HalfGate, Role},
    gate::{Gate, INPUTS, MIDDLE, Operation, Wire, cell, ones, twos},
    network::Network,
    problem::Problem,
};

const CORNERS: [Wire; 4] = [cell(0, 0), cell(0, 2), cell(2, 0), cell(2, 2)];
const EDGES: [Wire; 4] = [cell(1, 0), cell(1, 2), cell(0, 1), cell(2, 1)];
/// Tries at two gates, before a split.
const TRIES: usize = 6;

/// What is split on before single cells.
#[derive(Clone, Copy, Debug)]
pub enum Approach {
    Cells,
    Total,
    TotalAndEdges,
    CornersAndEdges,
}

impl Approach {
    pub const ALL: [Self; 4] = [Self::Total, Self::Cells, Self::TotalAndEdges, Self::CornersAndEdges];
}

/// The gates, and their output.
pub fn draft<const WORDS: usize>(problem: &Problem<WORDS>, approach: Approach, random: &mut Rng) -> (Vec<Gate>, Wire) {
    let mut drafter = Drafter { network: Network::new(&problem.inputs), fit: Fit::default(), random };
    let splits = drafter.splits(problem, approach);
    let output = drafter.solve(&problem.wanted, &splits);
    let output = output.unwrap_or_else(|| drafter.network.add(Gate::new(MIDDLE, Operation::Xor, MIDDLE)));
    drafter.network.needed(output, output, output)
}

struct Drafter<'a, const WORDS: usize> {
    network: Network<WORDS>,
    fit: Fit,
    random: &'a mut Rng,
}

impl<const WORDS: usize> Drafter<'_, WORDS> {
    /// Wires that between them tell apart any two cases.
    fn splits(&mut self, problem: &Problem<WORDS>, approach: Approach) -> Vec<Wire> {
        let among = |cells: &[Wire]| cells.iter().copied().filter(|cell| problem.cells.contains(cell)).collect();
        let groups: Vec<Vec<Wire>> = match approach {
            _ if problem.is_of_counts => vec![problem.cells.clone()],
            Approach::Cells => vec![],
            Approach::Total => vec![problem.cells.clone()],
            Approach::TotalAndEdges => vec![problem.cells.clone(), among(&EDGES)],
            Approach::CornersAndEdges => vec![among(&CORNERS), among(&EDGES)],
        };
        let mut splits = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let mut bits = self.count(group);
            bits.extend((index == 0).then_some(MIDDLE));
            self.random.shuffle(&mut bits);
            splits.extend(bits);
        }
        if !problem.is_of_counts {
            let mut cells = problem.cells.clone();
            self.random.shuffle(&mut cells);
            splits.extend(cells);
        }
        // What is left to correct can depend on inputs that the table does not.
        splits.extend(0..INPUTS.len());
        splits
    }

    /// The bits of how many of some cells are alive.
    fn count(&mut self, cells: &[Wire]) -> Vec<Wire> {
        let mut addends = Vec::new();
        let mut carries = Vec::new();
        // Columns 0 and 1 are added first, since two cells of a kernel share them.
        for column in (0..3).rev() {
            let own: Vec<Wire> = (0..3).map(|row| cell(column, row)).filter(|cell| cells.contains(cell)).collect();
            if own.len() == 3 {
                addends.push(ones(column));
                carries.push(twos(column));
            } else {
                addends.extend(own);
            }
        }
        let mut bits = Vec::new();
        while let Some(mut sum) = addends.pop() {
            while let Some(second) = addends.pop() {
                let mut carry = self.network.add(Gate::new(sum, Operation::And, second));
                sum = self.network.add(Gate::new(sum, Operation::Xor, second));
                if let Some(third) = addends.pop() {
                    let late_carry = self.network.add(Gate::new(sum, Operation::And, third));
                    sum = self.network.add(Gate::new(sum, Operation::Xor, third));
                    carry = self.network.add(Gate::new(carry, Operation::Or, late_carry));
                }
                carries.insert(0, carry);
            }
            bits.push(sum);
            addends = std::mem::take(&mut carries);
        }
        bits
    }

    /// Gives nothing where a constant 0 will do.
    fn solve(&mut self, wanted: &Wanted<WORDS>, splits: &[Wire]) -> Option<Wire> {
        if wanted.on.is_empty() {
            return None;
        }
        if let Some(wire) = self.in_two_gates(wanted) {
            return Some(wire);
        }
        // The splits never run out: after the last, one case is left, and some input is 1 in it.
        let (&split, later) = splits.split_first()?;
        let value = self.network.values[split];
        let mut sides = [(value, Role::And), (!value, Role::Trimming)];
        if sides.iter().any(|&(side, _)| (wanted.matter() & side).is_empty()) {
            return self.solve(wanted, later);
        }
        // One side is solved alone, and then corrected on the other. It had better be the simpler.
        self.random.shuffle(&mut sides);
        sides.sort_by_key(|&(side, _)| !(wanted.on & side).is_empty());
        let [(first_side, _), (_, role)] = sides;
        let on_other_side = HalfGate { wire: split, role };
        let Some(base) = self.solve(&wanted.within(first_side), later) else {
            return self.completed(on_other_side, wanted, later);
        };
        let value = self.network.values[base];
        let role = match ((wanted.on & !value).is_empty(), (wanted.off & value).is_empty()) {
            (true, true) => return Some(base),
            (true, false) => Role::Trimmed,
            (false, true) => Role::Or,
            (false, false) => Role::Xor,
        };
        let last = HalfGate { wire: base, role };
        let rest = last.rest(&self.network.values, wanted);
        let correction = self.in_two_gates(&rest).or_else(|| self.completed(on_other_side, &rest, later))?;
        Some(self.network.add(last.with(correction)))
    }

    fn completed(&mut self, half: HalfGate, wanted: &Wanted<WORDS>, splits: &[Wire]) -> Option<Wire> {
        let other = self.solve(&half.rest(&self.network.values, wanted), splits)?;
        Some(self.network.add(half.with(other)))
    }

    fn in_one_gate(&mut self, wanted: &Wanted<WORDS>, wires: &[Wire]) -> Option<Wire> {
        self.fit.find(&self.network.values, wires, wanted, self.random);
        let exact = self.fit.exact.first().copied();
        exact.or_else(|| self.random.choice(&self.fit.gates).map(|&gate| self.network.add(gate)))
    }

    fn in_two_gates(&mut self, wanted: &Wanted<WORDS>) -> Option<Wire> {
        let wires: Vec<Wire> = self.network.wires().collect();
        if let Some(wire) = self.in_one_gate(wanted, &wires) {
            return Some(wire);
        }
        let halves: Vec<HalfGate> = (0..TRIES).filter_map(|_| self.fit.any_half_gate(self.random)).collect();
        halves.into_iter().find_map(|half| {
            let other = self.in_one_gate(&half.rest(&self.network.values, wanted), &wires)?;
            Some(self.network.add(half.with(other)))
        })
    }
}
