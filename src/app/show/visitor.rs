//! What a passer-by may do to a show, and the pen that they get.

use super::{ShowCommand, Venue};
use crate::{
    app::{App, Command, LARGEST_BRUSH, LabCommand, ScreenPoint, Tool},
    document::{Brush, Ink, Request, Speed},
    gallery::Recipe,
    world::{Density, Soup},
};

/// In generations a second: lively, but slow enough to draw on.
const SPEEDS: [f64; 2] = [8.0, 30.0];
/// So many strokes side by side fill the screen's height.
const STROKES_DOWN: f64 = 20.0;
/// With fewer rows in view, single cells can be hit, and the pen is the usual one.
const LEAST_ROWS_FOR_A_WIDE_PEN: f64 = 30.0;
/// A thinner stroke is solid.
const LEAST_SCATTERED_WIDTH: u32 = 6;
const LEAST_WIDTH: u32 = 3;
/// What lives under a longer range is larger by this much for each further cell of it.
const WIDTH_PER_RANGE: u32 = 7;
const SCATTER_PERCENTS: [f64; 2] = [30.0, 50.0];

impl App {
    /// Whether a command is to be carried out. A touch or a key hands the board over.
    pub(in crate::app) fn admits(&mut self, command: &Command) -> bool {
        use Command::{CancelPress, Escape, Pan, Pinch, Point, Press, Quit, Release, ToggleFullScreen, Zoom};
        let Some(show) = &mut self.show else { return true };
        let is_of_the_show = matches!(
            command,
            Command::Tick(_)
                | Command::SetViewport(_)
                | Command::Notify(_)
                | Command::DismissNotice
                | Command::Counted(..)
                | Command::Filmed(..)
                | Command::Lab(LabCommand::Heard(..))
                | Command::Show(ShowCommand::Turn(_) | ShowCommand::Described(_) | ShowCommand::Saved(_))
                | Point(_)
                | Release
                | CancelPress
        );
        if is_of_the_show {
            return true;
        }
        // What is not named here is refused, so a new command cannot open the lock.
        if show.is_locked() && !matches!(command, Press(_) | Zoom(..) | Pinch(..) | Pan(..)) {
            return false;
        }
        let returns_to_full_screen = matches!(show.venue, Venue::Kiosk { full_screen: true, .. });
        if matches!(command, Quit) || matches!(command, ToggleFullScreen) && !returns_to_full_screen {
            return true;
        }
        // Until the scene's board has come, the one in the document may be the user's own.
        if !show.director.has_a_board() {
            return matches!(command, Escape | ToggleFullScreen);
        }
        let has_just_come = !show.director.has_visitor();
        let rate = Option::<f64>::from(show.director.take.speed()).unwrap_or(SPEEDS[1]);
        show.director.notice_visitor();
        if has_just_come {
            self.play_at(Speed::PerSecond(rate.clamp(SPEEDS[0], SPEEDS[1]).round()));
        }
        true
    }

    fn has_a_visitors_pen(&self) -> bool {
        self.show.is_some() && self.status.is_a_visit && self.tool == Tool::Pen && self.brush_size == 1
    }

    /// Comes close enough for the widest brush to show, and wakes a board that had stopped by itself.
    pub(in crate::app) fn make_way_for_a_stroke(&mut self, point: ScreenPoint) {
        if !self.has_a_visitors_pen() || self.placing.is_some() {
            return;
        }
        let most_rows = f64::from(LARGEST_BRUSH) * STROKES_DOWN / 2.0;
        if self.camera.rows() > most_rows {
            self.camera.zoom(self.camera.rows() / most_rows, point);
        }
        if !self.playing && self.status.outcome.is_some() {
            self.send(Request::Play);
        }
    }

    /// It is as wide on the screen at any zoom, and lays cells that live on under the rule.
    pub(in crate::app) fn visitors_brush(&self, usual: Brush) -> Brush {
        if !self.has_a_visitors_pen() || self.camera.rows() < LEAST_ROWS_FOR_A_WIDE_PEN {
            return usual;
        }
        let rule = self.status.rule;
        let least = LEAST_WIDTH + WIDTH_PER_RANGE * (rule.range() - 1);
        let size = ((self.camera.rows() / STROKES_DOWN) as u32).max(least).min(LARGEST_BRUSH);
        let percent = Recipe::for_rule(rule).density.percent().clamp(SCATTER_PERCENTS[0], SCATTER_PERCENTS[1]);
        let soup = Soup { density: Density::from_percent(percent), seed: self.status.visits as u32 };
        Brush { size, ink: if size < LEAST_SCATTERED_WIDTH { Ink::Alive } else { Ink::Scatter(soup) }, ..usual }
    }
}
