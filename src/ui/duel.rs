//! The bars above and below the two boards while the GPU and the CPU run side by side.

use egui::{Align, Frame, Layout, Margin, Panel, RichText, Ui};

use super::{
    icons::Icon,
    tokens::{LARGE_TEXT, Tokens},
    widgets::{self, Button},
};
use crate::{
    game::Command,
    life::{counted, grouped, metric},
    sim::Score,
};

pub fn show(ui: &mut Ui, score: &Score, commands: &mut Vec<Command>) {
    let tokens = Tokens::in_use(ui);
    let frame = Frame::new().fill(tokens.panel).inner_margin(Margin::symmetric(14, 8));
    Panel::top("sides").resizable(false).frame(frame).show(ui, |ui| {
        ui.columns(2, |columns| {
            for (side, ui) in columns.iter_mut().enumerate() {
                let speed = Some(score.cell_updates_per_second[side]).filter(|&rate| rate > 0.0);
                let speed = speed.map(|rate| format!("  ·  {} cell updates/s", metric(rate))).unwrap_or_default();
                ui.vertical_centered(|ui| {
                    ui.label(RichText::new(["GPU", "CPU"][side].to_owned() + &speed).size(LARGE_TEXT));
                    widgets::aside(ui, counted(score.populations[side], "live cell"));
                });
            }
        });
    });
    Panel::bottom("verdict").resizable(false).exact_size(64.0).frame(frame).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands.extend(ui.add(Button::new("End the comparison")).clicked().then_some(Command::Duel(false)));
            ui.vertical(|ui| {
                let (now, proven) = (grouped(score.generation), grouped(score.identical_at.unwrap_or_default()));
                match score.first_difference.filter(|_| score.differing_cells > 0) {
                    None => {
                        widgets::message(
                            ui,
                            Icon::TICK,
                            tokens.good,
                            &format!("Identical, cell for cell, at generation {proven}."),
                        );
                        widgets::aside(ui, "Click a cell on either side to flip it there alone.");
                    }
                    Some(first) => {
                        let (cells, cell) = (counted(score.differing_cells, "differing cell"), first.cell);
                        widgets::message(ui, Icon::WARNING, tokens.bad, &format!("Generation {now}: {cells}."));
                        let (since, place) = (grouped(first.generation), format!("({}, {})", cell.x, cell.y));
                        let story = if score.identical_at == Some(first.generation) {
                            format!("Identical up to generation {proven}, where cell {place} was flipped.")
                        } else {
                            format!("Last identical at generation {proven}; they parted at {since}, in cell {place}.")
                        };
                        widgets::aside(ui, story);
                    }
                }
            });
        });
    });
}
