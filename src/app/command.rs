//! Everything that the user can ask for.

use std::{path::PathBuf, sync::Arc};

use super::{FileAction, Panel, ScreenPoint, Settings, Viewport, tool::Tool};
use crate::{
    catalog::Entry,
    census::Census,
    document::{Mirror, Speed, Ticket, Transform},
    engine::EngineKind,
    platform::SlotId,
    rule::Rule,
    world::{Edges, Pattern, Size, Snapshot, Soup},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beginning {
    Empty,
    Random(Soup),
    Gun,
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
    /// The answer to the `Effect::TakeCensus` with this ticket, or nothing if it failed.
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
