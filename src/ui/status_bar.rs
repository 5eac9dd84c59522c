//! The bar along the bottom: the counters, the timeline, the pointer's cell, the board and the engine.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Slider, Ui, vec2};

use super::tokens::{SMALL_TEXT, STATUS_ROW_HEIGHT as HEIGHT, Tokens};
use crate::{
    app::{App, Command},
    count::Count,
    document::Status,
    words::{brief, grouped, metric},
    world::{FarPoint, Point, Region, Size},
};

const DIGIT_WIDTH: f32 = 8.6;
const SMALL_DIGIT_WIDTH: f32 = 7.4;
const LONGEST_COORDINATE: usize = 11;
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
            counter(ui, "Generation", &status.generation, status.furthest_generation.clone().max(99_999.into()));
            counter(ui, "Population", &status.population, status.space().size().map_or(999_999, Size::cells).into());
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
    if status.generations_per_second.is_some() && status.plane.is_none() {
        summary.on_hover_text("Cells in settled regions are skipped, and still count as updated.");
    }
    if let Some(soup) = soup(status) {
        ui.add(weak(soup));
    }
}

fn indicated_cell(ui: &mut Ui, app: &App) {
    let anchor = app.status.anchor();
    let written = |cell: Point| {
        let FarPoint { x, y } = &anchor + &cell.into();
        format!("Cell ({}, {})", shortened(x), shortened(y))
    };
    // On the plane, the corners of the view have the longest numbers.
    let reach = app.camera.cells_across().min(Region::REACH as f64) as i64;
    let Region { corner, end } =
        app.status.space().size().map_or(Region::from(app.camera.middle()).grown(reach), Region::of);
    let longest = written(corner).chars().count().max(written(end).chars().count());
    let width = 56.0 + SMALL_DIGIT_WIDTH * (longest - "Cell (, )".len()) as f32;
    let place = app.indicated_cell().map(written);
    slot(ui, width, Layout::left_to_right(Align::Center), weak(place.unwrap_or_default()));
}

/// Of a long coordinate, the last digits are those that tell one cell from the next.
fn shortened(coordinate: impl ToString) -> String {
    let digits = coordinate.to_string();
    if digits.len() <= LONGEST_COORDINATE {
        return digits;
    }
    format!("{}…{}", &digits[..4], &digits[digits.len() + 5 - LONGEST_COORDINATE..])
}

fn slot(ui: &mut Ui, width: f32, layout: Layout, label: Label) -> egui::Response {
    let contents = |ui: &mut Ui| {
        ui.set_min_width(width);
        ui.add(label.truncate())
    };
    ui.allocate_ui_with_layout(vec2(width, HEIGHT), layout, contents).inner
}

/// Takes the room of `largest`, so that changing digits move nothing else.
fn counter(ui: &mut Ui, name: &str, value: &Count, largest: Count) {
    let width =
        84.0 + DIGIT_WIDTH * brief(value.max(&largest)).chars().count().max(brief(value).chars().count()) as f32;
    let shown = slot(ui, width, Layout::left_to_right(Align::Center), Label::new(format!("{name} {}", brief(value))));
    if brief(value) != grouped(value) {
        shown.on_hover_text(grouped(value));
    }
}

/// The speed while there is one, and otherwise the board.
fn summary(status: &Status) -> String {
    match (status.generations_per_second, &status.plane) {
        (Some(rate), Some(plane)) => format!("{} gen/s  ·  {}", metric(rate), plane.algorithm),
        (Some(rate), None) => {
            format!("{} gen/s  ·  {} cell updates/s", metric(rate), metric(rate * status.size.cells() as f64))
        }
        (None, _) => format!("{}  ·  {}", status.space(), status.rule.title()),
    }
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
    let span = status.furthest_generation.saturating_sub(&status.start_generation);
    if span == 0 || ui.available_width() < SHORTEST_TIMELINE {
        return;
    }
    ui.spacing_mut().slider_width = ui.available_width() - 12.0;
    // A run that is too long to be counted in a word goes by shares.
    let end = span.saturating_u64();
    let is_exact = span == end;
    let mut place =
        if is_exact { status.steps().saturating_u64() } else { (status.steps().share_of(&span) * end as f64) as u64 };
    let slider =
        ui.add(Slider::new(&mut place, 0..=end).smart_aim(false).show_value(false)).accessible_name("Timeline");
    if slider.on_hover_text("Drag to go back and forth in time").changed() {
        let steps = if is_exact { place.into() } else { span.scaled(place as f64 / end as f64) };
        commands.push(Command::GoTo(&status.start_generation + &steps));
    }
}
