//! Tiles, HashLife and the choice between them, against a dead-edged board that is too wide for its edges to matter.

use std::time::Instant;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::{Algorithm, Holder, PlaneDevice, PlaneEngine, PlaneWishes};
use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{Cpu, Device, EngineError, Simd},
    rule::{Phase, Rule, tests::rules_of_every_family},
    world::{Blend, Board, Edges, FarPoint, Point, Region, Size, Soup, Stamp, Tree, World, reference},
};

const CHOICES: [Option<Algorithm>; 3] = [Some(Algorithm::Tiles), Some(Algorithm::HashLife), None];
const GLIDER: &str = ".O./..O/OOO";

fn engine(cpu: &Cpu, algorithm: Option<Algorithm>, most_bytes: u64, tree: &Tree, rule: Rule) -> PlaneEngine {
    PlaneDevice::new(cpu.clone(), PlaneWishes { algorithm, most_bytes: Some(most_bytes) }).engine(tree, rule)
}

fn stepped(engine: &mut PlaneEngine, generations: u64) -> Tree {
    assert!(engine.step_to(&(engine.steps() + generations), &CancelToken::never()).unwrap());
    engine.tree().unwrap()
}

fn collections(engine: &PlaneEngine) -> u64 {
    if let Holder::HashLife(hashlife) = &engine.holder { hashlife.collections } else { 0 }
}

fn soup(seed: u32, side: u32) -> Tree {
    Tree::of_board(&Soup::half(seed).board(Size::square(side)).unwrap(), Point::new(-17, -40)).unwrap()
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let digits =
        |bits: u32| (0..9).filter(|digit| bits >> digit & 1 == 1).map(|digit| digit.to_string()).collect::<String>();
    let random = (0..256_u32, 0..512_u32)
        .prop_map(move |(birth, survival)| format!("B{}/S{}", digits(birth << 1), digits(survival)));
    prop_oneof![Just(Rule::LIFE), random.prop_map(|text| text.parse().unwrap())]
}

fn any_stamp() -> impl Strategy<Value = Stamp> {
    let blend = prop::sample::select(vec![Blend::Add, Blend::Erase, Blend::Flip, Blend::Replace]);
    (any::<u32>(), 3..60_u32, 3..60_u32, -50..10_i64, -50..10_i64, blend).prop_map(
        |(seed, width, height, x, y, blend)| {
            Stamp::new(Soup::half(seed).board(Size::new(width, height)).unwrap(), Point::new(x, y), blend)
        },
    )
}

fn any_generations() -> impl Strategy<Value = u64> {
    prop_oneof![1..10_u64, 1..70_u64, Just(64)]
}

proptest! {
    #![proptest_config(Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn all_agree_over_rules_strides_edits_and_small_memories(
        rule in any_rule(),
        first in any_stamp(),
        moves in prop::collection::vec((prop::option::of(any_stamp()), any_generations()), 1..5),
        hashlife_bytes in prop::sample::select(vec![200 << 10, 1 << 30]),
        threads in 1..4_usize,
    ) {
        let cpu = Cpu::new(Some(threads)).unwrap();
        let reach = 72 + moves.iter().map(|(_, generations)| *generations as i64).sum::<i64>();
        let region = Region::default().grown(reach);
        let start = Tree::default().stamped(&Stamp { blend: Blend::Add, ..first }).unwrap();
        let mut board = start.read(region).unwrap();
        let bytes = |algorithm| if algorithm == Some(Algorithm::HashLife) { hashlife_bytes } else { 1 << 30 };
        let mut engines = CHOICES.map(|algorithm| engine(&cpu, algorithm, bytes(algorithm), &start, rule));
        for (stamp, generations) in moves {
            if let Some(stamp) = stamp {
                Stamp { corner: stamp.corner - region.corner, ..stamp.clone() }.apply(&mut board).unwrap();
                for engine in &mut engines {
                    let edited = engine.tree().unwrap().stamped(&stamp).unwrap();
                    engine.restore(engine.steps().clone(), edited);
                }
            }
            let mut bounded = cpu.engine(&World::new(board, Edges::Dead), rule).unwrap();
            bounded.step(generations).unwrap();
            board = bounded.board().unwrap();
            let expected = Tree::of_board(&board, region.corner).unwrap();
            for engine in &mut engines {
                prop_assert_eq!(&stepped(engine, generations), &expected, "{:?}", engine.forced);
                prop_assert_eq!(engine.population().unwrap(), board.population());
            }
        }
    }
}

#[test]
fn every_set_of_vector_instructions_matches_the_reference() {
    let region = Region::default().grown(90);
    let start = soup(1, 50);
    for rule in [Rule::LIFE, "B357/S1358".parse().unwrap()] {
        let expected = reference::after(&start.read(region).unwrap(), rule, Edges::Dead, 43);
        for simd in Simd::available() {
            let cpu = Cpu::new(Some(1)).unwrap().limited_to(simd).unwrap();
            for algorithm in CHOICES {
                let tree = stepped(&mut engine(&cpu, algorithm, 1 << 30, &start, rule), 43);
                assert_eq!(tree, Tree::of_board(&expected, region.corner).unwrap(), "{simd:?} {algorithm:?}");
            }
        }
    }
}

#[test]
fn every_family_matches_a_wide_board_from_either_phase_and_in_little_memory() {
    for (seed, simd) in (0..).zip(Simd::available()) {
        let cpu = Cpu::new(Some(2)).unwrap().limited_to(simd).unwrap();
        for rule in rules_of_every_family(seed).into_iter().filter(|rule| rule.keeps_vacuum()) {
            let cells = Board::of_random_states(Size::new(70, 50), rule.states(), seed);
            let phase = rule.phase_after(Phase::Even, seed.into());
            let start = Tree::of_board(&cells, Point::new(-17, -40)).unwrap().in_phase(phase);
            let region = Region::default().grown(60 + 110 * i64::from(rule.range()));
            let wide = World::new(start.read(region).unwrap(), Edges::Dead).in_phase(phase);
            let mut bounded = cpu.engine(&wide, rule).unwrap();
            let choices = if rule.range() == 1 { &CHOICES[..] } else { &[None] };
            let bytes = |choice| if choice == CHOICES[1] { (100 << 10) * rule.sheets() as u64 } else { 1 << 30 };
            let mut engines: Vec<_> =
                choices.iter().map(|&choice| engine(&cpu, choice, bytes(choice), &start, rule)).collect();
            for generations in [1, 64, 3, 3, 37] {
                bounded.step(generations).unwrap();
                let expected =
                    Tree::of_board(&bounded.board().unwrap(), region.corner).unwrap().in_phase(bounded.phase());
                for engine in &mut engines {
                    assert_eq!(stepped(engine, generations), expected, "{rule} {simd:?} {:?}", engine.forced);
                    assert_eq!(engine.population().unwrap(), expected.population());
                }
            }
        }
    }
}

#[test]
fn what_the_plane_cannot_run_is_refused_and_the_cells_stay() {
    let cpu = Cpu::new(Some(1)).unwrap();
    for (rule, algorithm, most_bytes, cause) in [
        ("23/03/3", None, 1 << 30, "empty space"),
        ("R2,C0,M0,S2..3,B0..3,NM", None, 1 << 30, "empty space"),
        ("Bosco", CHOICES[1], 1 << 30, "HashLife"),
        ("R9,C0,M0,S1..9,B1..9,NM", None, 400 << 10, "memory"),
    ] {
        let mut refusing = engine(&cpu, algorithm, most_bytes, &soup(1, 30), rule.parse().unwrap());
        let error = refusing.step_to(&1000.into(), &CancelToken::never()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        let mut roomy = engine(&cpu, None, 1 << 30, &soup(1, 30), refusing.rule());
        assert_eq!(refusing.tree().unwrap(), stepped(&mut roomy, refusing.steps().saturating_u64()));
    }
}

#[test]
fn larger_than_life_that_has_stopped_changing_leaps_to_any_generation() {
    let cpu = Cpu::new(Some(1)).unwrap();
    let square = Tree::of_board(
        &Soup { density: "100".parse().unwrap(), seed: 0 }.board(Size::square(300)).unwrap(),
        Point::ORIGIN,
    )
    .unwrap();
    let mut leaping = engine(&cpu, None, 1 << 30, &square, "Majority".parse().unwrap());
    let settled = stepped(&mut leaping, 5000);
    assert!(leaping.step_to(&Count::most(), &CancelToken::never()).unwrap());
    assert_eq!((leaping.tree().unwrap(), settled.is_empty()), (settled, false));
}

#[test]
fn collections_and_sleeping_tiles_lose_nothing_in_a_long_run() {
    let cpu = Cpu::new(Some(3)).unwrap();
    for seed in 0..3 {
        let start = soup(seed, 600);
        let region = Region::default().grown(1500);
        let mut bounded = cpu.engine(&World::new(start.read(region).unwrap(), Edges::Dead), Rule::LIFE).unwrap();
        bounded.step(1501).unwrap();
        let expected = Tree::of_board(&bounded.board().unwrap(), region.corner).unwrap();
        let mut engines = CHOICES.map(|algorithm| engine(&cpu, algorithm, 600 << 10, &start, Rule::LIFE));
        engines.iter_mut().for_each(|engine| assert_eq!(stepped(engine, 1501), expected, "{:?}", engine.forced));
        assert!(collections(&engines[1]) > 10, "{}", collections(&engines[1]));
    }
}

#[test]
fn a_stride_that_is_broken_off_again_and_again_still_ends() {
    let cpu = Cpu::new(Some(1)).unwrap();
    let start = soup(4, 100);
    let expected = stepped(&mut engine(&cpu, CHOICES[0], 1 << 30, &start, Rule::LIFE), 2048);
    for algorithm in CHOICES {
        let mut hurried = engine(&cpu, algorithm, 1 << 30, &start, Rule::LIFE);
        while *hurried.steps() < 2048 {
            hurried.work_towards(&2048.into(), Instant::now()).unwrap();
        }
        assert_eq!(hurried.tree().unwrap(), expected);
    }
}

#[test]
fn forgetting_makes_room_and_keeps_the_cells() {
    let cpu = Cpu::new(Some(1)).unwrap();
    let [mut tiles, mut forgetful, _] = CHOICES.map(|choice| engine(&cpu, choice, 1 << 30, &soup(5, 300), Rule::LIFE));
    let bytes = |engine: &PlaneEngine| if let Holder::HashLife(held) = &engine.holder { held.bytes() } else { 0 };
    forgetful.step_to(&500.into(), &CancelToken::never()).unwrap();
    let before = bytes(&forgetful);
    forgetful.forget_all_but_cells();
    assert!(bytes(&forgetful) < before / 10, "{} of {before}", bytes(&forgetful));
    for generations in [500, 100] {
        let expected = stepped(&mut tiles, generations);
        forgetful.step_to(tiles.steps(), &CancelToken::never()).unwrap();
        assert_eq!(forgetful.tree().unwrap(), expected);
    }
}

#[test]
fn a_pattern_that_outgrows_the_memory_stops_at_a_whole_generation() {
    let cpu = Cpu::new(Some(1)).unwrap();
    let seeds = "B2/S".parse().unwrap();
    let start = soup(2, 30);
    for algorithm in CHOICES {
        let mut cramped = engine(&cpu, algorithm, 200 << 10, &start, seeds);
        let error = cramped.step_to(&100_000.into(), &CancelToken::never()).unwrap_err();
        assert!(matches!(error, EngineError::PlaneMemory(_)), "{error}");
        let steps = cramped.steps().saturating_u64();
        assert!(steps > 100, "{steps}");
        assert_eq!(cramped.tree().unwrap(), stepped(&mut engine(&cpu, CHOICES[0], 1 << 30, &start, seeds), steps));
    }
}

#[test]
fn a_glider_flies_the_longest_run_on_a_megabyte_of_stack() {
    let work = || {
        let start = Tree::of_board(&Board::drawn(GLIDER), Point::ORIGIN).unwrap();
        let mut flying = engine(&Cpu::new(Some(1)).unwrap(), None, 1 << 30, &start, Rule::LIFE);
        assert!(flying.step_to(&Count::most(), &CancelToken::never()).unwrap());
        let way = (&Count::most() / 4).signed();
        assert_eq!(flying.tree().unwrap(), start.shifted(&FarPoint { x: way.clone(), y: way }).unwrap());
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}
