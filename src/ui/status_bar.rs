//! The bar along the bottom: the counters, the timeline and the engine.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Slider, Ui, vec2};

use super::tokens::{SMALL_TEXT, Tokens};
use crate::{
    game::{Command, Game},
    life::{grouped, metric},
    sim::Status,
};

const HEIGHT: f32 = 24.0;
const DIGIT_WIDTH: f32 = 8.6;
const SHORTEST_TIMELINE: f32 = 60.0;

pub fn show(ui: &mut Ui, game: &Game, commands: &mut Vec<Command>) {
    let status = &game.status;
    let frame = Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(Margin::symmetric(14, 4));
    Panel::bottom("status").resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = HEIGHT - 6.0;
        ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), Layout::left_to_right(Align::Center), |ui| {
            // Until the board is on its engine, the counts and the engine are not known.
            if !status.has_arrived() {
                ui.set_min_height(HEIGHT);
                return;
            }
            counter(ui, "Generation", status.generation, status.furthest_generation.max(99_999));
            counter(ui, "Population", status.population, status.size.cells());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let weak =
                    |text: String| Label::new(RichText::new(text).size(SMALL_TEXT).color(Tokens::in_use(ui).weak_text));
                let (engine, summary) = (weak(status.identity.label().to_owned()), weak(summary(status)));
                ui.add(engine).on_hover_text(format!("{} ({})", status.identity.adapter, status.identity.backend));
                ui.separator();
                slot(ui, 270.0, Layout::right_to_left(Align::Center), summary)
                    .on_hover_text("Cells in settled regions are skipped, and still count as updated.");
                about(ui, game, commands);
                timeline(ui, status, commands);
            });
        });
    });
}

fn slot(ui: &mut Ui, width: f32, layout: Layout, label: Label) -> egui::Response {
    let contents = |ui: &mut Ui| {
        ui.set_min_width(width);
        ui.add(label.truncate())
    };
    ui.allocate_ui_with_layout(vec2(width, HEIGHT), layout, contents).inner
}

/// Takes the room of `largest`, so that changing digits move nothing else.
fn counter(ui: &mut Ui, name: &str, value: u64, largest: u64) {
    let width = 84.0 + DIGIT_WIDTH * grouped(largest.max(value)).len() as f32;
    slot(ui, width, Layout::left_to_right(Align::Center), Label::new(format!("{name} {}", grouped(value))));
}

/// The speed while there is one, and otherwise the board.
fn summary(status: &Status) -> String {
    if let Some(rate) = status.generations_per_second {
        return format!("{} gen/s  ·  {} cell updates/s", metric(rate), metric(rate * status.size.cells() as f64));
    }
    let rule = status.laws.rule.title();
    let seed = status.seed.map(|seed| format!("  ·  seed {seed}")).unwrap_or_default();
    format!("{}  ·  {rule}{seed}", status.size)
}

/// The pattern's name, which opens its file's comments.
fn about(ui: &mut Ui, game: &Game, commands: &mut Vec<Command>) {
    let Status { name, comments, .. } = &game.status;
    if name.is_some() || !comments.is_empty() {
        ui.spacing_mut().button_padding = vec2(8.0, 2.0);
        let text = RichText::new(name.as_deref().unwrap_or("Comments")).size(SMALL_TEXT);
        let room = vec2((ui.available_width() - SHORTEST_TIMELINE - 12.0).clamp(30.0, 200.0), HEIGHT);
        let button = ui
            .allocate_ui(room, |ui| ui.add(egui::Button::new(text).truncate()))
            .inner
            .accessible_name("About this pattern");
        commands.extend(button.clicked().then_some(Command::TogglePanel(crate::game::Panel::About)));
    }
}

fn timeline(ui: &mut Ui, status: &Status, commands: &mut Vec<Command>) {
    let span = status.furthest_generation - status.start_generation;
    if span == 0 || ui.available_width() < SHORTEST_TIMELINE {
        return;
    }
    ui.spacing_mut().slider_width = ui.available_width() - 12.0;
    let mut steps = status.generation - status.start_generation;
    let slider =
        ui.add(Slider::new(&mut steps, 0..=span).smart_aim(false).show_value(false)).accessible_name("Timeline");
    if slider.on_hover_text("Drag to go back and forth in time").changed() {
        commands.push(Command::GoTo(status.start_generation.saturating_add(steps)));
    }
}
