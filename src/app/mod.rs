//! What the user is doing: a [`Command`] in, [`Effect`]s out. It knows no egui, wgpu, files or clock.
//!
//! The board itself is in the document, which answers late. The app keeps its last [`Status`].

mod boards;
mod camera;
mod census;
#[cfg(test)]
mod census_tests;
#[cfg(test)]
mod challenge_tests;
mod challenges;
mod collections;
mod command;
mod duel;
mod effect;
mod fetching;
mod files;
mod lab;
mod pace;
mod placing;
mod plane;
#[cfg(test)]
mod plane_tests;
mod pointer;
mod question;
#[cfg(test)]
mod rule_tests;
mod rules;
mod selection;
mod settings;
mod show;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod testing_dice;
#[cfg(test)]
mod tests;
mod tool;

use std::{collections::BTreeMap, sync::Arc};

pub use camera::{Camera, ScreenPoint, Viewport};
pub use census::{CensusTaker, Counted, Freshness};
pub use challenges::{Attempt, LaidAnswer, Phase};
pub use command::{Beginning, Command};
pub use effect::Effect;
pub use files::{Extent, FileAction, FilmOrder};
pub use lab::{Experiment, Lab, LabCommand, LabEffect, LabFile, News, Sight, Speeds, Tab};
pub use placing::Placing;
pub use pointer::Gesture;
pub use question::Question;
pub use settings::{Mark, PreviewStyle, Settings};
pub use show::{Editor, Performance, ShowCommand, ShowEffect, Venue};
pub use tool::{LARGEST_BRUSH, Tool};

use self::{fetching::Purpose, rules::RulePicker};
use crate::{
    collection::Collection,
    document::{Changes, Edit, Event, Mirror, Playback, Request, Speed, Status, Ticket},
    platform::Sound,
    rule::Rule,
    world::{FarPoint, Moment, Plan, Point, Region, Size},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Library,
    Rules,
    Settings,
    Help,
    Census,
    Collection,
    Show,
    /// The name and comments that came with a file.
    About,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Goes away by itself.
    Note(String),
    /// Stays until it is dismissed.
    Problem(String),
}

#[derive(Default)]
pub struct App {
    pub status: Status,
    pub settings: Settings,
    pub camera: Camera,
    /// What the user last asked for, until the document has caught up and says otherwise.
    pub playing: bool,
    pub on_start_screen: bool,
    pub panel: Option<Panel>,
    pub question: Option<Question>,
    pub notice: Option<Notice>,
    pub tool: Tool,
    pub brush_size: u32,
    pub mirror: Mirror,
    pub gesture: Option<Gesture>,
    /// The keyboard's cell, while it is shown.
    pub cursor: Option<Point>,
    /// The cell under the pointer.
    pub pointed: Option<Point>,
    pub selection: Option<Region>,
    pub placing: Option<Placing>,
    pub attempt: Option<Attempt>,
    pub census: CensusTaker,
    /// The folder or zip that was opened last, and then any zip in that folder that is being looked through.
    pub collections: Vec<Arc<Collection>>,
    pub rule_picker: RulePicker,
    pub lab: Lab,
    pub show: Option<Performance>,
    pub editor: Editor,
    /// What the user asked of the film that they saved last, or are about to.
    pub film_order: Option<FilmOrder>,
    pub full_screen: bool,
    /// The board behind the first start screen is only a blank to stand in for one.
    pub has_board: bool,
    /// It counts only under a rule that has such a state.
    chosen_state: u8,
    speed_before_max: Option<Speed>,
    /// A size to zoom in on when the board that was asked for arrives.
    arriving_pattern: Option<Size>,
    /// The camera that the user's board had, for when it is back after a show.
    arriving_camera: Option<Camera>,
    /// A ghost to show when the larger board that it needs arrives.
    arriving_ghost: Option<Placing>,
    /// A cell to look at when the anchor has moved near it.
    arriving_cell: Option<FarPoint>,
    /// Where the pointer is, and whether the keyboard's cursor has moved since it got there.
    pointer: Option<ScreenPoint>,
    cursor_moved_last: bool,
    probed: Option<Point>,
    requests_sent: u64,
    /// The number of the last request that may have changed the run's start, its rule or what Undo does.
    last_edit: u64,
    /// The last request that names a rule, by its number, and that rule.
    coming_rule: Option<(u64, Rule)>,
    /// What the cells that have been asked for are wanted for.
    awaited: BTreeMap<Ticket, Purpose>,
    effects: Vec<Effect>,
}

impl App {
    pub fn new(status: Status, settings: Settings, on_start_screen: bool) -> Self {
        let mut app =
            Self { status, settings, on_start_screen, has_board: !on_start_screen, brush_size: 1, ..Self::default() };
        app.fit();
        app.adopt_density();
        app
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    fn send(&mut self, request: Request) {
        let handling = request.handling();
        if handling.changes == Changes::Board && !matches!(request, Request::Stage { .. }) {
            self.leave_stage();
            self.arriving_camera = None;
        }
        self.requests_sent += 1;
        if handling.changes != Changes::Nothing {
            self.last_edit = self.requests_sent;
        }
        if let Request::Reshape { rule, .. } | Request::Open(Plan { rule, .. }) = request {
            self.coming_rule = Some((self.requests_sent, rule));
        } else if matches!(handling.changes, Changes::Start | Changes::Board) {
            self.coming_rule = None;
        }
        self.playing = match handling.playback {
            Playback::Unchanged => self.playing,
            Playback::Plays => true,
            Playback::Pauses | Playback::Seeks => false,
        };
        self.effects.push(Effect::Send(request));
    }

    /// That of the board, or the one that it is about to have. A new rule's engine may take a second to make.
    pub fn wanted_rule(&self) -> Rule {
        let coming = self.coming_rule.filter(|(request, _)| *request > self.status.requests_handled);
        coming.map_or(self.status.rule, |(_, rule)| rule)
    }

    /// Whether the document is still at work on a request.
    pub fn is_waiting(&self) -> bool {
        self.status.requests_handled < self.requests_sent
    }

    fn sound(&mut self, sound: Sound) {
        if self.settings.sound {
            self.effects.push(Effect::Play(sound));
        }
    }

    fn note(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Note(text.into()));
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings.speed != before.speed {
            self.send(Request::SetSpeed(self.settings.speed));
        }
        if !before.sound {
            self.sound(Sound::Place);
        }
        if self.settings != before {
            self.effects.push(Effect::SaveSettings);
        }
    }

    /// Whether the marks for the next generation are to be drawn.
    pub fn previewing(&self) -> bool {
        self.settings.preview && !self.playing && !self.status.playing
    }

    /// Whether the board has the whole window, with the controls over it only while they are used.
    pub fn is_on_stage(&self) -> bool {
        (self.full_screen || self.show.is_some()) && self.status.duel.is_none()
    }

    fn set_full_screen(&mut self, on: bool, monitor: Option<usize>) {
        self.full_screen = on;
        self.effects.push(Effect::FullScreen { on, monitor });
    }

    pub fn command(&mut self, command: Command) {
        if !self.admits(&command) {
            return;
        }
        match command {
            Command::PlayOrPause => {
                self.travel(if self.playing || self.status.is_seeking() { Request::Pause } else { Request::Play })
            }
            Command::Step => {
                self.sound(Sound::Step);
                self.travel(Request::Step);
            }
            Command::StepBack if self.status.duel.is_some() => self.note("The comparison only goes forward."),
            Command::StepBack => self.travel(Request::StepBack),
            Command::Rewind => self.edit_again(),
            Command::GoTo(generation) => self.travel(Request::GoTo(generation)),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::NextSpeed => self.set_speed(self.settings.speed.next_named()),
            Command::ScaleSpeed(factor) => self.scale_speed(factor),
            Command::ToggleMax => self.toggle_speed(Speed::Max),
            Command::ToggleDoubling => self.toggle_speed(Speed::Doubling),
            Command::TogglePreview => {
                self.change_settings(|settings| settings.preview ^= true);
                if self.settings.preview && self.playing {
                    self.note("The preview shows while the board is paused.");
                }
            }

            Command::SetViewport(viewport) => self.camera.set_viewport(viewport),
            Command::Pan(dx, dy) => self.camera.pan(dx, dy),
            Command::Zoom(factor, about) => {
                self.camera.zoom_smoothly(factor, about.unwrap_or(self.camera.viewport().middle))
            }
            Command::Pinch(factor, about) => self.camera.zoom(factor, about),
            Command::Tick(seconds) => {
                self.direct_show(seconds);
                self.camera.animate(seconds);
            }
            Command::Fit => {
                self.fit();
                self.follow_the_pattern();
            }
            Command::GoToCell(cell) => self.go_to_cell(cell),

            Command::Press(point) => self.press_pointer(point),
            Command::Point(point) => self.move_pointer(point),
            Command::Release => self.release(),
            Command::CancelPress => self.cancel_gesture(),
            Command::Arrow(dx, dy) => self.arrow(Point::new(dx, dy)),
            Command::Enter => self.enter(),
            Command::Escape => self.escape(),

            Command::SetTool(tool) => self.set_tool(tool),
            Command::SetBrush(size) => self.brush_size = size.clamp(1, LARGEST_BRUSH),
            Command::SetPenState(state) => self.set_pen_state(state),
            Command::ShiftPenState(by) => self.set_pen_state(self.pen_state().saturating_add_signed(by)),
            Command::SetMirror(mirror) => self.mirror = mirror,
            Command::Undo => self.go_back_or_forward(Request::Undo),
            Command::Redo => self.go_back_or_forward(Request::Redo),
            Command::SelectAll => self.select_all(),
            Command::Copy => self.send(Request::Copy(self.selection)),
            Command::Cut => self.cut(),
            Command::Paste => self.effects.push(Effect::ReadClipboard { as_board: false }),
            Command::PasteText(text) => self.paste_text(text),
            Command::Pasted(pattern) => self.paste(pattern),
            Command::PastedVast(snapshot) => self.paste_vast(*snapshot),
            Command::PastedImage(image) => self.ask_to_trace(image, None, self.on_start_screen),
            Command::Delete => self.edit_selection(Edit::Clear),
            Command::ClearBoard => self.edit(Edit::Clear(self.area())),
            Command::FillRandomly(soup) => self.edit_selection(|region| Edit::Fill(region, soup)),
            Command::MoveSelection => self.lift_selection(None),
            Command::Transform(transform) => self.transform(transform),
            Command::Pick(entry) => self.pick(entry),
            Command::Place => self.place(),
            Command::CancelPlacing => self.placing = None,

            Command::Begin(beginning, size) => self.begin(beginning, size),
            Command::BeginSoup(soup, folding, patch) => self.begin_soup(soup, folding, patch),
            Command::OpenRecent(slot) => self.effects.push(Effect::LoadSave(slot)),
            Command::Resumed(moment) => match *moment {
                Moment::OnBoard(snapshot) => self.open(Plan::of_save(Box::new(snapshot))),
                Moment::OnPlane(snapshot) => self.open_plane(Ok(snapshot)),
            },
            Command::ChooseFile(FileAction::SaveSelection) if self.selection.is_none() => self.ask_for_selection(),
            Command::ChooseFile(action) => self.effects.push(Effect::ChooseFile(action)),
            Command::FileChosen(action, path) => self.use_file(action, path),
            Command::OpenClipboard => self.effects.push(Effect::ReadClipboard { as_board: true }),
            Command::Opened(pattern) => self.open_pattern(pattern),
            Command::OpenedImage(image, name) => self.ask_to_trace(image, name, true),
            Command::OrderFilm(order) => self.order_film(order),
            Command::Browse(collection) => self.browse(collection),
            Command::OpenItem(index) => self.open_item(index),
            Command::LeaveZip => self.collections.truncate(1),
            Command::CancelLoading => self.effects.push(Effect::CancelLoading),
            Command::CancelWriting => self.effects.push(Effect::CancelWriting),
            Command::MakeRoom => self.make_room(),
            Command::RestartOnThePlane => self.restart_in(None),
            Command::Resize(size) => self.resize(size),
            Command::SetRule(rule) => self.set_rule(rule),
            Command::LookAtFamily(family) => self.look_at_family(Some(family)),
            Command::Filmed(rule, frames) => drop(self.rule_picker.films.insert(rule, frames)),
            Command::BeginSuitableSoup(seed) => self.begin_suitable_soup(self.wanted_rule(), seed),
            Command::SurpriseMe(seed) => self.seek_surprise(seed),
            Command::Surprised(seed, rule) => self.surprised(seed, rule),
            Command::SetEdges(edges) => self.set_edges(Some(edges)),
            Command::RemoveEdges => self.set_edges(None),
            Command::UseEngine(kind) => self.send(Request::UseEngine(kind)),

            Command::CountObjects => self.count_again(),
            Command::StopCounting => self.stop_counting(),
            Command::Counted(ticket, census) => self.counted(ticket, census),
            Command::Visit(kind) => self.visit(kind),
            Command::CopyObject(kind) => self.copy_object(kind),
            Command::Duel(on) => self.set_duel(on),
            Command::FlipOneSide(side, point) => self.flip_one_side(side, point),

            Command::Lab(command) => self.lab_command(command),
            Command::Show(command) => self.show_command(command),

            Command::Challenge(number) => self.switch_challenge(number),
            Command::Check if self.attempt.as_ref().is_some_and(|attempt| attempt.phase != Phase::Editing) => {
                self.edit_again()
            }
            Command::Check => self.check(),
            Command::EditAgain => self.edit_again(),
            Command::Hint => self.hint(),
            Command::FreshTry => self.start_fresh_try(),

            Command::TogglePanel(panel) => self.panel = Some(panel).filter(|&panel| self.panel != Some(panel)),
            Command::ShowStart => self.show_start(),
            Command::Ask(question) => self.question = Some(question),
            Command::Answer(yes) => self.answer(yes),
            Command::ChangeSettings(settings) => self.change_settings(|current| *current = settings),
            Command::Notify(notice) => self.notify(notice),
            Command::Warned(command, warning) => {
                self.command(*command);
                self.notice = Some(Notice::Problem(warning.to_owned()));
            }
            Command::DismissNotice => self.notice = None,
            Command::ToggleFullScreen => self.set_full_screen(!self.full_screen, None),
            Command::FillMonitor(monitor) => self.set_full_screen(true, Some(monitor)),
            Command::Quit => self.effects.push(Effect::Quit),
        }
        self.update_lab();
        self.update_rule_picker();
        self.update_census();
        self.update_probe();
    }

    /// Moves through time, which ends a check that is being played.
    fn travel(&mut self, request: Request) {
        self.abandon_check();
        self.send(request);
    }

    fn go_back_or_forward(&mut self, request: Request) {
        self.release();
        self.reopen_attempt();
        self.selection = None;
        self.send(request);
    }

    /// Closes the innermost thing that is open.
    fn escape(&mut self) {
        if self.gesture.is_some() {
            return self.cancel_gesture();
        }
        let closed = self.question.take().is_some()
            || self.placing.take().is_some()
            || self.panel.take().is_some()
            || self.notice.take().is_some()
            || self.leave_lab()
            || (self.has_somewhere_to_go() && std::mem::take(&mut self.on_start_screen))
            || self.selection.take().is_some()
            || self.cursor.take().is_some();
        if !closed && self.status.is_seeking() {
            self.travel(Request::Pause);
        } else if !closed && self.status.duel.is_some() {
            self.set_duel(false);
        } else if !closed && self.lab.visit.is_some() {
            self.lab_command(LabCommand::Open);
        } else if !closed && self.show.as_ref().is_some_and(|show| !show.is_a_kiosk()) {
            self.end_show();
        } else if !closed && self.full_screen {
            self.set_full_screen(false, None);
        }
    }

    fn update_probe(&mut self) {
        let pointed = self.pointed.filter(|&place| self.is_on_board(place));
        let wanted = self
            .cursor
            .or(pointed)
            .filter(|_| self.previewing() && self.placing.is_none() && self.status.duel.is_none());
        if std::mem::replace(&mut self.probed, wanted) != wanted {
            self.send(Request::Probe(wanted));
        }
    }

    pub fn is_on_board(&self, place: Point) -> bool {
        self.area().contains(place)
    }

    /// All the cells that can be pointed at.
    fn area(&self) -> Region {
        self.status.space().area()
    }

    /// The one place where late answers meet newer wishes: only a report that has seen every request may
    /// overrule the app about playing.
    pub fn report(&mut self, status: Status, events: Vec<Event>) {
        let before = std::mem::replace(&mut self.status, status);
        if !self.is_waiting() {
            self.playing = self.status.playing;
        }
        self.camera.set_rule(self.status.rule);
        // What was guessed of the plane before its first status had no cells to fit.
        if before.board_key() != self.status.board_key() || self.is_on_the_plane() && !before.has_arrived() {
            self.board_replaced();
        }
        if let Some(camera) = self.arriving_camera.take_if(|_| !self.status.is_a_visit) {
            self.camera = camera;
        }
        self.follow_the_pattern();
        self.follow_visit();
        if (before.opened, before.density) != (self.status.opened, self.status.density) {
            self.adopt_density();
        }
        let audible = matches!(self.settings.speed, Speed::PerSecond(..=8.0));
        if self.status.playing && audible && self.status.generation > before.generation {
            self.sound(Sound::Step);
        }
        for event in events {
            match event {
                Event::Stopped => self.sound(Sound::Stop),
                Event::WouldDrop { bounds, cells } => self.question = Some(Question::DropCells { bounds, cells }),
                Event::LeftOut(cells) => self.tell_of_lost_states(cells),
                Event::Copied(clipping) => self.copied(clipping),
                Event::Fetched(ticket, snapshot) => self.fetched(ticket, *snapshot),
                Event::Failed(message) => self.meet_failure(message),
                Event::Warned(message) => self.notify(Notice::Problem(message)),
            }
        }
        self.update_rule_picker();
        self.forget_failed_fetches();
        self.finish_check();
        self.notice_fresh_try();
        self.pause_spent_duel();
        self.update_census();
        self.update_probe();
    }
}
