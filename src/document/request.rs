//! What the window can ask of the document, and how each request is handled on its way.

use std::sync::Arc;

use super::{Edit, Speed};
use crate::{
    count::Count,
    engine::EngineKind,
    rule::Rule,
    world::{Board, FarPoint, Plan, PlaneSnapshot, Point, Region, Size, Space, Start},
};

/// Comes back with the cells that were fetched. Only whoever asked knows what they are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub u64);

#[derive(Clone, Debug)]
pub enum Request {
    Play,
    Pause,
    SetSpeed(Speed),
    Step,
    StepBack,
    GoTo(Count),
    Rewind,
    /// Plays from the start for some steps.
    Show {
        steps: u64,
        speed: Speed,
    },
    /// Starts another board in free play.
    Open(Plan),
    OpenPlane(Box<PlaneSnapshot>),
    /// Shows a plane, and keeps the user's board aside until the visit ends or the plane is edited.
    Visit(Box<PlaneSnapshot>),
    /// As a visit, for a scene of a show. No edit makes it the user's own.
    Stage {
        start: Start,
        /// Whether each status is to have the box of a board's live cells.
        measures: bool,
    },
    /// Brings a scene to this step, forwards or back, and waits there.
    KeepAt(u64),
    EndVisit,
    /// Counts the plane's places from another cell.
    Anchor(FarPoint),
    /// An edit that keeps the drawing, centred.
    Reshape {
        space: Space,
        rule: Rule,
        may_drop_cells: bool,
    },
    /// Begins the run again from its start, on a larger board whose edge is still watched, or else on the plane.
    MakeRoom(Option<Size>),
    Edit(Edit),
    /// The edits from here to the gesture's end are undone as one.
    BeginGesture,
    EndGesture,
    /// Takes back the gesture so far, as when a touch turns out to be a pinch.
    CancelGesture,
    Undo,
    Redo,
    /// Asks for part of the board, or all of it.
    Fetch(Ticket, Option<Region>),
    /// Asks for the text of part of the board, or all of it.
    Copy(Option<Region>),
    /// As a copy, and then clears the cells, but only if the copy could be made.
    Cut(Region),
    /// Names the cell whose fate the status reports.
    Probe(Option<Point>),
    UseEngine(EngineKind),
    /// Goes to a challenge's board, or back to free play.
    Challenge(Option<u32>),
    /// Puts these cells in the attempt's place, as one edit.
    ShowAnswer(Arc<Board>),
    /// Empties every challenge's board.
    ForgetAttempts,
    /// Starts or ends running the board on both engines side by side.
    Duel(bool),
    /// On the GPU's side (0) or the CPU's (1).
    FlipOneSide(usize, Point),
}

/// All that anyone needs to know of a request before it is carried out.
#[derive(Clone, Copy)]
pub struct Handling {
    pub changes: Changes,
    pub playback: Playback,
    pub during_a_seek: DuringASeek,
    /// Any other request ends the duel, and goes to the board that it began from.
    pub suits_a_duel: bool,
    /// That is when shaders are compiled, and failing then changes nothing, so it can be tried again on another GPU.
    pub starts_an_engine: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Changes {
    Nothing,
    /// It begins a new run from the generation in view.
    Present,
    /// It changes the run's start in some other way, or what Undo does.
    Start,
    /// It puts the board away for another.
    Board,
}

/// What a request does to a run that is playing or paused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    Unchanged,
    Plays,
    Pauses,
    /// It pauses at another generation, which may take a while to reach.
    Seeks,
}

/// What a request does to a seek that is under way.
#[derive(Clone, Copy)]
pub enum DuringASeek {
    GoesOn,
    /// It is about the board that was asked for, if that comes soon.
    Finishes,
    GivesUp,
}

impl Handling {
    fn new(changes: Changes, playback: Playback, during_a_seek: DuringASeek) -> Self {
        Self { changes, playback, during_a_seek, suits_a_duel: false, starts_an_engine: false }
    }

    fn also_in_a_duel(self) -> Self {
        Self { suits_a_duel: true, ..self }
    }

    fn on_a_new_engine(self) -> Self {
        Self { starts_an_engine: true, ..self }
    }
}

impl Request {
    /// The one table of requests. It has no catch-all, so a new request cannot be left out of it.
    pub fn handling(&self) -> Handling {
        use Changes::{Board, Nothing, Present, Start};
        use DuringASeek::{Finishes, GivesUp, GoesOn};
        use Playback::{Pauses, Plays, Seeks, Unchanged};

        match self {
            Self::Play => Handling::new(Nothing, Plays, Finishes).also_in_a_duel(),
            Self::Pause => Handling::new(Nothing, Pauses, GivesUp).also_in_a_duel(),
            Self::Step => Handling::new(Nothing, Pauses, Finishes).also_in_a_duel(),
            Self::SetSpeed(_) | Self::Probe(_) => Handling::new(Nothing, Unchanged, GoesOn).also_in_a_duel(),
            Self::StepBack | Self::GoTo(_) => Handling::new(Nothing, Seeks, GoesOn),
            Self::Rewind => Handling::new(Nothing, Pauses, GoesOn),
            Self::Show { .. } => Handling::new(Nothing, Plays, GoesOn),
            Self::KeepAt(_) => Handling::new(Nothing, Plays, GivesUp),

            Self::Open(_) | Self::Stage { .. } | Self::Challenge(_) | Self::EndVisit => {
                Handling::new(Board, Pauses, GivesUp).on_a_new_engine()
            }
            Self::OpenPlane(_) | Self::Visit(_) => Handling::new(Board, Pauses, GivesUp),
            Self::Anchor(_) => Handling::new(Nothing, Unchanged, GoesOn),
            Self::Reshape { .. } => Handling::new(Present, Unchanged, Finishes).on_a_new_engine(),
            Self::MakeRoom(_) => Handling::new(Start, Unchanged, GivesUp).on_a_new_engine(),
            Self::Edit(_) | Self::Cut(_) => Handling::new(Present, Unchanged, Finishes),
            Self::BeginGesture | Self::EndGesture => Handling::new(Nothing, Unchanged, GoesOn),
            Self::CancelGesture | Self::ForgetAttempts => Handling::new(Start, Unchanged, GivesUp),
            Self::Undo | Self::Redo => Handling::new(Start, Pauses, GivesUp),
            Self::ShowAnswer(_) => Handling::new(Start, Unchanged, Finishes),

            Self::Fetch(..) | Self::Copy(_) => Handling::new(Nothing, Unchanged, Finishes),
            Self::UseEngine(_) => Handling::new(Nothing, Unchanged, Finishes).on_a_new_engine(),
            Self::Duel(_) => Handling::new(Nothing, Pauses, Finishes).on_a_new_engine(),
            Self::FlipOneSide(..) => Handling::new(Nothing, Unchanged, Finishes).also_in_a_duel(),
        }
    }
}
