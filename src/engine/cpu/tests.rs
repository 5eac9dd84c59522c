use fearless_simd::Level;

use super::{Cpu, Simd, SimdError};
use crate::{
    engine::{
        Device,
        testing::{self, BOTH_EDGES, rule, wrapping},
    },
    rule::Rule,
    world::{Bounds, Density, Size, Soup, World, reference},
};

fn cpu() -> Cpu {
    Cpu::new(Some(2)).unwrap()
}

fn at_every_level(check: impl Fn(&dyn Device)) {
    for simd in Simd::available() {
        check(&cpu().limited_to(simd).unwrap());
    }
}

#[test]
fn a_limit_is_kept_and_reported_or_else_refused() {
    let available = Simd::available();
    assert_eq!(cpu().identity().backend, available[0].name());
    for wanted in Simd::ALL {
        let backend = cpu().limited_to(wanted).map(|cpu| cpu.identity().backend);
        let missing = SimdError::Missing { wanted, available: available.clone() };
        assert_eq!(backend, if available.contains(&wanted) { Ok(wanted.to_string()) } else { Err(missing) });
    }
}

#[test]
fn every_kind_of_rule_matches_the_reference() {
    let check = |cpu: &dyn Device| {
        for edges in BOTH_EDGES {
            for text in ["B3/S23", "B36/S23", "B1357/S02468", "B2468/S1357"] {
                testing::soups_match_the_reference(cpu, rule(text), edges, &[(3, 3), (121, 7), (490, 13)]);
            }
        }
    };
    at_every_level(check);
    // SSE2 has code of its own, and no name.
    check(&Cpu { level: Level::baseline(), ..cpu() });
}

#[test]
fn every_family_matches_the_reference() {
    for (seed, simd) in (0..).zip(Simd::available()) {
        testing::every_family_matches_the_reference(&cpu().limited_to(simd).unwrap(), seed, &[(3, 4), (131, 13)]);
    }
    testing::every_family_matches_the_reference(&cpu(), 5, &[(523, 5), (5, 523)]);
}

#[test]
fn every_family_sleeps_exactly() {
    for edges in BOTH_EDGES {
        for size in [Size::new(60, 37), Size::new(1030, 1021)] {
            testing::every_family_sleeps_exactly(&cpu(), size, edges);
        }
    }
}

#[test]
fn long_ranges_match_the_reference() {
    testing::long_ranges_match_the_reference(&cpu());
}

#[test]
fn sizes_around_every_boundary_match_the_reference() {
    let widths = (3..20).chain(463..500).chain([959, 960, 961, 975, 976, 1441]).map(|width| (width, 6));
    let heights = (3..14).chain([191, 192, 193, 203, 204, 205, 385, 2500]).map(|height| (21, height));
    let sizes: Vec<_> = widths.chain(heights).collect();
    for edges in BOTH_EDGES {
        at_every_level(|cpu| testing::soups_match_the_reference(cpu, Rule::LIFE, edges, &sizes));
    }
}

#[test]
fn sleeping_regions_stay_exact() {
    for edges in BOTH_EDGES {
        for (width, height) in [(40, 37), (100, 193), (485, 50), (500, 197), (970, 770), (30, 386)] {
            at_every_level(|cpu| {
                testing::sleeping_regions_stay_exact(cpu, Size::new(width, height), Rule::LIFE, edges)
            });
        }
        for other in ["HighLife", "2x2"] {
            at_every_level(|cpu| testing::sleeping_regions_stay_exact(cpu, Size::new(500, 197), rule(other), edges));
        }
    }
}

#[test]
fn soups_are_filled_in_place() {
    at_every_level(testing::soups_are_filled_in_place);
}

#[test]
fn regions_are_read_and_written_in_place() {
    at_every_level(testing::regions_are_read_and_written_in_place);
}

#[test]
fn repeats_are_exact_up_to_the_limit() {
    at_every_level(testing::repeats_are_exact_up_to_the_limit);
}

#[test]
fn known_answers_hold() {
    at_every_level(testing::known_answers_hold);
}

#[test]
fn library_facts_hold() {
    at_every_level(testing::library_facts_hold);
}

#[test]
fn calms_are_exact_up_to_the_limit() {
    at_every_level(testing::calms_are_exact_up_to_the_limit);
}

#[test]
fn a_soup_is_filled_in_as_its_board_would_be() {
    for simd in Simd::available() {
        for (width, height, percent) in [(3, 3, 100.0), (61, 200, 50.0), (485, 13, 37.5), (1443, 600, 12.0)] {
            let size = Size::new(width, height);
            let soup = Soup { density: Density::from_percent(percent), seed: width };
            let board = soup.board(size).unwrap();
            let mut engine = cpu().limited_to(simd).unwrap().empty_engine(Bounds::wrapping(size), Rule::LIFE).unwrap();
            // Puts the empty board to sleep, with its digests known.
            engine.digests(12, 3).unwrap();
            engine.restore(&World::of_soup(soup, Bounds::wrapping(size))).unwrap();
            assert_eq!(engine.board().unwrap(), board);
            assert_eq!(
                engine.digest().unwrap(),
                cpu().engine(&wrapping(&board), Rule::LIFE).unwrap().digest().unwrap()
            );
            engine.step(12).unwrap();
            assert_eq!(engine.board().unwrap(), reference::life_after(&board, 12));
        }
    }
}

#[test]
fn the_last_board_is_the_current_one_after_any_number_of_passes() {
    let start = Soup::half(7).board(Size::new(500, 200)).unwrap();
    for generations in [0, 12, 13] {
        let mut engine = cpu().engine(&wrapping(&start), Rule::LIFE).unwrap();
        engine.step(generations).unwrap();
        assert_eq!(engine.into_world().unwrap(), wrapping(&reference::life_after(&start, generations)));
    }
}
