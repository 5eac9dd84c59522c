//! Shows a soup from the Lab, or the scenes of a show, with the user's own board and its history kept aside.

use super::{Document, Motion, Result, history::History};
use crate::world::{FarPoint, Moment, PlaneSnapshot, Region, Start};

pub struct Home {
    board: Moment,
    history: History,
    guest: Guest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Guest {
    /// With its edition. Once it is edited, it is a board of the user's like any other.
    Soup(u64),
    Scene {
        measures: bool,
    },
}

impl Document {
    pub fn is_visiting(&self) -> bool {
        self.home.is_some()
    }

    pub fn is_on_stage(&self) -> bool {
        self.home.as_ref().is_some_and(|home| matches!(home.guest, Guest::Scene { .. }))
    }

    pub(super) fn visit(&mut self, plane: PlaneSnapshot) -> Result<()> {
        self.receive(plane.into(), Guest::Soup)
    }

    pub(super) fn stage(&mut self, start: Start, measures: bool) -> Result<()> {
        let moment = match start {
            Start::Board(plan) => {
                self.timeline.devices().check_room(plan.bounds.size, plan.rule)?;
                plan.fill()?.into()
            }
            Start::Plane(snapshot) => (*snapshot).into(),
        };
        self.receive(moment, |_| Guest::Scene { measures })
    }

    /// `guest` is given the new board's edition.
    fn receive(&mut self, moment: Moment, guest: impl FnOnce(u64) -> Guest) -> Result<()> {
        self.switch_challenge(None)?;
        let board = self.home.as_ref().map_or_else(|| self.timeline.snapshot(), |home| Ok(home.board.clone()))?;
        self.timeline.install(moment)?;
        self.set_anchor(FarPoint::default());
        let present_history = std::mem::take(&mut self.history);
        let history = self.home.take().map_or(present_history, |home| home.history);
        self.home = Some(Home { board, history, guest: guest(self.timeline.edition()) });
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
        self.home.take_if(|home| matches!(home.guest, Guest::Soup(edition) if edition != self.timeline.edition()));
    }

    /// The box of a board's live cells, if its scene asked for that.
    pub(super) fn measure(&mut self) -> Result<Option<Region>> {
        let is_wanted = self.home.as_ref().is_some_and(|home| home.guest == Guest::Scene { measures: true });
        let Some(size) = self.space().size().filter(|_| is_wanted) else { return Ok(None) };
        Ok(self.timeline.read(Region::of(size))?.bounding_box().map(Region::from))
    }
}
