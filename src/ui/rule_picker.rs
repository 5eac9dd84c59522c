//! The rule picker's panel: a family's named rules with their films, and below them the rule in use with its soup.

use egui::{Align, Label, Layout, RichText, Ui, Vec2, vec2};
use rustc_hash::FxHashMap;

use super::{
    heartbeat::Heartbeat,
    icons::Icon,
    pictures::{self, Screen},
    rule_field::RuleField,
    tokens::GAP,
    widgets::{self, Button, Weight},
};
use crate::{
    app::{App, Command},
    gallery::{SHELVES, Shelf},
    rule::{NAMED_RULES, NamedRule, Rule},
    world::Soup,
};

const FRAMES_PER_SECOND: f64 = 10.0;
/// A film rests on its last frame before it starts again.
const RESTING_BEATS: usize = 10;
const COLUMNS: usize = 2;
/// Two points for each cell of a film.
const PICTURE: Vec2 = vec2(132.0, 84.0);

#[derive(Default)]
pub struct RulePanel {
    field: RuleField,
    heartbeat: Heartbeat,
    /// With the beat at which each film came into view.
    screens: FxHashMap<Rule, (Screen, usize)>,
}

impl RulePanel {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
        let Some(shelf) = app.rule_picker.family.map(Shelf::of) else {
            return drop(ui.label("Every challenge is played under Conway's rule. Other rules are for free play."));
        };
        self.field.show(ui, app.wanted_rule(), commands);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP / 2.0);
            for Shelf { family, .. } in &SHELVES {
                let chip = Button::new(family.title()).small().selected(*family == shelf.family);
                commands.extend(ui.add(chip).clicked().then_some(Command::LookAtFamily(*family)));
            }
        });
        widgets::aside(ui, shelf.description);
        let label = if app.rule_picker.searching.is_some() { "Trying rules…" } else { "Surprise me" };
        let surprise = Button::new("Surprise me").showing(Some(label)).icon(Icon::DICE).min_width(ui.available_width());
        let surprise = ui.add(surprise).on_hover_text("Starts a soup under a random rule of this family");
        commands.extend(surprise.clicked().then(|| Command::SurpriseMe(Soup::fresh_seed())));

        let beat = self.heartbeat.beat(ui, FRAMES_PER_SECOND);
        self.screens.retain(|rule, _| rule.family() == shelf.family);
        for row in shelf.rules().collect::<Vec<_>>().chunks(COLUMNS) {
            ui.horizontal_top(|ui| row.iter().for_each(|named| self.tile(ui, app, named, beat, commands)));
        }
    }

    fn tile(&mut self, ui: &mut Ui, app: &App, named: &NamedRule, beat: usize, commands: &mut Vec<Command>) {
        let frames = app.rule_picker.films.get(&named.rule).filter(|frames| !frames.is_empty());
        let width = PICTURE.x + 2.0 * widgets::TILE_PADDING;
        let tile = widgets::tile(ui, named.name, width, Some(app.wanted_rule() == named.rule), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            match frames {
                Some(frames) => {
                    let (screen, first_beat) = self.screens.entry(named.rule).or_insert((Screen::default(), beat));
                    let moves = !app.settings.reduce_flicker || ui.response().hovered();
                    let beats = beat.saturating_sub(*first_beat) % (frames.len() + RESTING_BEATS);
                    let number = if moves { beats.min(frames.len() - 1) } else { frames.len() / 2 };
                    screen.show(ui, PICTURE, (number, &frames[number]), named.rule, app.settings.theme);
                }
                None => pictures::symbol(ui, PICTURE, None),
            }
            ui.with_layout(Layout::top_down(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(named.name).small()).truncate());
            });
        });
        ui.ctx().accesskit_node_builder(tile.id, |node| node.set_description(named.description));
        commands.extend(tile.on_hover_text(named.description).clicked().then_some(Command::SetRule(named.rule)));
    }
}

/// Under the picker's list.
pub fn rule_in_use(ui: &mut Ui, rule: Rule, commands: &mut Vec<Command>) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.separator();
    let soup = Button::new("Start a soup that suits it").icon(Icon::PLAY).weight(Weight::Primary);
    describe(ui, rule);
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        ui.add_space(GAP);
        let soup = ui.add(soup.min_width(ui.available_width() - 2.0 * GAP));
        commands.extend(soup.clicked().then(|| Command::BeginSuitableSoup(Soup::fresh_seed())));
    });
}

/// Its name and spelling, which can be copied, and what it does.
pub fn describe(ui: &mut Ui, rule: Rule) {
    let named = NAMED_RULES.iter().find(|named| named.rule == rule);
    // A table's spelling tells a reader nothing.
    let title = match (named, rule.to_string()) {
        (Some(named), spelling) if !spelling.starts_with("MAP") => format!("{}  ·  {spelling}", named.name),
        _ => rule.title(),
    };
    ui.add(Label::new(title).truncate().selectable(true));
    widgets::aside(ui, named.map_or(Shelf::of(rule.family()).description, |named| named.description));
}
