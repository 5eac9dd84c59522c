//! The window's controls, in egui: the game's state in, [`Command`]s out.

mod actions;
mod board_input;
mod board_marks;
mod challenge;
mod floating;
mod help;
mod icons;
mod keys;
mod library;
mod pictures;
mod questions;
mod settings;
mod start;
mod status_bar;
#[cfg(test)]
mod tests;
mod tokens;
mod toolbar;
mod tools;
mod widgets;

use egui::{Align, Frame, Layout, Margin, ScrollArea, Ui};

pub use tokens::Tokens;

use self::{
    icons::Icon,
    tokens::{GAP, PANEL_WIDTH},
    widgets::{Button, Weight},
};
use crate::{
    game::{Command, Game, Panel, Theme},
    life::Size,
    platform::SaveInfo,
};

/// What the controls show that is not the game's to know.
#[derive(Default)]
pub struct Surroundings {
    pub recent: Vec<SaveInfo>,
    /// What is being read, and how much of it has been if that is known.
    pub loading: Option<(String, Option<f32>)>,
    pub gpu_can_step: bool,
    /// A soup that is huge, but that this machine runs at a lively pace.
    pub huge_soup: Size,
    /// The smallest cells, in points, at which marks and counts are drawn.
    pub least_for_marks: f64,
    pub least_for_counts: f64,
}

/// What the controls remember between frames: typed text, scroll positions and cached pictures.
#[derive(Default)]
pub struct Interface {
    theme: Option<Theme>,
    start: start::Start,
    library: library::Library,
    settings: settings::SettingsPanel,
    help: help::Help,
    questions: questions::Questions,
    input: board_input::BoardInput,
    marks: board_marks::BoardMarks,
    notices: floating::Notices,
}

impl Interface {
    /// Commands are carried out between the stages, so that each stage draws the state that they led to.
    pub fn frame(&mut self, ui: &mut Ui, game: &mut Game, surroundings: &Surroundings) {
        let context = ui.ctx().clone();
        keys::commands(&context, game).into_iter().for_each(|command| game.command(command));
        if self.theme.replace(game.settings.theme) != Some(game.settings.theme) {
            tokens::apply(&context, game.settings.theme);
            context.options_mut(|options| options.zoom_with_keyboard = false);
            context.request_discard("the theme changed");
        }

        let mut commands = Vec::new();
        let board_area = self.controls(ui, game, surroundings, &mut commands);
        self.questions.show(&context, game, surroundings, &mut commands);
        if !commands.is_empty() {
            context.request_repaint();
        }
        let wanted_keys = (game.on_start_screen, game.placing.is_some());
        commands.into_iter().for_each(|command| game.command(command));
        // A button pressed from the keyboard would otherwise keep the arrows from the board or the ghost.
        if wanted_keys != (game.on_start_screen, game.placing.is_some()) {
            context.memory_mut(|memory| memory.stop_text_input());
        }

        if let Some(area) = board_area {
            self.input.commands(ui, area, game).into_iter().for_each(|command| game.command(command));
            self.marks.paint(ui, area, game);
        }
    }

    /// Returns the part of the window that is left for the board, if it is shown.
    fn controls(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        surroundings: &Surroundings,
        commands: &mut Vec<Command>,
    ) -> Option<egui::Rect> {
        if !game.on_start_screen {
            toolbar::show(ui, game, commands);
            status_bar::show(ui, game, commands);
        }
        self.side_panel(ui, game, surroundings, commands);
        if game.on_start_screen {
            self.notices.show(ui, ui.available_rect_before_wrap(), game, surroundings, commands);
            self.start.show(ui, game, surroundings, commands);
            return None;
        }
        tools::show(ui, game, commands);
        let area = ui.available_rect_before_wrap();
        self.notices.show(ui, area, game, surroundings, commands);
        floating::context_bar(ui, area, game, commands);
        Some(area)
    }

    fn side_panel(&mut self, ui: &mut Ui, game: &Game, surroundings: &Surroundings, commands: &mut Vec<Command>) {
        let attempt = game.attempt.as_ref().filter(|_| !game.on_start_screen);
        let (title, close_label, close) = match game.panel {
            Some(panel @ Panel::Library) => (actions::LIBRARY.label, "Close", Command::TogglePanel(panel)),
            Some(panel @ Panel::Settings) => (actions::SETTINGS.label, "Close", Command::TogglePanel(panel)),
            Some(panel @ Panel::Help) => (actions::HELP.label, "Close", Command::TogglePanel(panel)),
            Some(panel @ Panel::About) => ("About this pattern", "Close", Command::TogglePanel(panel)),
            None if attempt.is_some() => ("Challenges", "Back to free play", Command::Challenge(None)),
            None => return,
        };
        let frame =
            Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(Margin { left: 16, right: 8, top: 8, bottom: 0 });
        egui::Panel::right("side").resizable(false).exact_size(PANEL_WIDTH).frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_height(tokens::BUTTON_HEIGHT);
                ui.heading(title);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let button = Button::new(close_label).icon(Icon::CLOSE).icon_only().weight(Weight::Quiet);
                    commands.extend(ui.add(button).clicked().then_some(close));
                });
            });
            ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| {
                ui.set_width(PANEL_WIDTH - 40.0);
                keys::scroll_panel(ui, game);
                match (game.panel, attempt) {
                    (Some(Panel::Library), _) => self.library.show(ui, commands),
                    (Some(Panel::Settings), _) => self.settings.show(ui, game, surroundings, commands),
                    (Some(Panel::Help), _) => self.help.show(ui),
                    (Some(Panel::About), _) => {
                        game.status.name.iter().for_each(|name| widgets::section(ui, name));
                        ui.add(egui::Label::new(game.status.comments.join("\n")).selectable(true));
                    }
                    (None, Some(attempt)) => challenge::show(ui, game, attempt, commands),
                    (None, None) => {}
                }
                ui.add_space(2.0 * GAP);
            });
        });
    }
}
