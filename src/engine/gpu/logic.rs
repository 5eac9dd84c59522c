//! Writes a rule's circuits as WGSL, since shader compilers do not find short ones themselves.

use std::sync::Arc;

use crate::rule::{
    Rule, Transition,
    circuit::{Circuit, INPUTS, Input, Logic, Operation, Wire},
};

/// One of the two ways in which the step shader hands cells to `lives`.
struct Form {
    file: &'static str,
    parameters: &'static str,
}

const COUNTS: Form = Form {
    file: include_str!("../../../shaders/step/counts.wgsl"),
    parameters: "a: Sum, b: Sum, third: Sum, alive: vec4u",
};
const PLACES: Form = Form {
    file: include_str!("../../../shaders/step/places.wgsl"),
    parameters: "west: Triple, own: Triple, east: Triple",
};

/// For even and for odd generations. Life has none, but those in `shaders/step/circuits`, which were picked by what
/// each vendor's compiler made of them.
fn circuits(rule: Rule, logic: Logic) -> Option<[Arc<Circuit>; 2]> {
    match rule.transition() {
        transition if transition == Rule::LIFE.transition() => None,
        Transition::Near(tables) => Some(tables.map(|table| Circuit::of(table.words(), logic))),
        Transition::Far(_) => None,
    }
}

/// Those of the longer circuit that is compiled for a rule, if any is.
pub fn gates(rule: Rule, logic: Logic) -> usize {
    circuits(rule, logic).into_iter().flatten().map(|circuit| circuit.gates.len()).max().unwrap_or(0)
}

/// The step shader's functions `sum_of` and `living`, for a rule of the nine nearest cells.
pub fn source(rule: Rule, logic: Logic) -> String {
    let for_the_vendor = match logic {
        Logic::TwoInputs => include_str!("../../../shaders/step/circuits/two_inputs.wgsl"),
        Logic::Chained => include_str!("../../../shaders/step/circuits/chained.wgsl"),
        Logic::ThreeInputs => include_str!("../../../shaders/step/circuits/three_inputs.wgsl"),
    };
    let (Form { file, parameters }, body) = if let Some([even, odd]) = circuits(rule, logic) {
        let of_counts = even.is_of_counts && odd.is_of_counts;
        let mut body = statements(&even, of_counts, "    ");
        if even != odd {
            body = format!("    if is_odd {{\n{}    }}\n{body}", statements(&odd, of_counts, "        "));
        }
        (if of_counts { COUNTS } else { PLACES }, body)
    } else {
        (COUNTS, "    return conway(a, b, third, alive);\n".to_owned())
    };
    format!("{for_the_vendor}\n{file}\nfn lives(is_odd: bool, {parameters}) -> vec4u {{\n{body}}}\n")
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
    const TRIPLES: [&str; 3] = ["west", "own", "east"];
    let sum = |column: usize| match of_counts {
        true => ["a", "b", "third"][column].to_owned(),
        false => format!("{}.sum", TRIPLES[column]),
    };
    match INPUTS.get(wire) {
        Some(Input::Cell { .. }) if of_counts => "alive".to_owned(),
        Some(&Input::Cell { column, row }) => format!("{}.{}", TRIPLES[column], ["north", "middle", "south"][row]),
        Some(&Input::Ones { column }) => sum(column) + ".ones",
        Some(&Input::Twos { column }) => sum(column) + ".twos",
        None => format!("gate_{}", wire - INPUTS.len()),
    }
}
