//! Writes a rule's circuits as WGSL, since shader compilers do not find short ones themselves.

use std::sync::Arc;

use crate::rule::{
    Rule, Transition,
    circuit::{Circuit, INPUTS, Input, Logic, Operation, Wire},
};

/// One of the two ways in which the step shader hands cells to `lives`.
struct Form {
    file: &'static str,
    signature: &'static str,
}

const COUNTS: Form = Form {
    file: include_str!("../../../shaders/step/counts.wgsl"),
    signature: "(is_odd: bool, a: Sum, b: Sum, third: Sum, alive: vec4u) -> vec4u",
};
const PLACES: Form = Form {
    file: include_str!("../../../shaders/step/places.wgsl"),
    signature: "(is_odd: bool, west: Triple, own: Triple, east: Triple, word: u32) -> u32",
};

/// For even and for odd generations. Life has none, but those in `shaders/step/circuits`, which were picked by what
/// each vendor's compiler made of them.
fn circuits(transition: Transition, logic: Logic) -> Option<[Arc<Circuit>; 2]> {
    match transition {
        transition if transition == Rule::LIFE.transition() => None,
        Transition::Near(tables) => Some(tables.map(|table| Circuit::of(table.words(), logic))),
        Transition::Far(_) => None,
    }
}

/// Those of the longer circuit that is compiled for a rule, if any is.
pub fn gates(transition: Transition, logic: Logic) -> usize {
    circuits(transition, logic).into_iter().flatten().map(|circuit| circuit.gates.len()).max().unwrap_or(0)
}

/// Whether it needs to know more of the nine cells than their columns' sums and the middle one.
pub fn minds_places(transition: Transition, logic: Logic) -> bool {
    circuits(transition, logic).into_iter().flatten().any(|circuit| !circuit.is_of_counts)
}

/// A shader's functions `sum_of` and `living`, with their types, for a rule of the nine nearest cells.
pub fn source(transition: Transition, logic: Logic) -> String {
    let for_the_vendor = match logic {
        Logic::TwoInputs => include_str!("../../../shaders/step/circuits/two_inputs.wgsl"),
        Logic::Chained => include_str!("../../../shaders/step/circuits/chained.wgsl"),
        Logic::ThreeInputs => include_str!("../../../shaders/step/circuits/three_inputs.wgsl"),
    };
    let (Form { file, signature }, body) = if let Some([even, odd]) = circuits(transition, logic) {
        let of_counts = !minds_places(transition, logic);
        let mut body = statements(&even, of_counts, "    ");
        if even != odd {
            body = format!("    if is_odd {{\n{}    }}\n{body}", statements(&odd, of_counts, "        "));
        }
        (if of_counts { COUNTS } else { PLACES }, body)
    } else {
        (COUNTS, "    return conway(a, b, third, alive);\n".to_owned())
    };
    let sums = include_str!("../../../shaders/step/sums.wgsl");
    format!("{sums}\n{for_the_vendor}\n{file}\nfn lives{signature} {{\n{body}}}\n")
}

fn statements(circuit: &Circuit, of_counts: bool, indent: &str) -> String {
    let mut text = String::new();
    for (wire, gate) in (INPUTS.len()..).zip(&circuit.gates) {
        let symbol = match gate.operation {
            Operation::And => "& ",
            Operation::Or => "| ",
            Operation::Xor => "^ ",
            Operation::AndNot => "& ~",
        };
        let [result, left, right] = [wire, gate.left, gate.right].map(|wire| name(wire, of_counts));
        text += &format!("{indent}let {result} = {left} {symbol}{right};\n");
    }
    let inverse = if circuit.is_inverted { "~" } else { "" };
    text + &format!("{indent}return {inverse}{};\n", name(circuit.output, of_counts))
}

fn name(wire: Wire, of_counts: bool) -> String {
    let Some(&input) = INPUTS.get(wire) else { return format!("gate_{}", wire - INPUTS.len()) };
    let (column, field) = match input {
        Input::Cell { column, row } => (column, ["north", "middle", "south"][row]),
        Input::Ones { column } => (column, "ones"),
        Input::Twos { column } => (column, "twos"),
    };
    let sum = ["a", "b", "third"][column];
    let triple = ["west", "own", "east"][column];
    match (input, of_counts) {
        (Input::Cell { .. }, true) => "alive".to_owned(),
        (_, true) => format!("{sum}.{field}"),
        (Input::Cell { .. }, false) => format!("{triple}.{field}[word]"),
        (_, false) => format!("{triple}.sum.{field}[word]"),
    }
}
