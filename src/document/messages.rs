//! What passes between the window and the document.

use std::{path::PathBuf, sync::Arc};

use super::{Edit, Score, Speed};
use crate::{
    engine::{EngineKind, Identity},
    formats::Clipping,
    run::Outcome,
    world::{Board, Cell, Density, Laws, Pattern, Rect, Size, Snapshot, Soup},
};

#[derive(Clone, Debug)]
pub enum Source {
    Empty,
    Soup(Soup),
    Pattern(Arc<Pattern>),
    /// A pattern that is meant for open space, so the status says when it reaches the edge.
    InMargin(Arc<Pattern>),
    /// Brings its own size and laws.
    Saved(Box<Snapshot>),
}

/// Why cells were asked for. It comes back with them.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Move(Rect),
    Judge,
    Census,
    SaveAs(PathBuf),
    SaveSelection(PathBuf),
    Picture(PathBuf),
}

#[derive(Clone, Debug)]
pub enum Request {
    Play,
    Pause,
    SetSpeed(Speed),
    Step,
    StepBack,
    GoTo(u64),
    Rewind,
    /// Plays from the start for some steps.
    Show {
        steps: u64,
        speed: Speed,
    },
    /// Starts another board in free play.
    Open(Source, Size, Laws),
    /// An edit that keeps the drawing, centred.
    Reshape {
        size: Size,
        laws: Laws,
        may_drop_cells: bool,
    },
    /// Begins the run again from its start, on a larger board whose edge is still watched.
    MakeRoom(Size),
    Edit(Edit),
    /// The edits from here to the gesture's end are undone as one.
    BeginGesture,
    EndGesture,
    /// Takes back the gesture so far, as when a touch turns out to be a pinch.
    CancelGesture,
    Undo,
    Redo,
    /// Asks for part of the board, or all of it.
    Fetch(Purpose, Option<Rect>),
    /// Asks for the text of part of the board, or all of it.
    Copy(Option<Rect>),
    /// As a copy, and then clears the cells, but only if the copy could be made.
    Cut(Rect),
    /// Names the cell whose fate the status reports.
    Probe(Option<Cell>),
    UseEngine(EngineKind),
    /// Goes to a challenge's board, or back to free play.
    Challenge(Option<u32>),
    /// Puts these cells in the attempt's place, as one edit.
    ShowAnswer(Arc<Board>),
    /// Empties every challenge's board.
    ForgetAttempts,
    FindBusiest,
    /// Starts or ends running the board on both engines side by side.
    Duel(bool),
    /// On the GPU's side (0) or the CPU's (1).
    FlipOneSide(usize, Cell),
}

/// What a request does to a seek that is under way.
pub(super) enum DuringASeek {
    GoesOn,
    /// It is about the board that was asked for, if that comes soon.
    Finishes,
    GivesUp,
}

impl Request {
    pub(super) fn during_a_seek(&self) -> DuringASeek {
        match self {
            Self::StepBack | Self::GoTo(_) | Self::Rewind | Self::Show { .. } => DuringASeek::GoesOn,
            Self::SetSpeed(_) | Self::Probe(_) | Self::BeginGesture | Self::EndGesture => DuringASeek::GoesOn,
            Self::Pause | Self::Open(..) | Self::Undo | Self::Redo | Self::CancelGesture => DuringASeek::GivesUp,
            Self::MakeRoom(_) | Self::Challenge(_) | Self::ForgetAttempts => DuringASeek::GivesUp,
            Self::Play | Self::Step | Self::Reshape { .. } | Self::Edit(_) | Self::Fetch(..) => DuringASeek::Finishes,
            Self::Copy(_) | Self::Cut(_) | Self::ShowAnswer(_) => DuringASeek::Finishes,
            Self::UseEngine(_) | Self::FindBusiest | Self::Duel(_) | Self::FlipOneSide(..) => DuringASeek::Finishes,
        }
    }

    /// Any other request ends the duel, and goes to the board that it began from.
    pub(super) fn suits_a_duel(&self) -> bool {
        matches!(
            self,
            Self::Play | Self::Pause | Self::Step | Self::SetSpeed(_) | Self::Probe(_) | Self::FlipOneSide(..)
        )
    }
}

#[derive(Clone, Debug)]
pub enum Event {
    /// The run ended by itself; the status has the outcome.
    Stopped,
    /// A reshape was not carried out.
    WouldDrop {
        size: Size,
        cells: u64,
    },
    /// The snapshot's board is the part asked for.
    Fetched(Purpose, Box<Snapshot>),
    /// There is no clipping of no live cells.
    Copied(Option<Clipping>),
    Busiest(Cell),
    Failed(String),
}

/// What the next generation does to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub cell: Cell,
    pub alive: bool,
    pub live_neighbours: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub size: Size,
    pub laws: Laws,
    pub identity: Identity,
    pub generation: u64,
    pub start_generation: u64,
    /// The latest generation reached since the last edit.
    pub furthest_generation: u64,
    pub population: u64,
    /// Generations of the run so far with their populations, in order. They thin out as the generations grow.
    pub populations: Arc<Vec<(u64, u64)>>,
    /// Changes whenever the cells, the rule or the edges do.
    pub revision: u64,
    /// Known once the run has reached it.
    pub outcome: Option<Outcome>,
    /// Known also for a continued board, whose first calm is not.
    pub calm_by: Option<u64>,
    pub calm_is_first: bool,
    /// The generation at which a pattern reached the edge of a board that Petri sized, once the run is past it.
    pub reached_edge: Option<u64>,
    pub seed: Option<u32>,
    /// Of the soup that the run began from, if that is known.
    pub density: Option<Density>,
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub playing: bool,
    /// The generation that it is on its way to.
    pub destination: Option<u64>,
    pub generations_per_second: Option<f64>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub fate: Option<Fate>,
    pub duel: Option<Score>,
    pub challenge: Option<u32>,
    /// The live cells at a challenge's generation 0.
    pub attempt_population: u64,
    /// Counts the boards opened in free play.
    pub opened: u64,
    pub requests_handled: u64,
}

impl Status {
    pub fn is_seeking(&self) -> bool {
        self.destination.is_some()
    }

    /// Until the document has started, the app has only a guess at the status, with no engine behind it.
    pub fn has_arrived(&self) -> bool {
        !self.identity.adapter.is_empty()
    }
}
