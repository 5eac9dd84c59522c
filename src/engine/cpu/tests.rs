use super::Cpu;
use crate::{
    engine::testing::{self, BOTH_EDGES, laws},
    life::Size,
};

fn cpu() -> Cpu {
    Cpu::new(Some(2)).unwrap()
}

#[test]
fn every_instruction_set_matches_the_reference() {
    for cpu in Cpu::at_every_level() {
        for edges in BOTH_EDGES {
            for rule in ["B3/S23", "B36/S23", "B1357/S02468", "B2468/S1357"] {
                testing::soups_match_the_reference(&cpu, laws(rule, edges), &[(3, 3), (121, 7), (490, 13)]);
            }
        }
    }
}

#[test]
fn sizes_around_every_boundary_match_the_reference() {
    let widths = (3..20).chain(463..500).chain([959, 960, 961, 975, 976, 1441]).map(|width| (width, 6));
    let heights = (3..14).chain([191, 192, 193, 203, 204, 205, 385, 2500]).map(|height| (21, height));
    let sizes: Vec<_> = widths.chain(heights).collect();
    for edges in BOTH_EDGES {
        testing::soups_match_the_reference(&cpu(), laws("B3/S23", edges), &sizes);
    }
}

#[test]
fn sleeping_regions_stay_exact() {
    for edges in BOTH_EDGES {
        for (width, height) in [(40, 37), (100, 193), (485, 50), (500, 197), (970, 770), (30, 386)] {
            testing::sleeping_regions_stay_exact(&cpu(), Size::new(width, height), edges);
        }
    }
}

#[test]
fn regions_are_read_and_written_in_place() {
    testing::regions_are_read_and_written_in_place(&cpu());
}

#[test]
fn repeats_are_exact_up_to_the_limit() {
    testing::repeats_are_exact_up_to_the_limit(&cpu());
}

#[test]
fn known_answers_hold() {
    testing::known_answers_hold(&cpu());
}

#[test]
fn library_facts_hold() {
    testing::library_facts_hold(&cpu());
}

#[test]
fn calms_are_exact_up_to_the_limit() {
    testing::calms_are_exact_up_to_the_limit(&cpu());
}
