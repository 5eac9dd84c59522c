//! Writes a plane as RLE, a band of rows at a time. Empty space costs nothing.

use std::io::{self, Write};

use super::writer::Lines;
use crate::{
    formats::{comments, export::PlaneExport},
    words::counted,
    world::{
        FarPoint, Tree,
        tree::{LEAF_LEVEL, LEAF_SIDE, Node},
    },
};

/// The text of so many takes from hundreds of megabytes to tens of gigabytes.
const MOST_LEAVES: u64 = 1 << 24;
/// Of a side. The reader goes no further.
const MOST_SIDE_BITS: u64 = 60;

pub fn write_plane(output: &mut impl Write, export: &PlaneExport) -> io::Result<()> {
    let live = export.tree.bounding_box().unwrap_or_default();
    if export.tree.leaves() > MOST_LEAVES || live.width.bits().max(live.height.bits()) > MOST_SIDE_BITS {
        let cells = counted(export.tree.population(), "cell");
        return Err(io::Error::other(format!("a pattern of {cells}, so widely spread, is too large for RLE; use .mc")));
    }
    if let Some(fields) = export.extended_fields(&live.corner()) {
        writeln!(output, "#{fields}")?;
    }
    comments::write_tagged(output, export.name, &export.comments)?;
    writeln!(output, "x = {}, y = {}, rule = {}", live.width, live.height, export.setting)?;
    let from_centre = &-&live.corner() + &FarPoint::from(Tree::CENTRE);
    let tree = export.tree.shifted(&from_centre).map_err(io::Error::other)?;
    let mut pen = Pen { lines: Lines::new(output), x: 0, y: 0, live_run: 0 };
    pen.band(&[(0, &tree.root().quarters()[3])], 0, tree.level() - 1)?;
    pen.end_live_run()?;
    pen.lines.finish()
}

struct Pen<'a, W> {
    lines: Lines<'a, W>,
    /// Just past the last live cell.
    x: u64,
    y: u64,
    /// The live cells up to there that have yet to be written.
    live_run: u64,
}

impl<W: Write> Pen<'_, W> {
    /// The nodes lie side by side, each with its left edge.
    fn band(&mut self, nodes: &[(u64, &Node)], top: u64, level: u32) -> io::Result<()> {
        if nodes.is_empty() {
            return Ok(());
        }
        if level == LEAF_LEVEL {
            let in_row = |y: usize| nodes.iter().map(move |(left, leaf)| (*left, top + y as u64, leaf.rows()[y]));
            return (0..LEAF_SIDE).flat_map(in_row).try_for_each(|(left, y, bits)| self.cells(left, y, bits));
        }
        let half = 1 << (level - 1);
        for (west, top) in [(0, top), (2, top + half)] {
            let halves =
                nodes.iter().flat_map(|(left, node)| [*left, left + half].into_iter().zip(&node.quarters()[west..]));
            self.band(&halves.filter(|(_, node)| !node.is_empty()).collect::<Vec<_>>(), top, level - 1)?;
        }
        Ok(())
    }

    fn cells(&mut self, mut x: u64, y: u64, mut bits: u32) -> io::Result<()> {
        while bits != 0 {
            let dead = bits.trailing_zeros();
            let live = (bits >> dead).trailing_ones();
            self.go_to(x + u64::from(dead), y)?;
            self.live_run += u64::from(live);
            x += u64::from(dead + live);
            self.x = x;
            bits = bits.unbounded_shr(dead + live);
        }
        Ok(())
    }

    fn go_to(&mut self, x: u64, y: u64) -> io::Result<()> {
        if y > self.y {
            self.end_live_run()?;
            self.lines.push(y - self.y, b'$')?;
            self.x = 0;
            self.y = y;
        }
        if x > self.x {
            self.end_live_run()?;
            self.lines.push(x - self.x, b'b')?;
        }
        Ok(())
    }

    fn end_live_run(&mut self) -> io::Result<()> {
        match std::mem::take(&mut self.live_run) {
            0 => Ok(()),
            cells => self.lines.push(cells, b'o'),
        }
    }
}
