//! Starting, opening and resizing boards, and the questions that go with them.

use std::{path::PathBuf, sync::Arc};

use super::{App, Beginning, Effect, FileAction, Placing};
use crate::{
    catalog,
    document::{Purpose, Request, Source},
    platform::SlotId,
    world::{Edges, Laws, Pattern, Provenance, Size, Snapshot},
};

const ROOM_FACTOR: u32 = 4;
const LEAST_ROOMY_SIDE: u32 = 1024;

/// Something that the window asks before it goes on.
#[derive(Clone, Debug)]
pub enum Question {
    DropCells {
        size: Size,
        cells: u64,
    },
    EnlargeToPlace {
        placing: Placing,
        needs: Size,
        size: Size,
    },
    EnlargeToOpen {
        pattern: Arc<Pattern>,
        needs: Size,
        size: Size,
    },
    Generation,
    ResetChallenges,
    DeleteBoard {
        slot: SlotId,
        title: String,
        /// Then it is also the board behind the start screen.
        is_latest: bool,
    },
    /// For systems that have no file dialog.
    Path(FileAction),
}

/// Room for a pattern to grow: half its own size on each side, within reason.
pub(super) fn with_margin(size: Size) -> Size {
    let side = |side: u32| (side + 2 * (size.width.max(size.height) / 2).clamp(32, 1024)).min(Size::MAX_SIDE);
    Size::new(side(size.width), side(size.height))
}

impl App {
    pub(super) fn open(&mut self, source: Source, size: Size, laws: Laws) {
        self.release();
        self.arriving_pattern = match &source {
            Source::Pattern(pattern) | Source::InMargin(pattern) => Some(pattern.cells.size()),
            _ => None,
        };
        (self.placing, self.question, self.notice) = (None, None, None);
        self.send(Request::Open(source, size, laws));
        if self.on_start_screen {
            self.reset_tools();
        }
        (self.on_start_screen, self.has_board) = (false, true);
    }

    pub(super) fn show_start(&mut self) {
        self.release();
        self.travel(Request::Pause);
        (self.on_start_screen, self.panel, self.placing, self.notice) = (true, None, None, None);
        self.effects.push(Effect::SaveAndList);
    }

    /// The start screen's ways in are all plain Life. From the settings, the board's rule and edges stay.
    pub(super) fn begin(&mut self, beginning: Beginning, size: Option<Size>) {
        let laws = if self.on_start_screen { Laws::default() } else { self.status.laws };
        let size = size.unwrap_or(self.status.size);
        match (beginning, catalog::find("gosper-gun")) {
            (Beginning::Random(soup), _) => self.open(Source::Soup(soup), size, laws),
            (Beginning::Gun, Ok(gun)) => {
                let pattern = Arc::new(gun.pattern());
                // A wrapping board would send the gliders round to wreck the gun.
                let edges = if self.on_start_screen { Edges::Dead } else { laws.edges };
                if size.holds(gun.min_board()) {
                    self.open(Source::Pattern(pattern), size, Laws { edges, ..Laws::default() });
                    if edges == Edges::Wrap {
                        self.note("The gliders will wrap round and wreck the gun. Dead edges keep it firing.");
                    }
                } else {
                    self.question =
                        Some(Question::EnlargeToOpen { pattern, needs: gun.min_board(), size: gun.min_board() });
                }
            }
            _ => self.open(Source::Empty, size, laws),
        }
    }

    pub(super) fn resume(&mut self, snapshot: Box<Snapshot>) {
        let (size, laws) = (snapshot.board.size(), snapshot.laws);
        self.open(Source::Saved(snapshot), size, laws);
    }

    pub(super) fn use_file(&mut self, action: FileAction, path: PathBuf) {
        self.question = None;
        match action {
            FileAction::Open => self.effects.push(Effect::ReadFile(path)),
            FileAction::Save => self.send(Request::Fetch(Purpose::SaveAs(action.completed(path)), None)),
            FileAction::SaveSelection if self.selection.is_none() => self.ask_for_selection(),
            FileAction::SaveSelection => {
                self.send(Request::Fetch(Purpose::SaveSelection(action.completed(path)), self.selection))
            }
            FileAction::Picture | FileAction::Animation => {
                self.send(Request::Fetch(Purpose::Picture(action.completed(path)), None))
            }
        }
    }

    /// A file's own grid is kept. Otherwise the pattern goes on a board of the present size, if it fits.
    pub(super) fn open_pattern(&mut self, pattern: Arc<Pattern>) {
        let needs = pattern.cells.size();
        let size = match pattern.grid {
            Some(grid) => grid.size,
            None if self.on_start_screen || self.attempt.is_some() => with_margin(needs),
            None if self.status.size.holds(needs) => self.status.size,
            None => return self.question = Some(Question::EnlargeToOpen { pattern, needs, size: with_margin(needs) }),
        };
        self.open_pattern_on(pattern, size);
    }

    fn open_pattern_on(&mut self, pattern: Arc<Pattern>, size: Size) {
        let laws = pattern.laws(Laws { edges: self.status.laws.edges, ..Laws::default() });
        // The gun is the one preset that comes this way, and its gliders are meant to meet the edge.
        let source = if pattern.provenance == Provenance::Preset { Source::Pattern } else { Source::InMargin };
        self.open(source(pattern), size, laws);
    }

    pub(super) fn make_room(&mut self) {
        let roomier = |side: u32| (ROOM_FACTOR * side).clamp(LEAST_ROOMY_SIDE, Size::MAX_SIDE);
        let Size { width, height } = self.status.size;
        self.release();
        self.send(Request::MakeRoom(Size::new(roomier(width), roomier(height))));
    }

    pub(super) fn reshape(&mut self, size: Size, laws: Laws, may_drop_cells: bool) {
        let changes = (size, laws) != (self.status.size, self.status.laws) || self.is_waiting();
        if self.attempt.is_none() && changes {
            self.release();
            self.send(Request::Reshape { size, laws, may_drop_cells });
        }
    }

    pub(super) fn answer(&mut self, yes: bool) {
        match self.question.take().filter(|_| yes) {
            Some(Question::DropCells { size, .. }) => self.reshape(size, self.status.laws, true),
            Some(Question::EnlargeToOpen { pattern, size, .. }) => self.open_pattern_on(pattern, size),
            Some(Question::EnlargeToPlace { placing, size, .. }) => {
                self.reshape(size, self.status.laws, false);
                self.arriving_ghost = Some(placing);
            }
            Some(Question::ResetChallenges) => self.reset_challenges(),
            Some(Question::DeleteBoard { slot, is_latest, .. }) => {
                self.has_board &= !is_latest;
                self.effects.push(Effect::DeleteSave(slot));
            }
            _ => {}
        }
    }

    /// The settings show the density of the soup on the board. It was not chosen there, so it is no cause to save them.
    pub(super) fn adopt_density(&mut self) {
        if let Some(density) = self.status.density {
            self.settings.density = density.percent();
        }
    }

    /// The document now has another board, or one of another size.
    pub(super) fn board_replaced(&mut self) {
        self.release();
        self.camera.fit(self.status.size);
        self.selection = None;
        self.cursor = None;
        if std::mem::take(&mut self.census).is_counting() {
            self.stop_counting();
        }
        if let Some(size) = self.arriving_pattern.take() {
            self.camera.close_in_on(size);
        }
        let ghost = self.arriving_ghost.take().or(self.placing.take().filter(|placing| placing.lifted_from.is_none()));
        if let Some(placing) = ghost.filter(|placing| self.status.size.holds(placing.rect.size())) {
            self.show_ghost(placing);
        }
        self.follow_challenge();
    }
}
