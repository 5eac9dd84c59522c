//! The engine under rules other than Life.

use super::{
    Listing,
    sleep::Skipping,
    tests::{shaped, test_gpu},
};
use crate::{
    engine::{
        Cpu, Device,
        testing::{self, rule, world, wrapping},
    },
    gpu::{Hardware, Vendor},
    rule::{Phase, tests::rules_of_every_family},
    world::{Board, Bounds, Edges, Point, Size, Soup, World, reference},
};

#[test]
fn every_family_matches_the_reference() {
    testing::every_family_matches_the_reference(&test_gpu(), 1, &[(131, 13)]);
}

#[test]
fn every_family_sleeps_exactly() {
    testing::every_family_sleeps_exactly(&test_gpu().with_skipping(Skipping::Always), Size::new(340, 230), Edges::Wrap);
    testing::every_family_sleeps_exactly(&shaped("1,16,64"), Size::new(230, 97), Edges::Dead);
}

/// A patch of every state spreads into strips that were asleep, from either phase.
#[test]
fn every_family_matches_the_reference_in_other_shapes_with_strips_asleep() {
    let shapes = ["2,16,64,240,chained", "3,16,32,112,three", "2,9,64,112,two"].into_iter().cycle();
    let kinds = shapes.zip([Edges::Dead, Edges::Wrap].into_iter().cycle());
    for (rule, (shape, edges)) in rules_of_every_family(2).into_iter().zip(kinds) {
        let patch = Board::of_random_states(Size::new(30, 12), rule.states(), 3);
        let board = patch.reframed(Size::new(483, 70), Point::new(450, 2)).unwrap();
        let phase = rule.phase_after(Phase::Even, 1);
        let mut engine = shaped(shape).engine(&world(&board, edges).in_phase(phase), rule).unwrap();
        engine.step(13).unwrap();
        assert!(engine.board().unwrap() == reference::after_from(&board, rule, edges, phase, 13), "{rule} {shape}");
    }
}

#[test]
fn every_age_of_the_most_states_is_followed_by_the_next() {
    for text in ["345/2/256", "345/2/130", "R2,C255,M1,S5..12,B4..7,NM"] {
        let rule = rule(text);
        let board = Board::of_random_states(Size::new(120, 40), rule.states(), 4);
        let mut engine = test_gpu().engine(&wrapping(&board), rule).unwrap();
        engine.step(3).unwrap();
        assert!(engine.board().unwrap() == reference::after(&board, rule, Edges::Wrap, 3), "{rule}");
    }
}

#[test]
fn every_sheet_is_digested_kept_and_replaced() {
    let (size, rule) = (Size::new(300, 520), rule("Fireworks"));
    let board = Board::of_random_states(size, rule.states(), 5);
    let mut engine = test_gpu().engine(&wrapping(&board), rule).unwrap();
    let digest = engine.digest().unwrap();
    let kept = engine.keep().unwrap().unwrap();

    let cell = board.live_cells().find(|&cell| board.state(cell) == 1 && cell.y > 512).unwrap();
    for state in [2, 3, 5, 9, 17] {
        let mut older = board.clone();
        older.set_state(cell, state).unwrap();
        engine.amend(&wrapping(&older), Point::from(cell).into()).unwrap();
        let changed = engine.digest().unwrap();
        assert!(changed.hash != digest.hash && changed.population == board.population());
        assert!(engine.board().unwrap() == older);
    }
    let soup = Soup::half(1).board(size).unwrap();
    for start in [World::of_soup(Soup::half(1), Bounds::wrapping(size)), wrapping(&soup)] {
        engine.restore_kept(kept.as_ref()).unwrap();
        assert_eq!(engine.digest().unwrap(), digest);
        engine.restore(&start).unwrap();
        assert!(engine.board().unwrap() == soup);
    }
    let mut on_cpu = Cpu::new(Some(1)).unwrap().empty_engine(Bounds::wrapping(size), rule).unwrap();
    on_cpu.restore_kept(kept.as_ref()).unwrap();
    assert!(on_cpu.board().unwrap() == board);
}

#[test]
fn a_board_may_fit_with_two_states_and_not_with_many() {
    let size = Size::square(Size::MAX_SIDE);
    assert!(test_gpu().check_room(size, rule("/2/256")).unwrap_err().is_lack_of_room());
    let candidate = test_gpu().gpu.candidate;
    assert!(candidate.largest_board(9).cells() < candidate.largest_board(1).cells());
}

#[test]
fn sheets_and_long_circuits_shorten_a_pass_unless_its_shape_is_forced() {
    let hardware = Hardware::typical(Some(Vendor::Nvidia));
    let generations = |text: &str, forced: Option<&str>| {
        let forced = forced.map(|shape| shape.parse().unwrap());
        Listing::new(hardware, forced, Bounds::wrapping(Size::square(65_536)), rule(text), false).shape.generations
    };
    let rules = ["HighLife", "tlife", "Snowflakes", "Brian's Brain", "Star Wars", "Fireworks", "Bosco"];
    assert_eq!(rules.map(|text| generations(text, None)), [8, 4, 2, 4, 2, 1, 1]);
    assert_eq!(rules.map(|text| generations(text, Some("6,64,64"))), [6, 6, 6, 6, 6, 6, 1]);
}
