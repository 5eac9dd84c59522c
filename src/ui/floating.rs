//! What floats over the board: notices at the top, and the buttons for a ghost or a selection at the bottom.

use std::time::Duration;

use egui::{Align2, Rect, Ui};

use super::{
    Surroundings, actions, fate,
    findings::Findings,
    icons::Icon,
    lab,
    pill::{offer, pill},
    tokens::Tokens,
    widgets::{self, Button, Weight},
};
use crate::{
    app::{App, Command, Notice, Phase, Placing},
    document::Status,
    rule::Rule,
    words::brief,
    world::{Density, Soup},
};

/// In characters.
const LONGEST_RULE_ON_A_BUTTON: usize = 32;
const NOTE_SECONDS: f64 = 4.0;
/// Work that takes less than this is not worth a word.
const PATIENCE_SECONDS: f64 = 0.4;

#[derive(Default)]
pub struct Notices {
    /// The note on show, and when it went up.
    note: Option<(String, f64)>,
    /// The number of the last answered request, and since when the app has waited for the next.
    waiting: Option<(u64, f64)>,
    seeking_since: Option<f64>,
    findings: Findings,
}

impl Notices {
    pub fn show(&mut self, ui: &Ui, area: Rect, app: &App, surroundings: &Surroundings, commands: &mut Vec<Command>) {
        let tokens = Tokens::in_use(ui);
        let now = ui.input(|input| input.time);
        let wake_in = |seconds: f64| ui.ctx().request_repaint_after(Duration::from_secs_f64(seconds.max(0.0)));
        let top = |inset: f32| (Align2::CENTER_TOP, inset);
        // It comes first, so that no other message moves its Cancel from under the pointer.
        let mut inset = surroundings.writing.as_ref().map_or(0.0, |progress| {
            let text = format!("Saving {}… {}", progress.name, progress.amount());
            let (height, pressed) = offer(ui, "writing", (area, 0.0), (Icon::SAVE, tokens.accent, &text), &["Cancel"]);
            commands.extend(pressed.map(|_| Command::CancelWriting));
            height
        });
        let earlier = self.note.take();
        inset += match &app.notice {
            Some(Notice::Problem(text)) => pill(ui, "problem", area, top(inset), true, |ui| {
                widgets::problem(ui, text);
                commands.extend(ui.add(Button::new("Dismiss")).clicked().then_some(Command::DismissNotice));
            }),
            Some(Notice::Note(text)) => {
                let (_, since) =
                    *self.note.insert(earlier.filter(|(shown, _)| shown == text).unwrap_or((text.clone(), now)));
                commands.extend((now - since >= NOTE_SECONDS).then_some(Command::DismissNotice));
                wake_in(since + NOTE_SECONDS - now);
                pill(ui, "note", area, top(inset), false, |ui| drop(ui.label(widgets::sentence(text))))
            }
            None => 0.0,
        };

        let handled = app.status.requests_handled;
        let is_waiting = app.is_waiting() || !app.status.has_arrived();
        self.waiting = is_waiting.then(|| self.waiting.filter(|(at, _)| *at == handled).unwrap_or((handled, now)));
        match self.waiting {
            Some((_, since)) if now - since < PATIENCE_SECONDS => wake_in(since + PATIENCE_SECONDS - now),
            Some(_) => {
                let text =
                    if surroundings.tuning { "Finding the fastest way to use your GPU…" } else { "Working…" };
                inset += pill(ui, "working", area, top(inset), false, |ui| drop(ui.label(text)));
            }
            None => {}
        }
        if app.on_start_screen || app.status.duel.is_some() {
            return;
        }
        self.seeking_since = app.status.destination.as_ref().map(|_| self.seeking_since.unwrap_or(now));
        match app.status.destination.as_ref().zip(self.seeking_since) {
            Some((_, since)) if now - since < PATIENCE_SECONDS => wake_in(since + PATIENCE_SECONDS - now),
            Some((destination, _)) => {
                let way = destination.saturating_sub(&app.status.start_generation);
                let percent = (100.0 * app.status.steps().share_of(&way)) as u32;
                let text = format!("Going to generation {}… {percent}%", brief(destination));
                let (height, pressed) =
                    offer(ui, "seeking", (area, inset), (Icon::MAX, tokens.accent, &text), &["Stop"]);
                inset += height;
                commands.extend(pressed.map(|_| Command::PlayOrPause));
            }
            None => {}
        }
        let Status { population, generation, can_undo, outcome, .. } = &app.status;
        let untouched =
            population.is_zero() && generation.is_zero() && !can_undo && app.attempt.is_none() && app.gesture.is_none();
        // After a check, the verdict says what happened.
        let judged = app.attempt.as_ref().is_some_and(|attempt| attempt.phase != Phase::Editing);
        if untouched && outcome.is_none() && app.placing.is_none() && app.status.has_arrived() {
            pill(ui, "prompt", area, top(inset), false, |ui| {
                widgets::message(ui, Icon::PEN, tokens.accent, "Click or drag to draw some cells, then press Play.")
            });
        } else if !judged && app.placing.is_none() {
            self.findings.show(ui, area, inset, app, commands);
        }
        if let Some(text) = preview_text(app, surroundings).filter(|_| app.placing.is_none() && app.outline().is_none())
        {
            pill(ui, "fate", area, (Align2::CENTER_BOTTOM, 0.0), false, |ui| drop(ui.label(text)));
        }
    }
}

fn preview_text(app: &App, surroundings: &Surroundings) -> Option<String> {
    let cell_points = app.camera.points_per_cell();
    if !app.previewing() {
        return None;
    } else if cell_points < surroundings.least_for_marks {
        return Some("Zoom in to see which cells are about to change.".to_owned());
    }
    let has_counts = app.settings.neighbour_counts && app.status.rule.range() == 1;
    let hint =
        (has_counts && cell_points < surroundings.least_for_counts).then_some("Zoom in to see the neighbour counts.");
    app.status.fate.filter(|_| cell_points >= 4.0).map(fate::text).or(hint.map(str::to_owned))
}

pub fn context_bar(ui: &Ui, area: Rect, app: &App, commands: &mut Vec<Command>) {
    let bottom = (Align2::CENTER_BOTTOM, 0.0);
    if let Some(placing) = &app.placing {
        pill(ui, "placing", area, bottom, true, |ui| placing_bar(ui, app, placing, commands));
    } else if let Some(selection) = app.selection.filter(|_| app.gesture.is_none()) {
        pill(ui, "selection", area, bottom, true, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.set_row_height(super::tokens::BUTTON_HEIGHT);
                ui.label(format!("{} selected  ", selection.sides()));
                use actions::{COPY, CUT, DELETE, FLIP_ACROSS, FLIP_DOWN, MOVE, ROTATE, SAVE_SELECTION};
                for action in [&COPY, &CUT, &SAVE_SELECTION, &MOVE, &ROTATE, &FLIP_ACROSS, &FLIP_DOWN, &DELETE] {
                    Button::of(action).icon_only().run(ui, action, commands);
                }
                if ui.add(Button::new("Random fill").icon(Icon::DICE).icon_only().weight(Weight::Quiet)).clicked() {
                    let density = Density::from_percent(app.settings.density);
                    commands.push(Command::FillRandomly(Soup { density, seed: Soup::fresh_seed() }));
                }
            });
        });
    } else if let Some(outline) = app.outline() {
        pill(ui, "selecting", area, bottom, false, |ui| drop(ui.label(format!("{} selected", outline.sides()))));
    } else {
        lab::visit_bar(ui, area, app, commands);
    }
}

fn placing_bar(ui: &mut Ui, app: &App, placing: &Placing, commands: &mut Vec<Command>) {
    ui.add(egui::Label::new(format!("{}: click to move it, then press Place.", placing.title)).truncate());
    // The library's facts hold only under Life.
    let entry = placing.entry.filter(|_| app.status.rule == Rule::LIFE);
    // A finger cannot point at a pattern in the library without picking it.
    if let Some(entry) = entry.filter(|_| ui.input(|input| input.has_touch_screen())) {
        widgets::aside(ui, entry.facts);
    }
    ui.horizontal_wrapped(|ui| {
        Button::of(&actions::PLACE).weight(Weight::Primary).run(ui, &actions::PLACE, commands);
        Button::of(&actions::ROTATE).weight(Weight::Raised).run(ui, &actions::ROTATE, commands);
        for action in [&actions::FLIP_ACROSS, &actions::FLIP_DOWN] {
            Button::of(action).icon_only().weight(Weight::Raised).run(ui, action, commands);
        }
        commands.extend(ui.add(Button::new("Cancel")).clicked().then_some(Command::CancelPlacing));
    });
    if app.attempt.is_some() {
        return;
    }
    let size = app.status.size;
    let roomy = entry.and_then(|entry| entry.roomy_board);
    if let Some(roomy) = roomy.filter(|&roomy| !app.status.space().holds(roomy)).map(|roomy| size.max_each(roomy)) {
        widgets::aside(ui, "Its numbers hold only where nothing reaches an edge.");
        ui.horizontal_wrapped(|ui| {
            commands.extend(ui.add(Button::new("Use no edges")).clicked().then_some(Command::RemoveEdges));
            let enlarge = Button::new(format!("Enlarge the board to {roomy}"));
            commands.extend(ui.add(enlarge).clicked().then_some(Command::Resize(roomy)));
        });
    }
    if let Some(rule) = placing.rule.filter(|&rule| rule != app.status.rule) {
        let name = rule.title();
        let switch = Button::new(format!("Switch to {name}"));
        let switch =
            if name.len() > LONGEST_RULE_ON_A_BUTTON { switch.showing(Some("Switch to its rule")) } else { switch };
        widgets::aside(ui, "It was made for another rule than this board's.");
        commands.extend(ui.add(switch).clicked().then_some(Command::SetRule(rule)));
    }
}
