//! The kernel shape that each kind of GPU gets before any tuning, and what becomes of a shape under other rules.

use super::{Shape, logic};
use crate::{
    gpu::{Class, Hardware, Packing, Vendor},
    rule::{Rule, circuit::Logic},
    world::Size,
};

/// In gates. A longer one holds about as many wires at once as a generation does.
const SHORT_CIRCUIT: usize = 64;

pub fn circuit(hardware: Hardware) -> Logic {
    match hardware.vendor {
        Some(Vendor::Nvidia) => Logic::ThreeInputs,
        Some(Vendor::Amd) => Logic::Chained,
        _ => Logic::TwoInputs,
    }
}

pub fn shape(hardware: Hardware, size: Size) -> Shape {
    let packing = Packing::Narrow;
    let strip_rows = strip_rows(hardware, packing, size);
    let is_software = hardware.class == Class::Software;
    // In short strips, the extra rows that a long pass needs would be most of the work.
    let generations = if strip_rows >= 16 || is_software { most_generations(hardware) } else { 4 };
    let workgroup_size = if is_software { 16 } else { 64 };
    let circuit = hardware.vendor.map(|_| circuit(hardware));
    Shape { generations, strip_rows, workgroup_size, packing, circuit }.with_strip_rows(strip_rows)
}

/// Makes a shape that suits Life suit a rule. Sheets and long circuits take registers from the generations, and need
/// fewer of them to keep a GPU from waiting for memory.
pub fn for_rule(hardware: Hardware, shape: Shape, rule: Rule) -> Shape {
    let logic = shape.circuit.unwrap_or(circuit(hardware));
    let for_sheets = rule.sheets().next_power_of_two().ilog2();
    let for_places = u32::from(logic::minds_places(rule.transition(), logic));
    let for_gates = u32::from(logic::gates(rule.transition(), logic) > SHORT_CIRCUIT);
    let halvings = for_sheets + for_places + for_gates;
    if halvings == 0 {
        return shape;
    }
    let most_generations = shape.generations >> halvings;
    // With an odd number, nothing of period 2 would sleep.
    let generations = (most_generations / 2 * 2).max(1);
    Shape { generations, packing: Packing::Narrow, ..shape }
}

/// The most generations whose stages leave room in the registers. Intel and Apple have 128 to a lane.
fn most_generations(hardware: Hardware) -> u32 {
    match (hardware.vendor, hardware.class) {
        (Some(Vendor::Intel | Vendor::Apple), _) | (None, Class::Integrated) => 4,
        _ => 8,
    }
}

/// The longest strips that still give enough invocations.
fn strip_rows(hardware: Hardware, packing: Packing, size: Size) -> u32 {
    (packing.columns(size.width).count * size.height / hardware.wanted_invocations()).min(most_strip_rows(hardware))
}

/// On an H100, strips of 256 rows are a tenth faster than those of 512, though they repeat more work.
pub fn most_strip_rows(hardware: Hardware) -> u32 {
    if hardware.class == Class::Integrated || hardware.vendor == Some(Vendor::Nvidia) { 256 } else { 512 }
}
