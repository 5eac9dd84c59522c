//! Checks that every engine must pass. The plain reference step is the judge.

use std::collections::HashMap;

use super::{Device, Engine};
use crate::{
    cancel::CancelToken,
    catalog,
    rule::{Phase, Rule, tests::rules_of_every_family},
    run::{Outcome, OutcomeKind, Run},
    world::{Blend, Board, Bounds, Cell, Density, Edges, Rect, Region, Size, Soup, Stamp, World, mix, reference},
};

pub const GLIDER: &str = ".O./..O/OOO";
pub const BOTH_EDGES: [Edges; 2] = [Edges::Wrap, Edges::Dead];

pub fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

pub fn world(board: &Board, edges: Edges) -> World {
    World::new(board.clone(), edges)
}

pub fn wrapping(board: &Board) -> World {
    world(board, Edges::Wrap)
}

impl dyn Engine + '_ {
    pub fn board(&mut self) -> super::Result<Board> {
        self.read(Region::of(self.bounds().size))
    }
}

pub fn soups_match_the_reference(device: &dyn Device, rule: Rule, edges: Edges, sizes: &[(u32, u32)]) {
    for &(width, height) in sizes {
        let mut expected = Soup::half(width ^ height).board(Size::new(width, height)).unwrap();
        let mut engine = device.engine(&world(&expected, edges), rule).unwrap();
        engine.warm_up().unwrap();
        for generations in [0, 1, 25] {
            engine.step(generations).unwrap();
            expected = reference::after(&expected, rule, edges, generations);
            assert_eq!(engine.board().unwrap(), expected, "{rule} {edges:?} on {:?}", device.identity());
            assert_eq!(engine.digest().unwrap().population, expected.population());
        }
        let together = engine.digests(1, 14).unwrap();
        engine.restore(&world(&expected, edges)).unwrap();
        assert_eq!(
            together,
            [(); 14].map(|()| engine.digests(1, 1).unwrap()[0]),
            "{rule} {edges:?} on {width}×{height}"
        );
    }
}

/// Ships cross a board that is otherwise asleep, and its edges; in Life a period-15 oscillator never sleeps; and edits
/// land in sleeping parts. The rule must not make these shapes explode.
pub fn sleeping_regions_stay_exact(device: &dyn Device, size: Size, rule: Rule, edges: Edges) {
    const GENERATIONS: u64 = 24 * 15;
    let mut board = Board::new(size).unwrap();
    let shapes =
        [GLIDER, "OOO/O../.O.", ".O..O/O..../O...O/OOOO.", "OO/OO", "OOO", "OOOOOOOOOO", ".OOO/O..O/...O/...O/O.O."];
    let mut random = (size.width..).map(mix);
    let mut engine = device.engine(&world(&board, edges), rule).unwrap();
    for shape in shapes.iter().cycle().take(12).map(|shape| Board::drawn(shape)) {
        let corner = Cell::new(random.next().unwrap() % (size.width - 10), random.next().unwrap() % (size.height - 5));
        let stamp = Stamp::new(shape, corner.into(), Blend::Add);
        stamp.apply(&mut board).unwrap();
        engine.amend(&world(&board, edges), stamp.region()).unwrap();
        engine.step(GENERATIONS).unwrap();
        board = reference::sparse_after(&board, rule, edges, GENERATIONS);
        assert_eq!(engine.board().unwrap(), board, "{size} {rule} {edges:?}");
        assert_eq!(engine.digest().unwrap(), device.engine(&world(&board, edges), rule).unwrap().digest().unwrap());
    }
}

/// Random rules of each family, on random cells in all of their states, from an odd generation if that matters.
pub fn every_family_matches_the_reference(device: &dyn Device, seed: u32, sizes: &[(u32, u32)]) {
    for (rule, index) in rules_of_every_family(seed).into_iter().zip(seed..) {
        for (&(width, height), edges) in sizes.iter().flat_map(|size| BOTH_EDGES.map(|edges| (size, edges))) {
            let about = format!("{rule} on {width}×{height}, {edges:?}, {:?}", device.identity());
            let cells = Board::of_random_states(Size::new(width, height), rule.states(), index);
            let mut expected = world(&cells, edges).in_phase(rule.phase_after(Phase::Even, (width + seed).into()));
            let mut engine = device.engine(&expected, rule).unwrap();
            engine.warm_up().unwrap();
            let together = engine.digests(1, 13).unwrap();
            engine.restore(&expected).unwrap();
            assert_eq!(together, [(); 13].map(|()| engine.digests(1, 1).unwrap()[0]), "{about}");
            engine.restore(&expected).unwrap();
            for generations in [0, 1, 14] {
                engine.step(generations).unwrap();
                expected = world_after(&expected, rule, generations);
                assert_eq!(engine.capture().unwrap(), expected, "{about}");
                assert_eq!(engine.digest().unwrap().population, expected.population(), "{about}");
            }
            let soup = World::of_soup(Soup::half(index), expected.bounds());
            engine.restore(&soup).unwrap();
            engine.step(2).unwrap();
            assert_eq!(engine.into_world().unwrap(), world_after(&soup, rule, 2), "{about}");
        }
    }
}

/// By the reference step.
pub fn world_after(start: &World, rule: Rule, generations: u64) -> World {
    let board = reference::after_from(&start.board().unwrap(), rule, start.edges(), start.phase(), generations);
    World::new(board, start.edges()).in_phase(rule.phase_after(start.phase(), generations))
}

/// For each kind of kernel, a rule that does not explode, and a ship or something that lasts.
const QUIET_FAMILIES: [(&str, &str); 8] = [
    ("tlife", "OOO/.O."),
    ("B2o/S2m34H", "OO../O.O./.O.O/..OO"),
    ("B013568/S01", "OOO/O../.O."),
    ("Brian's Brain", "OO/22"),
    ("Star Wars", "OO/22/33"),
    ("23/3/40", "OO.../OO.../...O./....9"),
    ("R2,C0,M1,S6..10,B7..8,NM", ".OOO./OO.OO/OO.OO/.OOO./..O.."),
    ("R3,C5,M1,S4..9,B5..6,NC", "OOO/OOO/.2."),
];

/// As [`sleeping_regions_stay_exact`]. The steps are of odd lengths too, and some edits only change a cell's state.
pub fn every_family_sleeps_exactly(device: &dyn Device, size: Size, edges: Edges) {
    for (text, shape) in QUIET_FAMILIES {
        let rule = rule(text);
        let shape = Board::drawn(shape);
        let mut board = Board::new(size).unwrap();
        let mut engine = device.engine(&world(&board, edges), rule).unwrap();
        let corners = [(1, 1), (size.width - 6, size.height / 2), (size.width / 2, size.height - 6), (1, 1)];
        for (index, (x, y)) in corners.into_iter().enumerate() {
            let cells = [
                shape.clone(),
                shape.rotated().unwrap(),
                shape.upturned().unwrap(),
                shape.in_state((rule.states() - 1) as u8).unwrap(),
            ];
            let stamp = Stamp::new(cells[index].clone(), Cell::new(x, y).into(), Blend::Add);
            stamp.apply(&mut board).unwrap();
            engine.amend(&world(&board, edges), stamp.region()).unwrap();
            [48, 3, 3].into_iter().for_each(|generations| engine.step(generations).unwrap());
            board = reference::sparse_after(&board, rule, edges, 54);
            assert_eq!(engine.board().unwrap(), board, "{size} {rule} {edges:?}");
            let afresh = device.engine(&world(&board, edges), rule).unwrap().digest().unwrap();
            assert_eq!(engine.digest().unwrap(), afresh, "{size} {rule} {edges:?}");
        }
    }
}

/// A few cells of a board, since the reference takes up to a million looks at each. The ranges stand on either side of
/// where totals outgrow 16 bits.
pub fn long_ranges_match_the_reference(device: &dyn Device) {
    for (range, outline, edges) in [
        (50, 'M', Edges::Wrap),
        (127, 'M', Edges::Wrap),
        (128, 'M', Edges::Dead),
        (200, 'N', Edges::Wrap),
        (61, 'C', Edges::Dead),
        (500, 'C', Edges::Wrap),
        (500, 'M', Edges::Wrap),
    ] {
        let size = Size::new(601, 530);
        let board = Soup::half(range).board(size).unwrap();
        // Spans that end at the usual total, so that a count that is one out can show.
        let half = rule(&format!("R{range},C0,M0,S1..1,B1..1,N{outline}")).neighbours().len() / 2;
        let rule = rule(&format!("R{range},C0,M1,S1..{half},B{half}..{},N{outline}", 2 * half));
        let mut engine = device.engine(&world(&board, edges), rule).unwrap();
        engine.step(1).unwrap();
        let next = engine.board().unwrap();
        for index in 0..(4000 / range) {
            let cell = Cell::new(mix(2 * index) % size.width, mix(2 * index + 1) % size.height);
            assert_eq!(next.state(cell), reference::next_state(&board, cell, &rule, edges, Phase::Even), "{rule}");
        }
    }
}

/// The densities need from none to all eight of a soup's hashes. The widths end anywhere in a word, and one board is
/// taller than a layer of a texture.
pub fn soups_are_filled_in_place(device: &dyn Device) {
    for (index, percent) in (0..).zip([0.0, 0.4, 1.0, 3.0, 6.3, 25.0, 37.5, 50.0, 99.6, 100.0]) {
        let size = Size::new([3, 113, 243, 500, 1009][index % 5], if index == 7 { 1030 } else { 5 });
        let soup = Soup { density: Density::from_percent(percent), seed: mix(index as u32) };
        let expected = soup.board(size).unwrap();
        let mut engine = device.engine(&wrapping(&Soup::half(0).board(size).unwrap()), Rule::LIFE).unwrap();
        engine.restore(&World::of_soup(soup, Bounds::wrapping(size))).unwrap();
        assert_eq!(engine.digest().unwrap().population, expected.population());
        assert_eq!(engine.into_world().unwrap(), wrapping(&expected), "{percent}%");
    }
}

pub fn regions_are_read_and_written_in_place(device: &dyn Device) {
    let mut board = Soup::half(4).board(Size::new(1011, 1100)).unwrap();
    let mut engine = device.engine(&wrapping(&board), Rule::LIFE).unwrap();
    for (x, y, width, height) in [(0, 0, 1, 1), (103, 190, 400, 900), (1010, 1099, 1, 1), (470, 511, 20, 2)] {
        let rect = Rect { x, y, width, height };
        let patch = board.cropped(rect).unwrap();
        assert_eq!(engine.read(rect.into()).unwrap(), patch);
        let before = engine.digest().unwrap();
        board.merge(&patch, rect.corner().into(), |old, _| !old);
        engine.amend(&wrapping(&board), rect.into()).unwrap();
        assert_eq!(engine.board().unwrap(), board);
        assert_ne!(engine.digest().unwrap().hash, before.hash);
    }
}

/// The repeat's start and period, and the board that the run ends on.
pub fn settle(device: &dyn Device, board: &Board, edges: Edges, limit: Option<u64>) -> (Option<(u64, u64)>, Board) {
    let mut run = Run::new(device.engine(&world(board, edges), Rule::LIFE).unwrap(), world(board, edges));
    let repeat = run.until_settled(limit, &CancelToken::never()).unwrap();
    assert_eq!(Some(run.steps()), repeat.as_ref().map(|repeat| repeat.steps).or(limit));
    (repeat.map(|repeat| (repeat.steps, repeat.period)), run.engine().board().unwrap())
}

pub fn repeats_are_exact_up_to_the_limit(device: &dyn Device) {
    for (seed, edges) in (0..16).zip(BOTH_EDGES.into_iter().cycle()) {
        let start = Soup::half(seed).board(Size::new(12, 9 + seed)).unwrap();
        let (mut seen, mut board) = (HashMap::new(), start.clone());
        while !seen.contains_key(&board) {
            seen.insert(board.clone(), seen.len() as u64);
            board = reference::after(&board, Rule::LIFE, edges, 1);
        }
        let (first, again) = (seen[&board], seen.len() as u64);
        for limit in [None, Some(again)] {
            assert_eq!(settle(device, &start, edges, limit), (Some((first, again - first)), board.clone()));
        }
        let just_short = (None, reference::after(&start, Rule::LIFE, edges, again - 1));
        assert_eq!(settle(device, &start, edges, Some(again - 1)), just_short);
    }
    // Large enough for the short cuts that step a patch.
    let diehard = Board::drawn("......O./OO....../.O...OOO").centred_on(Size::square(1400));
    for (limit, repeat) in [(None, Some((130, 1))), (Some(131), Some((130, 1))), (Some(130), None), (Some(60), None)] {
        assert_eq!(settle(device, &diehard, Edges::Wrap, limit).0, repeat);
    }
    let glider = Board::drawn(GLIDER).centred_on(Size::new(61, 67));
    for (limit, repeat) in [(None, Some((0, 16_348))), (Some(16_348), Some((0, 16_348))), (Some(16_347), None)] {
        assert_eq!(settle(device, &glider, Edges::Wrap, limit).0, repeat);
    }
}

pub fn known_answers_hold(device: &dyn Device) {
    let r_pentomino = ".OO/OO./.O.";
    for (shape, side, start, period, population) in [
        ("OO/O.", 24, 1, 1, 4),
        ("OOO/.O.", 48, 9, 2, 12),
        ("OOOO", 48, 2, 1, 6),
        ("OOOOO", 48, 6, 2, 12),
        ("OOOOOO", 48, 12, 1, 0),
        ("OOOOOOO", 48, 14, 1, 24),
        ("OOOOOOOOOO", 48, 2, 15, 18),
        (GLIDER, 24, 0, 96, 5),
        (r_pentomino, 24, 1045, 2, 27),
        (r_pentomino, 48, 477, 2, 58),
        (r_pentomino, 96, 2435, 2, 243),
    ] {
        let (repeat, board) = settle(device, &Board::drawn(shape).centred_on(Size::square(side)), Edges::Wrap, None);
        assert_eq!((repeat, board.population()), (Some((start, period)), population), "{shape} on {side}");
    }
    let glider = Board::drawn(GLIDER).centred_on(Size::square(24));
    let (_, crashed) = settle(device, &glider, Edges::Dead, None);
    assert_eq!(crashed.cropped(crashed.bounding_box().unwrap()).unwrap(), Board::drawn("OO/OO"));
}

pub fn library_facts_hold(device: &dyn Device) {
    let engine_with = |name: &str, side: u32| {
        let start = catalog::find(name).unwrap().cells().centred_on(Size::square(side));
        (device.engine(&wrapping(&start), Rule::LIFE).unwrap(), start)
    };
    let populations = |name: &str, side: u32, count: usize| {
        let (mut engine, start) = engine_with(name, side);
        let later = engine.digests(1, count).unwrap();
        [start.population()].into_iter().chain(later.iter().map(|digest| digest.population)).collect::<Vec<_>>()
    };
    for (name, cells, period) in [
        ("block", 4, 1),
        ("beehive", 6, 1),
        ("loaf", 7, 1),
        ("boat", 5, 1),
        ("tub", 4, 1),
        ("blinker", 3, 2),
        ("toad", 6, 2),
        ("pulsar", 48, 3),
        ("pentadecathlon", 12, 15),
    ] {
        let (repeat, board) = settle(device, &engine_with(name, 24).1, Edges::Wrap, None);
        assert_eq!((repeat, board.population()), (Some((0, period)), cells), "{name}");
    }
    assert!([[6, 8, 6], [8, 6, 8]].map(Vec::from).contains(&populations("beacon", 24, 2)));
    assert_eq!(populations("pulsar", 24, 3), [48, 56, 72, 48]);
    for (name, cells, distances) in [("glider", 5, [1, 1]), ("lwss", 9, [0, 2])] {
        let (mut engine, start) = engine_with(name, 24);
        engine.step(4).unwrap();
        let moved = engine.board().unwrap();
        let [from, to] = [&start, &moved].map(|board| board.bounding_box().unwrap());
        assert_eq!(start.cropped(from), moved.cropped(to));
        let mut travelled = [from.x.abs_diff(to.x), from.y.abs_diff(to.y)];
        travelled.sort();
        assert_eq!((start.population(), travelled), (cells, distances));
    }
    assert_eq!(populations("gosper-gun", 96, 90).into_iter().step_by(30).collect::<Vec<_>>(), [36, 41, 46, 51]);
    assert_eq!(populations("diehard", 48, 130).iter().position(|&population| population == 0), Some(130));
    for (name, side, cells, calm, population) in [("r-pentomino", 1024, 5, 1103, 116), ("acorn", 4096, 7, 5206, 633)] {
        let (mut engine, start) = engine_with(name, side);
        engine.step(calm - 2).unwrap();
        let around: Vec<u64> = engine.digests(1, 8).unwrap().iter().map(|digest| digest.population).collect();
        assert_eq!((start.population(), &around[1..]), (cells, &[population; 7][..]), "{name}");
        assert_ne!(around[0], population);
    }
}

/// Soups, a glider, and an oscillator whose period of 14 does not divide the lag.
pub fn calms_are_exact_up_to_the_limit(device: &dyn Device) {
    let tumbler = ".O.....O./O.O...O.O/O..O.O..O/..O...O../..OO.OO..";
    let shapes = [GLIDER, "OOOOOOOOOO", tumbler].map(|shape| Board::drawn(shape).centred_on(Size::square(24)));
    for start in (0..12).map(|seed| Soup::half(seed).board(Size::new(24, 17)).unwrap()).chain(shapes.clone()) {
        let boards: Vec<Board> =
            std::iter::successors(Some(start.clone()), |board| Some(reference::life_after(board, 1)))
                .take(1500)
                .collect();
        let steady = |at: usize| boards[at].population() == boards[at + 120].population();
        let first = (0..1000).find(|&first| (first..=first + 360).all(steady)).map(|first| first as u64);
        let cases = match first {
            Some(first) => {
                let calm = Some(Outcome::calm(first));
                vec![
                    (None, calm.clone()),
                    (Some(1499), calm.clone()),
                    (Some(first + 480), calm),
                    (Some(first + 479), None),
                ]
            }
            None if start == shapes[2] => {
                let never_calm =
                    Some(Outcome { kind: OutcomeKind::Loop, start: 0.into(), period: Some(14), shift: None });
                vec![
                    (None, never_calm.clone()),
                    (Some(1400), never_calm.clone()),
                    (Some(14), never_calm),
                    (Some(13), None),
                ]
            }
            None => vec![(Some(1400), None)],
        };
        for (limit, expected) in cases {
            let mut run = Run::new(device.engine(&wrapping(&start), Rule::LIFE).unwrap(), wrapping(&start));
            let rest = run.until_calm(limit, &CancelToken::cancelling_at(1_000_000)).unwrap();
            assert_eq!(rest.map(|rest| rest.outcome(0)), expected, "within {limit:?}");
            let last = expected.map(|outcome| outcome.start.saturating_u64()).or(limit).unwrap();
            assert_eq!((run.steps(), &run.engine().board().unwrap()), (last, &boards[last as usize]));
        }
    }
}
