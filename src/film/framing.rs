//! Where the board lies in an image.

use crate::{
    picture::Placement,
    render::{Frame, Marks, Memory, Palette},
    show::Pose,
    world::{Point, Region, Size, Space, Spot, Tiling},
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

    /// The same sight, as large as an image of another size can hold it.
    pub fn scaled_to(self, image: Size) -> Self {
        let [old, new] = [self.image, image].map(|size: Size| [size.width, size.height].map(f64::from));
        let scale = (new[0] / old[0]).min(new[1] / old[1]);
        let corner = [0, 1].map(|axis: usize| (self.corner[axis] - old[axis] / 2.0) * scale + new[axis] / 2.0);
        Self { image, corner, pixels_per_cell: self.pixels_per_cell * scale, ..self }
    }

    /// What a show's camera sees.
    pub fn posed(pose: Pose, image: Size, tiling: Tiling, space: Space) -> Self {
        let middle = Spot::from((pose.x, pose.y));
        let origin = if space == Space::Plane { middle.cell } else { Point::ORIGIN };
        let pixels_per_cell = f64::from(image.height) / pose.rows;
        let (right, down) = tiling.shown(Spot::from(origin).way_from(middle));
        let corner = [(image.width, right), (image.height, down)]
            .map(|(side, way)| f64::from(side) / 2.0 + way * pixels_per_cell);
        Self { image, tiling, origin, corner, pixels_per_cell }
    }

    /// It has no board yet.
    pub fn frame(self, states: u16, palette: Palette, memory: Memory) -> Frame {
        Frame {
            viewport: self.image.rect(),
            board: Size::default(),
            placement: Placement { origin: self.origin, shrink: 0 },
            tiling: self.tiling,
            states,
            corner: self.corner,
            pixels_per_cell: self.pixels_per_cell,
            density: 0.0,
            marks: Marks::None,
            counts: false,
            palette,
            memory,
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
