//! Hands out cells: for the screen, the clipboard, and whoever holds a ticket.

use super::{Document, Edit, Error, Event, Result, Ticket, timeline::Timeline};
use crate::{
    formats::Clipping,
    picture::{Picture, PlanePicture, PlaneView, View},
    world::{Moment, PlaneSnapshot, Region, Size, Snapshot},
};

/// What a camera sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    AtBoard(View),
    AtPlane(PlaneView),
}

/// What a frame draws.
pub enum Pictures {
    Board(Picture),
    Plane(PlanePicture),
    /// The GPU's side is first.
    Duel {
        sides: Box<[Picture; 2]>,
        differences: Picture,
    },
}

impl Pictures {
    /// From left to right.
    pub fn sides(&self) -> &[Picture] {
        match self {
            Self::Board(picture) | Self::Plane(PlanePicture { picture, .. }) => std::slice::from_ref(picture),
            Self::Duel { sides, .. } => &sides[..],
        }
    }
}

impl Document {
    /// A look of the wrong kind gets a picture of one cell.
    pub fn pictures(&mut self, look: Look) -> Result<Pictures> {
        let (board, view) = match (&mut self.timeline, look) {
            (Timeline::OnBoard(board), Look::AtBoard(view)) => (board, view),
            (Timeline::OnBoard(board), Look::AtPlane(_)) => (board, View::overview(Size::square(1))),
            (Timeline::OnPlane(plane), Look::AtPlane(view)) => return plane.picture(view).map(Pictures::Plane),
            (Timeline::OnPlane(plane), Look::AtBoard(_)) => {
                return plane.picture(PlaneView::ORIGIN).map(Pictures::Plane);
            }
        };
        let Some(duel) = &mut self.duel else { return Ok(Pictures::Board(board.picture(view)?)) };
        let [gpu, cpu] = &mut duel.engines;
        let sides = Box::new([gpu.picture(view)?, cpu.picture(view)?]);
        Ok(Pictures::Duel { sides, differences: Picture::of(&duel.differences, view)? })
    }

    pub(super) fn fetch(&mut self, ticket: Ticket, region: Option<Region>) -> Result<()> {
        let snapshot = self.timeline.cells(region)?;
        self.events.push(Event::Fetched(ticket, Box::new(snapshot)));
        Ok(())
    }

    pub(super) fn copy(&mut self, region: Option<Region>) -> Result<()> {
        let clipping = match self.timeline.cells(region)? {
            Moment::OnBoard(Snapshot { world, rule, .. }) => Clipping::of(&*world.board()?, rule, world.phase())?,
            Moment::OnPlane(PlaneSnapshot { tree, rule, .. }) => Clipping::of_plane(&tree, rule)?,
        };
        self.events.push(Event::Copied(clipping));
        Ok(())
    }

    pub(super) fn cut(&mut self, region: Region) -> Result<()> {
        match self.copy(Some(region)) {
            Ok(()) => self.history.edit(&mut self.timeline, &Edit::Clear(region)),
            Err(Error::Clip(why)) => Err(Error::NotCut(why)),
            Err(error) => Err(error),
        }
    }
}
