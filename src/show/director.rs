//! Takes a show round and round in the window, where boards come late, scenes fail and visitors interrupt.

use std::sync::Arc;

use super::{Show, Take};
use crate::{render::Finish, world::Region};

const VISITOR_SECONDS: f64 = 20.0;
/// Enough for a slow driver to compile a rule's shader.
const LONGEST_ARRIVAL_SECONDS: f64 = 30.0;
/// After every scene has failed.
const REST_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// The scene's board is on its way, and has been for so long.
    Arriving(f64),
    Playing,
    /// A visitor has the board, and has done nothing for so long.
    Visited(f64),
    Resting(f64),
}

/// How things stand on the board.
pub struct Situation {
    /// Those of the scene's board, once that has come.
    pub steps: Option<u64>,
    pub live: Option<Region>,
    pub is_being_drawn_on: bool,
}

/// What is to be done now.
#[derive(Debug, PartialEq, Eq)]
pub enum Cue {
    Wait,
    /// Bring the board and the camera to where the take has them.
    Play,
    NextScene,
    GiveUp(&'static str),
}

pub struct Director {
    show: Arc<Show>,
    pub index: usize,
    /// Over every round.
    pub scenes_begun: u64,
    pub take: Take,
    phase: Phase,
    /// 1 or -1: the way that the last turn went, which a scene that fails is skipped in.
    heading: isize,
    failures_in_a_row: usize,
}

impl Director {
    /// The scene's board has yet to be asked for, as after [`Director::turn`].
    pub fn new(show: Arc<Show>, index: usize) -> Self {
        let index = index.min(show.scenes.len() - 1);
        let take = Take::new(show.scenes[index].clone(), None);
        Self { show, index, scenes_begun: 1, take, phase: Phase::Arriving(0.0), heading: 1, failures_in_a_row: 0 }
    }

    /// Goes to the next scene with 1, and to the one before with -1.
    pub fn turn(&mut self, heading: isize) {
        if self.has_a_board() {
            self.failures_in_a_row = 0;
        }
        self.move_on(heading);
    }

    fn move_on(&mut self, heading: isize) {
        let index = (self.index as isize + heading).rem_euclid(self.show.scenes.len() as isize) as usize;
        let Self { scenes_begun, failures_in_a_row, .. } = *self;
        *self =
            Self { scenes_begun: scenes_begun + 1, heading, failures_in_a_row, ..Self::new(self.show.clone(), index) };
    }

    /// Turns past a scene that has failed, and says so. If every scene has failed, it rests instead.
    pub fn skip(&mut self) -> bool {
        self.failures_in_a_row += 1;
        if self.failures_in_a_row >= self.show.scenes.len() {
            self.failures_in_a_row = 0;
            self.phase = Phase::Resting(0.0);
            return false;
        }
        self.move_on(self.heading);
        true
    }

    pub fn has_a_board(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Visited(_))
    }

    pub fn is_manual(&self) -> bool {
        self.show.is_manual
    }

    pub fn invitation(&self) -> &str {
        self.show.invitation.as_deref().unwrap_or("Your turn: drag to draw")
    }

    pub fn has_visitor(&self) -> bool {
        matches!(self.phase, Phase::Visited(_))
    }

    pub fn is_resting(&self) -> bool {
        matches!(self.phase, Phase::Resting(_))
    }

    /// The show waits until the visitor has been idle for a while.
    pub fn notice_visitor(&mut self) {
        self.phase = Phase::Visited(0.0);
    }

    pub fn pass(&mut self, seconds: f64, situation: &Situation) -> Cue {
        let goes_on_after = |idle: f64, patience: f64| if idle < patience { Cue::Wait } else { Cue::NextScene };
        match &mut self.phase {
            Phase::Arriving(_) if situation.steps == Some(self.take.steps()) => {
                self.take = Take::new(self.take.scene.clone(), situation.live);
                self.phase = Phase::Playing;
                Cue::Play
            }
            Phase::Arriving(waited) => {
                *waited += seconds;
                if *waited < LONGEST_ARRIVAL_SECONDS {
                    Cue::Play
                } else {
                    Cue::GiveUp("its board took too long to get ready")
                }
            }
            Phase::Playing if self.take.seconds >= self.take.scene.seconds && !self.show.is_manual => Cue::NextScene,
            Phase::Playing => {
                self.take.pass(seconds, situation.live);
                Cue::Play
            }
            Phase::Visited(idle) => {
                *idle = if situation.is_being_drawn_on { 0.0 } else { *idle + seconds };
                goes_on_after(*idle, if self.show.is_manual { f64::INFINITY } else { VISITOR_SECONDS })
            }
            Phase::Resting(idle) => {
                *idle += seconds;
                goes_on_after(*idle, REST_SECONDS)
            }
        }
    }

    /// Until a scene's board has come, the last picture of the one before stays up.
    pub fn finish(&self) -> Finish {
        let faded = match self.phase {
            Phase::Arriving(_) | Phase::Resting(_) => 0.0,
            Phase::Playing => return self.take.finish(),
            Phase::Visited(_) => 1.0,
        };
        Finish { faded, ..self.take.finish() }
    }

    pub fn captions_shown(&self) -> f64 {
        match self.phase {
            Phase::Arriving(_) | Phase::Resting(_) => 0.0,
            Phase::Playing => self.take.captions_shown(false, !self.show.is_manual),
            Phase::Visited(_) => 1.0,
        }
    }
}
