//! For big screens: controls that fade away when nobody is using them, and what shows in their place.

use std::{collections::VecDeque, time::Duration};

use egui::{Event, Key, Popup, Pos2, Stroke, Ui};

use super::{
    keys::{is_blanking, scene_turn},
    tokens::Tokens,
};
use crate::{
    app::{App, Gesture, Performance},
    show::captions::Captions,
};

const IDLE_SECONDS: f64 = 3.0;
const FADE_SECONDS: f64 = 0.5;
/// A visitor's finger leaves a streak for this long, and of this share of the screen's height.
const STREAK_SECONDS: f64 = 0.9;
const STREAK_WIDTH: f32 = 1.0 / 70.0;

#[derive(Default)]
pub struct Stage {
    last_input: Option<f64>,
    /// The scenes that the show had begun by the last frame.
    scenes_begun: Option<u64>,
    /// Each stretch of it, with when that was drawn.
    streak: VecDeque<([Pos2; 2], f64)>,
}

impl Stage {
    /// From 1 while somebody is using the screen to 0 once they have stopped.
    pub fn attention(&mut self, ui: &Ui, app: &App) -> f32 {
        let is_input = |event: &Event| match event {
            // The key that started the show comes up during it, and a presenter's keys are not a visitor's.
            Event::Key { key, pressed, .. } => {
                *pressed && *key != Key::F5 && scene_turn(event, app).is_none() && !is_blanking(event, app)
            }
            event => matches!(event, Event::PointerButton { .. } | Event::MouseWheel { .. }),
        };
        let (now, touched) = ui.input(|input| {
            (input.time, input.pointer.delta() != egui::Vec2::ZERO || input.events.iter().any(is_input))
        });
        let scenes_begun = app.show.as_ref().map(|show| show.director.scenes_begun);
        if std::mem::replace(&mut self.scenes_begun, scenes_begun) != scenes_begun && scenes_begun.is_some() {
            self.last_input = None;
            Popup::close_all(ui.ctx());
            ui.ctx().memory_mut(|memory| memory.stop_text_input());
        }
        let in_use = app.panel.is_some() || app.question.is_some() || app.placing.is_some() || app.attempt.is_some();
        let always_shown = !app.is_on_stage() || app.on_start_screen || in_use || Popup::is_any_open(ui.ctx());
        if touched || always_shown {
            self.last_input = Some(now);
        }
        let Some(idle) = self.last_input.map(|at| now - at).filter(|&idle| idle < IDLE_SECONDS + FADE_SECONDS) else {
            return 0.0;
        };
        if !always_shown {
            ui.ctx().request_repaint_after(Duration::from_secs_f64((IDLE_SECONDS - idle).max(0.0)));
        }
        (1.0 - (idle - IDLE_SECONDS) / FADE_SECONDS).min(1.0) as f32
    }

    /// On a crowded board, new cells alone would be lost among the old.
    pub fn paint_streak(&mut self, ui: &Ui, app: &App) {
        let (now, at, moved) = ui.input(|input| (input.time, input.pointer.latest_pos(), input.pointer.delta()));
        if let Some(at) = at.filter(|_| app.show.is_some() && matches!(app.gesture, Some(Gesture::Drawing { .. }))) {
            let follows_on = self.streak.back().is_some_and(|([_, end], _)| end.distance(at - moved) < 1.0);
            self.streak.push_back(([if follows_on { at - moved } else { at }, at], now));
        }
        self.streak.retain(|(_, drawn)| now - drawn < STREAK_SECONDS);
        let colour = Tokens::of(app.settings.theme).text;
        for &(ends, drawn) in &self.streak {
            let width = STREAK_WIDTH * ui.ctx().content_rect().height() * (1.0 - (now - drawn) / STREAK_SECONDS) as f32;
            ui.painter().line_segment(ends, Stroke::new(width, colour));
            ui.painter().circle_filled(ends[1], width / 2.0, colour);
        }
    }
}

/// A locked show has no controls at all, and a talk none for a mouse that is only nudged.
pub fn controls_opacity(app: &App, attention: f32) -> f32 {
    let has_none = |show: &Performance| show.is_locked() || show.director.is_manual() && !show.director.has_visitor();
    if app.show.as_ref().is_some_and(has_none) { 0.0 } else { attention }
}

/// What shows in place of the controls.
pub fn captions(ui: &Ui, app: &App, controls_opacity: f32) {
    let (generation, population) = (&app.status.generation, &app.status.population);
    let counters = Captions { counters: Some((generation, population)), ..Captions::default() };
    let (captions, shown) = match app.show.as_ref().map(|show| &show.director) {
        Some(director) if director.has_visitor() && !director.is_manual() => {
            (Captions { title: director.invitation(), ..counters }, 1.0)
        }
        Some(director) => {
            (Captions::of(&director.take.scene, generation, population), director.captions_shown() as f32)
        }
        None => (Captions { has_large_counters: true, ..counters }, 1.0),
    };
    let screen = ui.ctx().content_rect();
    captions.paint(&ui.painter().with_clip_rect(screen), screen, app.settings.theme, shown * (1.0 - controls_opacity));
}
