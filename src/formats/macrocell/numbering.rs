//! Writes a macrocell's nodes, which are numbered from 1 as they come. Node 0 is empty.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::Small;
use crate::{formats::limits::MAX_NODES, words::grouped};

pub struct Numbering<'a, W> {
    output: &'a mut W,
    count: u32,
    /// The numbers of the nodes that are smaller than a tree's leaf.
    smalls: FxHashMap<Small, u32>,
    shared: FxHashMap<(u32, [u32; 4]), u32>,
}

impl<'a, W: Write> Numbering<'a, W> {
    pub fn new(output: &'a mut W) -> Self {
        Self { output, count: 0, smalls: FxHashMap::default(), shared: FxHashMap::default() }
    }

    fn next_number(&mut self) -> io::Result<u32> {
        if self.count == MAX_NODES {
            return Err(io::Error::other(format!("a macrocell holds {} nodes at most; use .rle", grouped(MAX_NODES))));
        }
        self.count += 1;
        Ok(self.count)
    }

    pub fn branch(
        &mut self,
        level: u32,
        [north_west, north_east, south_west, south_east]: [u32; 4],
    ) -> io::Result<u32> {
        writeln!(self.output, "{level} {north_west} {north_east} {south_west} {south_east}")?;
        self.next_number()
    }

    /// A branch that may be empty, or have been written before.
    pub fn shared_branch(&mut self, level: u32, quarters: [u32; 4]) -> io::Result<u32> {
        if let Some(&number) = self.shared.get(&(level, quarters)).or((quarters == [0; 4]).then_some(&0)) {
            return Ok(number);
        }
        let number = self.branch(level, quarters)?;
        self.shared.insert((level, quarters), number);
        Ok(number)
    }

    pub fn small(&mut self, cells: Small) -> io::Result<u32> {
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
