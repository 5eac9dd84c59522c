//! Where the board lies in an image.

use crate::{
    render::Frame,
    world::{Point, Region, Size, Space, Tiling},
};

/// Without an image size, a small board's cells are no larger than this.
const MOST_PIXELS_PER_CELL: f64 = 24.0;

#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub image: Size,
    pub tiling: Tiling,
    /// A cell, which on a board is its first, and the pixel of its top left corner.
    pub origin: Point,
    pub corner: [f64; 2],
    pub pixels_per_cell: f64,
}

impl Framing {
    /// The part of the board that a window shows.
    pub fn of(frame: &Frame, space: Space) -> Self {
        let shown = if space == Space::Plane { Some(frame.viewport) } else { frame.covered() };
        let shown = shown.unwrap_or(Size::square(1).rect());
        let corner = [frame.corner[0] - f64::from(shown.x), frame.corner[1] - f64::from(shown.y)];
        Self {
            image: shown.size(),
            tiling: frame.tiling,
            origin: frame.placement.origin,
            corner,
            pixels_per_cell: frame.pixels_per_cell,
        }
    }

    /// A region in the middle of the image. Without an image size, one of at most `longest_side` is cut to fit.
    pub fn whole(region: Region, tiling: Tiling, image: Option<Size>, longest_side: u32) -> Self {
        let room = image.unwrap_or(Size::square(longest_side));
        let sides = (region.width() as f64, region.height() as f64);
        let (width, height) = tiling.box_round(sides);
        let fitting = (f64::from(room.width) / width).min(f64::from(room.height) / height);
        // Whole pixels make every cell the same size.
        let pixels_per_cell =
            if image.is_none() && fitting >= 1.0 { fitting.floor().min(MOST_PIXELS_PER_CELL) } else { fitting };
        let pixels = |cells: f64| cells * pixels_per_cell;
        let side = |cells: f64| (pixels(cells).ceil() as u32).min(longest_side);
        let image = image.unwrap_or(Size::new(side(width), side(height)));
        let margin = |room: u32, cells: f64| ((f64::from(room) - pixels(cells)) / 2.0).round();
        // The middle of the region lies halfway along its diagonal.
        let (right, down) = tiling.shown(sides);
        let corner = [margin(image.width, right), margin(image.height, down)];
        Self { image, tiling, origin: region.corner, corner, pixels_per_cell }
    }
}
