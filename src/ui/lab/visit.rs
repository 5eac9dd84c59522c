//! The bar under a soup that was opened from the Lab.

use egui::{Align2, Rect, Ui};

use crate::{
    app::{App, Command, LabCommand, Sight},
    ui::{
        census::in_words,
        icons::Icon,
        pill::pill,
        tokens::BUTTON_HEIGHT,
        widgets::{Button, Weight, capitalised},
    },
    words::counted,
};

pub fn visit_bar(ui: &Ui, area: Rect, app: &App, commands: &mut Vec<Command>) {
    let visit = app.lab.visit.as_ref().filter(|visit| visit.has_arrived);
    let Some((visit, findings)) = visit.zip(app.lab.findings.as_ref()) else { return };
    let soup = visit.soup;
    let text = match &visit.sight {
        Sight::Soup => format!("Soup {soup}"),
        Sight::Unsettled => format!("Soup {soup} does not settle"),
        Sight::Life(lifespan) => format!("Soup {soup} lives for {}", counted(lifespan, "generation")),
        Sight::Object(code) => {
            let kind = findings.name_of(code).map_or_else(|| in_words(code), str::to_owned);
            format!("{} in soup {soup}", capitalised(&kind))
        }
    };
    // The preview's words lie at the very bottom.
    let inset = if app.previewing() { 2.0 * BUTTON_HEIGHT } else { 0.0 };
    pill(ui, "visit", area, (Align2::CENTER_BOTTOM, inset), true, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.set_row_height(BUTTON_HEIGHT);
            ui.label(format!("{text}  "));
            if let Some(code) = visit.sight.code() {
                let copy = ui.add(Button::new("Copy code")).on_hover_text(code);
                commands.extend(copy.clicked().then_some(Command::Lab(LabCommand::CopyCode)));
            }
            let again = ui.add(Button::new("Watch from the start"));
            commands.extend(again.clicked().then_some(Command::Lab(LabCommand::WatchAgain)));
            let back = ui.add(Button::new("Back to the Lab").icon(Icon::BACK).weight(Weight::Primary));
            commands.extend(back.clicked().then_some(Command::Lab(LabCommand::Open)));
        });
    });
}
