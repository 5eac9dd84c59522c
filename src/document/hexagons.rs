//! Turning and mirroring hexagonal cells, whose rows are slanted, so that a square's flips would break their shapes.

use std::ops::Range;

use super::{Mirror, Transform};
use crate::{
    rule::Symmetry,
    world::{Board, OutOfMemory, Point, Region, Stamp, Tiling},
};

/// As it looks on screen, about cell (0, 0). A rotation is a sixth of a turn.
fn moved(transform: Transform, Point { x, y }: Point) -> Point {
    match transform {
        Transform::Rotate => Point::new(x - y, x),
        Transform::FlipAcross => Point::new(y - x, y),
        Transform::FlipDown => Point::new(x - y, -y),
    }
}

/// The live cells in their new box, and that box's corner.
fn rearranged(cells: &Board, place_of: impl Fn(Point) -> Point) -> Result<(Board, Point), OutOfMemory> {
    Board::boxed(|| cells.live_cells().map(|cell| (place_of(cell.into()), cells.state(cell))))
}

/// In the box of the live cells.
pub fn transformed(cells: &Board, transform: Transform) -> Result<Board, OutOfMemory> {
    Ok(rearranged(cells, |place| moved(transform, place))?.0)
}

/// The columns that each row covers, of a tip that looks round and `size` cells wide. It has more rows than that.
pub fn round_tip(size: u32) -> Vec<Range<u32>> {
    let side = size + 2 * ((size + 6) / 12);
    let from_middle = |place: u32| f64::from(place) - f64::from(side - 1) / 2.0;
    let run = |row: u32| {
        let is_covered = |&column: &u32| {
            let (right, down) = Tiling::Hexagons.shown((from_middle(column), from_middle(row)));
            right.hypot(down) <= f64::from(size) / 2.0
        };
        let first = (0..side).find(is_covered).unwrap_or(0);
        first..first + (0..side).filter(is_covered).count() as u32
    };
    (0..side).map(run).collect()
}

/// The mirrors cross at `middle`. The most of them make a snowflake, which is twelvefold.
pub fn with_reflections(stamp: Stamp, mirror: Mirror, middle: Point) -> Result<Vec<Stamp>, OutOfMemory> {
    let across = |place: Point| moved(Transform::FlipAcross, place);
    let down = |place: Point| moved(Transform::FlipDown, place);
    let images = |place: Point| match mirror {
        Mirror::Off => vec![place],
        Mirror::Two => vec![place, across(place)],
        Mirror::Four => vec![place, across(place), down(place), across(down(place))],
        Mirror::Eight => {
            let turned = Symmetry::of_hexagons().into_iter().map(|symmetry| symmetry.apply(place.x, place.y));
            turned.map(|(x, y)| Point::new(x, y)).collect()
        }
    };
    let corners = images(stamp.corner - middle);
    let steps = images(Point::new(1, 0)).into_iter().zip(images(Point::new(0, 1)));
    let mut stamps = Vec::new();
    for (corner, (right, down)) in corners.into_iter().zip(steps).skip(1) {
        let place_of = |Point { x, y }| Point::new(x * right.x + y * down.x, x * right.y + y * down.y);
        let (cells, offset) = rearranged(&stamp.cells, place_of)?;
        stamps.push(Stamp::new(cells, middle + corner + offset, stamp.blend));
    }
    stamps.retain(|stamp| Region::WITHIN_REACH.holds(stamp.region()));
    stamps.push(stamp);
    Ok(stamps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Edges, Size, reference};

    #[test]
    fn a_line_goes_the_shortest_way_from_neighbour_to_neighbour() {
        let steps = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)].map(|(x, y)| Point::new(x, y));
        for to in (-9..=9).flat_map(|x| (-9..=9).map(move |y| Point::new(x, y))) {
            let cells: Vec<Point> = crate::document::line(Point::ORIGIN, to, Tiling::Hexagons).collect();
            assert!(cells.windows(2).all(|pair| steps.contains(&(pair[1] - pair[0]))), "{cells:?}");
            let distance = to.x.abs().max(to.y.abs()).max((to.x - to.y).abs());
            assert_eq!((cells[0], cells[distance as usize..].to_vec()), (Point::ORIGIN, vec![to]));
        }
    }

    #[test]
    fn a_tip_of_odd_width_is_the_same_after_a_sixth_of_a_turn() {
        for size in (1..100).step_by(2) {
            let runs = round_tip(size);
            let mut tip = Board::new(Size::square(runs.len() as u32)).unwrap();
            (0..).zip(runs).filter(|(_, run)| !run.is_empty()).for_each(|(y, run)| tip.set_run(y, run, true));
            let tip = tip.cropped(tip.bounding_box().unwrap()).unwrap();
            assert_eq!(transformed(&tip, Transform::Rotate).unwrap(), tip, "{size}");
            assert!(size != 3 || tip.population() == 7);
        }
    }

    #[test]
    fn a_turned_pattern_has_the_turned_future_and_six_turns_bring_it_back() {
        let rule = "B2o/S2m34/C5H".parse().unwrap();
        let live_part = |board: Board| board.cropped(board.bounding_box().unwrap()).unwrap();
        let future =
            |cells: &Board| live_part(reference::after(&cells.centred_on(Size::square(40)), rule, Edges::Dead, 3));
        let start = live_part(Board::of_random_states(Size::new(11, 7), 5, 1));
        for (transform, order) in [(Transform::Rotate, 6), (Transform::FlipAcross, 2), (Transform::FlipDown, 2)] {
            let once = transformed(&start, transform).unwrap();
            assert_ne!(once, start);
            assert_eq!(future(&once), transformed(&future(&start), transform).unwrap(), "{transform:?}");
            assert_eq!((1..order).fold(once, |cells, _| transformed(&cells, transform).unwrap()), start);
        }
    }
}
