//! For big screens: controls that fade away when nobody is using them, and words that carry across a room.

use std::time::Duration;

use egui::{Align2, Color32, Event, FontId, Mesh, Popup, Rect, Ui, vec2};

use super::tokens::Tokens;
use crate::{
    app::App,
    show::Show,
    words::{brief, counted},
};

const IDLE_SECONDS: f64 = 3.0;
const FADE_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct Stage {
    last_input: Option<f64>,
}

impl Stage {
    /// How visible the controls are, from 0 to 1.
    pub fn controls_opacity(&mut self, ui: &Ui, app: &App) -> f32 {
        let is_input =
            |event: &Event| matches!(event, Event::Key { .. } | Event::PointerButton { .. } | Event::MouseWheel { .. });
        let (now, touched) = ui.input(|input| {
            (input.time, input.pointer.delta() != egui::Vec2::ZERO || input.events.iter().any(is_input))
        });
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
}

/// What shows in place of the controls.
pub fn captions(ui: &Ui, app: &App, controls_opacity: f32) {
    let screen = ui.ctx().content_rect();
    let tokens = Tokens::of(app.settings.theme);
    let painter = ui.painter().with_clip_rect(screen);
    let (caption_fade, board_fade) = app.show.as_ref().map_or((1.0, 0.0), Show::fades);
    if board_fade > 0.0 {
        painter.rect_filled(screen, 0, tokens.backdrop.gamma_multiply(board_fade as f32));
    }
    let shown = 1.0 - controls_opacity;
    if shown == 0.0 {
        return;
    }
    let unit = (screen.height() / 30.0).min(screen.width() / 54.0);
    let band = Rect::from_min_max(
        screen.left_bottom() - vec2(0.0, unit * if app.show.is_some() { 7.5 } else { 4.0 }),
        screen.max,
    );
    let mut shade = Mesh::default();
    for (y, strength) in [(band.top(), 0.0), (band.top() + band.height() * 0.45, 0.8), (band.bottom(), 0.92)] {
        [band.left(), band.right()]
            .into_iter()
            .for_each(|x| shade.colored_vertex(egui::pos2(x, y), tokens.backdrop.gamma_multiply(strength * shown)));
    }
    (0..4).for_each(|first| shade.add_triangle(first, first + 1, first + 2));
    painter.add(shade);

    let write = |anchor: Align2, lines_up: f32, size: f32, text: &str, colour: Color32| {
        let at = anchor.pos_in_rect(&screen.shrink2(vec2(1.5 * unit, lines_up * unit)));
        painter.text(at, anchor, text, FontId::proportional((size * unit).round()), colour.gamma_multiply(shown));
    };
    let counters =
        format!("Generation {}  ·  {}", brief(&app.status.generation), counted(&app.status.population, "cell"));
    match &app.show {
        Some(show) => {
            let scene = show.scene();
            let visible = 1.0 - caption_fade as f32;
            write(Align2::LEFT_BOTTOM, 2.4, 1.8, scene.title, tokens.text.gamma_multiply(visible));
            write(Align2::LEFT_BOTTOM, 1.0, 1.0, scene.caption, tokens.text.gamma_multiply(visible));
            write(Align2::RIGHT_BOTTOM, 2.6, 0.9, &counters, tokens.weak_text.gamma_multiply(1.0 - board_fade as f32));
        }
        None => write(Align2::LEFT_BOTTOM, 0.8, 1.2, &counters, tokens.text),
    }
}
