//! Everything that the user can ask for, and everything that the app asks of the world.

use std::{path::PathBuf, sync::Arc};

use super::{Panel, ScreenPoint, Settings, Tool, Viewport};
use crate::{
    catalog::Entry,
    census::Census,
    document::{Mirror, Request, Speed, Ticket, Transform},
    engine::EngineKind,
    platform::{SlotId, Sound},
    rule::Rule,
    world::{Edges, Pattern, Size, Snapshot, Soup},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beginning {
    Empty,
    Random(Soup),
    Gun,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileAction {
    Open,
    Save,
    SaveSelection,
    Picture,
    Animation,
}

impl FileAction {
    /// The usual extension of what it writes.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Open => None,
            Self::Save | Self::SaveSelection => Some("rle"),
            Self::Picture => Some("png"),
            Self::Animation => Some("gif"),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Save => "Save the board",
            Self::SaveSelection => "Save the selection",
            Self::Picture => "Save a picture",
            Self::Animation => "Save an animation",
        }
    }

    /// A name to save under gets the usual extension if it has none.
    pub fn completed(self, path: PathBuf) -> PathBuf {
        self.extension()
            .filter(|_| path.extension().is_none())
            .map_or(path.clone(), |extension| path.with_extension(extension))
    }
}

/// A whole board is saved with its grid and generation, and a selection as plain cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Board,
    Selection,
}

#[derive(Clone, Debug)]
pub enum Command {
    PlayOrPause,
    Step,
    StepBack,
    Rewind,
    GoTo(u64),
    SetSpeed(Speed),
    NextSpeed,
    ScaleSpeed(f64),
    ToggleMax,
    TogglePreview,

    /// So many seconds have passed, for whatever moves by itself.
    Tick(f64),
    SetViewport(Viewport),
    Pan(f64, f64),
    /// About a point, or the middle of the view.
    Zoom(f64, Option<ScreenPoint>),
    /// A zoom that follows the fingers, with no easing.
    Pinch(f64, ScreenPoint),
    Fit,

    Press(ScreenPoint),
    /// The pointer moved, pressed or not, or left the board.
    Point(Option<ScreenPoint>),
    Release,
    /// The press turned out to be the start of a pinch.
    CancelPress,
    Arrow(i64, i64),
    Enter,
    Escape,

    SetTool(Tool),
    SetBrush(u32),
    SetMirror(Mirror),
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    PasteText(String),
    Pasted(Arc<Pattern>),
    Delete,
    ClearBoard,
    FillRandomly(Soup),
    MoveSelection,
    /// Of the pattern being placed, or else the selection.
    Transform(Transform),
    Pick(&'static Entry),
    Place,
    CancelPlacing,

    /// Starts another board, of this size or else the present one.
    Begin(Beginning, Option<Size>),
    OpenRecent(SlotId),
    Resumed(Box<Snapshot>),
    ChooseFile(FileAction),
    FileChosen(FileAction, PathBuf),
    OpenClipboard,
    Opened(Arc<Pattern>),
    CancelLoading,
    CancelWriting,
    Resize(Size),
    /// Begins the run again on a larger board.
    MakeRoom,
    SetRule(Rule),
    SetEdges(Edges),
    UseEngine(EngineKind),

    CountObjects,
    StopCounting,
    /// The answer to the [`Effect::TakeCensus`] with this ticket, or nothing if it failed.
    Counted(Ticket, Option<Arc<Census>>),
    /// Flies to the next object of the census's kind with this index.
    Visit(usize),
    /// Puts one of the census's kind with this index on the clipboard.
    CopyObject(usize),
    Duel(bool),
    /// On the GPU's side (0) or the CPU's (1), at a point as it would be on the first.
    FlipOneSide(usize, ScreenPoint),

    /// A challenge by its number, or free play.
    Challenge(Option<u32>),
    Check,
    EditAgain,
    Hint,
    /// Empties the attempt, so that the answer that was shown no longer counts against it.
    FreshTry,

    /// Opens a panel, or closes it if it is open.
    TogglePanel(Panel),
    ShowStart,
    Ask(super::Question),
    Answer(bool),
    ChangeSettings(Settings),
    Notify(super::Notice),
    DismissNotice,
    ToggleFullScreen,
    /// By its place in the system's list.
    FillMonitor(usize),
    Quit,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Send(Request),
    Play(Sound),
    SaveSettings,
    ChooseFile(FileAction),
    ReadFile(PathBuf),
    WriteFile(PathBuf, Snapshot, Extent),
    /// To place it, or with `as_board` to open it.
    ReadClipboard {
        as_board: bool,
    },
    ReadPasted(String),
    WriteClipboard(String),
    LoadSave(SlotId),
    /// Saves the board now, and then lists the recent ones.
    SaveAndList,
    /// And then lists those that are left.
    DeleteSave(SlotId),
    CancelLoading,
    CancelWriting,
    CancelCensus,
    /// With a ticket, which comes back in [`Command::Counted`].
    TakeCensus(Ticket, Snapshot),
    WritePicture(PathBuf, Snapshot),
    /// Fills the window's own monitor or another, or leaves full screen.
    FullScreen {
        on: bool,
        monitor: Option<usize>,
    },
    Quit,
}
