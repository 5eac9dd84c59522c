//! Starting, opening and resizing boards, and the questions that go with them.

use std::{path::PathBuf, sync::Arc};

use super::{
    App, Beginning, Question, ShowEffect,
    effect::Effect,
    fetching::Purpose,
    files::{Extent, FileAction, FilmOrder},
};
use crate::{
    catalog,
    document::{Request, Speed},
    formats::Image,
    rule::Rule,
    world::{Bounds, Edges, Folding, Pattern, Plan, Size, Soup, Source, Space},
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
        let pattern = plan.pattern().map(|pattern| pattern.cells.size());
        self.ask_to_open(Request::Open(plan));
        self.arriving_pattern = pattern;
    }

    pub(super) fn ask_to_open(&mut self, request: Request) {
        self.release();
        self.arriving_pattern = None;
        self.placing = None;
        self.question = None;
        self.notice = None;
        self.chosen_state = 1;
        self.send(request);
        if self.on_start_screen {
            self.reset_tools();
        }
        self.on_start_screen = false;
        self.has_board = true;
    }

    /// Whether anything waits behind the start screen.
    pub(super) fn has_somewhere_to_go(&self) -> bool {
        self.has_board || self.attempt.is_some()
    }

    pub(super) fn show_start(&mut self) {
        self.release();
        self.leave_stage();
        self.travel(Request::Pause);
        self.end_visit();
        self.close_lab();
        self.on_start_screen = true;
        self.panel = None;
        self.placing = None;
        self.notice = None;
        self.effects.push(Effect::SaveAndList);
    }

    /// The start screen's ways in are all plain Life. From the settings, the board's rule and edges stay.
    pub(super) fn begin(&mut self, beginning: Beginning, size: Option<Size>) {
        let Some(size) = size.or(self.status.space().size()).filter(|_| beginning != Beginning::Acorn) else {
            return self.begin_on_the_plane(beginning);
        };
        let bounds = Bounds::new(size, if self.on_start_screen { Edges::Wrap } else { self.status.edges });
        let rule = if self.on_start_screen { Rule::LIFE } else { self.wanted_rule() };
        match (beginning, catalog::find("gosper-gun")) {
            (Beginning::Random(soup), _) => self.open(Plan { source: Source::Soup(soup), bounds, rule }),
            (Beginning::Gun, Ok(gun)) => self.begin_with_gun(gun, size),
            _ => self.open(Plan { source: Source::Empty, bounds, rule }),
        }
    }

    pub(super) fn begin_soup(&mut self, soup: Soup, folding: Folding, patch: Option<Size>) {
        let rule = self.wanted_rule();
        match self.status.space().bounds().filter(|_| patch.is_none()) {
            Some(bounds) if folding == Folding::None => self.open(Plan { source: Source::Soup(soup), bounds, rule }),
            Some(bounds) => self.open(Plan { source: Source::Symmetric(soup, folding), bounds, rule }),
            None => self.begin_patch(soup, folding, patch),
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
            FileAction::Open | FileAction::OpenFolder | FileAction::OpenShow => {
                self.effects.push(Effect::ReadFile(path))
            }
            FileAction::Save => {
                self.fetch(None, Purpose::Save(action.completed(path), Extent::Board));
            }
            FileAction::SaveSelection if self.selection.is_none() => self.ask_for_selection(),
            FileAction::SaveSelection => {
                self.fetch(self.selection, Purpose::Save(action.completed(path), Extent::Selection));
            }
            FileAction::Chart | FileAction::Findings | FileAction::Table => {
                self.save_from_lab(action, action.completed(path))
            }
            FileAction::SaveShow => self.save_draft(action.completed(path)),
            FileAction::Picture => drop(self.fetch(None, Purpose::Picture(action.completed(path), None))),
            FileAction::Animation(_) => match self.film_order {
                Some(order) if order.is_of_the_show => self.effects.push(Effect::Show(ShowEffect::Film(
                    action.completed(path),
                    self.editor.text_to_play(),
                    order,
                ))),
                order => drop(self.fetch(None, Purpose::Picture(action.completed(path), order))),
            },
        }
    }

    pub(super) fn order_film(&mut self, order: FilmOrder) {
        self.question = None;
        self.film_order = Some(order);
        self.effects.push(Effect::ChooseFile(FileAction::Animation(order.format)));
    }

    pub(super) fn ask_to_trace(&mut self, image: Arc<Image>, name: Option<String>, as_board: bool) {
        self.release();
        self.question = Some(Question::Trace { image, name, as_board });
    }

    /// A pattern's own grid is kept, and one that has none goes on the plane if its rule can.
    pub(super) fn open_pattern(&mut self, pattern: Arc<Pattern>) {
        match pattern.grid {
            Some(grid) => self.open_pattern_on(pattern, grid.size),
            None if pattern.rule.is_some_and(|rule| !rule.keeps_vacuum()) => {
                let size = with_margin(pattern.cells.size());
                self.open_pattern_on(pattern, size);
                self.note("Under this rule empty space comes alive, so it has a board with edges.");
            }
            None => self.open_plane(pattern.on_plane()),
        }
    }

    fn open_pattern_on(&mut self, pattern: Arc<Pattern>, size: Size) {
        let bounds = Bounds::new(size, pattern.edges().unwrap_or(self.status.edges));
        let rule = pattern.rule.unwrap_or_default();
        self.open(Plan { source: Source::Pattern(pattern), bounds, rule });
    }

    pub(super) fn make_room(&mut self) {
        let roomier = |side: u32| (ROOM_FACTOR * side).clamp(LEAST_ROOMY_SIDE, Size::MAX_SIDE);
        let Size { width, height } = self.status.size;
        self.restart_in(Some(Size::new(roomier(width), roomier(height))));
    }

    /// On a larger board, or else on the plane.
    pub(super) fn restart_in(&mut self, size: Option<Size>) {
        self.release();
        self.send(Request::MakeRoom(size));
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.reshape(Space::Board(Bounds::new(size, self.status.edges)), self.wanted_rule(), false);
    }

    pub(super) fn reshape(&mut self, space: Space, rule: Rule, may_drop_cells: bool) {
        let changes = space != self.status.space() || rule != self.status.rule || self.is_waiting();
        if self.attempt.is_none() && changes {
            self.release();
            self.send(Request::Reshape { space, rule, may_drop_cells });
        }
    }

    pub(super) fn answer(&mut self, yes: bool) {
        match self.question.take().filter(|_| yes) {
            Some(Question::DropCells { bounds, .. }) => self.reshape(Space::Board(bounds), self.wanted_rule(), true),
            Some(Question::EnlargeToOpen { pattern, size, .. }) => self.open_pattern_on(pattern, size),
            Some(Question::EnlargeToPlace { placing, size, .. }) => {
                self.resize(size);
                self.arriving_ghost = Some(*placing);
            }
            Some(Question::ReplaceShow(draft)) => self.replace_draft(*draft),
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

    /// The document now has another board, or one of another size, or another anchor.
    pub(super) fn board_replaced(&mut self) {
        self.release();
        self.fit();
        self.selection = None;
        self.cursor = None;
        if std::mem::take(&mut self.census).is_counting() {
            self.stop_counting();
        }
        if let Some(size) = self.arriving_pattern.take() {
            self.camera.close_in_on(size);
        }
        let ghost = self.arriving_ghost.take().or(self.placing.take().filter(|placing| placing.lifted_from.is_none()));
        if let Some(placing) = ghost.filter(|placing| self.has_room_for(placing.region)) {
            self.show_ghost(placing);
        }
        self.look_at_arrived_cell();
        if self.settings.speed.needs_the_plane() && !self.is_on_the_plane() {
            self.set_speed(Speed::Max);
        }
        self.follow_challenge();
    }
}
