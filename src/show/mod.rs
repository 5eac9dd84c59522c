//! The unattended show: its scenes, and how far it has got. It knows no window, and is told the time.

mod playlist;

pub use playlist::{Scene, Shot, glider_at};

use self::playlist::{Cast, PLAYLIST};
use crate::world::{OutOfMemory, Plan, Size, mix};

const FADE_SECONDS: f64 = 1.0;
/// Long enough to read the caption.
const SHORTEST_SECONDS: f64 = 6.0;
/// A run's speed is not judged before this.
const WARM_UP_SECONDS: f64 = 2.0;
const VISITOR_SECONDS: f64 = 20.0;
const SMALLEST_HUGE_SIDE: u32 = 1024;

pub struct Show {
    /// Counts the scenes begun, over every round.
    pub scenes_begun: u64,
    seconds: f64,
    ends_at: f64,
    /// Since a visitor last did something, while they have the board.
    visitor_idle: Option<f64>,
    huge: Size,
    seed: u32,
    framed: bool,
    /// Where the next scene of the playlist cannot use this one's board.
    spoilt: bool,
}

/// How things stand on the board.
pub struct Situation {
    /// The scene's board may not have arrived yet.
    pub is_waiting: bool,
    pub is_being_drawn_on: bool,
    pub has_come_to_rest: bool,
    pub generations_per_second: Option<f64>,
}

/// What is to be done now.
pub enum Cue {
    Wait,
    BeginScene,
    /// Aim the camera for the scene's shot.
    Aim {
        is_first_time: bool,
    },
}

fn scene_at(index: u64) -> &'static Scene {
    &PLAYLIST[(index % PLAYLIST.len() as u64) as usize]
}

impl Show {
    pub fn new(huge: Size, seed: u32) -> Self {
        Self {
            scenes_begun: 0,
            seconds: 0.0,
            ends_at: 0.0,
            visitor_idle: None,
            huge,
            seed,
            framed: false,
            spoilt: false,
        }
    }

    pub fn scene(&self) -> &'static Scene {
        scene_at(self.scenes_begun.saturating_sub(1))
    }

    pub fn has_visitor(&self) -> bool {
        self.visitor_idle.is_some()
    }

    /// The show waits until the visitor has been idle for a while.
    pub fn notice_visitor(&mut self) {
        self.visitor_idle = Some(0.0);
    }

    fn next_needs_this_board(&self) -> bool {
        scene_at(self.scenes_begun).cast == Cast::Same
    }

    /// How far the caption, and the board, are faded out: from 0 to 1.
    pub fn fades(&self) -> (f64, f64) {
        if self.has_visitor() {
            return (1.0, 0.0);
        }
        let fade = |seconds_away: f64| (1.0 - seconds_away / FADE_SECONDS).clamp(0.0, 1.0);
        let starting = fade(self.seconds);
        let ending = fade(self.ends_at - self.seconds);
        // A board that goes on from one scene to the next does not fade between them.
        let board_starting = if self.scene().cast == Cast::Same { 0.0 } else { starting };
        let board_ending = if self.next_needs_this_board() && !self.spoilt { 0.0 } else { ending };
        (starting.max(ending), board_starting.max(board_ending))
    }

    pub fn pass(&mut self, seconds: f64, situation: &Situation) -> Cue {
        if let Some(idle) = &mut self.visitor_idle {
            *idle = if situation.is_being_drawn_on { 0.0 } else { *idle + seconds };
            if *idle < VISITOR_SECONDS {
                return Cue::Wait;
            }
            self.visitor_idle = None;
            self.abandon_scene();
        }
        if self.seconds >= self.ends_at {
            return Cue::BeginScene;
        }
        if situation.is_waiting && !self.framed {
            return Cue::Wait;
        }
        self.seconds += seconds;
        if self.is_too_large(situation) {
            self.huge = Size::square(self.huge.width / 2);
            self.abandon_scene();
        } else if situation.has_come_to_rest && self.scene().shot != Shot::FollowGlider {
            self.ends_at = self.ends_at.min((self.seconds + 2.0 * FADE_SECONDS).max(SHORTEST_SECONDS));
        }
        Cue::Aim { is_first_time: !std::mem::replace(&mut self.framed, true) }
    }

    /// Whether the huge soup is too much for this machine, and a smaller one can be tried.
    fn is_too_large(&self, situation: &Situation) -> bool {
        let scene = self.scene();
        let lags = situation.generations_per_second.is_some_and(|rate| rate < scene.generations_per_second / 2.0);
        let can_shrink = scene.cast == Cast::HugeSoup && self.huge.width > SMALLEST_HUGE_SIDE && !self.spoilt;
        lags && can_shrink && self.seconds > WARM_UP_SECONDS
    }

    fn abandon_scene(&mut self) {
        self.spoilt = true;
        self.ends_at = self.seconds + FADE_SECONDS;
    }

    /// Returns the new scene's board, unless it goes on with the last one.
    pub fn begin_scene(&mut self) -> Result<Option<Plan>, OutOfMemory> {
        // A scene that needs the last one's board has that scene played again first.
        if self.next_needs_this_board() && self.spoilt {
            self.scenes_begun -= 1;
        }
        let scene = scene_at(self.scenes_begun);
        let seed = mix(self.seed.wrapping_add(1));
        *self = Self { scenes_begun: self.scenes_begun + 1, ends_at: scene.seconds, ..Self::new(self.huge, seed) };
        scene.plan(self.huge, seed)
    }
}
