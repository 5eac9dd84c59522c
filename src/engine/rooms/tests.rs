use super::*;
use crate::{
    engine::{Cpu, Simd, testing::rule},
    rule::{Phase, Rule, Table, Transition, tests::rules_of_every_family},
    world::{Board, Edges, Point, Region, Size, Soup, reference},
};

/// Each with its tables.
pub fn rules_for_rooms(seed: u32) -> Vec<(Rule, [Table; 2])> {
    let with_circuits = ["B3/S23", "B36/S23", "B3678/S34678"].map(rule);
    let suitable = |rule: Rule| match rule.transition() {
        Transition::Near(tables) if rule.states() == 2 => Some((rule, tables)),
        Transition::Near(_) | Transition::Far(_) => None,
    };
    with_circuits.into_iter().chain(rules_of_every_family(seed)).filter_map(suitable).collect()
}

fn cells_of(board: &Board, corner: Point) -> Vec<Point> {
    board.live_cells().map(|cell| corner + cell.into()).collect()
}

fn in_order(mut cells: Vec<Point>) -> Vec<Point> {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

fn room_with(cells: &[Point]) -> Room {
    let mut room = Room::new();
    cells.iter().for_each(|&cell| room.add(Swatch::of_cell(cell)));
    room
}

#[test]
fn every_rule_matches_the_reference_across_columns_and_panels() {
    const PASSES: u64 = 10;
    let size = Size::square(20 + 2 * (PASSES * PASS_GENERATIONS) as u32);
    // In the middle of a panel, where four panels meet, and in two corners of the space.
    let corners =
        [Point::new(-40, -40), Point::new(-15, 87), Room::SPACE.corner, Room::SPACE.end - Point::new(100, 100)];
    for (seed, (rule, tables)) in (0..).zip(rules_for_rooms(5)) {
        let start = Soup::half(seed).board(Size::square(20)).unwrap().centred_on(size);
        let later =
            |board: &Board| Some(reference::after_from(board, rule, Edges::Dead, Phase::Even, PASS_GENERATIONS));
        let boards: Vec<Board> = std::iter::successors(Some(start), later).take(PASSES as usize + 1).collect();
        for simd in Simd::available() {
            let mut tape = Tape::new(&Cpu::new(Some(1)).unwrap().limited_to(simd).unwrap(), rule, tables);
            let mut rooms = corners.map(|corner| room_with(&cells_of(&boards[0], corner)));
            for board in &boards[1..] {
                tape.pass(&mut rooms);
                for (room, corner) in rooms.iter_mut().zip(corners) {
                    assert!(in_order(room.live_cells()) == cells_of(board, corner), "{rule} on {simd} at {corner:?}");
                    assert_eq!(room.digest().1, board.population());
                    let live = board.bounding_box().map(|live| Region::new(corner + live.corner().into(), live.size()));
                    assert_eq!(room.extremes().map(Extremes::region), live);
                }
            }
        }
    }
}

#[test]
fn a_room_sleeps_once_its_pattern_has_a_period_of_two_and_no_sooner() {
    let (rule, tables) = rules_for_rooms(0)[0];
    let mut tape = Tape::new(&Cpu::new(Some(1)).unwrap(), rule, tables);
    // Diehard is gone at generation 130, and a T-tetromino is traffic lights from 9.
    for (picture, passes, population) in [("......O./OO....../.O...OOO", 33, 0), ("OOO/.O.", 3, 12)] {
        let mut rooms = [room_with(&cells_of(&Board::drawn(picture), Point::new(33, 134)))];
        for _ in 0..passes {
            assert!(!rooms[0].is_asleep());
            tape.pass(&mut rooms);
        }
        assert!(rooms[0].is_asleep());
        assert_eq!(rooms[0].digest().1, population);
    }
}

#[test]
fn cells_come_out_as_they_went_in() {
    let cells = cells_of(&Soup::half(9).board(Size::new(150, 30)).unwrap(), Point::new(-77, 121));
    let mut room = room_with(&cells);
    for (left, width) in [(0, 32), (-388, 24), (5, 7)] {
        let swatches = room.swatches(left, width);
        assert!(swatches.iter().all(|swatch| (swatch.corner.x - left) % i64::from(width) == 0));
        let cut = swatches.iter().flat_map(|swatch| swatch.cut(3, 24));
        assert_eq!(in_order(cut.flat_map(Swatch::cells).collect()), cells);
    }
    let Extremes(sides) = room.extremes().unwrap();
    assert!(sides.iter().all(|cell| cells.contains(cell)));

    let gap = Region::new(Point::new(20, 130), Size::new(32, 9));
    room.remove(gap.corner, &room.read::<9>(gap.corner));
    assert!(in_order(room.live_cells()).into_iter().eq(cells.iter().copied().filter(|&cell| !gap.contains(cell))));
    room.clear();
    assert!(room.is_asleep() && room.extremes().is_none() && room.read::<40>(Point::new(0, 115)) == [0; 40]);
}
