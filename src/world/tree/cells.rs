//! From boards to the plane and back.

use super::{Builder, LEAF_LEVEL, LEAF_SIDE, Node, Quarters, Square, Tree};
use crate::world::{Blend, Board, Cell, OutOfMemory, Point, Region, Stamp, or_bits};

impl Tree {
    /// With the board's top left cell at `corner`.
    pub fn of_board(board: &Board, corner: Point) -> Result<Self, OutOfMemory> {
        Self::default().blended(board, corner, Blend::Add)
    }

    pub fn stamped(&self, stamp: &Stamp) -> Result<Self, OutOfMemory> {
        self.blended(&stamp.cells, stamp.corner, stamp.blend)
    }

    fn blended(&self, cells: &Board, corner: Point, blend: Blend) -> Result<Self, OutOfMemory> {
        let first = self.sheet_blended(cells, corner, blend)?;
        self.by_sheets(cells.sheets(), |sheet, index| {
            let cleared = match (index, blend) {
                (0, _) => return Ok(first.clone()),
                (_, Blend::Replace) => sheet.without(Region::new(corner, cells.size()))?,
                _ => sheet.sheet_blended(cells, corner, Blend::Erase)?,
            };
            let Some(ages) = cells.sheet(index) else { return Ok(cleared) };
            cleared.sheet_blended(ages, corner, Blend::Add)?.only_under(&first)
        })
    }

    fn sheet_blended(&self, cells: &Board, corner: Point, blend: Blend) -> Result<Self, OutOfMemory> {
        let region = Region::new(corner, cells.size());
        let mut stamping = Stamping { cells, region, blend, builder: Builder::default() };
        self.remade(region, |square| stamping.on(square))
    }

    pub fn read(&self, region: Region) -> Result<Board, OutOfMemory> {
        let sheets = std::iter::once(self).chain(&self.decay).map(|sheet| sheet.read_sheet(region));
        Ok(Board::of_sheets(sheets.collect::<Result<Vec<_>, _>>()?))
    }

    fn read_sheet(&self, region: Region) -> Result<Board, OutOfMemory> {
        let mut board = Board::new(region.size())?;
        self.visit(region, LEAF_LEVEL, |leaf| {
            let Some(Region { corner, end }) = leaf.region().overlap(region) else { return };
            for y in corner.y..end.y {
                let bits = leaf.node.rows()[(y - leaf.corner.y) as usize] & columns_of(leaf, region);
                or_bits(board.row_mut((y - region.corner.y) as u32), leaf.corner.x - region.corner.x, bits.into());
            }
        });
        Ok(board)
    }

    /// The share of live cells in a square of any level, by its column and row from the centre. It is 0 only if
    /// there are none.
    pub fn density_of(&self, square: Cell, level: u32) -> f64 {
        let top = self.level.max(level + u32::BITS + 1);
        let root = self.root_at(top);
        let bit = |number: u32, at: u32| number.unbounded_shr(at - level) as usize & 1;
        let descend = |node: &'_ Node, at: u32| node.quarters()[2 * bit(square.y, at) + bit(square.x, at)].clone();
        let node =
            (level.max(LEAF_LEVEL)..top - 1).rev().fold(root.quarters()[3].clone(), |node, at| descend(&node, at));
        if level >= LEAF_LEVEL {
            return if node.is_empty() { 0.0 } else { node.density().max(f64::MIN_POSITIVE) };
        }
        let [left, top] = [square.x, square.y].map(|place| (place << level) as usize % LEAF_SIDE);
        let side = 1 << level;
        let live: u32 =
            node.rows()[top..][..side].iter().map(|row| (row >> left & !(u32::MAX << side)).count_ones()).sum();
        f64::from(live) / (side * side) as f64
    }

    /// Those within reach, from the top row down and from left to right.
    pub fn live_cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        self.visit(Region::WITHIN_REACH, LEAF_LEVEL, |leaf| {
            for (y, &row) in (0..).zip(leaf.node.rows()).filter(|(_, row)| **row != 0) {
                cells.extend(
                    (0..LEAF_SIDE as i64).filter(|x| row >> x & 1 == 1).map(|x| leaf.corner + Point::new(x, y)),
                );
            }
        });
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells
    }

    /// As [`Board::drawn`], with its top left cell at (x, y).
    #[cfg(test)]
    pub fn drawn(picture: &str, x: i64, y: i64) -> Self {
        Self::of_board(&Board::drawn(picture), Point::new(x, y)).unwrap()
    }
}

/// The bits of a leaf's rows that lie in the columns of a region that overlaps it.
pub(super) fn columns_of(leaf: Square<'_>, region: Region) -> u32 {
    let left_of = |x: i64| !u32::MAX.unbounded_shl(x.saturating_sub(leaf.corner.x).clamp(0, 32) as u32);
    left_of(region.end.x) & !left_of(region.corner.x)
}

struct Stamping<'a> {
    cells: &'a Board,
    region: Region,
    blend: Blend,
    builder: Builder,
}

impl Stamping<'_> {
    fn on(&mut self, square: Square<'_>) -> Result<Node, OutOfMemory> {
        let Some(covered) = square.region().overlap(self.region) else { return Ok(square.node.clone()) };
        if square.level > LEAF_LEVEL {
            let mut quarters = Quarters::default();
            for (index, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.on(square.quarter(index))?;
            }
            return self.builder.branch(quarters);
        }
        let mut rows = *square.node.rows();
        let corner = self.region.corner;
        for y in covered.corner.y..covered.end.y {
            let new = self.cells.bits(square.corner.x - corner.x, (y - corner.y) as u32) as u32;
            let row = &mut rows[(y - square.corner.y) as usize];
            *row = match self.blend {
                Blend::Add => *row | new,
                Blend::Erase => *row & !new,
                Blend::Flip => *row ^ new,
                Blend::Replace => *row & !columns_of(square, self.region) | new,
            };
        }
        self.builder.leaf(&rows)
    }
}
