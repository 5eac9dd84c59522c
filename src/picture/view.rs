//! The part of a world that is looked at, and how closely.

use std::ops::Range;

use crate::world::{Point, Rect, Region, Size};

/// Below this side, a block's cells take no more room than its count would.
const LEAST_COUNTED_SIDE: u32 = 8;
/// The most blocks across an overview of a whole board.
const OVERVIEW_BLOCKS: u32 = 1024;
/// A margin is at least this fraction of the view.
const MARGINS_PER_VIEW: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Cells,
    /// And the next generation.
    Next,
    /// And each cell's count of neighbours too.
    Neighbours,
}

impl Detail {
    /// So many cells take only milliseconds.
    fn cheap_cells(self) -> u64 {
        match self {
            Self::Cells => 1 << 24,
            Self::Next => 1 << 20,
            Self::Neighbours => 1 << 14,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// It may reach off the board.
    pub region: Region,
    /// The side of a square of cells that is about a pixel wide: a power of two, and 1 unless the detail is plain.
    pub block_side: u32,
    pub detail: Detail,
}

impl View {
    pub const LARGEST_BLOCK_SIDE: u32 = 1024;

    pub fn overview(board: Size) -> Self {
        let block_side = board.width.max(board.height).div_ceil(OVERVIEW_BLOCKS).next_power_of_two();
        Self { region: Region::of(board), block_side, detail: Detail::Cells }
    }

    pub fn is_of_blocks(self) -> bool {
        Self::has_blocks_of(self.block_side)
    }

    pub(super) fn has_blocks_of(side: u32) -> bool {
        side >= LEAST_COUNTED_SIDE
    }

    /// The cells that a picture of it holds: whole blocks, as far as they lie on the board. If none is in view, the
    /// nearest stands in, so that no picture is empty.
    pub fn rect_on(self, board: Size) -> Rect {
        let side = if self.is_of_blocks() { self.block_side.into() } else { 1 };
        let nearest = Region::from(self.region.middle()).kept_in(Region::of(board));
        let Region { corner, end } = self.region.union(nearest);
        let xs = rounded_outwards(corner.x..end.x, side);
        let ys = rounded_outwards(corner.y..end.y, side);
        region_of(xs, ys).within(board).unwrap_or_default()
    }

    /// For a camera that may move before the picture arrives. A small board is taken whole, and a large one with a
    /// margin that stays the same through small moves, so that most moves need no new picture.
    pub fn with_margin(self, board: Size) -> Self {
        if board.cells() <= self.detail.cheap_cells() {
            return Self { region: Region::of(board), block_side: 1, ..self };
        }
        let region = widened(self.region);
        let block_side = if self.is_of_blocks() { self.block_side } else { 1 };
        Self { region: Self { region, ..self }.rect_on(board).into(), block_side, ..self }
    }
}

/// With a margin that stays the same through small moves.
pub(super) fn widened(Region { corner, end }: Region) -> Region {
    let widened = |start: i64, end: i64| {
        let margin = end.abs_diff(start).div_ceil(MARGINS_PER_VIEW).next_power_of_two() as i64;
        rounded_outwards(start - margin..end + margin, margin)
    };
    region_of(widened(corner.x, end.x), widened(corner.y, end.y))
}

fn rounded_outwards(span: Range<i64>, step: i64) -> Range<i64> {
    span.start.div_euclid(step) * step..(span.end + step - 1).div_euclid(step) * step
}

fn region_of(xs: Range<i64>, ys: Range<i64>) -> Region {
    Region { corner: Point::new(xs.start, ys.start), end: Point::new(xs.end, ys.end) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_holds_the_view_and_grows_with_it_and_not_with_the_board() {
        let board = Size::square(Size::MAX_SIDE);
        for block_side in [1, 4, 8, 64] {
            let size = Size::new(1280 * block_side, 700 * block_side);
            let mut different = Vec::new();
            for x in (0..1280).map(|pixel| 10_000 + pixel * i64::from(block_side)) {
                let view = View { region: Region::new(Point::new(x, 9000), size), block_side, detail: Detail::Cells };
                let wider = view.with_margin(board);
                assert!(wider.region.holds(view.region.within(board).unwrap().into()));
                assert!(wider.rect_on(board).size().cells() <= 4 * size.cells());
                different.push(wider);
            }
            different.dedup();
            assert!(different.len() <= 12, "{} pictures for a pan across the screen", different.len());
        }
    }
}
