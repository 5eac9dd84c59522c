use super::{dish::Dish, surprise::stays_lively, *};
use crate::{
    cancel::CancelToken,
    engine::Cpu,
    rule::{Family, NAMED_RULES, Rule, tests::rules_of_every_family},
    world::{Board, Edges, Size, reference},
};

fn cpu() -> Cpu {
    Cpu::new(Some(1)).unwrap()
}

#[test]
fn a_dish_steps_as_the_reference_does() {
    for rule in rules_of_every_family(1) {
        for edges in [Edges::Wrap, Edges::Dead] {
            let start = Board::of_random_states(Size::new(31, 23), rule.states(), 2);
            let mut dish = Dish::new(&start, rule, edges, &cpu()).unwrap();
            dish.after(3).unwrap();
            assert_eq!(dish.after(2).unwrap(), reference::after(&start, rule, edges, 5), "{rule} {edges:?}");
        }
    }
}

#[test]
fn every_named_rule_is_on_one_shelf_and_has_a_film_that_moves() {
    assert_eq!(SHELVES.iter().flat_map(Shelf::rules).count(), NAMED_RULES.len());
    for named in NAMED_RULES.iter() {
        let frames = Recipe::for_rule(named.rule).film(&cpu()).unwrap();
        assert!(frames.len() >= 20 && frames[19].population() > 0, "{}: {} frames", named.name, frames.len());
    }
}

#[test]
fn every_named_rules_soup_is_still_changing_after_fifty_generations() {
    let cpu = cpu();
    let fails = |rule: Rule, seed: u32| {
        let start = Recipe::for_rule(rule).plan(seed).unwrap().fill().unwrap();
        let mut dish = Dish::new(&start.board(), rule, start.world.edges(), &cpu).unwrap();
        let earlier = dish.after(38).unwrap();
        let later = dish.after(12).unwrap();
        later.population() < 30 || later == earlier
    };
    let failures =
        NAMED_RULES.iter().map(|named| (named.name, (0..10).filter(|&seed| fails(named.rule, seed)).count()));
    assert_eq!(failures.filter(|(_, count)| *count > 0).collect::<Vec<_>>(), []);
}

#[test]
fn the_judge_likes_life_but_not_rules_that_die_freeze_or_boil() {
    let verdicts =
        [("Life", true), ("Brian's Brain", true), ("B3/S", false), ("B3/S01234", false), ("B34/S234", false)];
    for (rule, is_lively) in verdicts {
        let recipe = Recipe::for_rule(rule.parse().unwrap());
        assert_eq!(stays_lively(recipe, recipe.board_size(), 1, &cpu()).unwrap(), is_lively, "{rule}");
    }
}

#[test]
fn each_family_has_surprises_that_differ_and_last() {
    for &Shelf { family, .. } in &SHELVES {
        let found = [1, 2, 3].map(|seed| find_lively(family, seed, &cpu(), &CancelToken::never()).unwrap().unwrap());
        assert!(found.iter().all(|rule| rule.family() == family && rule.name().is_none()), "{family:?}");
        assert!(found.iter().any(|rule| *rule != found[0]), "{family:?}");
        let start = Recipe::for_rule(found[0]).plan(1).unwrap().fill().unwrap();
        let mut engine = crate::engine::Device::engine(&cpu(), &start.world, start.rule).unwrap();
        let digests = engine.digests(60, 2).unwrap();
        assert!(digests[1].population > 0 && digests[0] != digests[1], "{}", found[0]);
    }
}

#[test]
fn a_search_that_is_cancelled_finds_nothing() {
    assert_eq!(find_lively(Family::LifeLike, 1, &cpu(), &CancelToken::cancelling_at(0)).unwrap(), None);
}
