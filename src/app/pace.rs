//! Changing the speed.

use super::App;
use crate::document::Speed;

impl App {
    pub(super) fn set_speed(&mut self, speed: Speed) {
        if speed.needs_the_plane() && !self.is_on_the_plane() {
            return self.note("Only a board with no edges goes faster than max. Choose No edges in Settings.");
        }
        if let Speed::PerSecond(_) = self.settings.speed {
            self.speed_before_max = Some(self.settings.speed);
        }
        self.change_settings(|settings| settings.speed = speed);
    }

    pub(super) fn scale_speed(&mut self, factor: f64) {
        let is_faster = factor > 1.0;
        let speed = match self.settings.speed {
            Speed::PerSecond(rate) if self.is_on_the_plane() && is_faster && rate >= Speed::LAST_BEFORE_LEAPS => {
                Speed::Max
            }
            Speed::PerSecond(rate) => Speed::clamped(rate * factor),
            Speed::Max if !is_faster => {
                let rate = (self.status.generations_per_second.unwrap_or(120.0) * factor).ceil();
                Speed::clamped(if self.is_on_the_plane() { rate.min(Speed::LAST_BEFORE_LEAPS) } else { rate })
            }
            Speed::Max if !self.is_on_the_plane() => Speed::Max,
            leaping => {
                let exponent = leaping.leap_exponent(&self.status.steps()).unwrap_or_default();
                Speed::of_leaps(exponent.saturating_add_signed(if is_faster { 1 } else { -1 }))
            }
        };
        self.set_speed(speed);
    }

    /// Goes to a speed, or from it back to the last one that went by the second.
    pub(super) fn toggle_speed(&mut self, speed: Speed) {
        self.set_speed(if self.settings.speed == speed {
            self.speed_before_max.unwrap_or(Speed::NORMAL)
        } else {
            speed
        });
    }
}
