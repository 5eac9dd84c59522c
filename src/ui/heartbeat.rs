//! The clock of a panel's moving thumbnails.

use std::time::Duration;

use egui::Ui;

/// The thumbnails rest once the user has been away this long, so that an idle window draws nothing.
const LIVELY_SECONDS: f64 = 30.0;

#[derive(Default)]
pub struct Heartbeat {
    /// The times of the user's last input, and of the last frame drawn.
    last_input: f64,
    last_shown: f64,
}

impl Heartbeat {
    /// The number of the frame that the thumbnails are at.
    pub fn beat(&mut self, ui: &Ui, frames_per_second: f64) -> usize {
        let (now, touched) = ui.input(|input| (input.time, !input.events.is_empty()));
        if touched || now - std::mem::replace(&mut self.last_shown, now) > LIVELY_SECONDS {
            self.last_input = now;
        }
        let beat = now.min(self.last_input + LIVELY_SECONDS) * frames_per_second;
        if now < self.last_input + LIVELY_SECONDS {
            ui.ctx().request_repaint_after(Duration::from_secs_f64((1.1 - beat.fract()) / frames_per_second));
        }
        beat as usize
    }
}
