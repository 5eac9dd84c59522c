//! Runs under rules of every family, against boards that the reference has stepped one by one.

use std::collections::HashMap;

use super::{
    OutcomeKind, PROOF_STEPS, Rest, Run, compare,
    leap::{self, Travelled},
};
use crate::{
    cancel::CancelToken,
    engine::{
        Cpu, Device, Engine,
        testing::{BOTH_EDGES, rule, world},
    },
    rule::{Phase, Rule},
    world::{Board, Cell, EdgeContact, Edges, Point, Size, Soup, reference},
};

const RULES: [&str; 12] = [
    "B3/S2-i34q",
    "B2/S34H",
    "B2/S013V",
    "B026/S1",
    "B0123/S",
    "B0123478/S01234678",
    "/2/3",
    "345/2/4",
    "23/3/40",
    "1/02/5",
    "R2,C0,M1,S7..11,B7..8,NM",
    "R2,C4,M0,S2..6,B0..3,NN",
];
const LIMIT: u64 = 700;

fn engine(board: &Board, rule: Rule, edges: Edges) -> Box<dyn Engine> {
    Cpu::new(Some(1)).unwrap().engine(&world(board, edges), rule).unwrap()
}

fn run(board: &Board, rule: Rule, edges: Edges) -> Run {
    Run::new(engine(board, rule, edges), world(board, edges))
}

fn history(start: &Board, rule: Rule, edges: Edges, generations: u64) -> Vec<Board> {
    let mut boards = vec![start.clone()];
    for done in 0..generations {
        boards.push(reference::after_from(&boards[done as usize], rule, edges, rule.phase_after(Phase::Even, done), 1));
    }
    boards
}

/// The first generation whose board comes again in the same phase, or empty, and the period.
fn first_repeat(boards: &[Board], rule: Rule) -> Option<(u64, u64)> {
    let mut seen = HashMap::new();
    (0..).zip(boards).find_map(|(generation, board)| {
        let states: Vec<(Cell, u8)> = board.live_cells().map(|cell| (cell, board.state(cell))).collect();
        let phase = if states.is_empty() { Phase::Even } else { rule.phase_after(Phase::Even, generation) };
        seen.insert((states, phase), generation).map(|first| (first, generation - first))
    })
}

fn soups() -> impl Iterator<Item = (Rule, Edges, Board)> {
    let boards = [(1, Size::new(7, 6)), (2, Size::new(6, 9)), (3, Size::new(12, 11)), (4, Size::new(10, 13))];
    let of_rule = move |rule: Rule| {
        let with_edges = boards.into_iter().zip(BOTH_EDGES.into_iter().cycle());
        with_edges.map(move |((seed, size), edges)| (rule, edges, Soup::half(seed).board(size).unwrap()))
    };
    RULES.into_iter().map(rule).flat_map(of_rule)
}

#[test]
fn loops_calms_and_leaps_are_exact() {
    let mut loops = 0;
    for (rule, edges, start) in soups() {
        let case = format!("{rule} on {} with {edges:?} edges", start.size());
        let boards = history(&start, rule, edges, LIMIT);
        let expected = first_repeat(&boards, rule);
        let found = run(&start, rule, edges).until_settled(Some(LIMIT), &CancelToken::never()).unwrap();
        assert_eq!(found.map(|repeat| (repeat.steps, repeat.period)), expected, "{case}");

        let populations: Vec<u64> = boards.iter().map(Board::population).collect();
        let is_calm = |&first: &u64| (first as usize..).take(361).all(|at| populations[at] == populations[at + 120]);
        let calm = match run(&start, rule, edges).until_calm(Some(LIMIT), &CancelToken::never()).unwrap() {
            Some(Rest::Calm(steps)) => Some(steps),
            _ => None,
        };
        assert_eq!(calm, (0..=LIMIT - PROOF_STEPS).find(is_calm), "{case}");

        let Some((first, period)) = expected else { continue };
        let total = 1_000_000_000_001;
        let mut engine = engine(&start, rule, edges);
        leap::travel(engine.as_mut(), Travelled::default(), total, &CancelToken::never()).unwrap();
        assert_eq!(engine.board().unwrap(), boards[(first + (total - first) % period) as usize], "{case}");
        assert_eq!(engine.phase(), rule.phase_after(Phase::Even, total), "{case}");
        loops += 1;
    }
    assert!(loops > 30, "{loops}");
}

#[test]
fn cells_that_come_again_in_the_other_phase_have_not_looped_unless_there_are_none() {
    // Every cell is flipped in every generation, so those that differ from the background stay as they are.
    let rule = rule("B012345678/S");
    let outcome = |board: Board| {
        let repeat = run(&board, rule, Edges::Wrap).until_settled(Some(99), &CancelToken::never()).unwrap().unwrap();
        (repeat.outcome(0).kind, repeat.period)
    };
    assert_eq!(outcome(Soup::half(1).board(Size::square(9)).unwrap()), (OutcomeKind::Loop, 2));
    assert_eq!(outcome(Board::new(Size::square(9)).unwrap()), (OutcomeKind::Extinct, 1));
}

#[test]
fn a_run_goes_back_to_its_checkpoints_with_their_states_and_phase() {
    for rule in ["B026/S1", "23/3/40"].map(rule) {
        let start = Soup::half(1).board(Size::square(20)).unwrap();
        let boards = history(&start, rule, Edges::Wrap, 30);
        let mut run = run(&start, rule, Edges::Wrap);
        for steps in [7, 30, 12, 13, 3, 29] {
            run.go_to(steps, &CancelToken::never()).unwrap();
            assert_eq!(*run.world().unwrap().board().unwrap(), boards[steps as usize], "{rule} at {steps}");
        }
    }
}

#[test]
fn a_pattern_is_as_in_open_space_until_the_step_of_its_contact_with_the_edge() {
    for spelling in ["/2/3", "B026/S1", "R3,C0,M1,S1..9,B2..5,NM", "R7,C3,M0,S1..9,B1..4,NN", "1/02/5"] {
        let rule = rule(spelling);
        let start =
            Soup::half(2).board(Size::square(6)).unwrap().reframed(Size::new(71, 64), Point::new(25, 29)).unwrap();
        let reaches_out = |board: &Board| {
            let live = board.bounding_box().unwrap();
            !rule.keeps_vacuum() || EdgeContact::gap(live, board.size()) < rule.range()
        };
        let boards = history(&start, rule, Edges::Dead, 40);
        let contact = boards.iter().position(reaches_out);
        let watched = Travelled::new(0, EdgeContact::watching(&start, rule));
        let edge =
            leap::travel(engine(&start, rule, Edges::Dead).as_mut(), watched, 41, &CancelToken::never()).unwrap().edge;
        assert_eq!(
            Some(edge).filter(|edge| edge.was_before(41)),
            contact.map(|at| EdgeContact::At(at as u64)),
            "{rule}"
        );

        let steps = contact.unwrap_or(40);
        let open = reference::after(&start.centred_on(Size::new(111, 104)), rule, Edges::Dead, steps as u64);
        assert_eq!(open, boards[steps].centred_on(open.size()), "{rule}");
    }
}

#[test]
fn engines_that_differ_only_in_a_state_are_told_apart() {
    let rule = rule("23/3/9");
    let board = Board::of_random_states(Size::new(90, 20), 9, 1);
    let [mut own, mut other] = [3, 7].map(|state| {
        let mut board = board.clone();
        board.set_state(Cell::new(70, 11), state).unwrap();
        engine(&board, rule, Edges::Wrap)
    });
    let comparison = compare::compare([own.as_mut(), other.as_mut()], 50, None, &CancelToken::never()).unwrap();
    assert_eq!(comparison.difference(0), Some(compare::Difference { generation: 0, cell: Point::new(70, 11) }));
}
