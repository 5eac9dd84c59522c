//! The census under rules of every family.

use super::{
    tests::{CPU, period, rolled},
    *,
};
use crate::{
    engine::testing::{GLIDER, rule, world},
    rule::Phase,
    world::{Cell, Edges, FarPoint, Size, Soup, Tree, reference},
};

fn census_at(board: &Board, rule: Rule, generation: u64) -> Census {
    let world = world(board, Edges::Wrap).in_phase(rule.phase_after(Phase::Even, generation));
    take(&world, rule, &*CPU, &CancelToken::never()).unwrap().unwrap()
}

fn counts(census: &Census) -> (Vec<(&str, u64)>, u64) {
    (census.kinds.iter().map(|kind| (kind.code.as_str(), kind.count)).collect(), census.unsettled_cells)
}

fn boxed(board: &Board) -> Board {
    board.cropped(board.bounding_box().unwrap()).unwrap()
}

/// Seeds, and the codes that lifelib 2.5.6 gives what they have become after 60 generations.
const KNOWN: [(&str, &str, &str); 13] = [
    ("/2/3", "..O/OOO/.O.", "xq1_03_3"),
    ("/2/3", "O.../...O/.O../..OO", "xq1_0186_186"),
    ("/2/3", ".OO.OO/.O..OO/O.O.OO/....../OOOOO./O..O.O", "xq4_20a_144"),
    ("345/2/4", "..O./.OOO/..O./O...", "xs5_272"),
    ("345/2/4", "OO.O/OOO./O.../...O", "xq1_11_66_22"),
    ("345/2/4", ".O.O../..O.../O.O.OO/OO.OOO/OOOOO./.O.O.O", "xp12_05e4_6_2"),
    ("6/246/6", ".OOOO/O.OO./....O/....O/.O.O.", "xq1_11_uu_aa_66"),
    ("B2/S34H", "OO../.O.O/OOOO/O..O", "xp2_3"),
    ("B2/S34H", "O.../...O/.O../..OO", "xp4_29"),
    ("B2/S34H", ".O../..O./O..O/O.O.", "xp4_14g"),
    ("B026/S1", ".O../..O./O..O/O.O.", "xp2_1"),
    ("B026/S1", ".../.OO/O.O", "xq4_1a"),
    (
        "R5,C0,M1,S34..58,B34..45,NM",
        ".O.O.O.OO./O...OO.OOO/..O..OO.OO/O..O.O.OO./..O.OOOOOO/OOOOOOO.../.O.OO.OO../OOO..OOOOO/OOO...OO../O.O...OOOO",
        "xq6_gsvvvvvvsgz37foggof73",
    ),
];

#[test]
fn objects_have_catagolues_codes_in_every_phase_and_orientation_and_across_the_edges() {
    for (spelling, seed, code) in KNOWN {
        let rule = rule(spelling);
        let seed = Board::drawn(seed).centred_on(Size::square(160));
        let object = boxed(&reference::sparse_after(&seed, rule, Edges::Wrap, 60));
        for (generation, symmetry) in (0..12).zip(rule.symmetries().into_iter().cycle()) {
            let mut turned = Board::new(Size::square(64)).unwrap();
            for cell in object.live_cells() {
                let (x, y) = symmetry.apply(cell.x.into(), cell.y.into());
                turned.set_state(Cell::new((x + 32) as u32, (y + 32) as u32), object.state(cell)).unwrap();
            }
            let board = rolled(&reference::sparse_after(&turned, rule, Edges::Wrap, generation), 31);
            let census = census_at(&board, rule, generation);
            assert_eq!(counts(&census), (vec![(code, 1)], 0), "{spelling} at {generation}");
            assert_eq!(census.kinds[0].name, None);
        }
    }
}

#[test]
fn a_ship_is_found_however_far_a_long_range_takes_it_in_a_period() {
    // It moves 90 cells in its period, which is 51 in bgolly too.
    let half = "10b5o$8b9o$7b12o$6b15o$5b18o$4b21o$3b23o$2b25o$b27o$b4o3bo5b14o$4o11b14o$4o12b13o$4o12b13o$4o12b13o";
    let rows: Vec<&str> = half.split('$').chain(half.rsplit('$')).collect();
    let ship = crate::formats::read(rows.join("$").as_bytes()).unwrap().cells;
    let mut upright = Board::new(Size::square(30)).unwrap();
    ship.live_cells().for_each(|Cell { x, y }| upright.set_state(Cell::new(y, x), 1).unwrap());
    for ship in [ship, upright] {
        let census = census_at(&ship.centred_on(Size::square(300)), rule("R15,C0,M1,S266..462,B266..360,NM"), 0);
        assert_eq!((census.kinds.len(), census.unsettled_cells), (1, 0));
        assert!(census.kinds[0].code.starts_with("xq51_"));
    }
}

#[test]
fn a_rule_without_symmetries_tells_an_objects_orientations_apart() {
    // Nothing is born, and a cell survives unless its only neighbours are to its north and north-west.
    let lives = |square: usize| square & 0b000_010_000 != 0 && square != 0b110_010_000;
    let digit = |first: usize| {
        (first..first + 6).fold(0, |digit, square| digit << 1 | usize::from(square < 512 && lives(square)))
    };
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let map: String = (0..512).step_by(6).map(|first| char::from(digits[digit(first)])).collect();
    let board = Board::drawn("OO....O/......O").centred_on(Size::square(30));
    assert_eq!(counts(&census_at(&board, rule(&format!("MAP{map}")), 0)), (vec![("xs2_11", 1), ("xs2_3", 1)], 0));
    assert_eq!(counts(&census_at(&board, rule("B/S1"), 0)), (vec![("xs2_3", 2)], 0));
}

#[test]
fn cells_touch_only_if_they_are_neighbours_under_the_rule() {
    let board = Board::drawn(".O....O./O......O").centred_on(Size::square(30));
    assert_eq!(counts(&census_at(&board, rule("B/S01H"), 0)), (vec![("xs1_1", 2), ("xs2_3", 1)], 0));
    assert_eq!(counts(&census_at(&board, rule("B/S01V"), 0)), (vec![("xs1_1", 4)], 0));
    let far = rule("R6,C0,M0,S1..3,B99..99,NM");
    assert_eq!(counts(&census_at(&board, far, 0)), (vec![("xs4_12z42", 1)], 0));
}

#[test]
fn life_has_its_names_however_it_is_spelled_and_no_other_rule_has_them() {
    let board = Board::drawn(GLIDER).centred_on(Size::square(30));
    let names = ["R1,C0,M0,S2..3,B3..3,NM", "B3/S2-i34q"].map(|text| census_at(&board, rule(text), 0).kinds[0].name);
    assert_eq!(names, [Some("glider"), None]);
}

#[test]
fn whatever_a_soup_of_any_family_is_said_to_hold_repeats_as_its_code_says() {
    let near = ["B3/S2-i34q", "B2/S34H", "B2/S013V", "B026/S1", "B0123478/S01234678", "/2/3", "345/2/4", "23/3/5"];
    for spelling in near.into_iter().chain(["R2,C0,M1,S7..11,B7..8,NM", "R3,C3,M0,S6..12,B9..12,NN"]) {
        let rule = rule(spelling);
        let start = Soup::half(1).board(Size::square(48)).unwrap().centred_on(Size::new(131, 110));
        let mut engine = CPU.engine(&world(&start, Edges::Wrap), rule).unwrap();
        let mut objects = 0;
        for generation in [37, 74, 111] {
            engine.step(37).unwrap();
            for kind in census_at(&engine.board().unwrap(), rule, generation).kinds {
                let alone = kind.picture.centred_on(Size::square(300));
                let later = reference::sparse_after(&alone, rule, Edges::Wrap, period(&kind.code));
                assert_eq!(boxed(&later), kind.picture, "{spelling} {}", kind.code);
                assert_eq!(later != alone, kind.code.starts_with("xq"), "{spelling} {}", kind.code);
                objects += kind.count;
            }
        }
        assert!(objects > 0, "{spelling}");
    }
}

#[test]
fn the_plane_is_counted_with_its_states_and_phase_however_far_apart_its_objects_are() {
    for (spelling, seed, code) in [KNOWN[4], KNOWN[11]] {
        let rule = rule(spelling);
        let seed = Board::drawn(seed).centred_on(Size::square(160));
        let one = Tree::of_board(&reference::sparse_after(&seed, rule, Edges::Wrap, 61), Point::ORIGIN).unwrap();
        for doublings in [10, 90] {
            let far = FarPoint { x: num_bigint::BigInt::from(1) << doublings, y: 7.into() };
            let both = one.with(&one.shifted(&far).unwrap()).unwrap().in_phase(rule.phase_after(Phase::Even, 61));
            let census = unbounded::take(&both, rule, &*CPU, &CancelToken::never()).unwrap().unwrap();
            assert_eq!(counts(&census), (vec![(code, 2)], 0));
        }
    }
}

#[test]
fn a_rule_that_has_no_census_is_refused_with_the_reason() {
    assert!(matches!(check(rule("1/02/3")), Err(CensusError::NoVacuum)));
    assert!(matches!(check(rule("R32,C0,M1,S9..99,B9..99,NM")), Err(CensusError::RangeTooLong(32))));
    let lone = Board::drawn("O").centred_on(Size::square(200));
    assert_eq!(counts(&census_at(&lone, rule("R31,C0,M1,S1..1,B9..99,NM"), 0)), (vec![("xs1_1", 1)], 0));
}
