//! Writes a plane as RLE, a band of rows at a time. Empty space costs nothing.

use std::io::{self, Write};

use super::pen::Pen;
use crate::{
    formats::{comments, export::PlaneExport, stack::Stack},
    words::counted,
    world::{
        FarPoint, Tree,
        tree::{LEAF_LEVEL, LEAF_SIDE},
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
    let roots = Stack::roots_of(&tree);
    let mut writer = Bands { pen: Pen::new(output, export.has_many_states()), sheets: tree.sheets() };
    writer.band(&[(0, Stack::of(&roots).quarter(3))], 0, tree.level() - 1)?;
    writer.pen.finish()
}

struct Bands<'a, W> {
    pen: Pen<'a, W>,
    sheets: usize,
}

impl<W: Write> Bands<'_, W> {
    /// The squares lie side by side, each with its left edge.
    fn band(&mut self, squares: &[(u64, Stack)], top: u64, level: u32) -> io::Result<()> {
        if squares.is_empty() {
            return Ok(());
        }
        if level == LEAF_LEVEL {
            for (y, (left, leaf)) in (0..LEAF_SIDE).flat_map(|y| squares.iter().map(move |square| (y, square))) {
                self.pen.cells(*left as i64, top + y as u64, &leaf.row(y)[..self.sheets])?;
            }
            return Ok(());
        }
        let half = 1 << (level - 1);
        for (west, top) in [(0, top), (2, top + half)] {
            let halves = squares
                .iter()
                .flat_map(|(left, stack)| [(*left, stack.quarter(west)), (left + half, stack.quarter(west + 1))]);
            self.band(&halves.filter(|(_, stack)| !stack.is_empty()).collect::<Vec<_>>(), top, level - 1)?;
        }
        Ok(())
    }
}
