//! Follows the unattended show's cues, and gives way to a visitor.

use super::{App, Command, LabCommand, Notice};
use crate::{
    document::{Request, Speed},
    show::{Cue, Shot, Situation, glider_at},
    world::Point,
};

/// The rows in view, and how quickly the camera flies, for each kind of shot.
const GLIDER_ROWS: f64 = 32.0;
const GLIDER_RATE: f64 = 1.2;
const DIVE_ROWS: f64 = 72.0;
const DIVE_RATE: f64 = 0.3;
const PULL_BACK_RATE: f64 = 0.16;

impl App {
    /// A touch or a key hands the board over, at a speed that can be drawn on.
    pub(super) fn notice_visitor(&mut self, command: &Command) {
        let Some(show) = &mut self.show else { return };
        let is_automatic = matches!(
            command,
            Command::Tick(_)
                | Command::SetViewport(_)
                | Command::Notify(_)
                | Command::DismissNotice
                | Command::Counted(..)
                | Command::Filmed(..)
                | Command::Lab(LabCommand::Heard(..))
        );
        if is_automatic || matches!(command, Command::Point(_) | Command::ToggleFullScreen | Command::Quit) {
            return;
        }
        let has_just_come = !show.has_visitor();
        show.notice_visitor();
        if has_just_come {
            self.camera.halt();
            self.set_speed(Speed::NORMAL);
        }
    }

    pub(super) fn direct_show(&mut self, seconds: f64) {
        let situation = Situation {
            is_waiting: self.is_waiting(),
            is_being_drawn_on: self.gesture.is_some(),
            has_come_to_rest: self.status.outcome.is_some(),
            generations_per_second: self.status.generations_per_second,
        };
        let Some(show) = &mut self.show else { return };
        let shot = show.scene().shot;
        match show.pass(seconds, &situation) {
            Cue::Wait => {}
            Cue::BeginScene => self.begin_scene(),
            Cue::Aim { is_first_time } => self.aim(shot, is_first_time),
        }
    }

    fn aim(&mut self, shot: Shot, is_first_time: bool) {
        let middle = (f64::from(self.status.size.width) / 2.0, f64::from(self.status.size.height) / 2.0);
        match shot {
            Shot::Wide => self.camera.fill(),
            Shot::PullBack(near, far) if is_first_time => {
                self.camera.look_at(middle, near);
                self.camera.fly_to(middle, far, PULL_BACK_RATE);
            }
            Shot::FollowGlider => {
                let glider = glider_at(self.status.generation.saturating_u64());
                if is_first_time {
                    self.camera.look_at(glider, GLIDER_ROWS);
                }
                self.camera.fly_to(glider, GLIDER_ROWS, GLIDER_RATE);
            }
            Shot::PullBack(..) | Shot::DiveToBusiest => {}
        }
    }

    fn begin_scene(&mut self) {
        let Some(show) = &mut self.show else { return };
        let plan = show.begin_scene();
        let scene = show.scene();
        self.panel = None;
        self.question = None;
        self.placing = None;
        self.notice = None;
        self.cursor = None;
        self.pointed = None;
        self.settings.theme = self.show_theme.unwrap_or(scene.theme);
        self.settings.preview = false;
        self.reset_tools();
        match plan {
            Ok(Some(plan)) => self.open(plan),
            Ok(None) => self.send(Request::FindBusiest),
            Err(error) => self.notice = Some(Notice::Note(error.to_string())),
        }
        self.set_speed(Speed::PerSecond(scene.generations_per_second));
        self.send(Request::Play);
    }

    pub(super) fn dive_to(&mut self, cell: Point) {
        if self.show.as_ref().is_some_and(|show| !show.has_visitor()) {
            self.camera.fly_to((cell.x as f64, cell.y as f64), DIVE_ROWS, DIVE_RATE);
        }
    }
}
