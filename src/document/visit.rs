//! Shows a plane for a while, with the user's own board and its history kept aside.

use super::{Document, Motion, Result, history::History};
use crate::world::{FarPoint, Moment, PlaneSnapshot};

pub struct Home {
    board: Moment,
    history: History,
    /// Of the plane that is being visited. Once it is edited, it is a board of the user's like any other.
    edition: u64,
}

impl Document {
    pub fn is_visiting(&self) -> bool {
        self.home.is_some()
    }

    pub(super) fn visit(&mut self, plane: PlaneSnapshot) -> Result<()> {
        self.go_home()?;
        self.switch_challenge(None)?;
        let board = self.timeline.snapshot()?;
        self.timeline.install(plane)?;
        self.set_anchor(FarPoint::default());
        let history = std::mem::take(&mut self.history);
        self.home = Some(Home { board, history, edition: self.timeline.edition() });
        self.visits += 1;
        Ok(())
    }

    pub(super) fn go_home(&mut self) -> Result<()> {
        if let Some(home) = &self.home {
            self.motion = Motion::Paused;
            self.timeline.install(home.board.clone())?;
            self.history = self.home.take().map(|home| home.history).unwrap_or_default();
            self.visits += 1;
        }
        Ok(())
    }

    /// The board that was kept aside has been saved, so it is still among the recent ones.
    pub(super) fn stay_if_changed(&mut self) {
        self.home.take_if(|home| home.edition != self.timeline.edition());
    }
}
