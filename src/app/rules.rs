//! Choosing a rule: the picker's films and surprises, and the soup that suits a rule.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{App, Notice, Panel, effect::Effect};
use crate::{
    count::Count,
    document::{Request, Speed},
    gallery::{Recipe, Shelf},
    rule::{Family, Rule},
    words::counted,
    world::Board,
};

const FAST: Speed = Speed::PerSecond(Speed::NAMED[2].1);

#[derive(Default)]
pub struct RulePicker {
    /// The family that is being looked at, while the picker is open.
    pub family: Option<Family>,
    /// Every film that has been asked for. One that has yet to come has no frames.
    pub films: FxHashMap<Rule, Arc<[Board]>>,
    /// The rule in use when it was last looked at.
    rule: Rule,
    /// The seed of the search for a surprise that is under way.
    pub searching: Option<u32>,
}

impl App {
    /// The picker opens at the family of the rule in use, and follows that rule.
    pub(super) fn update_rule_picker(&mut self) {
        let is_open = self.panel == Some(Panel::Rules) && self.attempt.is_none();
        let rule = self.wanted_rule();
        let has_changed = std::mem::replace(&mut self.rule_picker.rule, rule) != rule;
        if is_open != self.rule_picker.family.is_some() || is_open && has_changed {
            self.look_at_family(is_open.then(|| rule.family()));
        }
    }

    pub(super) fn look_at_family(&mut self, family: Option<Family>) {
        self.cancel_surprise();
        let picker = &mut self.rule_picker;
        picker.family = family;
        let named = family.into_iter().flat_map(|family| Shelf::of(family).rules()).map(|named| named.rule);
        let unfilmed: Vec<Rule> = named.filter(|rule| !picker.films.contains_key(rule)).collect();
        if !unfilmed.is_empty() {
            picker.films.extend(unfilmed.iter().map(|&rule| (rule, Arc::default())));
            self.effects.push(Effect::FilmRules(unfilmed));
        }
    }

    pub(super) fn set_rule(&mut self, rule: Rule) {
        self.cancel_surprise();
        self.reshape(self.status.space(), rule, false);
    }

    fn cancel_surprise(&mut self) {
        self.effects.extend(self.rule_picker.searching.take().map(|_| Effect::CancelSurprise));
    }

    pub(super) fn tell_of_lost_states(&mut self, cells: Count) {
        self.note(format!(
            "This rule has fewer states, so it leaves out {}. Undo goes back.",
            counted(cells, "fading cell")
        ));
    }

    pub(super) fn seek_surprise(&mut self, seed: u32) {
        if let Some(family) = self.rule_picker.family {
            self.rule_picker.searching = Some(seed);
            self.effects.push(Effect::FindSurprise(family, seed));
        }
    }

    pub(super) fn surprised(&mut self, seed: u32, rule: Option<Rule>) {
        match (self.rule_picker.searching.take_if(|wanted| *wanted == seed), rule) {
            (None, _) => {}
            (Some(_), Some(rule)) => self.begin_suitable_soup(rule, seed),
            (Some(_), None) => self.note("No lively rule turned up. Try again."),
        }
    }

    /// On a board of its own, and playing.
    pub(super) fn begin_suitable_soup(&mut self, rule: Rule, seed: u32) {
        self.cancel_surprise();
        let recipe = Recipe::for_rule(rule);
        match recipe.plan(seed) {
            Ok(plan) => self.open(plan),
            Err(error) => return self.notice = Some(Notice::Problem(error.to_string())),
        }
        // What grows from a patch is at its best before it fills the board.
        self.set_speed(if recipe.patch.is_some() { Speed::NORMAL } else { FAST });
        self.send(Request::Play);
    }
}
