//! Writes a tree as a macrocell, with each node once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{SMALL_LEVEL, Small};
use crate::{
    formats::{comments, export::PlaneExport, limits::MAX_NODES},
    words::grouped,
    world::tree::{Fingerprint, LEAF_LEVEL, Rows, place_of},
};

pub fn write(output: &mut impl Write, export: &PlaneExport) -> io::Result<()> {
    writeln!(output, "[M2] (Petri {})\n#R {}", env!("CARGO_PKG_VERSION"), export.setting)?;
    if let Some(generation) = export.generation.as_ref().filter(|generation| !generation.is_zero()) {
        writeln!(output, "#G {generation}")?;
    }
    comments::write_tagged(output, export.name, &export.comments)?;
    let mut lines = Lines { output, count: 0, smalls: FxHashMap::default(), middling: FxHashMap::default() };
    let mut numbers = FxHashMap::<Fingerprint, u32>::default();
    for (node, level) in export.tree.distinct_nodes(&mut Default::default()) {
        let quarters = match level {
            LEAF_LEVEL => lines.quarters(node.rows(), level, (0, 0))?,
            _ => node.quarters().each_ref().map(|quarter| numbers.get(&quarter.fingerprint()).copied().unwrap_or(0)),
        };
        numbers.insert(node.fingerprint(), lines.branch(level, quarters)?);
    }
    Ok(())
}

/// Nodes are numbered from 1 as they are written, and 0 is empty.
struct Lines<'a, W> {
    output: &'a mut W,
    count: u32,
    /// The numbers of the nodes that are smaller than a tree's leaf.
    smalls: FxHashMap<Small, u32>,
    middling: FxHashMap<[u32; 4], u32>,
}

impl<W: Write> Lines<'_, W> {
    fn next_number(&mut self) -> io::Result<u32> {
        if self.count == MAX_NODES {
            return Err(io::Error::other(format!("a macrocell holds {} nodes at most; use .rle", grouped(MAX_NODES))));
        }
        self.count += 1;
        Ok(self.count)
    }

    fn branch(&mut self, level: u32, [north_west, north_east, south_west, south_east]: [u32; 4]) -> io::Result<u32> {
        writeln!(self.output, "{level} {north_west} {north_east} {south_west} {south_east}")?;
        self.next_number()
    }

    /// Of a square within a tree's leaf.
    fn quarters(&mut self, rows: &Rows, level: u32, (left, top): (usize, usize)) -> io::Result<[u32; 4]> {
        let mut numbers = [0; 4];
        for (index, number) in numbers.iter_mut().enumerate() {
            let (right, down) = place_of(index);
            let (left, top) = (left + (right << (level - 1)), top + (down << (level - 1)));
            *number = match level - 1 {
                SMALL_LEVEL => {
                    self.small(Small::from_le_bytes(std::array::from_fn(|y| (rows[top + y] >> left) as u8)))?
                }
                level => self.quarters(rows, level, (left, top)).and_then(|quarters| self.middling(quarters))?,
            };
        }
        Ok(numbers)
    }

    fn middling(&mut self, quarters: [u32; 4]) -> io::Result<u32> {
        if let Some(&number) = self.middling.get(&quarters).or((quarters == [0; 4]).then_some(&0)) {
            return Ok(number);
        }
        let number = self.branch(SMALL_LEVEL + 1, quarters)?;
        self.middling.insert(quarters, number);
        Ok(number)
    }

    fn small(&mut self, cells: Small) -> io::Result<u32> {
        if let Some(&number) = self.smalls.get(&cells).or((cells == 0).then_some(&0)) {
            return Ok(number);
        }
        let mut line = Vec::with_capacity(80);
        for row in cells.to_le_bytes().into_iter().take(1 + cells.ilog2() as usize / 8) {
            line.extend((0..8 - row.leading_zeros()).map(|x| b".*"[usize::from(row >> x & 1)]));
            line.push(b'$');
        }
        line.push(b'\n');
        self.output.write_all(&line)?;
        let number = self.next_number()?;
        self.smalls.insert(cells, number);
        Ok(number)
    }
}
