//! Where a board lies in one frame, and so which of its cells are in view.

use std::ops::Range;

use super::Palette;
use crate::{
    picture::{Detail, Placement, PlanePicture, PlaneView, View},
    world::{Point, Rect, Region, Size, Tiling},
};

/// Blocks double in size before they get narrower than this on screen.
const LEAST_PIXELS_PER_BLOCK: f64 = 0.8;

/// How births and deaths are previewed. The numbers are those of `shaders/draw/draw.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    None = 0,
    Rings = 1,
    Counters = 2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The pixels to draw in.
    pub viewport: Rect,
    pub board: Size,
    pub placement: Placement,
    pub tiling: Tiling,
    /// The rule's, from 2 up.
    pub states: u16,
    /// The pixel at which the board's top left corner lies.
    pub corner: [f64; 2],
    pub pixels_per_cell: f64,
    /// The share of live cells, which sets the exposure when zoomed out.
    pub density: f64,
    pub marks: Marks,
    /// Whether each cell shows its number of live neighbours.
    pub counts: bool,
    pub palette: Palette,
    pub memory: Memory,
}

/// How a frame builds on the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Memory {
    /// Another board, or another time: no ages or trails carry over.
    Forget,
    /// So many generations have passed. With `damped_seconds`, the time that they took, flicker is smoothed out.
    After { generations: u64, damped_seconds: Option<f64> },
}

impl Frame {
    /// Marks need cells of about a pixel, and counts far more.
    pub const LEAST_PIXELS_FOR_MARKS: f64 = LEAST_PIXELS_PER_BLOCK;
    pub const LEAST_PIXELS_FOR_COUNTS: f64 = 16.0;

    pub fn covered(&self) -> Option<Rect> {
        self.pixels_of(self.board.rect())
    }

    /// The pixel at which a place lies, so many columns and rows from the board's corner.
    fn pixel_at(&self, place: (f64, f64)) -> [f64; 2] {
        let (right, down) = self.tiling.shown(place);
        [self.corner[0] + right * self.pixels_per_cell, self.corner[1] + down * self.pixels_per_cell]
    }

    /// Undoes [`Frame::pixel_at`].
    fn place_at(&self, x: u32, y: u32) -> (f64, f64) {
        let [left, top] = self.corner;
        self.tiling
            .in_cells(((f64::from(x) - left) / self.pixels_per_cell, (f64::from(y) - top) / self.pixels_per_cell))
    }

    /// The box of the pixels whose middles lie on these cells, if any are in the viewport. Cells are never less than
    /// one wide.
    pub(super) fn pixels_of(&self, cells: Rect) -> Option<Rect> {
        let span = |start: f64, end: f64, viewport: Range<u32>| {
            let first = (start - 0.5).ceil();
            let end = (end - 0.5).ceil().max(first + 1.0);
            let in_viewport = |pixel: f64| pixel.clamp(viewport.start.into(), viewport.end.into()) as u32;
            in_viewport(first)..in_viewport(end)
        };
        let overhang = self.tiling.overhang();
        let [left, bottom] = self.pixel_at((f64::from(cells.x) - overhang, f64::from(cells.rows().end) + overhang));
        let [right, top] = self.pixel_at((f64::from(cells.columns().end) + overhang, f64::from(cells.y) - overhang));
        let xs = span(left, right, self.viewport.columns());
        let ys = span(top, bottom, self.viewport.rows());
        Some(rect_of(xs, ys)).filter(|pixels| pixels.size().cells() > 0)
    }

    /// What a picture must hold for this frame.
    pub fn view(&self) -> View {
        let block_side = self.block_side();
        let blocks = self.blocks(block_side);
        let first_cell = |x: u32, y: u32| Point::new((x * block_side).into(), (y * block_side).into());
        let corner = first_cell(blocks.x, blocks.y);
        let end = first_cell(blocks.columns().end, blocks.rows().end);
        View { region: Region { corner, end }, block_side, detail: self.detail() }
    }

    /// What a picture of the plane must hold for this frame, whose board only marks a cell and its pixel.
    pub fn plane_view(&self) -> PlaneView {
        let reach = Region::REACH as f64;
        let cell = |x: u32, y: u32| {
            let (column, row) = self.place_at(x, y);
            Point::new(column.clamp(-reach, reach).floor() as i64, row.clamp(-reach, reach).floor() as i64)
        };
        let Rect { x, y, width, height } = self.viewport;
        let level = (LEAST_PIXELS_PER_BLOCK / self.pixels_per_cell).log2().ceil().max(0.0) as u32;
        let seen = Region::spanning(cell(x, y), cell(x + width, y + height)).moved(self.placement.origin);
        let region = seen.grown(1 << level).overlap(Region::WITHIN_REACH).unwrap_or(self.placement.origin.into());
        PlaneView { region, level, detail: self.detail() }
    }

    /// The same sight of the plane, with a picture of it as the board.
    pub fn over(&self, taken: &PlanePicture) -> Self {
        let Point { x, y } = taken.placement.origin - self.placement.origin;
        Self {
            board: taken.picture.cells().size(),
            placement: taken.placement,
            corner: self.pixel_at((x as f64, y as f64)),
            pixels_per_cell: self.pixels_per_cell * f64::from(taken.placement.shrink).exp2(),
            density: taken.density,
            ..*self
        }
    }

    pub(super) fn block_side(&self) -> u32 {
        let least = (LEAST_PIXELS_PER_BLOCK / self.pixels_per_cell).ceil() as u32;
        least.clamp(1, View::LARGEST_BLOCK_SIDE).next_power_of_two()
    }

    pub(super) fn detail(&self) -> Detail {
        if self.counts && self.pixels_per_cell >= Self::LEAST_PIXELS_FOR_COUNTS {
            Detail::Neighbours
        } else if self.marks != Marks::None && self.block_side() == 1 {
            Detail::Next
        } else {
            Detail::Cells
        }
    }

    /// The blocks under the covered pixels, and one more on each side for blending.
    pub(super) fn blocks(&self, block_side: u32) -> Rect {
        let span = |start: f64, end: f64, cells: u32| {
            let block = |place: f64| place / f64::from(block_side);
            let last_on_board = cells.div_ceil(block_side) - 1;
            let first = ((block(start) - 1.0) as u32).min(last_on_board);
            let last = ((block(end) + 1.0) as u32).min(last_on_board);
            first..last + 1
        };
        let covered = self.covered().unwrap_or_default();
        let (left, top) = self.place_at(covered.x, covered.y);
        let (right, bottom) = self.place_at(covered.columns().end, covered.rows().end);
        rect_of(span(left, right, self.board.width), span(top, bottom, self.board.height))
    }

    /// The share of live cells that makes a pixel fully bright. Pixels of many cells vary less about the board's
    /// mean, so they get a narrower range, and on a nearly empty board one glider is enough. It has no steps, so that
    /// the brightness does not jump while zooming.
    pub(super) fn brightest(&self) -> f64 {
        let mean = self.density;
        let cells_across = (1.1 / self.pixels_per_cell).max(1.0);
        let about_the_mean = mean * (1.8 + 36.0 / cells_across);
        let one_glider = 4.0 / (cells_across * cells_across);
        let widest = (0.4 + mean + 0.75 / cells_across).min(1.0);
        about_the_mean.max(one_glider).min(widest)
    }
}

fn rect_of(xs: Range<u32>, ys: Range<u32>) -> Rect {
    Rect { x: xs.start, y: ys.start, width: xs.len() as u32, height: ys.len() as u32 }
}
