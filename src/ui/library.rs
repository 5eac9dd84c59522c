//! The pattern library's panel.

use std::time::Duration;

use egui::{RichText, Ui, Vec2};

use super::{pictures, tokens::LARGE_TEXT, widgets};
use crate::{
    catalog::{Entry, Family, LIBRARY},
    game::Command,
    life::{Board, counted},
};

const FRAMES_PER_SECOND: f64 = 5.0;
/// The thumbnails rest once the user has been away this long, so that an idle window draws nothing.
const LIVELY_SECONDS: f64 = 30.0;
const PICTURE_SIDE: f32 = 92.0;

#[derive(Default)]
pub struct Library {
    frames: Vec<Vec<Board>>,
    /// The times of the user's last input, and of the last frame drawn here.
    last_input: f64,
    last_shown: f64,
}

impl Library {
    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        if self.frames.is_empty() {
            self.frames = LIBRARY.iter().map(Entry::thumbnail_frames).collect();
        }
        let (now, touched) = ui.input(|input| (input.time, !input.events.is_empty()));
        if touched || now - std::mem::replace(&mut self.last_shown, now) > LIVELY_SECONDS {
            self.last_input = now;
        }
        let beat = now.min(self.last_input + LIVELY_SECONDS) * FRAMES_PER_SECOND;
        if now < self.last_input + LIVELY_SECONDS {
            ui.ctx().request_repaint_after(Duration::from_secs_f64((1.1 - beat.fract()) / FRAMES_PER_SECOND));
        }
        for family in Family::ALL {
            widgets::section(ui, family.title());
            widgets::aside(ui, family.description());
            for (entry, frames) in LIBRARY.iter().zip(&self.frames).filter(|(entry, _)| entry.family == family) {
                let card = widgets::card(ui, entry.title, ui.available_width(), |ui| {
                    describe(ui, entry, &frames[beat as usize % frames.len()])
                });
                commands.extend(card.clicked().then_some(Command::Pick(entry)));
            }
        }
    }
}

fn describe(ui: &mut Ui, entry: &Entry, frame: &Board) {
    ui.horizontal_top(|ui| {
        pictures::board(ui, Vec2::splat(PICTURE_SIDE), frame);
        ui.add_space(2.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(entry.title).size(LARGE_TEXT - 1.0));
            let period = entry.period.map(|period| format!("  ·  period {period}")).unwrap_or_default();
            ui.label(RichText::new(counted(entry.cells().population(), "cell") + &period).small());
            widgets::aside(ui, entry.facts);
        });
    });
    entry.caveat().into_iter().for_each(|caveat| widgets::aside(ui, caveat));
}
