//! Plays a show: it follows the director's cues, with the user's own board and settings kept aside.

mod editor;
mod messages;
#[cfg(test)]
mod tests;
mod visitor;

use std::sync::Arc;

pub use editor::Editor;
pub use messages::{ShowCommand, ShowEffect};

use super::{App, Camera, Notice, Panel, Settings, effect::Effect};
use crate::{
    document::{Request, Speed},
    show::{Cue, Director, Show, Situation},
    world::{FarPoint, Soup},
};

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
    challenge: Option<u32>,
    camera: Option<Camera>,
}

/// What the document is to do with a scene's board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    KeepAt(u64),
    Race,
}

pub struct Performance {
    pub director: Director,
    venue: Venue,
    before: Before,
    /// The number of the request that brings the scene's board.
    staged_by: u64,
    last_order: Option<Order>,
    /// The user is told of it when the show is over.
    last_problem: Option<String>,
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
            ShowCommand::SetManual(is_manual) => self.edit_draft(|editor| editor.draft.set_manual(is_manual)),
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
            challenge: self.status.challenge,
            camera: keeps_its_places.then_some(self.camera),
        });
        let director = Director::new(show, index);
        self.show = Some(Performance { director, venue, before, staged_by: 0, last_order: None, last_problem: None });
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
        show.last_order = None;
        self.settings = Settings {
            theme: scene.theme,
            reduce_flicker: true,
            preview: false,
            sound: false,
            ..show.before.settings.clone()
        };
        // The desktop may have ended full screen without Petri's knowing.
        if matches!(show.venue, Venue::Kiosk { full_screen: true, .. }) {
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
        let order = if races { Order::Race } else { Order::KeepAt(take.steps()) };
        if show.last_order.replace(order) != Some(order) {
            match order {
                Order::KeepAt(steps) => self.send(Request::KeepAt(steps)),
                Order::Race => self.play_at(Speed::Max),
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
            _ => self.notify(Notice::Problem(message)),
        }
    }

    /// A show has no place for messages until a visitor brings up the controls.
    pub(super) fn notify(&mut self, notice: Notice) {
        match (self.show.as_mut().filter(|show| !show.director.has_visitor()), notice) {
            (Some(show), Notice::Problem(message)) => {
                show.last_problem = Some(message.clone());
                self.show_effect(ShowEffect::Log(message));
            }
            (Some(_), Notice::Note(_)) => {}
            (None, notice) => self.notice = Some(notice),
        }
    }

    fn skip_scene(&mut self, reason: &str) {
        let Some(show) = &mut self.show else { return };
        let message = format!("{} was skipped: {reason}", show.director.take.scene.name(show.director.index));
        show.last_problem = Some(message.clone());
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
        let Some(Performance { before, last_problem, .. }) = self.leave_stage() else { return };
        self.panel = before.panel;
        self.arriving_camera = before.camera;
        self.on_start_screen = before.on_start_screen;
        if before.challenge.is_some() {
            self.switch_challenge(before.challenge);
        }
        self.notice = last_problem.map(Notice::Problem);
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
