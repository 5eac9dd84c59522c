//! The bar along the bottom: the counters, the timeline, the pointer's cell, the board and the engine.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Slider, Ui, vec2};

use super::tokens::{SMALL_TEXT, STATUS_ROW_HEIGHT as HEIGHT, Tokens};
use crate::{
    app::{App, Command},
    document::Status,
    words::{grouped, metric},
    world::Point,
};

const DIGIT_WIDTH: f32 = 8.6;
const SMALL_DIGIT_WIDTH: f32 = 7.4;
const SUMMARY_WIDTH: f32 = 230.0;
const SHORTEST_TIMELINE: f32 = 60.0;
/// In a narrower window, the small print has a row of its own.
const LEAST_WIDTH_FOR_ONE_ROW: f32 = 1150.0;
const MARGIN: Margin = Margin::symmetric(14, 4);

pub fn show(ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
    let one_row = ui.available_width() >= LEAST_WIDTH_FOR_ONE_ROW;
    let rows = if one_row { 1.0 } else { 2.0 };
    // One point is for the line along the top.
    let height = rows * HEIGHT + MARGIN.sum().y + 1.0;
    let frame = Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(MARGIN);
    Panel::bottom("status").resizable(false).exact_size(height).frame(frame).show(ui, |ui| {
        let status = &app.status;
        // Until the board is on its engine, the counts and the engine are not known.
        if !status.has_arrived() {
            return;
        }
        ui.spacing_mut().interact_size.y = HEIGHT - 6.0;
        ui.spacing_mut().item_spacing.y = 0.0;
        row(ui, Layout::left_to_right(Align::Center), |ui| {
            counter(ui, "Generation", status.generation, status.furthest_generation.max(99_999));
            counter(ui, "Population", status.population, status.size.cells());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if one_row {
                    small_print(ui, status);
                    indicated_cell(ui, app);
                }
                about(ui, app, commands);
                timeline(ui, status, commands);
            });
        });
        if !one_row {
            row(ui, Layout::left_to_right(Align::Center), |ui| {
                indicated_cell(ui, app);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| small_print(ui, status));
            });
        }
    });
}

fn row(ui: &mut Ui, layout: Layout, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), layout, contents);
}

fn weak(text: impl Into<String>) -> Label {
    Label::new(RichText::new(text).small().weak())
}

/// From right to left. What changes often has a slot, so that it moves nothing else.
fn small_print(ui: &mut Ui, status: &Status) {
    let identity = &status.identity;
    ui.add(weak(identity.label())).on_hover_text(format!("{} ({})", identity.adapter, identity.backend));
    ui.separator();
    let summary = slot(ui, SUMMARY_WIDTH, Layout::right_to_left(Align::Center), weak(summary(status)));
    if status.generations_per_second.is_some() {
        summary.on_hover_text("Cells in settled regions are skipped, and still count as updated.");
    }
    if let Some(soup) = soup(status) {
        ui.add(weak(soup));
    }
}

fn indicated_cell(ui: &mut Ui, app: &App) {
    let digits = format!("{}{}", app.status.size.width, app.status.size.height).len();
    let width = 56.0 + SMALL_DIGIT_WIDTH * digits as f32;
    let place = app.indicated_cell().map(|Point { x, y }| format!("Cell ({x}, {y})"));
    slot(ui, width, Layout::left_to_right(Align::Center), weak(place.unwrap_or_default()));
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
    format!("{}  ·  {}", status.size, status.rule.title())
}

/// What it takes to make the same soup again. An old save has only the seed.
fn soup(status: &Status) -> Option<String> {
    let seed = status.seed?;
    Some(match status.density {
        Some(density) => format!("{density} soup, seed {seed}"),
        None => format!("Soup, seed {seed}"),
    })
}

/// The pattern's name, which opens its file's comments.
fn about(ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
    let Status { name, comments, .. } = &app.status;
    if name.is_some() || !comments.is_empty() {
        ui.spacing_mut().button_padding = vec2(8.0, 2.0);
        let text = RichText::new(name.as_deref().unwrap_or("Comments")).size(SMALL_TEXT);
        let room = vec2((ui.available_width() - SHORTEST_TIMELINE - 12.0).clamp(30.0, 200.0), HEIGHT);
        let button = ui
            .allocate_ui(room, |ui| ui.add(egui::Button::new(text).truncate()))
            .inner
            .accessible_name("About this pattern");
        commands.extend(button.clicked().then_some(Command::TogglePanel(crate::app::Panel::About)));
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
