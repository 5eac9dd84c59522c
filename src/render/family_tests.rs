//! Pictures under rules with dying states, with hexagonal cells, or with other neighbours than Life's.

use std::collections::HashMap;

use super::{
    Colour, Frame, Marks,
    tests::{Image, PALETTE, cells, draw, frame, render_frame, window_on},
};
use crate::{
    engine::{
        picture_of_plane,
        testing::{BOTH_EDGES, rule, world, wrapping},
    },
    picture::{Picture, View},
    rule::{Phase, Rule},
    world::{Board, Cell, Point, Size, Tiling, Tree, reference},
};

/// Of all of a board, with some backdrop round it.
fn framed(board: &Board, rule: Rule, pixels_per_cell: f64, marks: Marks) -> Frame {
    let tiling = Tiling::of(rule);
    let Size { width, height } = board.size();
    let (across, down) = tiling.box_round(((width + 2).into(), (height + 2).into()));
    let left = 1.0 - tiling.shown((0.0, (height + 1).into())).0;
    Frame {
        viewport: Size::new((across * pixels_per_cell) as u32, (down * pixels_per_cell) as u32).rect(),
        corner: [left.round() * pixels_per_cell, pixels_per_cell],
        tiling,
        states: rule.states(),
        ..frame(board, pixels_per_cell, marks)
    }
}

/// The pixel of a cell's middle.
fn middle(frame: &Frame, x: i64, y: i64) -> (f64, f64) {
    let (x, y) = (x as f64 + 0.5, y as f64 + 0.5);
    let (right, down) = if frame.tiling == Tiling::Hexagons { (x - y / 2.0, y * 0.75_f64.sqrt()) } else { (x, y) };
    (frame.corner[0] + right * frame.pixels_per_cell, frame.corner[1] + down * frame.pixels_per_cell)
}

fn near_middle(image: &Image, frame: &Frame, cell: Cell, (right, down): (i32, i32)) -> Colour {
    let (x, y) = middle(frame, cell.x.into(), cell.y.into());
    image.at((x + f64::from(right)) as u32, (y + f64::from(down)) as u32)
}

/// Drivers round differently.
fn is_alike(own: Colour, other: Colour, leeway: u8) -> bool {
    own.into_iter().zip(other).all(|(own, other)| own.abs_diff(other) <= leeway)
}

#[test]
fn every_state_has_its_colour_close_up_and_at_a_pixel_a_cell() {
    for rule in ["/2/3", "345/2/4", "2/13/21", "23/3/200", "23/3/256", "23/2/5H"].map(rule) {
        let board = Board::of_random_states(Size::new(130, 20), rule.states(), 3);
        for pixels_per_cell in if rule.is_hexagonal() { [4.0, 9.0] } else { [1.0, 7.0] } {
            let frame = framed(&board, rule, pixels_per_cell, Marks::None);
            let image = render_frame(&wrapping(&board), rule, &frame);
            for cell in cells(board.size()) {
                let shown = near_middle(&image, &frame, cell, (0, 0));
                let state = board.state(cell);
                assert!(is_alike(shown, PALETTE.state_colour(state, rule.states()), 1), "{rule}: {state} is {shown:?}");
            }
        }
    }
}

#[test]
fn from_afar_a_patch_of_one_state_keeps_its_colour_on_a_board_and_on_the_plane() {
    let rule = rule("2/13/21");
    let mut board = Board::new(Size::new(2048, 512)).unwrap();
    let states = [1, 2, 11, 20];
    for (left, state) in (0..).step_by(512).zip(states) {
        (0..512).for_each(|y| board.set_states(y, left..left + 512, state).unwrap());
    }
    let tree = Tree::of_board(&board, Point::ORIGIN).unwrap();
    for cells_per_pixel in [2, 8, 64] {
        let frame = Frame { states: 21, ..frame(&board, 1.0 / f64::from(cells_per_pixel), Marks::None) };
        let taken = picture_of_plane(&tree, rule, frame.plane_view()).unwrap();
        for image in [render_frame(&wrapping(&board), rule, &frame), draw(&taken.picture, &frame.over(&taken))] {
            for (x, state) in (256..).step_by(512).zip(states) {
                let shown = image.at(x / cells_per_pixel, 256 / cells_per_pixel);
                assert!(is_alike(shown, PALETTE.state_colour(state, 21), 1), "{state} is {shown:?}");
            }
        }
    }
}

#[test]
fn states_and_hexagons_are_drawn_alike_from_every_kind_of_picture() {
    let rule = rule("23/2/7H");
    let board = Board::of_random_states(Size::new(1100, 1201), 7, 9);
    let world = wrapping(&board);
    for pixels_per_cell in [9.0, 1.0, 0.45, 0.11, 0.06, 0.013] {
        for corner in [(-3.0, -2.0), (234.5, 547.0), (400.0, 900.0)] {
            let frame = Frame { tiling: Tiling::Hexagons, states: 7, ..window_on(&board, pixels_per_cell, corner) };
            let image = render_frame(&world, rule, &frame);
            let view = frame.view();
            for other in [view.with_margin(board.size()), View { block_side: (view.block_side / 2).max(1), ..view }] {
                assert!(draw(&Picture::of(&world, other).unwrap(), &frame) == image, "{pixels_per_cell} at {corner:?}");
            }
            assert!(image.pixels.iter().any(|pixel| pixel[1] > 40), "{pixels_per_cell} at {corner:?}");
        }
    }
}

#[test]
fn each_pixel_shows_the_hexagon_with_the_nearest_middle_on_a_board_and_on_the_plane() {
    let rule = rule("B2/S34H");
    let board = Board::of_random_states(Size::new(9, 7), 2, 1);
    let frame = framed(&board, rule, 24.0, Marks::None);
    let on_board = render_frame(&wrapping(&board), rule, &frame);
    let taken = picture_of_plane(&Tree::of_board(&board, Point::ORIGIN).unwrap(), rule, frame.plane_view()).unwrap();
    let on_plane = draw(&taken.picture, &frame.over(&taken));
    let places: Vec<Point> = (-8..18).flat_map(|x| (-3..11).map(move |y| Point::new(x, y))).collect();
    for pixel in cells(frame.viewport.size()) {
        let distance = |place: &Point| {
            let (x, y) = middle(&frame, place.x, place.y);
            (x - f64::from(pixel.x) - 0.5).hypot(y - f64::from(pixel.y) - 0.5)
        };
        let mut nearest: Vec<(f64, Point)> = places.iter().map(|place| (distance(place), *place)).collect();
        nearest.select_nth_unstable_by(1, |a, b| a.0.total_cmp(&b.0));
        let to_border = (nearest[1].0.powi(2) - nearest[0].0.powi(2)) / (2.0 * frame.pixels_per_cell);
        let is_alive = nearest[0].1.on(board.size()).map(|cell| board.get(cell));
        let shown = [&on_board, &on_plane].map(|image| image.at(pixel.x, pixel.y));
        match is_alive {
            Some(true) if to_border > 2.5 => assert_eq!(shown, [PALETTE.live; 2], "{pixel:?}"),
            Some(false) if to_border > 1.1 => assert_eq!(shown, [PALETTE.dead; 2], "{pixel:?}"),
            None if to_border > 1.1 => assert_eq!(shown, [PALETTE.backdrop, PALETTE.dead], "{pixel:?}"),
            _ if to_border < 0.1 => assert!(is_alike(shown[1], PALETTE.grid, 3), "{pixel:?}"),
            _ => {}
        }
    }
}

#[test]
fn marks_lie_on_exactly_the_cells_that_enter_or_leave_state_1_under_every_family() {
    let near = ["B2-a3/S1c2-i34q", "B2/S34H", "B13/S012V", "B026/S1", "345/2/4", "12/02/3", "23/2/5H"];
    let rules = near.into_iter().chain(["R2,C0,M1,S9..13,B10..12,NM", "R3,C6,M0,S6..10,B8..11,NC"]).map(rule);
    for (rule, edges) in rules.zip(BOTH_EDGES.into_iter().cycle()) {
        let board = Board::of_random_states(Size::new(23, 9), rule.states(), 7);
        let phase = rule.phase_after(Phase::Even, 1);
        let next = reference::after_from(&board, rule, edges, phase, 1);
        let frame = framed(&board, rule, 30.0, Marks::Rings);
        let image = render_frame(&world(&board, edges).in_phase(phase), rule, &frame);
        for cell in cells(board.size()) {
            let [now, then] = [&board, &next].map(|board| board.state(cell));
            let has = |colour: Colour| (0..12).any(|right| near_middle(&image, &frame, cell, (right, 0)) == colour);
            let expected = (now == 0 && then == 1, now == 1 && then != 1);
            assert_eq!((has(PALETTE.birth), has(PALETTE.death)), expected, "{cell:?} under {rule}");
            let colour = if expected.1 { PALETTE.death } else { PALETTE.state_colour(now, rule.states()) };
            assert!(is_alike(near_middle(&image, &frame, cell, (0, 0)), colour, 1), "{cell:?} under {rule}");
        }
    }
}

#[test]
fn neighbours_are_counted_as_the_rule_counts_them_or_not_at_all() {
    let board = Board::drawn("OOO/OOO/OOO").centred_on(Size::square(7));
    let mut with_dying = board.clone();
    with_dying.set_state(Cell::new(2, 2), 2).unwrap();
    let mut found = HashMap::new();
    let far = "R2,C0,M0,S5..9,B6..7,NM";
    for (spelling, board) in [("B2/S34H", &board), ("B2/S3V", &board), ("/2/3", &with_dying), (far, &board)] {
        let rule = rule(spelling);
        let view = Frame { counts: true, ..framed(board, rule, 20.0, Marks::Rings) }.plane_view();
        let taken = picture_of_plane(&Tree::of_board(board, Point::ORIGIN).unwrap(), rule, view).unwrap();
        let Picture::Cells(held) = &taken.picture else { panic!("it is not of cells") };
        let Point { x, y } = Point::new(3, 3) - taken.placement.origin;
        let index = (y * i64::from(held.now.size().width) + x) as usize;
        found.insert(spelling, held.neighbours.as_ref().map(|counts| counts[index]));
    }
    assert_eq!(found, [("B2/S34H", Some(6)), ("B2/S3V", Some(4)), ("/2/3", Some(7)), (far, None)].into());
}
