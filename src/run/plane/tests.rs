//! Where known patterns come to rest on the plane.

use super::Search;
use crate::{
    cancel::CancelToken,
    catalog,
    count::Count,
    engine::{Cpu, PlaneDevice, PlaneWishes},
    rule::Rule,
    run::{Outcome, OutcomeKind, Shift},
    world::{Board, FarPoint, Point, Tree},
};

const GLIDER: &str = ".O./..O/OOO";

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
