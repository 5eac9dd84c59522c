//! The kernel shape that each kind of GPU gets before any tuning.

use super::shape::{Circuit, Shape};
use crate::{
    gpu::{Class, Hardware, Packing, Vendor},
    world::Size,
};

pub fn circuit(hardware: Hardware) -> Circuit {
    match hardware.vendor {
        Some(Vendor::Nvidia) => Circuit::ThreeInputs,
        Some(Vendor::Amd) => Circuit::Chained,
        _ => Circuit::TwoInputs,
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

/// The most generations whose stages leave room in the registers. Intel and Apple have 128 to a lane.
fn most_generations(hardware: Hardware) -> u32 {
    match (hardware.vendor, hardware.class) {
        (Some(Vendor::Intel | Vendor::Apple), _) | (None, Class::Integrated) => 4,
        _ => 8,
    }
}

/// The longest strips that still give enough invocations.
fn strip_rows(hardware: Hardware, packing: Packing, size: Size) -> u32 {
    let longest = if hardware.class == Class::Integrated { 256 } else { 512 };
    (packing.columns(size.width).count * size.height / hardware.wanted_invocations()).min(longest)
}
