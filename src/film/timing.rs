//! Which step each frame of a run's film shows.

use super::{Format, stride::Stride};
use crate::engine::Digest;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// Each format has its usual.
    pub frames_per_second: Option<f64>,
    /// The whole length. Without it, a film has a frame for each generation, or for each stride of a long run.
    pub seconds: Option<f64>,
    /// For this long, the first frame stands still.
    pub hold_seconds: f64,
}

impl Timing {
    pub fn frames_per_second(self, format: Format) -> f64 {
        self.frames_per_second.unwrap_or(format.usual_frames_per_second())
    }

    fn frames_in(self, seconds: f64, format: Format) -> u64 {
        (seconds * self.frames_per_second(format)).round() as u64
    }

    /// The steps from one frame to the next in a film of this length, after the hold.
    pub fn moves(self, seconds: f64, format: Format) -> u64 {
        self.frames_in(seconds, format).saturating_sub(self.frames_in(self.hold_seconds, format).max(1))
    }
}

pub struct Schedule {
    generations: u64,
    /// Those that are yet to repeat the first.
    held_frames: u64,
    spacing: Spacing,
}

enum Spacing {
    Strides(Stride),
    /// So many moves have been made, of so many.
    Even(u64, u64),
}

impl Schedule {
    pub fn of_every_step(generations: u64) -> Self {
        Self { generations, held_frames: 0, spacing: Spacing::Strides(Stride::EVERY_GENERATION) }
    }

    pub fn new(generations: u64, timing: Timing, format: Format) -> Self {
        let hold_seconds = timing.hold_seconds.min(timing.seconds.unwrap_or(f64::INFINITY));
        let spacing = match timing.seconds {
            Some(seconds) => Spacing::Even(0, timing.moves(seconds, format)),
            None => Spacing::Strides(Stride::for_run(generations)),
        };
        Self { generations, held_frames: timing.frames_in(hold_seconds, format).saturating_sub(1), spacing }
    }

    /// The step of the next frame, after one of this step and board.
    pub fn after(&mut self, steps: u64, board: Digest) -> Option<u64> {
        if self.held_frames > 0 {
            self.held_frames -= 1;
            return Some(steps);
        }
        match &mut self.spacing {
            Spacing::Strides(_) if steps == self.generations => None,
            Spacing::Strides(stride) => Some(steps.saturating_add(stride.after(board)).min(self.generations)),
            Spacing::Even(made, all) if made == all => None,
            Spacing::Even(made, all) => {
                *made += 1;
                Some((u128::from(self.generations) * u128::from(*made) / u128::from(*all)) as u64)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_film_has_its_length_and_runs_from_the_first_generation_to_the_last() {
        let steps = |generations: u64, seconds: Option<f64>, hold_seconds: f64| {
            let timing = Timing { frames_per_second: Some(2.0), seconds, hold_seconds };
            let mut schedule = Schedule::new(generations, timing, Format::Mp4);
            Vec::from_iter(std::iter::successors(Some(0), |&steps| schedule.after(steps, Digest::default())))
        };
        assert_eq!(steps(100, Some(2.5), 0.0), [0, 25, 50, 75, 100]);
        assert_eq!(steps(2, Some(2.5), 0.0), [0, 0, 1, 1, 2]);
        assert_eq!(steps(100, Some(2.5), 1.5), [0, 0, 0, 50, 100]);
        assert_eq!(steps(u64::MAX, Some(1.0), 0.0), [0, u64::MAX]);
        assert_eq!(steps(2, None, 1.0), [0, 0, 1, 2]);
    }
}
