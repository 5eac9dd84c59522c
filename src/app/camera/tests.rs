use super::*;

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let mut camera = Camera::default();
    camera.fit(Size::square(65_536));
    let pointer = ScreenPoint::new(250.0, 410.0);
    let before = camera.place_at(pointer);
    for _ in 0..60 {
        camera.zoom(1.2, pointer);
        assert_eq!(camera.place_at(pointer), before);
    }
    assert_eq!(camera.points_per_cell(), MOST_POINTS_PER_CELL);
}

fn on_the_plane(live: Region) -> Camera {
    let mut camera = Camera::default();
    camera.follow(live);
    camera.fit(None);
    camera
}

fn shows(camera: &Camera, region: Region) -> bool {
    let [first, last] = [(0.0, 0.0), (800.0, 600.0)].map(|(x, y)| camera.place_at(ScreenPoint::new(x, y)));
    Region::spanning(first, last).holds(region)
}

#[test]
fn one_zoom_goes_from_the_widest_view_of_the_plane_to_a_single_far_cell() {
    let cell = Point::new((1 << 59) + 12_345, -(1 << 58) - 7);
    let mut camera = on_the_plane(cell.into());
    let middle = camera.viewport().middle;
    (0..300).for_each(|_| camera.zoom(1.0 / 1.2, middle));
    assert!(shows(&camera, Region::from(cell).grown((1 << 59) - 1)));
    (0..300).for_each(|_| camera.zoom(1.2, middle));
    assert_eq!(camera.place_at(ScreenPoint::new(middle.x + MOST_POINTS_PER_CELL, middle.y)), cell + Point::new(1, 0));
}

#[test]
fn a_growing_pattern_is_kept_in_view_until_the_user_pans() {
    let mut camera = on_the_plane(Point::ORIGIN.into());
    camera.follow(Region::default().grown(10));
    assert!(!camera.is_moving());
    for exponent in [6, 20, 59, 3] {
        let live = Region::default().grown(1 << exponent).moved(Point::new(1 << exponent, 0));
        camera.follow(live);
        (0..300).for_each(|_| camera.animate(0.02));
        assert!(shows(&camera, live) && !shows(&camera, live.grown(8 << exponent.min(57))), "{exponent}");
        assert!(!camera.is_moving());
    }
    camera.pan(1.0, 0.0);
    camera.follow(Region::default().grown(1 << 30));
    assert!(!camera.is_moving());
}

fn over_hexagons(board: Size) -> Camera {
    let mut camera = Camera::default();
    camera.fit(board);
    camera.set_rule("B2/S34H".parse().unwrap());
    camera
}

fn screen_points() -> impl Iterator<Item = ScreenPoint> {
    (0..=80).flat_map(|x| (0..=60).map(move |y| ScreenPoint::new(f64::from(10 * x), f64::from(10 * y))))
}

#[test]
fn the_pointer_is_on_the_hexagon_with_the_nearest_middle() {
    let mut camera = over_hexagons(Size::square(9));
    camera.pan(3.3, -7.1);
    for point in screen_points() {
        let distance = |cell: Point| {
            let middle = camera.point_of(Spot::middle_of(cell.into()));
            (middle.x - point.x).hypot(middle.y - point.y)
        };
        let cell = camera.place_at(point);
        let mut around = (-2..=2).flat_map(|x| (-2..=2).map(move |y| cell + Point::new(x, y)));
        assert!(around.all(|other| distance(cell) <= distance(other) + 1e-9), "{point:?}");
    }
}

#[test]
fn hexagons_stay_under_the_pointer_through_a_zoom_and_a_drag() {
    let mut camera = over_hexagons(Size::square(4096));
    let before = camera.place_at(ScreenPoint::new(350.0, 410.0));
    for _ in 0..40 {
        camera.zoom(1.2, ScreenPoint::new(350.0, 410.0));
        assert_eq!(camera.place_at(ScreenPoint::new(350.0, 410.0)), before);
    }
    camera.pan(100.0, -400.0);
    assert_eq!(camera.place_at(ScreenPoint::new(450.0, 10.0)), before);
}

#[test]
fn a_slanted_board_is_fitted_into_the_view() {
    for board in [Size::square(300), Size::new(2000, 300), Size::new(300, 2000)] {
        let camera = over_hexagons(board);
        let top_right = camera.point_of(Point::new(board.width.into(), 0));
        let room = (800.0 - top_right.x).min(top_right.y);
        assert!((FIT_MARGIN..2.0 * FIT_MARGIN).contains(&room), "{top_right:?}");
    }
}
