//! Starting, opening and resizing boards, and the questions that go with them.

use std::{path::PathBuf, sync::Arc};

use super::{
    App, Beginning, Question,
    effect::Effect,
    fetching::Purpose,
    files::{Extent, FileAction},
};
use crate::{
    catalog,
    document::Request,
    rule::Rule,
    world::{Bounds, Edges, Pattern, Plan, Provenance, Size, Source},
};

const ROOM_FACTOR: u32 = 4;
const LEAST_ROOMY_SIDE: u32 = 1024;

/// Room for a pattern to grow: half its own size on each side, within reason.
pub(super) fn with_margin(size: Size) -> Size {
    let side = |side: u32| (side + 2 * (size.width.max(size.height) / 2).clamp(32, 1024)).min(Size::MAX_SIDE);
    Size::new(side(size.width), side(size.height))
}

impl App {
    pub(super) fn open(&mut self, plan: Plan) {
        self.release();
        self.arriving_pattern = plan.pattern().map(|pattern| pattern.cells.size());
        self.placing = None;
        self.question = None;
        self.notice = None;
        self.send(Request::Open(plan));
        if self.on_start_screen {
            self.reset_tools();
        }
        self.on_start_screen = false;
        self.has_board = true;
    }

    pub(super) fn show_start(&mut self) {
        self.release();
        self.travel(Request::Pause);
        self.on_start_screen = true;
        self.panel = None;
        self.placing = None;
        self.notice = None;
        self.effects.push(Effect::SaveAndList);
    }

    /// The start screen's ways in are all plain Life. From the settings, the board's rule and edges stay.
    pub(super) fn begin(&mut self, beginning: Beginning, size: Option<Size>) {
        let size = size.unwrap_or(self.status.size);
        let bounds = Bounds::new(size, if self.on_start_screen { Edges::Wrap } else { self.status.edges });
        let rule = if self.on_start_screen { Rule::LIFE } else { self.status.rule };
        match (beginning, catalog::find("gosper-gun")) {
            (Beginning::Random(soup), _) => self.open(Plan { source: Source::Soup(soup), bounds, rule }),
            (Beginning::Gun, Ok(gun)) => self.begin_with_gun(gun, size),
            (Beginning::Empty | Beginning::Gun, _) => self.open(Plan { source: Source::Empty, bounds, rule }),
        }
    }

    fn begin_with_gun(&mut self, gun: &catalog::Entry, size: Size) {
        let pattern = Arc::new(gun.pattern());
        if !size.holds(gun.min_board()) {
            self.question = Some(Question::EnlargeToOpen { pattern, needs: gun.min_board(), size: gun.min_board() });
            return;
        }
        // A wrapping board would send the gliders round to wreck the gun.
        let edges = if self.on_start_screen { Edges::Dead } else { self.status.edges };
        self.open(Plan { source: Source::Pattern(pattern), bounds: Bounds::new(size, edges), rule: Rule::LIFE });
        if edges == Edges::Wrap {
            self.note("The gliders will wrap round and wreck the gun. Dead edges keep it firing.");
        }
    }

    pub(super) fn use_file(&mut self, action: FileAction, path: PathBuf) {
        self.question = None;
        match action {
            FileAction::Open => self.effects.push(Effect::ReadFile(path)),
            FileAction::Save => {
                self.fetch(None, Purpose::Save(action.completed(path), Extent::Board));
            }
            FileAction::SaveSelection if self.selection.is_none() => self.ask_for_selection(),
            FileAction::SaveSelection => {
                self.fetch(self.selection, Purpose::Save(action.completed(path), Extent::Selection));
            }
            FileAction::Picture | FileAction::Animation => {
                self.fetch(None, Purpose::Picture(action.completed(path)));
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
        let bounds = Bounds::new(size, pattern.edges().unwrap_or(self.status.edges));
        let rule = pattern.rule.unwrap_or_default();
        // The gun is the one preset that comes this way, and its gliders are meant to meet the edge.
        let source = if pattern.provenance == Provenance::Preset { Source::Pattern } else { Source::InMargin };
        self.open(Plan { source: source(pattern), bounds, rule });
    }

    pub(super) fn make_room(&mut self) {
        let roomier = |side: u32| (ROOM_FACTOR * side).clamp(LEAST_ROOMY_SIDE, Size::MAX_SIDE);
        let Size { width, height } = self.status.size;
        self.release();
        self.send(Request::MakeRoom(Size::new(roomier(width), roomier(height))));
    }

    pub(super) fn resize(&mut self, size: Size, may_drop_cells: bool) {
        self.reshape(Bounds::new(size, self.status.edges), self.status.rule, may_drop_cells);
    }

    pub(super) fn reshape(&mut self, bounds: Bounds, rule: Rule, may_drop_cells: bool) {
        let changes = bounds != self.status.bounds() || rule != self.status.rule || self.is_waiting();
        if self.attempt.is_none() && changes {
            self.release();
            self.send(Request::Reshape { bounds, rule, may_drop_cells });
        }
    }

    pub(super) fn answer(&mut self, yes: bool) {
        match self.question.take().filter(|_| yes) {
            Some(Question::DropCells { size, .. }) => self.resize(size, true),
            Some(Question::EnlargeToOpen { pattern, size, .. }) => self.open_pattern_on(pattern, size),
            Some(Question::EnlargeToPlace { placing, size, .. }) => {
                self.resize(size, false);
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
        if let Some(placing) = ghost.filter(|placing| self.status.size.holds(placing.region.size())) {
            self.show_ghost(placing);
        }
        self.follow_challenge();
    }
}
