//! Writes a tree as a macrocell, with each node once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{SMALL_LEVEL, Small, numbering::Numbering, state_writer};
use crate::{
    formats::{comments, export::PlaneExport},
    world::tree::{Fingerprint, LEAF_LEVEL, Rows, place_of},
};

pub fn write(output: &mut impl Write, export: &PlaneExport) -> io::Result<()> {
    writeln!(output, "[M2] (Petri {})\n#R {}", env!("CARGO_PKG_VERSION"), export.setting)?;
    if let Some(generation) = export.generation.as_ref().filter(|generation| !generation.is_zero()) {
        writeln!(output, "#G {generation}")?;
    }
    comments::write_tagged(output, export.name, &export.comments)?;
    if export.has_many_states() {
        return state_writer::write_nodes(output, &export.tree);
    }
    let mut numbering = Numbering::new(output);
    let mut numbers = FxHashMap::<Fingerprint, u32>::default();
    for (node, level) in export.tree.distinct_nodes(&mut Default::default()) {
        let quarters = match level {
            LEAF_LEVEL => write_quarters(&mut numbering, node.rows(), level, (0, 0))?,
            _ => node.quarters().each_ref().map(|quarter| numbers.get(&quarter.fingerprint()).copied().unwrap_or(0)),
        };
        numbers.insert(node.fingerprint(), numbering.branch(level, quarters)?);
    }
    Ok(())
}

/// Of a square within a tree's leaf.
fn write_quarters(
    numbering: &mut Numbering<impl Write>,
    rows: &Rows,
    level: u32,
    (left, top): (usize, usize),
) -> io::Result<[u32; 4]> {
    let mut numbers = [0; 4];
    for (index, number) in numbers.iter_mut().enumerate() {
        let (right, down) = place_of(index);
        let (left, top) = (left + (right << (level - 1)), top + (down << (level - 1)));
        *number = match level - 1 {
            SMALL_LEVEL => {
                numbering.small(Small::from_le_bytes(std::array::from_fn(|y| (rows[top + y] >> left) as u8)))?
            }
            level => {
                let quarters = write_quarters(numbering, rows, level, (left, top))?;
                numbering.shared_branch(level, quarters)?
            }
        };
    }
    Ok(numbers)
}
