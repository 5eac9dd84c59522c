use std::sync::LazyLock;

use super::*;
use crate::{
    cancel::CancelToken,
    engine::{
        Cpu,
        testing::{BOTH_EDGES, GLIDER, rule, world, wrapping},
    },
    formats,
    world::{Cell, Edges, Size, Soup, reference},
};

pub static CPU: LazyLock<Cpu> = LazyLock::new(|| Cpu::new(Some(2)).unwrap());

fn census(board: &Board, rule: Rule, edges: Edges) -> Census {
    take(&world(board, edges), rule, &*CPU, &CancelToken::never()).unwrap().unwrap()
}

/// Such as `2 block, 1 xs4_f, 5 unsettled`.
fn summary(board: &Board, rule: Rule, edges: Edges) -> String {
    let census = census(board, rule, edges);
    let kinds = census.kinds.iter().map(|kind| format!("{} {}", kind.count, kind.name.unwrap_or(&kind.code)));
    let unsettled = (census.unsettled_cells > 0).then(|| format!("{} unsettled", census.unsettled_cells));
    kinds.chain(unsettled).collect::<Vec<_>>().join(", ")
}

fn life_summary(board: &Board) -> String {
    summary(board, Rule::LIFE, Edges::Wrap)
}

fn after(board: &Board, rule: Rule, edges: Edges, generations: u64) -> Board {
    let mut engine = CPU.engine(&world(board, edges), rule).unwrap();
    engine.step(generations).unwrap();
    engine.board().unwrap()
}

pub fn read(text: &str) -> Board {
    formats::read(text.as_bytes()).unwrap().cells
}

fn roomy(shape: &Board) -> Board {
    shape.centred_on(Size::new(shape.size().width + 24, shape.size().height + 24))
}

/// Moves every cell right and down, round the edges.
pub fn rolled(board: &Board, by: u32) -> Board {
    let mut result = Board::new(board.size()).unwrap();
    let Size { width, height } = board.size();
    for cell in board.live_cells() {
        result.set_state(Cell::new((cell.x + by) % width, (cell.y + by) % height), board.state(cell)).unwrap();
    }
    result
}

pub fn period(code: &str) -> u64 {
    if code.starts_with("xs") { 1 } else { code[2..code.find('_').unwrap()].parse().unwrap() }
}

#[test]
fn every_named_object_is_one_object_in_every_phase_and_across_the_edges() {
    for &(code, name) in names::NAMES {
        let shape = read(code);
        let mut board = roomy(&shape);
        for _ in 0..period(code) {
            let turned = board.rotated().unwrap();
            for board in [&board, &rolled(&turned, turned.size().width / 2)] {
                assert_eq!(life_summary(board), format!("1 {name}"), "{board:?}");
            }
            board = reference::life_after(&board, 1);
        }
        assert_eq!(census(&board, Rule::LIFE, Edges::Wrap).kinds[0].picture, shape);
    }
}

#[test]
fn constellations_and_pseudo_objects_come_apart() {
    for (picture, generations, expected) in [
        ("OOO/.O.", 9, "4 blinker"),
        ("OOOOOOO", 14, "4 beehive"),
        ("OO.OO/OO.OO", 0, "2 block"),
        ("OO.OO/OO.OO//OO.OO/OO.OO", 0, "4 block"),
        ("OO.O.OO/OO.OO.O", 0, "1 block, 1 snake"),
        (".OOO/OOO.////OOO./.OOO", 0, "2 toad"),
        ("OO.OO/OO.OO//OO.OO/OO.O..O/.....OO", 0, "3 block, 1 aircraft carrier"),
    ] {
        let board = after(&roomy(&Board::drawn(picture)), Rule::LIFE, Edges::Wrap, generations);
        assert_eq!(life_summary(&board), expected, "{board:?}");
    }
}

#[test]
fn a_still_life_that_cannot_be_cut_in_two_still_comes_apart() {
    let triple = Board::drawn("......OO/..O.O..O/.O.OO.O/.O....OO/OO.OO/...OO.OO/OO....O/.O.OO.O/O..O.O/OO");
    assert_eq!(life_summary(&roomy(&triple)), "2 snake, 2 hook with tail, 1 block");
}

#[test]
fn a_block_that_holds_up_two_tables_makes_one_object_of_them() {
    let census = census(&roomy(&Board::drawn("O..O/OOOO//OO/OO//OOOO/O..O")), Rule::LIFE, Edges::Wrap);
    assert_eq!((census.kinds.len(), census.kinds[0].count, census.kinds[0].cells), (1, 1, 16));
}

#[test]
fn a_field_of_blocks_is_blocks_and_only_the_first_places_are_kept() {
    let row = |y: u32, row: &mut [u64]| {
        (0..600).filter(|x| x % 3 < 2 && y % 3 < 2).for_each(|x| row[x / 64] |= 1 << (x % 64))
    };
    let census = census(&Board::from_rows(Size::new(600, 330), row).unwrap(), Rule::LIFE, Edges::Wrap);
    let blocks = &census.kinds[0];
    assert_eq!((blocks.count, census.unsettled_cells), (22_000, 0));
    let middles = (0..MAX_PLACES as i64).map(|index| Point::new(index % 200 * 3 + 1, index / 200 * 3 + 1));
    assert!(blocks.places.iter().copied().eq(middles));
}

#[test]
fn a_glider_stays_a_glider_on_the_closest_lanes_past_a_block() {
    let mut clear_lanes = 0;
    for x in 2..18 {
        let mut board = Board::drawn(GLIDER).reframed(Size::square(32), Point::new(2, 2)).unwrap();
        board.merge(&Board::drawn("OO/OO"), Point::new(x, 10), |old, new| old | new);
        let boards: Vec<_> = (0..60).map(|generations| after(&board, Rule::LIFE, Edges::Wrap, generations)).collect();
        if boards.iter().all(|board| board.population() == 9) {
            clear_lanes += 1;
            boards.iter().for_each(|board| assert_eq!(life_summary(board), "1 glider, 1 block", "{board:?}"));
        }
    }
    assert!(clear_lanes >= 2);
}

#[test]
fn the_r_pentomino_and_the_acorn_leave_their_known_ash() {
    let ash = |picture: &str, side: u32, generations: u64| {
        life_summary(&after(
            &Board::drawn(picture).centred_on(Size::square(side)),
            Rule::LIFE,
            Edges::Wrap,
            generations,
        ))
    };
    assert_eq!(ash(".OO/OO./.O.", 64, 0), "5 unsettled");
    assert_eq!(ash(".OO/OO./.O.", 700, 1103), "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
    assert_eq!(
        ash(".O/...O/OO..OOO", 2700, 5206),
        "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango"
    );
}

#[test]
fn what_leans_on_a_dead_edge_counts_under_the_code_of_its_cells() {
    let table = Board::drawn("OOOO/O..O").reframed(Size::square(12), Point::new(4, 0)).unwrap();
    assert_eq!(summary(&table, Rule::LIFE, Edges::Dead), "1 xs6_9f");
    assert_eq!(life_summary(&table), "6 unsettled");
    let blinker = Board::drawn("OOO").reframed(Size::square(12), Point::new(4, 0)).unwrap();
    assert_eq!(summary(&blinker, Rule::LIFE, Edges::Dead), "3 unsettled");
    assert_eq!(life_summary(&blinker), "1 blinker");
}

#[test]
fn what_reaches_round_the_board_or_past_the_size_limit_is_unsettled() {
    for width in [3, 20, 600] {
        let stripes = Board::from_rows(Size::new(width, 8), |y, row| row.fill(u64::MAX * u64::from(y % 2))).unwrap();
        assert_eq!(life_summary(&stripes), format!("{} unsettled", 4 * width));
    }
    let unsettled = |length: u32| {
        let line = roomy(&Board::drawn(&"O".repeat(length as usize)));
        [line.rotated().unwrap(), line].map(|line| census(&line, rule("B/S12"), Edges::Wrap).unsettled_cells)
    };
    assert_eq!(unsettled(MAX_OBJECT_SIDE), [0; 2]);
    assert_eq!(unsettled(MAX_OBJECT_SIDE + 1), [u64::from(MAX_OBJECT_SIDE) + 1; 2]);
}

#[test]
fn other_rules_have_codes_but_no_names() {
    assert_eq!(summary(&roomy(&Board::drawn(GLIDER)), rule("HighLife"), Edges::Wrap), "1 xq4_153");
    assert_eq!(summary(&roomy(&Board::drawn(".OO./O..O")), rule("Seeds"), Edges::Wrap), "1 xq1_69");
}

#[test]
fn long_periods_are_found_from_every_phase() {
    let coe_ship = read("x = 10, y = 9\n4b6o$2b2o5bo$2obo5bo$4bo3bo$6bo$6b2o$5b4o$5b2ob2o$7b2o!");
    let twin_bees = read("x = 29, y = 11\n17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!");
    for (shape, prefix) in [(coe_ship, "xq16_"), (twin_bees, "xp46_")] {
        let board = shape.centred_on(Size::square(128));
        let first = census(&board, Rule::LIFE, Edges::Wrap).kinds.remove(0);
        assert!(first.code.starts_with(prefix), "{}", first.code);
        assert_eq!(read(&first.code), first.picture);
        for generations in 0..period(&first.code) {
            assert_eq!(life_summary(&after(&board, Rule::LIFE, Edges::Wrap, generations)), format!("1 {}", first.code));
        }
    }
}

#[test]
fn whatever_a_soup_is_said_to_hold_repeats_as_its_code_says() {
    for rule in ["Life", "HighLife", "Day & Night", "Seeds", "Maze", "2x2", "Morley", "Anneal", "B1/S0"] {
        let (rule, edges) = (self::rule(rule), Edges::Wrap);
        let start = Soup::half(1).board(Size::new(131, 90)).unwrap();
        for board in [0, 30, 900].map(|generations| after(&start, rule, edges, generations)) {
            let census = census(&board, rule, edges);
            assert_eq!(
                census.kinds.iter().map(|kind| kind.cells).sum::<u64>() + census.unsettled_cells,
                board.population()
            );
            for kind in census.kinds {
                let alone = roomy(&read(&kind.code));
                let later = reference::after(&alone, rule, edges, period(&kind.code));
                assert_eq!(later.cropped(later.bounding_box().unwrap()).unwrap(), kind.picture, "{rule}");
                assert_eq!(later != alone, kind.code.starts_with("xq"), "{rule} {}", kind.code);
                assert_eq!(kind.places.len() as u64, kind.count);
            }
        }
    }
}

#[test]
fn a_settled_soup_has_no_unsettled_cells_wherever_its_seams_lie() {
    for edges in BOTH_EDGES {
        let rule = Rule::LIFE;
        let board = after(&Soup::half(3).board(Size::new(600, 150)).unwrap(), rule, edges, 30_000);
        assert_eq!(census(&board, rule, edges).unsettled_cells, 0);
        let moved = if edges == Edges::Wrap { rolled(&board, 77) } else { board.rotated().unwrap() };
        assert_eq!(summary(&moved, rule, edges), summary(&board, rule, edges));
    }
}

#[test]
fn the_smallest_boards_are_counted() {
    assert_eq!(census(&Board::default(), Rule::LIFE, Edges::Wrap), Census::default());
    for (seed, edges) in (0..200).zip(BOTH_EDGES.into_iter().cycle()) {
        let board = Soup::half(seed).board(Size::new(3 + seed % 5, 3 + seed % 7)).unwrap();
        let rule = Rule::LIFE;
        let board = reference::after(&board, rule, edges, (seed % 3 * 10).into());
        assert_eq!(census(&board, rule, edges).population, board.population());
    }
}

#[test]
fn a_cancelled_census_gives_nothing_and_a_whole_one_counts_every_cell() {
    let board = Soup::half(1).board(Size::square(64)).unwrap().centred_on(Size::new(1100, 100));
    let cells = board.size().cells();
    for cancel_at in [0, 1, cells, cells + 1] {
        let token = CancelToken::cancelling_at(cancel_at);
        let census = take(&wrapping(&board), Rule::LIFE, &*CPU, &token).unwrap();
        assert_eq!(census.map(|_| token.done()), (cancel_at > cells).then_some(cells));
    }
}
