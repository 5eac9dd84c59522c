use fastrand::Rng;

use super::*;

const LOGICS: [Logic; 3] = [Logic::TwoInputs, Logic::Chained, Logic::ThreeInputs];
const MIDDLE: usize = 0b000_010_000;
const MOORE: usize = 0b111_101_111;
const HEXAGON: usize = 0b110_101_011;
const CROSS: usize = 0b010_101_010;

fn table(next: impl Fn(usize) -> bool) -> [u64; 8] {
    std::array::from_fn(|word| (0..64).map(|bit| u64::from(next(64 * word + bit)) << bit).sum())
}

/// Bit n of each mask stands for n live neighbours.
fn counting(birth: u32, survival: u32, neighbours: usize) -> [u64; 8] {
    table(|cells| (if cells & MIDDLE == 0 { birth } else { survival }) >> (cells & neighbours).count_ones() & 1 == 1)
}

/// With the columns taken in some order.
fn inputs(cells: usize, order: [usize; 3]) -> [bool; INPUTS.len()] {
    let is_alive = |column: usize, row: usize| cells >> (8 - 3 * row - column) & 1 == 1;
    let sum = |column: usize| (0..3).filter(|&row| is_alive(order[column], row)).count();
    INPUTS.map(|input| match input {
        Input::Cell { column, row } => is_alive(column, row),
        Input::Ones { column } => sum(column) % 2 == 1,
        Input::Twos { column } => sum(column) / 2 == 1,
    })
}

fn run(circuit: &Circuit, inputs: [bool; INPUTS.len()]) -> bool {
    let mut wires = inputs.to_vec();
    for gate in &circuit.gates {
        wires.push(gate.operation.apply(wires[gate.left], wires[gate.right]));
    }
    wires[circuit.output] != circuit.is_inverted
}

/// Gives the gates for each cell.
fn check(wanted: [u64; 8], logic: Logic) -> f64 {
    let circuit = Circuit::of(wanted, logic);
    let orders = [[0, 1, 2], [1, 0, 2], [1, 2, 0], [2, 1, 0]];
    for order in orders.into_iter().take(if circuit.is_of_counts { orders.len() } else { 1 }) {
        assert_eq!(table(|cells| run(&circuit, inputs(cells, order))), wanted, "{order:?} {circuit:?}");
    }
    let is_shared = cost::shared_wires(&circuit.gates);
    let mut gates = 0.0;
    for (wire, &is_shared) in is_shared.iter().enumerate().skip(INPUTS.len()) {
        let is_used = circuit.gates.iter().any(|gate| gate.inputs().contains(&wire));
        assert!(is_used || wire == circuit.output, "{circuit:?}");
        gates += if is_shared && circuit.is_of_counts { 0.5 } else { 1.0 };
    }
    gates
}

#[test]
fn constants_and_single_cells_take_a_gate_at_most() {
    for logic in LOGICS {
        for value in [false, true] {
            assert!(check(table(|_| value), logic) <= 1.0);
            for cell in 0..9 {
                assert_eq!(check(table(|cells| (cells >> cell & 1 == 1) == value), logic), 0.0);
            }
        }
    }
}

#[test]
fn rules_of_counts_take_few_gates_and_serve_either_cell_of_a_pair() {
    let mut random = Rng::with_seed(1);
    for _ in 0..12 {
        let rule = counting(random.u32(..), random.u32(..), MOORE);
        assert!(check(rule, Logic::TwoInputs) <= 20.0, "{rule:x?}");
        assert!(Circuit::of(rule, Logic::TwoInputs).is_of_counts);
    }
    assert!(check(counting(0b100_1000, 0b1100, MOORE), Logic::TwoInputs) <= 15.0);
}

#[test]
fn smaller_neighbourhoods_take_few_gates() {
    let mut random = Rng::with_seed(2);
    for _ in 0..3 {
        assert!(check(counting(random.u32(..), random.u32(..), HEXAGON), Logic::TwoInputs) <= 25.0);
        assert!(check(counting(random.u32(..), random.u32(..), CROSS), Logic::TwoInputs) <= 16.0);
    }
}

#[test]
fn a_rule_that_is_nearly_life_takes_few_more_gates() {
    let opposite_edges = [0b010_010_010, 0b000_111_000];
    let wings = [0b110_110_001, 0b011_011_100, 0b100_011_011, 0b001_110_110];
    let tlife = table(|cells| match (cells & MOORE).count_ones() {
        2 => cells & MIDDLE != 0 && !opposite_edges.contains(&cells),
        neighbours => neighbours == 3 || wings.contains(&cells),
    });
    assert!(check(tlife, Logic::TwoInputs) <= 30.0);
}

#[test]
fn any_table_is_computed_in_any_logic_whichever_cells_it_ignores() {
    let mut random = Rng::with_seed(3);
    for (index, logic) in LOGICS.into_iter().cycle().take(12).enumerate() {
        let heeded = if index < 3 { 0x1FF } else { random.usize(..512) | random.usize(..512) };
        let ones_in_16 = if index < 3 { 8 } else { random.u8(1..16) };
        let entries: Vec<bool> = (0..512).map(|_| random.u8(..16) < ones_in_16).collect();
        let gates = check(table(|cells| entries[cells & heeded]), logic);
        assert!(logic != Logic::TwoInputs || gates <= 170.0, "{gates}");
        check(counting(random.u32(..), random.u32(..), MOORE), logic);
    }
}

#[test]
fn a_table_always_gives_the_same_circuit() {
    let rule = counting(0b1110_1000, 0b1_0010_0110, MOORE);
    assert_eq!(Circuit::compiled(&rule, Logic::Chained), *Circuit::of(rule, Logic::Chained));
}
