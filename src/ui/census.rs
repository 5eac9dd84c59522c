//! The census panel: the population graph, and the objects on the board.

use egui::{Align, Label, Layout, RichText, Ui, Vec2};

use super::{
    Surroundings,
    graph::Graph,
    icons::Icon,
    pictures,
    tokens::{BUTTON_HEIGHT, GAP, LARGE_TEXT, Tokens},
    widgets::{self, Button, Weight, aside, section},
};
use crate::{
    app::{App, Command, Counted, Freshness},
    census::{self, Kind},
    render::Theme,
    rule::Rule,
    words::{brief, counted, grouped},
};

const MOST_KINDS_SHOWN: usize = 150;
const PICTURE_SIDE: f32 = 40.0;

pub fn show(ui: &mut Ui, app: &App, surroundings: &Surroundings, graph: &mut Graph, commands: &mut Vec<Command>) {
    if app.status.duel.is_some() {
        ui.label("End the comparison to take a census.");
        return;
    }
    section(ui, "Population");
    graph.show(ui, &app.status);
    if let Err(refusal) = census::check(app.status.rule) {
        return aside(ui, widgets::capitalised(&format!("{refusal}.")));
    }
    heading(ui, app, surroundings, commands);
    let Some(count) = &app.census.count else { return };
    let freshness = app.freshness(count);
    let warn = |ui: &mut Ui, text: &str| widgets::message(ui, Icon::WARNING, Tokens::in_use(ui).marker, text);
    // One line of one height in every case, so that the list stays put as the board is stepped.
    ui.horizontal(|ui| match freshness {
        Freshness::Present if count.census.kinds.is_empty() => aside(ui, "An object is a shape that repeats."),
        Freshness::Present => aside(ui, "Click a kind to fly to the next one."),
        Freshness::MovedOn => warn(ui, "Out of date: the board has moved on."),
        Freshness::Edited => warn(ui, "Out of date: the board was changed."),
    });
    ui.add_enabled_ui(freshness != Freshness::Edited, |ui| objects(ui, count, app, commands));
}

fn heading(ui: &mut Ui, app: &App, surroundings: &Surroundings, commands: &mut Vec<Command>) {
    let is_present = app.census.count.as_ref().is_some_and(|count| app.freshness(count) == Freshness::Present);
    ui.add_space(GAP);
    ui.allocate_ui_with_layout(
        [ui.available_width(), BUTTON_HEIGHT].into(),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_height(BUTTON_HEIGHT);
            ui.label(RichText::new("Objects").size(LARGE_TEXT));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(progress) = surroundings.counting.as_ref().filter(|_| app.census.is_counting()) {
                    let stop = Button::new("Stop counting").showing(Some("Stop"));
                    commands.extend(ui.add(stop).clicked().then_some(Command::StopCounting));
                    ui.label(format!("Counting… {}", progress.amount()));
                } else if app.census.is_counting() {
                    ui.label("Counting…");
                } else if !is_present {
                    commands.extend(ui.add(Button::new("Count again")).clicked().then_some(Command::CountObjects));
                }
            });
        },
    );
}

fn objects(ui: &mut Ui, count: &Counted, app: &App, commands: &mut Vec<Command>) {
    let census = &count.census;
    let total: u64 = census.kinds.iter().map(|kind| kind.count).sum();
    let share = 100.0 * census.unsettled_cells as f64 / census.population.max(1) as f64;
    ui.label(format!("{} at generation {}.", counted(total, "object"), brief(&count.generation)));
    ui.label(match census.unsettled_cells {
        0 => "No cells are unsettled.".to_owned(),
        _ => format!("{:.1}% of the live cells are unsettled.", share.max(0.1)),
    });
    for (index, kind) in census.kinds.iter().enumerate().take(MOST_KINDS_SHOWN) {
        let visited = app.census.visiting.filter(|(visited, _)| *visited == index).map(|(_, which)| which);
        card(ui, index, kind, visited, (count.rule, app.settings.theme), commands);
    }
    if census.kinds.len() > MOST_KINDS_SHOWN {
        let rest = counted((census.kinds.len() - MOST_KINDS_SHOWN) as u64, "rarer kind");
        aside(ui, format!("And {rest}; petri census lists them all."));
    }
}

fn card(
    ui: &mut Ui,
    index: usize,
    kind: &Kind,
    visited: Option<usize>,
    (rule, theme): (Rule, Theme),
    commands: &mut Vec<Command>,
) {
    let title = kind.name.map_or(kind.code.clone(), widgets::capitalised);
    let count = match visited {
        Some(which) => format!("{} of {}", grouped(which as u64 + 1), grouped(kind.count)),
        None => grouped(kind.count),
    };
    let detail = if kind.name.is_some() { kind.code.clone() } else { in_words(&kind.code) };
    let copy = Button::new(format!("Copy {title}")).icon(Icon::COPY).icon_only().weight(Weight::Quiet);
    let card = widgets::card(ui, &title, ui.available_width(), |ui| {
        ui.horizontal(|ui| {
            pictures::object(ui, Vec2::splat(PICTURE_SIDE), &kind.picture, rule, theme);
            let text_width = ui.available_width() - copy.width(ui) - GAP;
            ui.vertical(|ui| {
                ui.set_width(text_width);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add(Label::new(&title).truncate());
                ui.add(Label::new(RichText::new(format!("{count}  ·  {detail}")).small().weak()).truncate());
            });
            commands.extend(ui.add(copy).clicked().then_some(Command::CopyObject(index)));
        });
    });
    commands.extend(card.clicked().then_some(Command::Visit(index)));
}

/// What the prefix of an apgcode says.
pub fn in_words(code: &str) -> String {
    let prefix = code.split('_').next().unwrap_or_default();
    match prefix.split_at_checked(2) {
        Some(("xp", period)) => format!("oscillator, period {period}"),
        Some(("xq", period)) => format!("spaceship, period {period}"),
        _ => "still life".to_owned(),
    }
}
