//! Plays a show: it follows the director's cues, with the user's own board and settings kept aside.

mod editor;
#[cfg(test)]
mod tests;
mod visitor;

use std::{path::PathBuf, sync::Arc};

pub use editor::Editor;

use super::{App, Camera, FilmOrder, Notice, Panel, Settings, effect::Effect};
use crate::{
    document::{Request, Speed},
    show::{Cue, Director, Draft, Heading, Show, Situation, View},
    world::{FarPoint, Moment, Soup},
};

#[derive(Clone, Debug)]
pub enum ShowCommand {
    /// The user's show from the scene with this index, or the built-in one if theirs is empty.
    Play(usize),
    PlayBuiltIn,
    /// A show that has been read, and the scene to begin with.
    Ready(Arc<Show>, usize),
    /// To the next scene with 1, and to the one before with -1.
    Turn(isize),
    AddView,
    /// The view, written down as a show of one scene.
    Described(Box<Draft>),
    /// Takes the place of the user's show. It asks first if that has unsaved changes.
    Replace(Box<Draft>),
    CopyBuiltIn,
    SetHeading(usize, Heading),
    Swap(usize, usize),
    Remove(usize),
    PutBack,
    /// A file has this edition of the user's show.
    Saved(u64),
}

#[derive(Clone, Debug)]
pub enum ShowEffect {
    /// Reads the text of a show and its files, to be played from the scene with this index.
    Prepare(String, usize),
    Describe(View, Box<Moment>),
    /// Keeps the user's show for another day.
    KeepDraft,
    /// With its edition.
    Write(PathBuf, Box<Draft>, u64),
    Film(PathBuf, String, FilmOrder),
    /// A line for standard error.
    Log(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    /// It was started in the window, and Escape goes back to the user's board.
    Window,
    /// It is all that the program was started for, and looks after itself.
    Kiosk { full_screen: bool, locked: bool },
}

/// What a show changes, as it was before.
struct Before {
    settings: Settings,
    full_screen: bool,
    on_start_screen: bool,
    panel: Option<Panel>,
    camera: Option<Camera>,
}

pub struct Performance {
    pub director: Director,
    venue: Venue,
    before: Before,
    /// The number of the request that brings the scene's board.
    staged_by: u64,
    /// What the document was last asked to do with it: to keep at a step, or with none to race.
    asked: Option<Option<u64>>,
    last_failure: Option<String>,
}

impl Performance {
    pub fn is_locked(&self) -> bool {
        matches!(self.venue, Venue::Kiosk { locked: true, .. })
    }

    pub fn is_a_kiosk(&self) -> bool {
        self.venue != Venue::Window
    }

    pub(super) fn users_settings(&self) -> &Settings {
        &self.before.settings
    }
}

impl App {
    pub(super) fn show_command(&mut self, command: ShowCommand) {
        match command {
            ShowCommand::Turn(heading) => self.turn_scene(heading),
            ShowCommand::Play(_) | ShowCommand::PlayBuiltIn
                if self.show.as_ref().is_some_and(Performance::is_a_kiosk) =>
            {
                self.turn_scene(1)
            }
            ShowCommand::Play(index) => self.show_effect(ShowEffect::Prepare(self.editor.text_to_play(), index)),
            ShowCommand::PlayBuiltIn => self.show_effect(ShowEffect::Prepare(crate::show::BUILT_IN.to_owned(), 0)),
            ShowCommand::Ready(show, index) => self.start_show(show, index, Venue::Window),
            ShowCommand::AddView => self.add_view(),
            ShowCommand::Described(scene) => self.add_scene(*scene),
            ShowCommand::Replace(draft) => self.offer_draft(draft),
            ShowCommand::CopyBuiltIn => self.copy_built_in(),
            ShowCommand::SetHeading(index, heading) => {
                self.edit_draft(|editor| editor.draft.set_heading(index, &heading))
            }
            ShowCommand::Swap(index, other) => self.edit_draft(|editor| editor.draft.swap(index, other)),
            ShowCommand::Remove(index) => self.edit_draft(|editor| editor.remove(index)),
            ShowCommand::PutBack => self.put_scene_back(),
            ShowCommand::Saved(edition) => self.editor.mark_saved(edition),
        }
    }

    fn show_effect(&mut self, effect: ShowEffect) {
        self.effects.push(Effect::Show(effect));
    }

    pub fn start_show(&mut self, show: Arc<Show>, index: usize, venue: Venue) {
        let keeps_its_places =
            self.attempt.is_none() && self.lab.visit.is_none() && self.status.anchor() == FarPoint::default();
        self.end_visit();
        let before = self.show.take().map(|running| running.before).unwrap_or_else(|| Before {
            settings: self.settings.clone(),
            full_screen: self.full_screen,
            on_start_screen: self.on_start_screen || !self.has_board,
            panel: self.panel,
            camera: keeps_its_places.then_some(self.camera),
        });
        let director = Director::new(show, index);
        self.show = Some(Performance { director, venue, before, staged_by: 0, asked: None, last_failure: None });
        if venue == Venue::Window && !self.full_screen {
            self.set_full_screen(true, None);
        }
        self.begin_scene();
    }

    fn turn_scene(&mut self, heading: isize) {
        if let Some(show) = &mut self.show {
            show.director.turn(heading);
            self.begin_scene();
        }
    }

    /// Also clears away whatever a visitor has left.
    fn begin_scene(&mut self) {
        self.reset_tools();
        self.end_visit();
        self.stop_experiment_of_a_visitor();
        self.close_lab();
        self.on_start_screen = false;
        self.panel = None;
        self.question = None;
        self.notice = None;
        self.cursor = None;
        self.pointed = None;
        let Some(show) = &mut self.show else { return };
        let scene = show.director.take.scene.clone();
        show.staged_by = self.requests_sent + 1;
        show.asked = None;
        self.settings = Settings {
            theme: scene.theme,
            reduce_flicker: true,
            preview: false,
            sound: false,
            ..show.before.settings.clone()
        };
        if matches!(show.venue, Venue::Kiosk { full_screen: true, .. }) && !self.full_screen {
            self.set_full_screen(true, None);
        }
        match scene.start(Soup::fresh_seed()) {
            Ok(start) => self.send(Request::Stage { start, measures: scene.watches_its_cells() }),
            Err(error) => self.skip_scene(&error.to_string()),
        }
    }

    /// A search that a kiosk's visitor began would slow the show for ever.
    fn stop_experiment_of_a_visitor(&mut self) {
        if self.show.as_ref().is_some_and(Performance::is_a_kiosk) {
            self.stop_experiment();
        }
    }

    pub(super) fn direct_show(&mut self, seconds: f64) {
        let Some(show) = &mut self.show else { return };
        let has_come = self.status.requests_handled >= show.staged_by;
        let situation = Situation {
            steps: has_come.then(|| self.status.steps().saturating_u64()),
            live: self.status.plane.as_ref().map_or(self.status.live_cells, |plane| plane.within_reach),
            is_being_drawn_on: self.gesture.is_some(),
        };
        match show.director.pass(seconds, &situation) {
            Cue::Wait => {}
            Cue::Play => self.follow_the_take(),
            Cue::NextScene => self.turn_scene(1),
            Cue::GiveUp(reason) => self.skip_scene(reason),
        }
    }

    fn follow_the_take(&mut self) {
        let Some(show) = &mut self.show else { return };
        let take = &show.director.take;
        let view = self.camera.viewport();
        let pose = take.pose(view.width / view.height);
        self.camera.look_at((pose.x, pose.y), pose.rows);
        self.settings.speed = take.speed();
        let races = take.speed() == Speed::Max && show.director.has_a_board() && !take.is_holding();
        let wanted = (!races).then(|| take.steps());
        if show.asked.replace(wanted) != Some(wanted) {
            match wanted {
                Some(steps) => self.send(Request::KeepAt(steps)),
                None => self.play_at(Speed::Max),
            }
        }
    }

    /// The speed is the show's, so the settings are not saved.
    fn play_at(&mut self, speed: Speed) {
        self.settings.speed = speed;
        self.send(Request::SetSpeed(speed));
        self.send(Request::Play);
    }

    /// A failure is the scene's, unless a visitor brought it about.
    pub(super) fn meet_failure(&mut self, message: String) {
        match self.show.as_ref().filter(|show| !show.director.has_visitor()) {
            Some(show) if self.status.requests_handled >= show.staged_by => self.skip_scene(&message),
            Some(_) => self.show_effect(ShowEffect::Log(message)),
            None => self.notice = Some(Notice::Problem(message)),
        }
    }

    fn skip_scene(&mut self, reason: &str) {
        let Some(show) = &mut self.show else { return };
        let message = format!("{} was skipped: {reason}", show.director.take.scene.name(show.director.index));
        show.last_failure = Some(message.clone());
        let (goes_on, is_a_kiosk) = (show.director.skip(), show.is_a_kiosk());
        self.show_effect(ShowEffect::Log(message.clone()));
        match (goes_on, is_a_kiosk) {
            (true, _) => self.begin_scene(),
            (false, true) => self.notice = Some(Notice::Problem(message)),
            (false, false) => self.end_show(),
        }
    }

    /// Goes back to what the user had in view, unless the show is a kiosk's.
    pub(super) fn end_show(&mut self) {
        let Some(Performance { before, last_failure, .. }) = self.leave_stage() else { return };
        self.panel = before.panel;
        self.arriving_camera = before.camera;
        self.on_start_screen = before.on_start_screen;
        self.notice = last_failure.map(Notice::Problem);
        if self.on_start_screen {
            self.effects.push(Effect::SaveAndList);
        }
    }

    /// For a user who has asked for something else. A kiosk's show only waits for them to go.
    pub(super) fn leave_stage(&mut self) -> Option<Performance> {
        let show = self.show.take_if(|show| !show.is_a_kiosk())?;
        self.reset_tools();
        self.settings = show.before.settings.clone();
        self.send(Request::EndVisit);
        self.send(Request::Pause);
        self.send(Request::SetSpeed(self.settings.speed));
        if self.full_screen != show.before.full_screen {
            self.set_full_screen(show.before.full_screen, None);
        }
        Some(show)
    }
}
