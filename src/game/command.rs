//! Everything that the user can ask for, and everything that the game asks of the world.

use std::{path::PathBuf, sync::Arc};

use super::{Panel, Point, Settings, Tool, Viewport};
use crate::{
    catalog::Entry,
    engine::EngineKind,
    life::{Laws, Pattern, Size, Snapshot, Soup},
    platform::{SlotId, Sound},
    sim::{Mirror, Request, Speed, Transform},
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
}

impl FileAction {
    /// A name to save under gets the usual format's extension if it has none.
    pub fn completed(self, path: PathBuf) -> PathBuf {
        if self == Self::Save && path.extension().is_none() { path.with_extension("rle") } else { path }
    }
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

    SetViewport(Viewport),
    Pan(f64, f64),
    /// About a point, or the middle of the view.
    Zoom(f64, Option<Point>),
    Fit,

    Press(Point),
    /// The pointer moved, pressed or not, or left the board.
    Point(Option<Point>),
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
    Resumed(Snapshot),
    ChooseFile(FileAction),
    FileChosen(FileAction, PathBuf),
    OpenClipboard,
    Opened(Arc<Pattern>),
    CancelLoading,
    Resize(Size),
    SetLaws(Laws),
    UseEngine(EngineKind),

    /// A challenge by its number, or free play.
    Challenge(Option<u32>),
    Check,
    EditAgain,
    Hint,

    /// Opens a panel, or closes it if it is open.
    TogglePanel(Panel),
    ShowStart,
    Ask(super::Question),
    Answer(bool),
    ChangeSettings(Settings),
    Notify(super::Notice),
    DismissNotice,
    ToggleFullScreen,
    Quit,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Send(Request),
    Play(Sound),
    SaveSettings,
    ChooseFile(FileAction),
    ReadFile(PathBuf),
    WriteFile(PathBuf, Snapshot),
    /// To place it, or with `as_board` to open it.
    ReadClipboard {
        as_board: bool,
    },
    ReadPasted(String),
    WriteClipboard(Snapshot),
    LoadSave(SlotId),
    /// Saves the board now, and then lists the recent ones.
    SaveAndList,
    CancelLoading,
    ToggleFullScreen,
    Quit,
}
