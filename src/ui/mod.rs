//! The window's controls, in egui: the app's state in, [`Command`]s out.

mod actions;
mod board_canvas;
mod board_input;
mod board_marks;
mod census;
#[cfg(test)]
mod census_tests;
mod challenge;
#[cfg(test)]
mod challenge_tests;
mod collection;
mod collection_row;
#[cfg(test)]
mod collection_tests;
mod dialog;
mod duel;
mod fate;
mod film_dialog;
mod findings;
mod floating;
mod graph;
mod graph_axis;
mod heartbeat;
mod help;
mod icons;
#[cfg(test)]
mod input_tests;
mod keys;
mod lab;
mod library;
mod pictures;
mod pill;
#[cfg(test)]
mod plane_tests;
mod questions;
#[cfg(test)]
mod readout_tests;
mod recent;
mod rule_field;
mod rule_picker;
#[cfg(test)]
mod rule_tests;
#[cfg(test)]
mod safety_tests;
mod settings;
mod show_panel;
#[cfg(test)]
mod show_tests;
mod stage;
mod start;
mod state_picker;
mod status_bar;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod text_dialog;
mod tokens;
mod toolbar;
mod tools;
mod trace_dialog;
mod widgets;

use std::path::PathBuf;

use egui::{Align, Frame, Layout, Margin, ScrollArea, Ui};

pub use keys::pasted_image;

use self::{
    icons::Icon,
    tokens::{FACTS_HEIGHT, GAP, PANEL_WIDTH, Tokens},
    widgets::{Button, Weight},
};
use crate::{
    app::{App, Command, Panel},
    platform::SaveInfo,
    render::Theme,
    words::byte_count,
    world::Size,
};

/// After a stall, motion carries on from where it was.
const LONGEST_TICK_SECONDS: f64 = 0.5;

/// Of a job that has been going for a while.
pub struct Progress {
    pub name: String,
    /// For a file, its bytes so far.
    pub done: u64,
    /// Of the whole, if that is known.
    pub share: Option<f32>,
}

impl Progress {
    fn amount(&self) -> String {
        self.share.map_or(byte_count(self.done), |share| format!("{}%", (100.0 * share) as u32))
    }
}

/// What the controls show that is not the app's to know.
#[derive(Default)]
pub struct Surroundings {
    pub recent: Vec<SaveInfo>,
    pub loading: Option<Progress>,
    pub writing: Option<Progress>,
    pub counting: Option<Progress>,
    pub gpu_can_step: bool,
    pub gpu_name: String,
    /// The "GPU" is a driver that runs on the CPU.
    pub gpu_is_software: bool,
    /// The board is waiting while kernel shapes are timed.
    pub tuning: bool,
    pub monitors: usize,
    pub golly_patterns: Option<PathBuf>,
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
    keys: keys::Keys,
    start: start::Start,
    lab: lab::LabScreen,
    library: library::Library,
    collection: collection::CollectionPanel,
    rules: rule_picker::RulePanel,
    settings: settings::SettingsPanel,
    shows: show_panel::ShowPanel,
    help: help::Help,
    graph: graph::Graph,
    questions: questions::Questions,
    input: board_input::BoardInput,
    marks: board_marks::BoardMarks,
    notices: floating::Notices,
    stage: stage::Stage,
    /// When the last frame was, if something was moving then.
    moving_since: Option<f64>,
    /// In this frame, Tab goes to the open panel.
    focus_panel: bool,
}

impl Interface {
    /// Commands are carried out between the stages, so that each stage draws the state that they led to.
    pub fn frame(&mut self, ui: &mut Ui, app: &mut App, surroundings: &Surroundings) {
        let context = ui.ctx().clone();
        let now = ui.input(|input| input.time);
        if let Some(last) = self.moving_since.take() {
            app.command(Command::Tick((now - last).min(LONGEST_TICK_SECONDS)));
        }
        let panel = app.panel;
        self.keys.commands(&context, app).into_iter().for_each(|command| app.command(command));
        if app.panel != panel && app.panel.is_some() {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        self.focus_panel = self.keys.tab_enters_panel(&context, app.panel.filter(|_| app.question.is_none()));
        if self.theme.replace(app.settings.theme) != Some(app.settings.theme) {
            tokens::apply(&context, app.settings.theme);
            context.options_mut(|options| options.zoom_with_keyboard = false);
            context.request_discard("the theme changed");
        }

        let mut commands = Vec::new();
        let whole = ui.max_rect();
        let attention = self.stage.attention(ui, app);
        let opacity = stage::controls_opacity(app, attention);
        stage::captions(ui, app, opacity);
        self.stage.paint_streak(ui, app);
        let mut board_area = Some(whole);
        if opacity > 0.0 {
            ui.set_opacity(opacity);
            board_area = self.controls(ui, app, surroundings, &mut commands);
            ui.set_opacity(1.0);
        } else if app.show.as_ref().is_none_or(|show| show.director.is_resting()) {
            self.notices.show(ui, whole, app, surroundings, &mut commands);
        }
        self.questions.show(&context, app, surroundings, &mut commands);
        if !commands.is_empty() {
            context.request_repaint();
        }
        // A button pressed from the keyboard would otherwise keep the arrows from the board or the ghost.
        let screen = |app: &App| (app.on_start_screen, app.is_in_the_lab(), app.placing.is_some());
        let before = screen(app);
        let back_to_board = commands.iter().any(|command| {
            matches!(command, Command::EditAgain | Command::FreshTry | Command::Challenge(_) | Command::FileChosen(..))
        });
        if commands.iter().any(|command| matches!(command, Command::OpenItem(_) | Command::LeaveZip)) {
            context.memory_mut(|memory| memory.stop_text_input());
            self.keys.await_tab();
        }
        commands.into_iter().for_each(|command| app.command(command));
        if back_to_board || before != screen(app) {
            context.memory_mut(|memory| memory.stop_text_input());
        }

        if let Some(area) = board_area {
            // On stage the board stays put while the controls come and go.
            let view = if app.is_on_stage() { whole } else { area };
            let readouts = |app: &App| (app.indicated_cell(), app.outline(), app.gesture.is_some());
            let shown = readouts(app);
            self.input.commands(ui, area, view, app).into_iter().for_each(|command| app.command(command));
            // The bars that give these have been drawn already.
            if readouts(app) != shown {
                context.request_repaint();
            }
            if opacity > 0.0 {
                self.marks.paint(ui, area, app);
            } else if attention == 0.0 {
                context.set_cursor_icon(egui::CursorIcon::None);
            }
        }
        if app.camera.is_moving() || app.show.is_some() {
            self.moving_since = Some(now);
            context.request_repaint();
        }
        self.keys.end_frame(&context);
    }

    /// Returns the part of the window that is left for the board, if it is shown.
    fn controls(
        &mut self,
        ui: &mut Ui,
        app: &App,
        surroundings: &Surroundings,
        commands: &mut Vec<Command>,
    ) -> Option<egui::Rect> {
        if app.on_start_screen {
            self.side_panel(ui, app, surroundings, commands);
            self.notices.show(ui, ui.available_rect_before_wrap(), app, surroundings, commands);
            if app.is_in_the_lab() {
                self.lab.show(ui, app, surroundings, commands);
            } else {
                self.start.show(ui, app, surroundings, commands);
            }
            return None;
        }
        toolbar::show(ui, app, surroundings.gpu_can_step, commands);
        match &app.status.duel {
            Some(score) => duel::show(ui, score, surroundings, commands),
            None => status_bar::show(ui, app, commands),
        }
        self.side_panel(ui, app, surroundings, commands);
        if app.status.duel.is_none() {
            tools::show(ui, app, commands);
        }
        let area = ui.available_rect_before_wrap();
        self.notices.show(ui, area, app, surroundings, commands);
        floating::context_bar(ui, area, app, commands);
        Some(area)
    }

    fn side_panel(&mut self, ui: &mut Ui, app: &App, surroundings: &Surroundings, commands: &mut Vec<Command>) {
        let attempt = app.attempt.as_ref().filter(|_| !app.on_start_screen);
        let (title, close_label, close) = match app.panel {
            Some(panel @ Panel::Library) => (actions::LIBRARY.label, "Close", Command::TogglePanel(panel)),
            Some(panel @ Panel::Settings) => (actions::SETTINGS.label, "Close", Command::TogglePanel(panel)),
            Some(panel @ Panel::Rules) => ("Rules", "Close", Command::TogglePanel(panel)),
            Some(panel @ Panel::Help) => (actions::HELP.label, "Close", Command::TogglePanel(panel)),
            Some(panel @ Panel::Census) => (actions::CENSUS.label, "Close", Command::TogglePanel(panel)),
            Some(panel @ Panel::Collection) => {
                let title = app.collections.last().map_or(actions::COLLECTION.label, |open| open.title.as_str());
                (title, "Close", Command::TogglePanel(panel))
            }
            Some(panel @ Panel::Show) => (actions::SHOWS.label, "Close", Command::TogglePanel(panel)),
            Some(panel @ Panel::About) => ("About this pattern", "Close", Command::TogglePanel(panel)),
            None if attempt.is_some() => ("Challenges", "Back to free play", Command::Challenge(None)),
            None => return,
        };
        let frame =
            Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(Margin { left: 16, right: 8, top: 8, bottom: 0 });
        egui::Panel::right("side").resizable(false).exact_size(PANEL_WIDTH).frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_height(tokens::BUTTON_HEIGHT);
                ui.scope(|ui| {
                    ui.set_max_width(ui.available_width() - tokens::BUTTON_HEIGHT - GAP);
                    ui.add(egui::Label::new(egui::RichText::new(title).heading()).truncate());
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let button = Button::new(close_label).icon(Icon::CLOSE).icon_only().weight(Weight::Quiet);
                    let button = ui.add(button);
                    if self.focus_panel {
                        button.request_focus();
                    }
                    commands.extend(button.clicked().then_some(close));
                });
            });
            if app.panel == Some(Panel::Collection) {
                return self.collection.show(ui, app, surroundings, self.focus_panel, commands);
            }
            let has_facts = app.panel == Some(Panel::Library) || app.rule_picker.family.is_some();
            let height = ui.available_height() - if has_facts { FACTS_HEIGHT } else { 0.0 };
            ScrollArea::vertical().id_salt(title).max_height(height).auto_shrink(false).show(ui, |ui| {
                ui.set_width(PANEL_WIDTH - 40.0);
                keys::scroll_panel(ui, app);
                match (app.panel, attempt) {
                    (Some(Panel::Library), _) => {
                        self.library.show(ui, app.status.rule, commands);
                        widgets::section(ui, "More patterns");
                        collection::offer_others(ui, surroundings, commands);
                    }
                    (Some(Panel::Settings), _) => self.settings.show(ui, app, surroundings, commands),
                    (Some(Panel::Help), _) => self.help.show(ui, app.status.rule),
                    (Some(Panel::Rules), _) => self.rules.show(ui, app, commands),
                    (Some(Panel::Census), _) => census::show(ui, app, surroundings, &mut self.graph, commands),
                    (Some(Panel::Show), _) => self.shows.show(ui, app, commands),
                    (Some(Panel::About), _) => {
                        app.status.name.iter().for_each(|name| widgets::section(ui, name));
                        ui.add(egui::Label::new(app.status.comments.join("\n")).selectable(true));
                    }
                    (None, Some(attempt)) => challenge::show(ui, app, attempt, commands),
                    (Some(Panel::Collection), _) | (None, None) => {}
                }
                ui.add_space(2.0 * GAP);
            });
            match app.panel.filter(|_| has_facts) {
                Some(Panel::Rules) => rule_picker::rule_in_use(ui, app.wanted_rule(), commands),
                Some(_) => self.library.facts(ui, app.status.rule),
                None => {}
            }
        });
    }
}
