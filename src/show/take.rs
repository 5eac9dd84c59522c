//! One playing of one scene.

use std::sync::Arc;

use super::{
    Scene,
    pace::Direction,
    shot::{Dolly, Pose},
};
use crate::{
    document::Speed,
    render::{Finish, Memory},
    world::Region,
};

const CAPTION_FADE_SECONDS: f64 = 0.6;

#[derive(Clone, Debug)]
pub struct Take {
    pub scene: Arc<Scene>,
    pub seconds: f64,
    /// Beyond the head start.
    generations: f64,
    dolly: Dolly,
    first_rows: f64,
}

impl Take {
    /// `live` is the box of the live cells at the scene's first moment, if that is known.
    pub fn new(scene: Arc<Scene>, live: Option<Region>) -> Self {
        let dolly = Dolly::new(&scene.shot, live);
        let generations = scene.pace.generations_after(scene.pace.running_seconds(0.0, scene.seconds));
        Self { seconds: 0.0, generations, first_rows: dolly.pose.rows, dolly, scene }
    }

    pub fn pass(&mut self, seconds: f64, live: Option<Region>) {
        let pace = self.scene.pace;
        let before = pace.generations_after(self.running_seconds());
        self.seconds += seconds;
        self.dolly.roll(&self.scene.shot, self.seconds, seconds, live);
        let after = pace.generations_after(self.running_seconds());
        self.generations = if pace.follows_zoom { self.generations + (after - before) * self.haste() } else { after };
    }

    fn running_seconds(&self) -> f64 {
        self.scene.pace.running_seconds(self.seconds, self.scene.seconds)
    }

    fn haste(&self) -> f64 {
        if self.scene.pace.follows_zoom { self.dolly.pose.rows / self.first_rows } else { 1.0 }
    }

    /// From the board's start to the generation that is due.
    pub fn steps(&self) -> u64 {
        // The allowance covers the rounding of frames' times as they are added up.
        self.scene.pace.head_start.saturating_add((self.generations + 1e-6) as u64)
    }

    pub fn speed(&self) -> Speed {
        match self.scene.pace.speed {
            Speed::PerSecond(rate) => Speed::clamped(rate * self.haste()),
            unbounded => unbounded,
        }
    }

    pub fn is_holding(&self) -> bool {
        let pace = self.scene.pace;
        self.running_seconds() == 0.0 && (pace.hold_seconds > 0.0 || pace.direction != Direction::Forwards)
    }

    /// For a screen that is so many times as wide as it is high.
    pub fn pose(&self, aspect: f64) -> Pose {
        let shot = &self.scene.shot;
        match shot.covering {
            Some(board) => self.dolly.pose.covered_by(board, shot.tiling, aspect),
            None => self.dolly.pose.widened_for(aspect),
        }
    }

    pub fn finish(&self) -> Finish {
        let fade = self.scene.fade_seconds;
        Finish { glow: self.scene.glow, faded: if self.seconds < fade { self.seconds / fade } else { 1.0 } }
    }

    /// From 0 to 1. They come after the scene before has gone, and go before the next scene comes.
    pub fn captions_shown(&self, is_first: bool, ends_by_itself: bool) -> f64 {
        let fade = CAPTION_FADE_SECONDS.min(self.scene.seconds / 8.0);
        let coming = if is_first { 1.0 } else { (self.seconds - self.scene.fade_seconds / 2.0) / fade };
        let going = if ends_by_itself { (self.scene.seconds - self.seconds) / fade } else { 1.0 };
        coming.min(going).clamp(0.0, 1.0)
    }
}

/// How each frame of a scene builds on the one before: with its flicker damped, whichever way time runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exposure {
    /// The last generation shown, and the scene's time when it came.
    last: Option<(u64, f64)>,
}

impl Exposure {
    pub fn next(&mut self, take: &Take, generation: u64) -> Memory {
        let Some((before, since)) = self.last else {
            self.last = Some((generation, take.seconds));
            return Memory::Forget;
        };
        // While the cells stand still, trails must still fade, or they would smudge a word that has just formed.
        let generations = if take.is_holding() { u64::MAX } else { generation.abs_diff(before) };
        if generations == 0 {
            return Memory::After { generations, damped_seconds: Some(0.0) };
        }
        self.last = Some((generation, take.seconds));
        Memory::After { generations, damped_seconds: Some(take.seconds - since) }
    }
}
