//! Where the board lies in an image.

use crate::{render::Frame, world::Size};

/// Without an image size, a small board's cells are no larger than this.
const MOST_PIXELS_PER_CELL: f64 = 24.0;

#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub image: Size,
    /// The pixel of the board's top left corner.
    pub corner: [f64; 2],
    pub pixels_per_cell: f64,
}

impl Framing {
    /// The part of the board that a window shows.
    pub fn of(frame: &Frame) -> Self {
        let shown = frame.covered().unwrap_or(Size::square(1).rect());
        let corner = [frame.corner[0] - f64::from(shown.x), frame.corner[1] - f64::from(shown.y)];
        Self { image: shown.size(), corner, pixels_per_cell: frame.pixels_per_cell }
    }

    /// The whole board in the middle of the image. Without an image size, one of at most `longest_side` is cut to fit.
    pub fn whole_board(board: Size, image: Option<Size>, longest_side: u32) -> Self {
        let room = image.unwrap_or(Size::square(longest_side));
        let fitting =
            (f64::from(room.width) / f64::from(board.width)).min(f64::from(room.height) / f64::from(board.height));
        // Whole pixels make every cell the same size.
        let pixels_per_cell =
            if image.is_none() && fitting >= 1.0 { fitting.floor().min(MOST_PIXELS_PER_CELL) } else { fitting };
        let pixels = |cells: u32| f64::from(cells) * pixels_per_cell;
        let image = image.unwrap_or(Size::new(pixels(board.width).ceil() as u32, pixels(board.height).ceil() as u32));
        let margin = |room: u32, cells: u32| ((f64::from(room) - pixels(cells)) / 2.0).round();
        Self { image, corner: [margin(image.width, board.width), margin(image.height, board.height)], pixels_per_cell }
    }
}
