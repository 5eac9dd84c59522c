use super::{
    Colour, Finish, Frame, Marks, Palette,
    tests::{OFFSCREEN, PALETTE, frame},
};
use crate::{
    engine::testing::wrapping,
    picture::Picture,
    world::{Board, Point, Size, Tiling},
};

fn sight(board: &Board, pixels_per_cell: f64) -> (Picture, Frame) {
    let frame = frame(board, pixels_per_cell, Marks::None);
    (Picture::of(&wrapping(board), frame.view()).unwrap(), frame)
}

/// A block of cells a quarter of the way across and down.
fn blot() -> Board {
    Board::drawn("OOOO/OOOO/OOOO/OOOO").reframed(Size::new(160, 90), Point::new(38, 20)).unwrap()
}

/// The red at each cell's middle, which in this palette only the glow gives.
fn glow(pixels_per_cell: u32, tiling: Tiling, glow: f64) -> impl Fn(u32, u32) -> u8 {
    let (picture, frame) = sight(&blot(), pixels_per_cell.into());
    let frame = Frame { tiling, palette: Palette { backdrop: PALETTE.dead, ..PALETTE }, ..frame };
    let mut canvas = OFFSCREEN.canvas(frame.viewport.size());
    let pixels = canvas.draw_with(&picture, &frame, Finish { glow, faded: 1.0 }, |_| {}).unwrap();
    move |x, y| pixels[((y * frame.viewport.width + x) * pixels_per_cell) as usize][0]
}

#[test]
fn the_glow_lies_round_the_live_cells_and_is_the_same_on_any_screen() {
    let [small, large] = [4, 12].map(|pixels| glow(pixels, Tiling::Squares, 1.0));
    assert!(small(43, 22) > 30 && small(43, 22) > small(46, 22) && small(46, 22) > small(50, 22));
    assert_eq!([small(120, 22), small(40, 80), glow(4, Tiling::Squares, 0.0)(43, 22)], [0; 3]);
    for way in 3..12 {
        let sides = [small(40 + way, 22), small(40 - way, 22), small(40, 22 + way), large(40 + way, 22)];
        assert!(sides.iter().max().unwrap() - sides.iter().min().unwrap() <= 8, "{way}: {sides:?}");
    }
    // Rows of hexagons slant to the left, and lie closer together.
    let slanted = glow(4, Tiling::Hexagons, 1.0);
    assert!(slanted(25, 19) > 30 && slanted(25, 19).abs_diff(slanted(33, 19)) <= 8);
}

#[test]
fn a_cross_fade_goes_from_the_last_picture_to_the_new_one_through_their_mean() {
    let (picture, old) = sight(&Board::new(Size::new(40, 30)).unwrap(), 2.0);
    let filled = |dead: Colour| Frame { palette: Palette { dead, ..PALETTE }, ..old };
    let mut canvas = OFFSCREEN.canvas(old.viewport.size());
    canvas.draw(&picture, &filled([200, 0, 0, 255])).unwrap();
    canvas.cut();
    for (faded, expected) in [(0.0, [200, 0]), (0.5, [100, 50]), (1.0, [0, 100])] {
        let pixels =
            canvas.draw_with(&picture, &filled([0, 100, 0, 255]), Finish { glow: 0.0, faded }, |_| {}).unwrap();
        let is_right = |pixel: &Colour| pixel[0].abs_diff(expected[0]) <= 1 && pixel[1].abs_diff(expected[1]) <= 1;
        assert!(pixels.iter().all(is_right), "{faded}: {:?}", pixels[0]);
    }
}
