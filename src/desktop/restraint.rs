//! Turns a show's glow and cross-fades down while the adapter is too slow for them.

use crate::render::Finish;

/// In frames a second. A software driver is never quick, and is held to less.
const LEAST_RATE: f64 = 20.0;
const LEAST_SOFTWARE_RATE: f64 = 3.0;
/// Slow frames must add up to this much more time than quick ones, and none counts for more than the second figure.
const PATIENCE_SECONDS: f64 = 3.0;
const LONGEST_FRAME_SECONDS: f64 = 0.5;
/// They are then tried again, in case it was only one scene that was heavy.
const REST_SECONDS: f64 = 60.0;
const DIMMING_SECONDS: f64 = 1.0;
/// A cross-fade that is turned down is this many times as quick.
const FADE_HASTE: f64 = 3.0;

pub struct Restraint {
    longest_frame: f64,
    slow_seconds: f64,
    /// The time since they were turned down, while they are.
    resting: Option<f64>,
    /// From 0 to 1.
    glow: f64,
}

impl Restraint {
    pub fn new(is_software: bool) -> Self {
        let longest_frame = if is_software { LEAST_SOFTWARE_RATE } else { LEAST_RATE }.recip();
        Self { longest_frame, slow_seconds: 0.0, resting: None, glow: 1.0 }
    }

    /// Takes the time from the frame before to this one.
    pub fn count_frame(&mut self, seconds: f64) {
        let seconds = seconds.min(LONGEST_FRAME_SECONDS);
        if let Some(rested) = &mut self.resting {
            *rested += seconds;
            self.glow = (self.glow - seconds / DIMMING_SECONDS).max(0.0);
            return;
        }
        self.slow_seconds =
            (self.slow_seconds + if seconds > self.longest_frame { seconds } else { -seconds }).max(0.0);
        if self.slow_seconds >= PATIENCE_SECONDS {
            log::info!("frames are slow, so the glow and the fades are turned down");
            self.resting = Some(0.0);
        }
    }

    pub fn begin_scene(&mut self) {
        if self.resting.take_if(|rested| *rested >= REST_SECONDS).is_some() {
            self.slow_seconds = 0.0;
            self.glow = 1.0;
        }
    }

    pub fn allowed(&self, wanted: Finish) -> Finish {
        let haste = 1.0 + (FADE_HASTE - 1.0) * (1.0 - self.glow);
        Finish { glow: wanted.glow * self.glow, faded: (wanted.faded * haste).min(1.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lasting_slowness_turns_them_down_and_they_are_tried_again_later() {
        let wanted = Finish { glow: 2.0, faded: 0.25 };
        let mut restraint = Restraint::new(false);
        let mut after = |frames: u32, seconds: f64| {
            (0..frames).for_each(|_| restraint.count_frame(seconds));
            restraint.begin_scene();
            restraint.allowed(wanted)
        };
        assert_eq!([after(1, 600.0), after(300, 1.0 / 30.0), after(20, 0.1)], [wanted; 3]);
        assert_eq!(after(30, 0.1), Finish { glow: 0.0, faded: 0.75 });
        assert_eq!(after(1000, 0.02).glow, 0.0);
        assert_eq!(after(2000, 0.02), wanted);
    }
}
