//! Where known patterns come to rest on the plane.

use std::collections::HashMap;

use super::Search;
use crate::{
    cancel::CancelToken,
    catalog,
    count::Count,
    engine::{Cpu, PlaneDevice, PlaneWishes},
    rule::Rule,
    run::{Outcome, OutcomeKind, Shift},
    world::{Board, Edges, FarPoint, Point, Size, Tree, Turn, reference},
};

const GLIDER: &str = ".O./..O/OOO";
/// It becomes a ship under Bosco's rule.
const BUG_SEED: &str =
    ".O.O.O.OO./O...OO.OOO/..O..OO.OO/O..O.O.OO./..O.OOOOOO/OOOOOOO.../.O.OO.OO../OOO..OOOOO/OOO...OO../O.O...OOOO";

fn search(tree: &Tree) -> Search {
    search_under(Rule::LIFE, tree)
}

fn search_under(rule: Rule, tree: &Tree) -> Search {
    let device = PlaneDevice::new(Cpu::new(Some(1)).unwrap(), PlaneWishes::default());
    Search::new(&device, tree, rule, &CancelToken::never())
}

fn named(name: &str) -> Tree {
    Tree::of_board(&catalog::find(name).unwrap().cells(), Point::ORIGIN).unwrap()
}

fn settled(tree: &Tree, limit: u64) -> Option<Outcome> {
    search(tree).until_settled(&limit.into()).unwrap()
}

#[test]
fn methuselahs_are_calm_at_their_published_figures() {
    let rabbits = Tree::drawn("O...OOO/OOO..O./.O.....", 0, 0);
    for (tree, start, population) in
        [(named("r-pentomino"), 1103, 116), (named("acorn"), 5206, 633), (rabbits, 17_331, 1744)]
    {
        let mut search = search(&tree);
        assert_eq!(search.until_calm(&(start + 480).into()).unwrap(), Some(Outcome::calm(start)));
        assert_eq!(search.engine.population().unwrap(), population);
        assert_eq!(search.until_calm(&(start + 479).into()).unwrap(), None);
    }
}

#[test]
fn each_kind_of_rest_is_found_at_its_first_generation() {
    let outcome =
        |kind, start: u64, period, shift| Some(Outcome { kind, start: start.into(), period: Some(period), shift });
    for (tree, expected) in [
        (Tree::default(), outcome(OutcomeKind::Extinct, 0, 1, None)),
        (named("diehard"), outcome(OutcomeKind::Extinct, 130, 1, None)),
        (Tree::drawn("OO/O.", 0, 0), outcome(OutcomeKind::Still, 1, 1, None)),
        (Tree::drawn("OOOOOOOOOO", 0, 0), outcome(OutcomeKind::Loop, 2, 15, None)),
        (Tree::drawn(GLIDER, 0, 0), outcome(OutcomeKind::Ship, 0, 4, Some(Shift { dx: 1, dy: 1 }))),
        (named("r-pentomino"), Some(Outcome::calm(1103))),
        (named("gosper-gun"), None),
    ] {
        assert_eq!(settled(&tree, 100_000), expected, "{tree:?}");
    }
}

#[test]
fn a_glider_that_will_hit_something_far_away_has_not_settled() {
    let block = Board::drawn("OO/OO");
    let aimed =
        |x: i64| Tree::drawn(GLIDER, 0, 0).with(&Tree::of_board(&block, Point::new(x, 100_000)).unwrap()).unwrap();
    assert_eq!(settled(&aimed(100_000), 300_000), None);
    assert!(settled(&aimed(100_000), 1 << 30).unwrap().start > 399_000);
    assert_eq!(settled(&aimed(100_050), 1 << 30), Some(Outcome::calm(0)));
}

#[test]
fn a_period_that_the_population_hides_is_found() {
    let out_of_phase =
        Tree::drawn("OOO......./.OO......./........../........../........../......OOO./........OO", 0, 0);
    let outcome = search_under("B3678/S34678".parse().unwrap(), &out_of_phase).until_settled(&1000.into()).unwrap();
    assert_eq!(outcome.map(|outcome| (outcome.kind, outcome.period)), Some((OutcomeKind::Loop, Some(16))));
}

#[test]
fn settling_is_found_however_far_out_or_apart_the_cells_are() {
    let block = Tree::drawn("OO/OO", 0, 0);
    for doublings in [27, 60, 62, 100] {
        let far = Count::power_of_two(doublings);
        let there = named("r-pentomino").shifted(&FarPoint { x: far.signed() + 5, y: (-77).into() }).unwrap();
        assert_eq!(settled(&there, 4000), Some(Outcome::calm(1103)));
        assert_eq!(settled(&there.with(&block).unwrap(), 4000), Some(Outcome::calm(1103)));
        let mut flown = search(&named("acorn")).engine;
        flown.step_to(&far, &CancelToken::never()).unwrap();
        assert_eq!(settled(&flown.tree().unwrap(), 1000), Some(Outcome::calm(0)));
    }
}

/// The first generation whose cells come again in the same phase, wherever they are, with the period and the shift.
fn first_return(seed: &Board, rule: Rule) -> Option<(u64, u64, Point)> {
    let mut board = seed.centred_on(Size::square(200));
    let mut seen = HashMap::new();
    for generation in (0..80).step_by(2) {
        let corner = Point::from(board.bounding_box()?.corner());
        let cells: Vec<(Point, u8)> =
            board.live_cells().map(|cell| (Point::from(cell) - corner, board.state(cell))).collect();
        if let Some((first, then)) = seen.insert(cells, (generation, corner)) {
            return Some((first, generation - first, corner - then));
        }
        board = reference::sparse_after(&board, rule, Edges::Dead, 2);
    }
    None
}

#[test]
fn ships_and_loops_of_every_family_are_found_with_their_periods() {
    let shift = |dx: i64, dy: i64| Some(Shift { dx, dy });
    for (spelling, seed, period, is_ship) in [
        ("/2/3", "..O/OOO/.O.", 1, true),
        ("345/2/4", ".O.O../..O.../O.O.OO/OO.OOO/OOOOO./.O.O.O", 12, false),
        ("B2/S34H", "O.../...O/.O../..OO", 4, false),
        ("B026/S1", ".O../..O./O..O/O.O.", 2, false),
        ("B026/S1", ".../.OO/O.O", 4, true),
    ] {
        let rule: Rule = spelling.parse().unwrap();
        let (even_start, even_period, moved) = first_return(&Board::drawn(seed), rule).unwrap();
        let outcome = search_under(rule, &Tree::drawn(seed, 0, 0)).until_settled(&1000.into()).unwrap().unwrap();
        let rounds = (even_period / period) as i64;
        let expected = (Some(period), shift(moved.x / rounds, moved.y / rounds).filter(|_| is_ship));
        assert_eq!((outcome.period, outcome.shift), expected, "{spelling}");
        assert_eq!(outcome.start.saturating_u64().next_multiple_of(2), even_start, "{spelling}");
    }
}

#[test]
fn a_pattern_that_explodes_under_a_long_range_is_stepped_little_beyond_the_limit() {
    let wishes = PlaneWishes { most_bytes: Some(20 << 20), ..PlaneWishes::default() };
    let device = PlaneDevice::new(Cpu::new(Some(1)).unwrap(), wishes);
    let rule = "R200,C0,M1,S1..10,B1..10,NM".parse().unwrap();
    for until in [Search::until_settled, Search::until_calm] {
        let mut search = Search::new(&device, &named("glider"), rule, &CancelToken::never());
        assert_eq!(until(&mut search, &2.into()).unwrap(), None);
        assert!(*search.engine.steps() == 2 && *search.spare.steps() <= 4);
    }
}

#[test]
fn ships_of_every_family_have_settled_if_they_fly_apart_and_not_if_they_will_meet() {
    for (spelling, seed) in
        [("/2/3", "..O/OOO/.O."), ("B026/S1", ".../.OO/O.O"), ("R5,C0,M1,S34..58,B34..45,NM", BUG_SEED)]
    {
        let rule: Rule = spelling.parse().unwrap();
        let mut search = search_under(rule, &Tree::drawn(seed, 0, 0));
        let Shift { dx, dy } = search.until_settled(&1000.into()).unwrap().unwrap().shift.unwrap();
        search.engine.step_to(&101.into(), &CancelToken::never()).unwrap();
        let ship = search.engine.tree().unwrap();
        let opposite = ship.turned(Turn::LeftToRight).unwrap().turned(Turn::TopToBottom).unwrap();
        let settled = |ahead: i64| {
            let there = FarPoint::from(Point::new(dx.signum() * ahead, dy.signum() * ahead));
            let both = ship.with(&opposite.shifted(&there).unwrap()).unwrap();
            search_under(rule, &both).until_settled(&600.into()).unwrap()
        };
        assert_eq!(settled(-400), Some(Outcome::calm(0)), "{spelling}");
        assert_eq!(settled(1_000_000), None, "{spelling}");
    }
}
