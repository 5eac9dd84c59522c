//! What a view of the plane shows. The renderer gets it as a small board that stands for part of the plane.

use super::{Blocks, CellsInView, Detail, Picture, View, view::widened};
use crate::world::{
    Cell, OutOfMemory, Point, Region, Size, Tree, memory,
    tree::{LEAF_LEVEL, LEAF_SIDE, Square},
};

/// Larger blocks are shrunk to this level. It leaves the renderer room to merge them while the camera pulls back.
const MOST_DRAWN_LEVEL: u32 = 8;
/// The share of live cells that shrunken blocks are given on average. Their true share may be too small to count.
const SHRUNKEN_DENSITY: f64 = 1.0 / 32.0;
/// From afar, a block with little around it is drawn at least this full, and twice as wide, or a ship would be lost.
const SPECK_DENSITY: f64 = 2.0 * SHRUNKEN_DENSITY;
/// Of the 5×5 around it. A small thing may straddle four, and a line takes five.
const MOST_BLOCKS_IN_SPECK: usize = 4;
/// The exposure is set by the squares that are so many levels above a block and have live cells.
const EXPOSURE_LEVELS: u32 = 2;
/// A wider view is this many levels larger, in blocks that are one more.
const WIDER_LEVELS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaneView {
    pub region: Region,
    /// A block of two to this power a side is about a pixel wide. It is 0 unless the detail is plain.
    pub level: u32,
    pub detail: Detail,
}

/// Where a board lies on the plane. A real board is at the origin, and not shrunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub origin: Point,
    /// Each of its cells stands for two to this power a side.
    pub shrink: u32,
}

pub struct PlanePicture {
    pub placement: Placement,
    /// It starts at the board's corner, and covers it.
    pub picture: Picture,
    /// The share of live cells in the parts that have any.
    pub density: f64,
}

impl PlaneView {
    pub const ORIGIN: Self =
        Self { region: Region { corner: Point::ORIGIN, end: Point::new(1, 1) }, level: 0, detail: Detail::Cells };

    /// As [`View::with_margin`].
    pub fn with_margin(self) -> Self {
        Self { region: within_reach(widened(self.region)), ..self }
    }

    /// A coarser view of the surroundings, to stand in wherever the camera outruns this one.
    pub fn wider(self) -> Self {
        let longest = self.region.width().max(self.region.height());
        let margin = longest.saturating_mul(1 << (WIDER_LEVELS - 1)).min(Region::REACH as u64) as i64;
        let level = (self.level + WIDER_LEVELS + 1).min(Region::REACH.ilog2() - EXPOSURE_LEVELS);
        Self { region: within_reach(self.region.grown(margin)), level, detail: Detail::Cells }
    }

    pub fn is_of_blocks(self) -> bool {
        View::has_blocks_of(1 << self.level.min(MOST_DRAWN_LEVEL))
    }

    /// The whole blocks that hold it.
    fn aligned(self) -> Region {
        let down = |place: Point| {
            let Point { x, y } = place - Tree::CENTRE;
            Point::new(x >> self.level << self.level, y >> self.level << self.level) + Tree::CENTRE
        };
        let almost_a_block = (1 << self.level) - 1;
        Region {
            corner: down(self.region.corner),
            end: down(self.region.end + Point::new(almost_a_block, almost_a_block)),
        }
    }
}

fn within_reach(region: Region) -> Region {
    region.overlap(Region::WITHIN_REACH).unwrap_or(Point::ORIGIN.into())
}

impl PlanePicture {
    /// It has no preview.
    pub fn of(tree: &Tree, view: PlaneView) -> Result<Self, OutOfMemory> {
        let region = view.aligned();
        let shrink = view.level.saturating_sub(MOST_DRAWN_LEVEL);
        let true_density = occupied_density(tree, region, (view.level + EXPOSURE_LEVELS).max(LEAF_LEVEL));
        let density = if shrink > 0 { true_density.max(SHRUNKEN_DENSITY) } else { true_density };
        let picture = if view.is_of_blocks() {
            Picture::Blocks(blocks(tree, region, view.level, density / true_density)?)
        } else {
            Picture::Cells(CellsInView::plain(Cell::default(), tree.read(region)?))
        };
        Ok(Self { placement: Placement { origin: region.corner, shrink }, picture, density })
    }

    pub fn region(&self) -> Region {
        let Placement { origin, shrink } = self.placement;
        let Size { width, height } = self.picture.cells().size();
        Region { corner: origin, end: origin + Point::new(i64::from(width) << shrink, i64::from(height) << shrink) }
    }
}

fn occupied_density(tree: &Tree, region: Region, level: u32) -> f64 {
    let mut sum = 0.0;
    let mut squares = 0_u32;
    tree.visit(region, level, |square| {
        sum += square.node.density();
        squares += 1;
    });
    (sum / f64::from(squares.max(1))).max(f64::MIN_POSITIVE)
}

/// `gain` brightens the blocks that are shrunk.
fn blocks(tree: &Tree, region: Region, level: u32, gain: f64) -> Result<Blocks, OutOfMemory> {
    let side = 1_u32 << level.min(MOST_DRAWN_LEVEL);
    let size = Size::new((region.width() >> level) as u32, (region.height() >> level) as u32);
    let width = size.width as usize;
    let cells = f64::from(side * side);
    let mut counts: Vec<u32> = memory::zeroed(size.cells() as usize)?;
    visit_blocks(tree, region, level, |at, density| {
        counts[at] = (density * gain * cells).ceil().clamp(1.0, cells) as u32
    });
    let mut means = if tree.sheets() > 1 { mean_decays(tree, region, level, counts.len()) } else { Vec::new() };
    for at in if level >= LEAF_LEVEL { specks(&counts, width) } else { Vec::new() } {
        let count = counts[at].max((cells * SPECK_DENSITY) as u32);
        for way in [0, 1, width, width + 1] {
            counts[at + way] = count;
            if !means.is_empty() {
                means[at + way] = means[at];
            }
        }
    }
    let decays = means.iter().zip(&counts).map(|(mean, &count)| (mean * f64::from(count)).round() as u32).collect();
    Ok(Blocks { side, cells: Size::new(size.width * side, size.height * side).rect(), counts, decays })
}

/// For each of so many blocks, the mean state of its live cells, less one.
fn mean_decays(tree: &Tree, region: Region, level: u32, blocks: usize) -> Vec<f64> {
    let mut decays = vec![0.0; blocks];
    for sheet in 1..tree.sheets() {
        let weight = f64::from(1 << (sheet - 1));
        visit_blocks(&tree.sheet(sheet), region, level, |at, density| decays[at] += weight * density);
    }
    visit_blocks(tree, region, level, |at, density| decays[at] /= density);
    decays
}

/// Gives `take` each block that has live cells: its number, row by row, and their share of it.
fn visit_blocks(tree: &Tree, region: Region, level: u32, mut take: impl FnMut(usize, f64)) {
    let size = Size::new((region.width() >> level) as u32, (region.height() >> level) as u32);
    let mut take_at = |corner: Point, density: f64| {
        let Point { x, y } = corner - region.corner;
        if let Some(Cell { x, y }) = Point::new(x >> level, y >> level).on(size) {
            take(y as usize * size.width as usize + x as usize, density.max(f64::MIN_POSITIVE));
        }
    };
    tree.visit(region, level.max(LEAF_LEVEL), |square| match level {
        LEAF_LEVEL.. => take_at(square.corner, square.node.density()),
        _ => visit_in_leaf(square, 1 << level, &mut take_at),
    });
}

fn specks(counts: &[u32], width: usize) -> Vec<usize> {
    let to_corner = 2 * (width + 1);
    let is_speck = |&at: &usize| {
        let around = (0..5).flat_map(|row| &counts[at - to_corner + row * width..][..5]);
        around.filter(|&&count| count > 0).nth(MOST_BLOCKS_IN_SPECK).is_none()
    };
    let is_live_inside = |&at: &usize| counts[at] > 0 && (2..width.saturating_sub(2)).contains(&(at % width));
    (to_corner..counts.len().saturating_sub(to_corner)).filter(is_live_inside).filter(is_speck).collect()
}

fn visit_in_leaf(leaf: Square<'_>, side: usize, take: &mut impl FnMut(Point, f64)) {
    for (rows, top) in leaf.node.rows().chunks(side).zip((0..).step_by(side)) {
        for left in (0..LEAF_SIDE).step_by(side) {
            let count: u32 = rows.iter().map(|row| (row >> left & !(u32::MAX << side)).count_ones()).sum();
            if count > 0 {
                take(leaf.corner + Point::new(left as i64, top), f64::from(count) / (side * side) as f64);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Soup;

    fn blocks_of(tree: &Tree, level: u32) -> (Region, Vec<u32>) {
        let view = PlaneView { region: Region::default().grown(20 << level), level, detail: Detail::Cells };
        let taken = PlanePicture::of(tree, view).unwrap();
        let region = taken.region();
        assert!(region.holds(view.region));
        let Picture::Blocks(blocks) = taken.picture else { panic!("it is not of blocks") };
        (region, blocks.counts)
    }

    #[test]
    fn each_block_counts_its_own_cells() {
        let tree = Tree::of_board(&Soup::half(1).board(Size::new(301, 170)).unwrap(), Point::new(-133, -91)).unwrap();
        for level in 3..8 {
            let (region, counts) = blocks_of(&tree, level);
            let width = (region.width() >> level) as i64;
            for (at, count) in (0..).zip(counts) {
                let corner = region.corner + Point::new((at % width) << level, (at / width) << level);
                assert_eq!(
                    tree.read(Region::new(corner, Size::square(1 << level))).unwrap().population(),
                    u64::from(count)
                );
            }
        }
    }

    #[test]
    fn one_cell_shows_from_any_distance() {
        for level in [8, 30, 55] {
            let (_, counts) = blocks_of(&Tree::drawn("O", 3 << level, -5 << level), level);
            assert_eq!(counts.into_iter().filter(|&count| count >= 1 << 12).count(), 4);
        }
    }
}
