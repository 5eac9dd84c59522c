//! The start screen's list of saved boards, where they can also be deleted.

use std::time::SystemTime;

use egui::{Align, Layout, RichText, Ui, vec2};

use super::{
    icons::Icon,
    pictures,
    tokens::{GAP, LARGE_TEXT, Tokens},
    widgets::{self, Button, Weight},
};
use crate::{
    app::{Command, Question},
    platform::{SaveInfo, too_much_room},
    rule::Rule,
    words::{brief, byte_count, counted},
    world::Provenance,
};

const COLUMNS: usize = 3;

#[derive(Default)]
pub struct Recent {
    /// Every board is listed, with its size and a button that deletes it.
    tidying: bool,
}

pub fn title(save: &SaveInfo) -> String {
    let kind = match (&save.contents.name, save.contents.provenance) {
        (Some(name), _) => return name.clone(),
        (None, Provenance::Soup { .. }) => "soup",
        (None, _) => "board",
    };
    let density = save.contents.provenance.density().map(|density| format!(", {density}")).unwrap_or_default();
    let title = match save.contents.space.size() {
        Some(size) => format!("{size} {kind}{density}"),
        None => format!("{} with no edges{density}", widgets::capitalised(kind)),
    };
    if save.contents.rule == Rule::LIFE { title } else { format!("{}: {title}", save.contents.rule.title()) }
}

impl Recent {
    /// The newest board has the Continue card, so it is listed here only to be deleted.
    pub fn show(&mut self, ui: &mut Ui, saves: &[SaveInfo], commands: &mut Vec<Command>) {
        if let Some(bytes) = too_much_room(saves).filter(|_| !self.tidying) {
            let question = format!("Your saved boards take {}. Could some of them go?", byte_count(bytes));
            widgets::message(ui, Icon::WARNING, Tokens::in_use(ui).marker, &question);
            if ui.add(Button::new("Choose boards to delete")).clicked() {
                self.tidying = true;
                ui.ctx().request_repaint();
            }
        }
        let listed = saves.iter().skip(usize::from(!self.tidying)).filter(|save| !save.contents.blank);
        let (own, others): (Vec<&SaveInfo>, Vec<&SaveInfo>) =
            listed.partition(|save| save.contents.provenance == Provenance::Own);
        let mut numbers = 1..;
        for (heading, group) in [("Your boards", own), ("Recent soups and patterns", others)] {
            if !group.is_empty() {
                ui.label(RichText::new(heading).size(LARGE_TEXT));
            }
            let width = (ui.available_width() + 2.0 * GAP) / COLUMNS as f32 - 2.0 * GAP;
            for row in group.chunks(COLUMNS) {
                ui.horizontal_top(|ui| {
                    for (save, number) in row.iter().zip(&mut numbers) {
                        self.card(ui, save, number, saves.first() == Some(save), width, commands);
                    }
                });
            }
        }
    }

    pub fn tidy_button(&mut self, ui: &mut Ui, saves: &[SaveInfo]) {
        self.tidying &= saves.iter().any(|save| !save.contents.blank);
        if saves.iter().any(|save| !save.contents.blank) {
            let button = Button::new("Tidy up").icon(Icon::CLEAR).weight(Weight::Quiet).selected(self.tidying);
            if ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(button)).inner.clicked() {
                self.tidying = !self.tidying;
                ui.ctx().request_repaint();
            }
        }
    }

    fn card(
        &self,
        ui: &mut Ui,
        save: &SaveInfo,
        number: u32,
        is_latest: bool,
        width: f32,
        commands: &mut Vec<Command>,
    ) {
        let title = title(save);
        let facts =
            format!("Gen {}  ·  {}", brief(&save.contents.generation), counted(&save.contents.population, "cell"));
        let room = if self.tidying { format!("  ·  {}", byte_count(save.bytes)) } else { String::new() };
        let delete =
            Button::new(format!("Delete {number}: {title}")).icon(Icon::CLEAR).icon_only().weight(Weight::Quiet);
        let card = widgets::card(ui, &format!("Recent {number}: {title}"), width, |ui| {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = if self.tidying { GAP } else { 2.0 * GAP };
                pictures::thumbnail(ui, vec2(54.0, 54.0), &save.contents.thumbnail);
                let text_width = ui.available_width() - if self.tidying { delete.width(ui) + GAP } else { 0.0 };
                ui.vertical(|ui| {
                    ui.set_width(text_width.max(0.0));
                    widgets::captions(ui, RichText::new(&title), [facts, age(save.contents.saved_at) + &room]);
                });
                if self.tidying && ui.add(delete).clicked() {
                    commands.push(Command::Ask(Question::DeleteBoard {
                        slot: save.slot,
                        title: title.clone(),
                        is_latest,
                    }));
                }
            });
        });
        commands.extend(card.clicked().then_some(Command::OpenRecent(save.slot)));
    }
}

fn age(saved_at: SystemTime) -> String {
    let seconds = saved_at.elapsed().map_or(0, |age| age.as_secs());
    let unit = [(86_400, "day"), (3600, "hour"), (60, "minute")].into_iter().find(|(unit, _)| seconds >= *unit);
    unit.map_or("Just now".to_owned(), |(unit, name)| format!("{} ago", counted(seconds / unit, name)))
}
