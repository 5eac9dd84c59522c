//! The unattended show: its scenes, and how far it has got.

mod playlist;

pub use playlist::{Cast, PLAYLIST, Scene, Shot, glider_at};

use crate::world::Size;

pub const FADE_SECONDS: f64 = 1.0;
/// Long enough to read the caption.
pub const SHORTEST_SECONDS: f64 = 6.0;
pub const VISITOR_SECONDS: f64 = 20.0;
pub const SMALLEST_HUGE_SIDE: u32 = 1024;

pub struct Show {
    /// Counts the scenes begun, over every round.
    pub scenes_begun: u64,
    pub seconds: f64,
    pub ends_at: f64,
    /// Since a visitor last did something, while they have the board.
    pub visitor_idle: Option<f64>,
    pub huge: Size,
    pub seed: u32,
    pub framed: bool,
    /// Where the next scene of the playlist cannot use this one's board.
    pub spoilt: bool,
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

    pub fn scene_at(index: u64) -> &'static Scene {
        &PLAYLIST[(index % PLAYLIST.len() as u64) as usize]
    }

    pub fn scene(&self) -> &'static Scene {
        Self::scene_at(self.scenes_begun.saturating_sub(1))
    }

    pub fn has_visitor(&self) -> bool {
        self.visitor_idle.is_some()
    }

    fn keeps_board_next(&self) -> bool {
        Self::scene_at(self.scenes_begun).cast == Cast::Same && !self.spoilt
    }

    /// How far the caption, and the board, are faded out: from 0 to 1.
    pub fn fades(&self) -> (f64, f64) {
        let [starting, ending] =
            [self.seconds, self.ends_at - self.seconds].map(|seconds| (1.0 - seconds / FADE_SECONDS).clamp(0.0, 1.0));
        let board = [(starting, self.scene().cast == Cast::Same), (ending, self.keeps_board_next())];
        let board = board.into_iter().filter(|(_, kept)| !kept).fold(0.0, |most, (fade, _)| fade.max(most));
        if self.has_visitor() { (1.0, 0.0) } else { (starting.max(ending), board) }
    }
}
