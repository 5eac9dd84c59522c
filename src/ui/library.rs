//! The pattern library's panel: a grid of thumbnails for each family, and the facts of one pattern below.

use egui::{Align, Label, Layout, Response, RichText, Ui, vec2};

use super::{
    heartbeat::Heartbeat,
    pictures,
    tokens::{GAP, THUMBNAIL_HEIGHT},
    widgets::{self, Button},
};
use crate::{
    app::Command,
    catalog::{Entry, Family, LIBRARY},
    rule::Rule,
    words::counted,
    world::Board,
};

const FRAMES_PER_SECOND: f64 = 5.0;
const MOST_COLUMNS: usize = 3;

struct Film {
    entry: &'static Entry,
    seed: Board,
    frames: Vec<Board>,
}

impl Film {
    /// A methuselah soon looks like any other mess, so it grows only while it is watched, and from its seed.
    fn frame(&self, beat: usize, watched_since: Option<usize>) -> &Board {
        let beats = match (self.entry.family, watched_since) {
            (Family::Methuselah, None) => return &self.seed,
            (Family::Methuselah, Some(first_beat)) => beat.saturating_sub(first_beat),
            _ => beat,
        };
        &self.frames[beats % self.frames.len()]
    }
}

#[derive(Default)]
pub struct Library {
    films: Vec<Film>,
    /// The pattern that is pointed at or has the focus, and since which beat.
    watched: Option<(&'static Entry, usize)>,
    /// The pattern whose facts are shown, which is the last that was watched.
    described: Option<&'static Entry>,
    /// A pointer that was left lying on one pattern does not overrule the keyboard.
    keys_came_last: bool,
    heartbeat: Heartbeat,
}

impl Library {
    pub fn show(&mut self, ui: &mut Ui, rule: Rule, commands: &mut Vec<Command>) {
        if self.films.is_empty() {
            let film = |entry: &'static Entry| Film { entry, seed: entry.cells(), frames: entry.thumbnail_frames() };
            self.films = LIBRARY.iter().map(film).collect();
        }
        let beat = self.heartbeat.beat(ui, FRAMES_PER_SECOND);
        if rule != Rule::LIFE {
            ui.label("These patterns are Life's. Under this board's rule they may do something quite different.");
            commands.extend(ui.add(Button::new("Switch to Life")).clicked().then_some(Command::SetRule(Rule::LIFE)));
        }
        let mut tiles = Vec::new();
        for family in Family::ALL {
            widgets::section(ui, family.title());
            widgets::aside(ui, family.description());
            let films: Vec<&Film> = self.films.iter().filter(|film| film.entry.family == family).collect();
            for row in films.chunks(MOST_COLUMNS) {
                let width = ((ui.available_width() + GAP) / row.len() as f32 - GAP).floor();
                ui.horizontal_top(|ui| {
                    for film in row {
                        let watched = self.watched.filter(|(entry, _)| *entry == film.entry);
                        let frame = film.frame(beat, watched.map(|(_, since)| since));
                        tiles.push((film.entry, tile(ui, film.entry, frame, width)));
                    }
                });
            }
        }
        commands.extend(tiles.iter().filter(|(_, tile)| tile.clicked()).map(|(entry, _)| Command::Pick(entry)));
        self.watch(ui, &tiles, beat);
    }

    fn watch(&mut self, ui: &Ui, tiles: &[(&'static Entry, Response)], beat: usize) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                egui::Event::Key { .. } => self.keys_came_last = true,
                egui::Event::PointerMoved(_) => self.keys_came_last = false,
                _ => {}
            }
        }
        let pointed = tiles.iter().find(|(_, tile)| tile.hovered());
        let focused = tiles.iter().find(|(_, tile)| tile.has_focus());
        let watched = if self.keys_came_last { focused.or(pointed) } else { pointed.or(focused) };
        let watched = watched.map(|(entry, _)| *entry);
        if watched != self.watched.map(|(entry, _)| entry) {
            self.watched = watched.map(|entry| (entry, beat));
            self.described = watched.or(self.described);
            ui.ctx().request_repaint();
        }
    }

    pub fn facts(&self, ui: &mut Ui, rule: Rule) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.separator();
        let Some(entry) = self.described else {
            return widgets::aside(ui, "Point at a pattern to read about it. Click it to put it on the board.");
        };
        let period = entry.period.map(|period| format!(", period {period}")).unwrap_or_default();
        let setting = if rule == Rule::LIFE { "" } else { ", in Life" };
        ui.label(format!("{}{setting}: {}{period}", entry.title, counted(entry.cells().population(), "cell")));
        widgets::aside(ui, entry.facts);
        entry.caveat().into_iter().for_each(|caveat| widgets::aside(ui, caveat));
    }
}

fn tile(ui: &mut Ui, entry: &Entry, frame: &Board, width: f32) -> Response {
    let tile = widgets::tile(ui, entry.title, width, None, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        pictures::board(ui, vec2(ui.available_width(), THUMBNAIL_HEIGHT), frame);
        ui.with_layout(Layout::top_down(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(entry.title).small()).truncate());
        });
    });
    ui.ctx().accesskit_node_builder(tile.id, |node| node.set_description(entry.facts));
    tile
}
