//! The bars above and below the two boards while the GPU and the CPU run side by side.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use super::{
    Surroundings,
    icons::Icon,
    tokens::{DUEL_FOOTER_HEIGHT, DUEL_HEADER_HEIGHT, LARGE_TEXT, Tokens},
    widgets::{self, Button},
};
use crate::{
    app::Command,
    document::Score,
    words::{counted, grouped, metric},
};

pub fn show(ui: &mut Ui, score: &Score, surroundings: &Surroundings, commands: &mut Vec<Command>) {
    let frame = Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(Margin::symmetric(14, 8));
    let top = Panel::top("sides").resizable(false).exact_size(DUEL_HEADER_HEIGHT);
    top.frame(frame).show(ui, |ui| header(ui, score, surroundings));
    let bottom = Panel::bottom("verdict").resizable(false).exact_size(DUEL_FOOTER_HEIGHT);
    bottom.frame(frame).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands.extend(ui.add(Button::new("End the comparison")).clicked().then_some(Command::Duel(false)));
            ui.vertical(|ui| verdict(ui, score));
        });
    });
}

fn header(ui: &mut Ui, score: &Score, surroundings: &Surroundings) {
    let line = |ui: &mut Ui, text: RichText| ui.vertical_centered(|ui| drop(ui.add(Label::new(text).truncate())));
    let names = [if surroundings.gpu_is_software { "Software GPU" } else { "GPU" }, "CPU"];
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns(2, |columns| {
        for (side, ui) in columns.iter_mut().enumerate() {
            let speed = Some(score.cell_updates_per_second[side]).filter(|&rate| rate > 0.0);
            let speed = speed.map(|rate| format!("  ·  {} cell updates/s", metric(rate))).unwrap_or_default();
            line(ui, RichText::new(names[side].to_owned() + &speed).size(LARGE_TEXT));
            let adapter = if side == 0 { format!("  ·  {}", surroundings.gpu_name) } else { String::new() };
            line(ui, RichText::new(counted(score.populations[side], "live cell") + &adapter).small().weak());
        }
    });
    let mut terms = "Both sides step every cell, and skip none.".to_owned();
    if surroundings.gpu_is_software {
        terms += " This GPU is only a software driver, which runs on the CPU too.";
    }
    line(ui, RichText::new(terms).small());
}

fn verdict(ui: &mut Ui, score: &Score) {
    let tokens = Tokens::in_use(ui);
    let now = grouped(score.generation);
    let proven = grouped(score.identical_at.unwrap_or_default());
    let story = match score.first_difference.filter(|_| score.differing_cells > 0) {
        None => {
            widgets::message(
                ui,
                Icon::TICK,
                tokens.good,
                &format!("Identical, cell for cell, at generation {proven}."),
            );
            "Click a cell on either side to flip it there alone.".to_owned()
        }
        Some(first) => {
            let cells = counted(score.differing_cells, "differing cell");
            let cell = first.cell;
            widgets::message(ui, Icon::WARNING, tokens.bad, &format!("Generation {now}: {cells}."));
            let since = grouped(first.generation);
            let place = format!("({}, {})", cell.x, cell.y);
            if score.identical_at == Some(first.generation) {
                format!("Identical up to generation {proven}, where cell {place} was flipped.")
            } else {
                format!("Last identical at generation {proven}; they parted at {since}, in cell {place}.")
            }
        }
    };
    let story = if score.steps_left() == 0 { "This is the last generation that Petri can count." } else { &story };
    ui.add(Label::new(RichText::new(story).small().weak()).truncate());
}
