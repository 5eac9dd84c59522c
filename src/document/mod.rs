//! The open board: [`Request`]s in, [`Event`]s and a [`Status`] out.
//!
//! It blocks on its engine, so the window keeps it on another thread. It names no graphics and no files, and is
//! told the time by which it plays.

mod boards;
mod challenges;
mod duel;
mod edit;
mod fate;
#[cfg(test)]
mod finding_tests;
mod hexagons;
mod history;
mod piece;
mod plane_edit;
#[cfg(test)]
mod plane_tests;
mod playing;
mod reading;
mod recovery;
mod request;
mod seek;
#[cfg(test)]
mod seek_tests;
mod speed;
mod status;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod timeline;
mod transform;
mod visit;

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

pub use duel::Score;
pub use edit::{Brush, Edit, Ink, line};
pub use fate::{Cause, Fate};
pub use piece::Piece;
pub use reading::{Look, Pictures};
pub use request::{Changes, Playback, Request, Ticket};
pub use speed::Speed;
pub use status::{BoardKey, Event, PlaneStatus, Status};
pub use transform::{Mirror, Transform};

use self::{
    challenges::Parked,
    duel::Duel,
    history::History,
    request::DuringASeek,
    seek::Departure,
    speed::Metronome,
    timeline::{PlaneTimeline, Timeline},
    visit::Home,
};
use crate::{
    count::Count,
    engine::{Devices, EngineError},
    formats::ClipError,
    world::{Moment, OutOfMemory, PlaceError, Point, Provenance, Space, World},
};

/// A request or a frame waits for at most about this much stepping.
const SLICE: Duration = Duration::from_millis(8);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Place(#[from] PlaceError),
    #[error(transparent)]
    Clip(#[from] ClipError),
    #[error("nothing was cut: {0}")]
    NotCut(ClipError),
    #[error("this is the last generation that Petri can count; any edit starts the count again from 0")]
    LastGeneration,
    #[error("the GPU steps only boards with edges")]
    NoDuelOnThePlane,
    #[error("under {0} empty space comes alive, so it needs a board with edges; choose some in Settings first")]
    NeedsEdges(String),
    #[error("a random fill takes at most 2³⁰ cells, such as 32768×32768; select less")]
    TooLargeToFill,
}

impl From<OutOfMemory> for Error {
    fn from(error: OutOfMemory) -> Self {
        Self::Engine(error.into())
    }
}

type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq)]
enum Motion {
    Paused,
    Playing,
    /// Plays up to a step at its own speed, whatever the board does.
    Showing(u64, Speed),
    /// Gets to a step as fast as it can.
    Seeking(Count),
    /// Gets to the step that a show has come to, and stays there.
    Keeping(u64),
}

pub struct Document {
    timeline: Timeline,
    history: History,
    motion: Motion,
    /// Where the seek that is under way left from.
    departure: Option<Departure>,
    speed: Speed,
    metronome: Metronome,
    probe: Option<Point>,
    /// Counts the boards opened in free play.
    opened: u64,
    /// While there is one, it is what plays, and the board that it began from waits.
    duel: Option<Duel>,
    /// Counts the changes that the timeline does not see.
    extra_revisions: u64,
    parked: Option<Parked>,
    /// The user's board, while another is being visited.
    home: Option<Home>,
    /// Counts the beginnings and ends of visits.
    visits: u64,
    attempts: BTreeMap<u32, World>,
    events: Vec<Event>,
    requests_handled: u64,
    request_failed_with_gpu: bool,
}

impl Document {
    pub fn new(devices: Devices, first: impl Into<Moment>, speed: Speed) -> Result<Self> {
        Ok(Self {
            timeline: Timeline::new(devices, first.into())?,
            history: History::default(),
            motion: Motion::Paused,
            departure: None,
            speed,
            metronome: Metronome::default(),
            probe: None,
            opened: 0,
            duel: None,
            extra_revisions: 0,
            parked: None,
            home: None,
            visits: 0,
            attempts: BTreeMap::new(),
            events: Vec::new(),
            requests_handled: 0,
            request_failed_with_gpu: false,
        })
    }

    /// A request that fails leaves the board as it was, and becomes an event.
    pub fn handle(&mut self, request: Request, now: Instant) {
        self.requests_handled += 1;
        let before = (self.motion.clone(), self.speed);
        if let Err(error) = self.carry_out(request) {
            self.request_failed_with_gpu |= matches!(&error, Error::Engine(error) if error.is_lost_gpu());
            log::warn!("a request failed: {error}");
            self.events.push(Event::Failed(error.to_string()));
        }
        self.stay_if_changed();
        let keeps_on = matches!((&before.0, &self.motion), (Motion::Keeping(_), Motion::Keeping(_)));
        if (self.motion.clone(), self.speed) != before && !keeps_on {
            self.timeline.plane_mut().into_iter().for_each(PlaneTimeline::give_up_leaping);
            self.metronome.restart(now);
        }
    }

    fn carry_out(&mut self, request: Request) -> Result<()> {
        let steps = self.destination().unwrap_or_else(|| self.timeline.steps());
        let handling = request.handling();
        if self.duel.is_some() && !handling.suits_a_duel {
            self.set_duel(false)?;
        }
        match handling.during_a_seek {
            DuringASeek::GoesOn => {}
            DuringASeek::Finishes => self.finish_seeking()?,
            DuringASeek::GivesUp => self.give_up_seeking()?,
        }
        match request {
            Request::Play => self.motion = Motion::Playing,
            Request::Pause => self.motion = Motion::Paused,
            Request::SetSpeed(speed) => self.speed = speed,
            Request::Step => self.step_once()?,
            Request::StepBack => self.begin_seeking(steps.saturating_sub(&1.into()))?,
            Request::GoTo(generation) => self.begin_seeking(self.timeline.steps_to(&generation))?,
            Request::Rewind => self.rewind()?,
            Request::Show { steps, speed } => {
                self.rewind()?;
                self.motion = Motion::Showing(steps, speed);
            }
            Request::Open(plan) => self.open(plan)?,
            Request::OpenPlane(snapshot) => self.begin_free_play((*snapshot).into())?,
            Request::Visit(snapshot) => self.visit(*snapshot)?,
            Request::Stage { start, measures } => self.stage(start, measures)?,
            Request::KeepAt(steps) if self.is_on_stage() => self.motion = Motion::Keeping(steps),
            // The scene has failed to come, and the board is the user's.
            Request::KeepAt(_) => {}
            Request::EndVisit => self.go_home()?,
            Request::Anchor(anchor) => self.set_anchor(anchor),
            // It was asked for before the window knew of the challenge, whose board is fixed.
            Request::Reshape { .. } | Request::MakeRoom(_) if self.in_challenge() => {}
            Request::Reshape { space, rule, may_drop_cells } => self.reshape(space, rule, may_drop_cells)?,
            Request::MakeRoom(size) => self.make_room(size)?,
            Request::Edit(edit) => self.edit(edit)?,
            Request::BeginGesture => self.history.begin_gesture(),
            Request::EndGesture => {
                self.history.end_gesture();
                self.metronome.skip_beat();
            }
            Request::CancelGesture => self.history.cancel_gesture(&mut self.timeline)?,
            Request::Undo | Request::Redo => {
                self.motion = Motion::Paused;
                self.history.travel(&mut self.timeline, matches!(request, Request::Redo))?;
            }
            Request::Fetch(ticket, region) => self.fetch(ticket, region)?,
            Request::Copy(region) => self.copy(region)?,
            Request::Cut(region) => self.cut(region)?,
            Request::Duel(on) => self.set_duel(on)?,
            Request::FlipOneSide(side, cell) => self.flip_one_side(side, cell)?,
            Request::Probe(cell) => self.probe = cell,
            Request::UseEngine(kind) => self.timeline.move_to(kind)?,
            Request::Challenge(number) => {
                self.go_home()?;
                self.switch_challenge(number)?;
            }
            Request::ShowAnswer(cells) => self.show_answer(cells)?,
            Request::ForgetAttempts => self.forget_attempts()?,
        }
        Ok(())
    }

    pub fn status(&mut self) -> Result<Status> {
        let paused = self.motion == Motion::Paused;
        let probe = self.probe.filter(|&cell| paused && self.space().area().contains(cell));
        let fate = probe.map(|cell| self.timeline.fate(cell)).transpose()?;
        let live_cells = self.measure()?;
        let attempt = self.timeline.board().filter(|_| self.in_challenge());
        Ok(Status {
            playing: matches!(self.motion, Motion::Playing | Motion::Showing(..) | Motion::Keeping(_)),
            destination: self.destination().map(|steps| &self.timeline.start_generation() + &steps),
            generations_per_second: self.metronome.measured().filter(|_| !paused),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            fate,
            live_cells,
            challenge: self.challenge(),
            attempt_population: attempt.map_or(0, |board| board.start().population()),
            duel: self.duel.as_ref().map(|duel| duel.score),
            opened: self.opened,
            visits: self.visits,
            is_a_visit: self.is_visiting(),
            requests_handled: self.requests_handled,
            ..self.timeline.status(self.motion == Motion::Playing)?
        })
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let fault = self.timeline.take_fault();
        self.events.extend(fault.map(|fault| Event::Warned(format!("Petri is using the CPU: {fault}"))));
        std::mem::take(&mut self.events)
    }

    /// Changes whenever [`Document::snapshot`] does.
    pub fn revision(&self) -> u64 {
        self.departure.as_ref().map_or(self.timeline.revision(), |departure| departure.revision)
    }

    /// Changes when the user edits the board or opens another, and not as it runs.
    pub fn edition(&self) -> u64 {
        self.timeline.edition()
    }

    /// Whether the board in view is a later one than the start.
    pub fn has_run(&self) -> bool {
        self.timeline.steps() > 0
    }

    pub fn space(&self) -> Space {
        self.timeline.space()
    }

    pub fn provenance(&self) -> Provenance {
        self.timeline.provenance()
    }

    /// Changes whenever what is to be drawn does.
    pub fn picture_revision(&self) -> u64 {
        self.timeline.revision() + self.extra_revisions
    }

    /// Changes when another board takes the free-play board's place.
    pub fn opened(&self) -> u64 {
        self.opened
    }

    pub fn board_key(&self) -> BoardKey {
        let anchor = self.timeline.plane().map(|plane| plane.anchor().clone());
        BoardKey {
            opened: self.opened,
            visits: self.visits,
            challenge: self.challenge(),
            size: self.space().size(),
            anchor,
        }
    }

    fn challenge(&self) -> Option<u32> {
        self.parked.as_ref().map(|parked| parked.challenge)
    }

    pub fn in_challenge(&self) -> bool {
        self.parked.is_some()
    }

    /// The board in view, or during a seek the one that it left from.
    pub fn snapshot(&mut self) -> Result<Moment> {
        match &self.departure {
            Some(departure) => Ok(departure.moment.clone()),
            None => self.timeline.snapshot(),
        }
    }

    /// That board or one before it, without the engine's help.
    pub fn last_checkpoint(&self) -> Moment {
        match &self.departure {
            Some(departure) => departure.moment.clone(),
            None => self.timeline.last_checkpoint(),
        }
    }
}
