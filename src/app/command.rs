//! Everything that the user can ask for.

use std::{io::Read, path::PathBuf, sync::Arc};

use super::{FileAction, FilmOrder, LabCommand, Panel, ScreenPoint, Settings, ShowCommand, Viewport, tool::Tool};
use crate::{
    catalog::Entry,
    census::Census,
    collection::Collection,
    count::Count,
    document::{Mirror, Piece, Speed, Ticket, Transform},
    engine::EngineKind,
    formats::{self, Found, Image, Reach, ReadError},
    platform::SlotId,
    rule::{Family, Rule},
    world::{Board, Edges, FarPoint, Folding, Moment, Pattern, PlaneSnapshot, Provenance, Size, Soup, Space},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beginning {
    Empty,
    Random(Soup),
    Gun,
    /// Always on the plane.
    Acorn,
}

#[derive(Clone, Debug)]
pub enum Command {
    PlayOrPause,
    Step,
    StepBack,
    Rewind,
    GoTo(Count),
    GoToCell(FarPoint),
    SetSpeed(Speed),
    NextSpeed,
    ScaleSpeed(f64),
    ToggleMax,
    ToggleDoubling,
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
    SetPenState(u8),
    ShiftPenState(i8),
    SetMirror(Mirror),
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    PasteText(String),
    Pasted(Arc<Pattern>),
    /// A pattern whose box is too large to be pasted as a board.
    PastedVast(Box<PlaneSnapshot>),
    PastedImage(Arc<Image>),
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
    /// On a board like the present one, or as a patch of this size on the plane.
    BeginSoup(Soup, Folding, Option<Size>),
    OpenRecent(SlotId),
    /// A save, or a file that opens on the plane.
    Resumed(Box<Moment>),
    ChooseFile(FileAction),
    FileChosen(FileAction, PathBuf),
    OpenClipboard,
    Opened(Arc<Pattern>),
    /// With its file's name. The user has yet to say how it is traced.
    OpenedImage(Arc<Image>, Option<String>),
    /// Asks where to save it.
    OrderFilm(FilmOrder),
    /// Shows a folder or a zip that has been listed.
    Browse(Arc<Collection>),
    /// Of the collection in view, by its index there.
    OpenItem(usize),
    /// Goes back to the folder that the zip in view lies in.
    LeaveZip,
    CancelLoading,
    CancelWriting,
    Resize(Size),
    /// Begins the run again on a larger board.
    MakeRoom,
    RestartOnThePlane,
    SetRule(Rule),
    /// In the rule picker.
    LookAtFamily(Family),
    Filmed(Rule, Arc<[Board]>),
    /// Under the rule in use, from this seed.
    BeginSuitableSoup(u32),
    /// Looks for a lively rule of the family in view, from this seed.
    SurpriseMe(u32),
    /// What the search from that seed found.
    Surprised(u32, Option<Rule>),
    SetEdges(Edges),
    RemoveEdges,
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

    Lab(LabCommand),
    Show(ShowCommand),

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
    /// Brings a pattern, and then says what its file has that Petri does not follow.
    Warned(Box<Command>, &'static str),
    DismissNotice,
    ToggleFullScreen,
    /// By its place in the system's list.
    FillMonitor(usize),
    Quit,
}

impl Command {
    /// Reads a file or text to be opened. Without a grid of its own, it opens on the plane.
    pub fn opening(input: impl Read, name: Option<String>) -> Result<Self, ReadError> {
        let mut reading = match formats::find(input, Reach::Plane)? {
            Found::Cells(reading) => *reading,
            Found::Image(image) => return Ok(Self::OpenedImage(Arc::new(image), name)),
        };
        reading.suggest_name(name);
        let warning = reading.warning();
        let opened = if reading.needs_a_board() {
            Self::Opened(Arc::new(reading.boxed()?))
        } else {
            Self::Resumed(Box::new(reading.on_plane()?.into()))
        };
        Ok(opened.with(warning))
    }

    /// A pattern that is only looked at in passing is not kept among the user's own boards, unless it is edited.
    pub fn mark_ready_made(&mut self) {
        match self {
            Self::Warned(command, _) => command.mark_ready_made(),
            Self::Opened(pattern) => Arc::make_mut(pattern).provenance = Provenance::Preset,
            Self::Resumed(moment) => moment.set_provenance(Provenance::Preset),
            _ => {}
        }
    }

    /// Reads text to be placed in a space, or with none to be opened.
    pub fn pasting(input: impl Read, into: Option<Space>) -> Result<Self, ReadError> {
        let Some(space) = into else { return Self::opening(input, None) };
        let reach = if space == Space::Plane { Reach::Plane } else { Reach::Board };
        let reading = formats::read_within(input, reach)?;
        let warning = reading.warning();
        let is_small = reading.live_size().is_ok_and(|size| size.cells() <= Piece::MOST_SMALL_CELLS);
        let pasted = if reach == Reach::Board || reading.has_grid() || is_small {
            Self::Pasted(Arc::new(reading.boxed()?))
        } else {
            Self::PastedVast(Box::new(reading.on_plane()?))
        };
        Ok(pasted.with(warning))
    }

    fn with(self, warning: Option<&'static str>) -> Self {
        match warning {
            Some(warning) => Self::Warned(Box::new(self), warning),
            None => self,
        }
    }
}
