//! The board behind the window: [`Request`]s in, [`Event`]s and a [`Status`] out.
//!
//! It blocks on its engine, so the window keeps it on another thread. It names no graphics and no files, and is
//! told the time by which it plays.

mod challenges;
mod duel;
mod edit;
#[cfg(test)]
mod finding_tests;
mod history;
mod messages;
mod search;
mod seek;
#[cfg(test)]
mod seek_tests;
mod speed;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod timeline;

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

pub use duel::{Duel, Score};
pub use edit::{Brush, Edit, Ink, Mirror, Place, Transform, line};
pub use messages::{Event, Fate, Purpose, Request, Source, Status};
pub use speed::Speed;

use self::{
    challenges::Parked, history::History, messages::DuringASeek, seek::Departure, speed::Metronome, timeline::Timeline,
};
use crate::{
    engine::{Devices, Engine, EngineError},
    formats::{ClipError, Clipping},
    run::Scrutiny,
    world::{
        Board, Cell, Cells, EdgeContact, Laws, Opening, OutOfMemory, PlaceError, Provenance, Rect, Size, Snapshot,
        Thumbnail,
    },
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
}

impl From<OutOfMemory> for Error {
    fn from(error: OutOfMemory) -> Self {
        Self::Engine(error.into())
    }
}

type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Paused,
    Playing,
    /// Plays up to a step at its own speed, whatever the board does.
    Showing(u64, Speed),
    /// Gets to a step as fast as it can.
    Seeking(u64),
}

pub struct Document {
    timeline: Timeline,
    history: History,
    motion: Motion,
    /// Where the seek that is under way left from.
    departure: Option<Departure>,
    speed: Speed,
    metronome: Metronome,
    probe: Option<Cell>,
    /// Counts the boards opened in free play.
    opened: u64,
    /// While there is one, it is what plays, and the board that it began from waits.
    duel: Option<Duel>,
    /// Counts the changes that the timeline does not see.
    duel_revisions: u64,
    parked: Option<Parked>,
    attempts: BTreeMap<u32, Cells>,
    events: Vec<Event>,
    requests_handled: u64,
    request_failed_with_gpu: bool,
}

impl Document {
    pub fn new(devices: Devices, first: impl Into<Opening>, speed: Speed) -> Result<Self> {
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
            duel_revisions: 0,
            parked: None,
            attempts: BTreeMap::new(),
            events: Vec::new(),
            requests_handled: 0,
            request_failed_with_gpu: false,
        })
    }

    /// A request that fails leaves the board as it was, and becomes an event.
    pub fn handle(&mut self, request: Request, now: Instant) {
        self.requests_handled += 1;
        let before = (self.motion, self.speed);
        if let Err(error) = self.carry_out(request) {
            self.request_failed_with_gpu |= matches!(error, Error::Engine(EngineError::Device(_)));
            self.events.push(Event::Failed(error.to_string()));
        }
        if (self.motion, self.speed) != before {
            self.metronome.restart(now);
        }
    }

    fn carry_out(&mut self, request: Request) -> Result<()> {
        let steps = match self.motion {
            Motion::Seeking(target) => target,
            _ => self.timeline.steps(),
        };
        if self.duel.is_some() && !request.suits_a_duel() {
            self.set_duel(false)?;
        }
        match request.during_a_seek() {
            DuringASeek::GoesOn => {}
            DuringASeek::Finishes => self.finish_seeking()?,
            DuringASeek::GivesUp => self.give_up_seeking()?,
        }
        match request {
            Request::Play => self.motion = Motion::Playing,
            Request::Pause => self.motion = Motion::Paused,
            Request::SetSpeed(speed) => self.speed = speed,
            Request::Step => {
                self.motion = Motion::Paused;
                self.advance(1, Scrutiny::EveryGeneration)?;
            }
            Request::StepBack => self.begin_seeking(steps.saturating_sub(1))?,
            Request::GoTo(generation) => self.begin_seeking(self.timeline.steps_to(generation))?,
            Request::Rewind => self.rewind()?,
            Request::Show { steps, speed } => self.rewind().map(|()| self.motion = Motion::Showing(steps, speed))?,
            Request::Open(source, size, laws) => self.open(source, size, laws)?,
            // It was asked for before the window knew of the challenge, whose board is fixed.
            Request::Reshape { .. } | Request::MakeRoom(_) if self.in_challenge() => {}
            Request::Reshape { size, laws, may_drop_cells } => self.reshape(size, laws, may_drop_cells)?,
            Request::MakeRoom(size) => self.make_room(size)?,
            Request::Edit(edit) => self.history.edit(&mut self.timeline, &edit)?,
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
            Request::Fetch(purpose, rect) => {
                let cells = self.timeline.cells(rect)?;
                self.events.push(Event::Fetched(purpose, Box::new(cells)));
            }
            Request::Copy(rect) => self.copy(rect)?,
            Request::Cut(rect) => self.cut(rect)?,
            Request::FindBusiest => {
                // A dive to a spot near the edge would show what lies beyond it.
                let Size { width, height } = self.timeline.size();
                let middle = Rect { x: width / 5, y: height / 5, width: width * 3 / 5, height: height * 3 / 5 };
                let Cell { x, y } = Thumbnail::busiest_cell(&self.timeline.cells(Some(middle))?.board);
                self.events.push(Event::Busiest(Cell::new(middle.x + x, middle.y + y)));
            }
            Request::Duel(on) => self.set_duel(on)?,
            Request::FlipOneSide(side, cell) => {
                self.duel_revisions += 1;
                self.duel.as_mut().map_or(Ok(()), |duel| duel.flip(side, cell))?;
            }
            Request::Probe(cell) => self.probe = cell,
            Request::UseEngine(kind) => self.timeline.move_to(kind)?,
            Request::Challenge(number) => self.switch_challenge(number)?,
            Request::ShowAnswer(cells) => self.show_answer(cells)?,
            Request::ForgetAttempts => self.forget_attempts()?,
        }
        Ok(())
    }

    pub fn end_duel(&mut self) {
        self.duel = None;
        self.motion = Motion::Paused;
        self.duel_revisions += 1;
    }

    fn set_duel(&mut self, on: bool) -> Result<()> {
        self.end_duel();
        let Devices { gpu, cpu, .. } = self.timeline.devices().clone();
        if let Some(gpu) = gpu.filter(|_| on) {
            self.duel = Some(Duel::new([&gpu, &cpu], &self.timeline.cells(None)?)?);
        }
        Ok(())
    }

    /// Returns how many generations it stepped.
    fn advance(&mut self, most: u64, scrutiny: Scrutiny) -> Result<u64> {
        if let Some(duel) = &mut self.duel {
            self.duel_revisions += 1;
            return duel.advance(most);
        }
        let before = self.timeline.steps();
        match self.timeline.last_step() - before {
            0 => return Err(Error::LastGeneration),
            countable => self.timeline.advance(most.min(countable), SLICE, scrutiny)?,
        }
        Ok(self.timeline.steps() - before)
    }

    fn copy(&mut self, rect: Option<Rect>) -> Result<()> {
        let Snapshot { board, laws, .. } = self.timeline.cells(rect)?;
        self.events.push(Event::Copied(Clipping::of(&board, laws.rule)?));
        Ok(())
    }

    fn cut(&mut self, rect: Rect) -> Result<()> {
        self.copy(Some(rect)).map_err(|error| if let Error::Clip(why) = error { Error::NotCut(why) } else { error })?;
        self.history.edit(&mut self.timeline, &Edit::Clear(rect))
    }

    fn rewind(&mut self) -> Result<()> {
        self.begin_seeking(0)?;
        self.seek(0)
    }

    fn open(&mut self, source: Source, size: Size, laws: Laws) -> Result<()> {
        self.timeline.check_room(size)?;
        let opening = match source {
            Source::Empty => Snapshot::new(Board::new(size)?, laws, 0).into(),
            Source::Soup(soup) => Opening::of_soup(soup, size, laws),
            Source::Pattern(pattern) => pattern.snapshot(size, laws)?.into(),
            Source::InMargin(pattern) => pattern.snapshot_in_margin(size, laws)?.into(),
            Source::Saved(snapshot) => (*snapshot).into(),
        };
        self.keep_attempt();
        self.timeline.install(opening)?;
        (self.history, self.parked, self.motion) = (History::default(), None, Motion::Paused);
        self.opened += 1;
        Ok(())
    }

    fn reshape(&mut self, size: Size, laws: Laws, may_drop_cells: bool) -> Result<()> {
        self.timeline.check_room(size)?;
        let before = self.timeline.snapshot()?;
        let after = before.reshaped(size, laws, 0)?;
        let dropped = before.board.population() - after.board.population();
        if dropped > 0 && !may_drop_cells {
            self.events.push(Event::WouldDrop { size, cells: dropped });
            return Ok(());
        }
        self.replace(before, after)
    }

    fn make_room(&mut self, size: Size) -> Result<()> {
        let size = size.max_each(self.timeline.size());
        self.timeline.check_room(size)?;
        let before = self.timeline.snapshot()?;
        let board = before.start.board()?.reframed(size, size.centring(before.board.size()))?;
        let mut after = Snapshot::new(board, before.laws, before.start_generation);
        after.name = before.name.clone();
        after.comments = before.comments.clone();
        after.provenance = before.provenance;
        after.findings.edge = EdgeContact::watching(&after.board);
        self.replace(before, after)
    }

    /// An edit of the whole timeline.
    fn replace(&mut self, before: Snapshot, after: Snapshot) -> Result<()> {
        self.timeline.install(after)?;
        self.history.record_replaced(before);
        Ok(())
    }

    /// Does at most a slice of the work that is due, and says when to call again.
    pub fn tick(&mut self, now: Instant) -> Option<Instant> {
        self.step_due(now).unwrap_or_else(|error| {
            // If even this fails, the departure stays, and is still what gets saved.
            self.give_up_seeking().ok();
            self.motion = Motion::Paused;
            self.events.push(Event::Failed(error.to_string()));
            None
        })
    }

    fn step_due(&mut self, now: Instant) -> Result<Option<Instant>> {
        let searching = self.timeline.poll_search()?;
        let (end, speed) = match self.motion {
            Motion::Paused => return Ok(searching.then_some(now + SLICE)),
            Motion::Seeking(target) => {
                self.seek(target)?;
                return Ok(Some(now));
            }
            Motion::Showing(end, speed) => (Some(end), speed),
            Motion::Playing => (self.stops_at(), self.speed),
        };
        let left = end.map_or(u64::MAX, |end| end.saturating_sub(self.timeline.steps()));
        // The run waits for a stroke, which would otherwise die under the pen.
        if self.history.in_gesture() {
            return Ok(None);
        }
        if let Some(end) = end.filter(|_| left == 0) {
            self.timeline.seek(end, SLICE)?;
            if std::mem::replace(&mut self.motion, Motion::Paused) == Motion::Playing {
                self.events.push(Event::Stopped);
            }
            return Ok(None);
        }
        let due = self.metronome.due(now, speed).min(left);
        if due == 0 {
            return Ok(Some(self.metronome.next_beat(now, speed)));
        }
        let stepped = self.advance(due, speed.scrutiny())?;
        self.metronome.count(stepped);
        // A board found still goes back to where it settled before anyone sees it further on.
        match self.stops_at() {
            Some(end) if end <= self.timeline.steps() && self.motion == Motion::Playing => self.step_due(now),
            _ => Ok(Some(now)),
        }
    }

    fn stops_at(&self) -> Option<u64> {
        self.timeline.settles_at().filter(|_| self.duel.is_none())
    }

    pub fn status(&mut self) -> Result<Status> {
        let paused = self.motion == Motion::Paused;
        let probe = self.probe.filter(|&cell| paused && self.timeline.size().rect().contains(cell));
        Ok(Status {
            playing: matches!(self.motion, Motion::Playing | Motion::Showing(..)),
            destination: match self.motion {
                Motion::Seeking(steps) => Some(self.timeline.origin().generation + steps),
                _ => None,
            },
            generations_per_second: self.metronome.measured().filter(|_| !paused),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            fate: probe.map(|cell| self.timeline.fate(cell)).transpose()?,
            challenge: self.parked.as_ref().map(|parked| parked.challenge),
            attempt_population: if self.parked.is_some() { self.timeline.start().population() } else { 0 },
            duel: self.duel.as_ref().map(|duel| duel.score),
            opened: self.opened,
            requests_handled: self.requests_handled,
            ..self.timeline.status(self.motion == Motion::Playing)?
        })
    }

    /// Says whether the last request failed because the GPU was lost. If so, it no longer counts as handled.
    pub fn retract_lost_request(&mut self) -> bool {
        let was_lost = std::mem::take(&mut self.request_failed_with_gpu);
        self.requests_handled -= u64::from(was_lost);
        was_lost
    }

    /// Moves to new devices after the GPU was lost. A run plays on from its last checkpoint, and a paused one
    /// makes its way back to where it was.
    pub fn recover(&mut self, devices: Devices, playing: bool, now: Instant) -> Result<()> {
        let steps = self.departure.as_ref().map_or(self.timeline.steps(), |departure| departure.snapshot.steps());
        self.duel = None;
        self.motion = if playing && self.departure.is_none() { Motion::Playing } else { Motion::Seeking(steps) };
        if self.motion != Motion::Playing && self.departure.is_none() {
            let snapshot = self.timeline.last_checkpoint()?;
            self.departure = Some(Departure { snapshot, revision: self.timeline.revision() });
        }
        // What failed in the meantime failed for this one reason.
        self.events.retain(|event| !matches!(event, Event::Failed(_)));
        if std::mem::take(&mut self.request_failed_with_gpu) {
            let message = "the graphics driver restarted just then, so check that your last action took effect";
            self.events.push(Event::Failed(message.to_owned()));
        }
        self.metronome.restart(now);
        self.timeline.recover(devices)
    }

    /// Comes to rest before the window closes.
    pub fn stop(&mut self, now: Instant) {
        if !self.is_paused() {
            self.metronome.due(now, self.speed);
        }
        self.settle_seek();
        self.motion = Motion::Paused;
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let fault = self.timeline.fault.take();
        self.events.extend(fault.map(|fault| Event::Failed(format!("Petri is using the CPU: {fault}"))));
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

    pub fn size(&self) -> Size {
        self.timeline.size()
    }

    pub fn provenance(&self) -> Provenance {
        self.timeline.origin().provenance
    }

    /// Changes whenever what is to be drawn does.
    pub fn picture_revision(&self) -> u64 {
        self.timeline.revision() + self.duel_revisions
    }

    pub fn duel(&mut self) -> Option<&mut Duel> {
        self.duel.as_mut()
    }

    /// Changes when another board takes the free-play board's place.
    pub fn opened(&self) -> u64 {
        self.opened
    }

    pub fn is_paused(&self) -> bool {
        self.motion == Motion::Paused
    }

    pub fn in_challenge(&self) -> bool {
        self.parked.is_some()
    }

    /// The board in view, or during a seek the one that it left from.
    pub fn snapshot(&mut self) -> Result<Snapshot> {
        match &self.departure {
            Some(departure) => Ok(departure.snapshot.clone()),
            None => self.timeline.snapshot(),
        }
    }

    /// That board or one before it, without the engine's help.
    pub fn last_checkpoint(&self) -> Result<Snapshot> {
        match &self.departure {
            Some(departure) => Ok(departure.snapshot.clone()),
            None => self.timeline.last_checkpoint(),
        }
    }

    /// The engine, for reading only, and the parts of its board that have changed since the last call.
    pub fn take_changes(&mut self) -> (&mut dyn Engine, Vec<Rect>) {
        self.timeline.take_changes()
    }

    /// The generations played so far, and the time that took.
    pub fn played(&self) -> (u64, Duration) {
        self.metronome.totals()
    }
}
