//! Hands out cells: for the screen, the clipboard, and whoever holds a ticket.

use super::{Document, Edit, Error, Event, Result, Ticket};
use crate::{
    formats::Clipping,
    picture::{Picture, View},
    world::{Rect, Region, Size, Snapshot, Thumbnail},
};

/// What a frame draws.
pub enum Pictures {
    Board(Picture),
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
            Self::Board(picture) => std::slice::from_ref(picture),
            Self::Duel { sides, .. } => &sides[..],
        }
    }
}

impl Document {
    pub fn pictures(&mut self, view: View) -> Result<Pictures> {
        let Some(duel) = &mut self.duel else { return Ok(Pictures::Board(self.timeline.picture(view)?)) };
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
        let Snapshot { world, rule, .. } = self.timeline.cells(region)?;
        self.events.push(Event::Copied(Clipping::of(&*world.board()?, rule)?));
        Ok(())
    }

    pub(super) fn cut(&mut self, region: Region) -> Result<()> {
        match self.copy(Some(region)) {
            Ok(()) => self.history.edit(&mut self.timeline, &Edit::Clear(region)),
            Err(Error::Clip(why)) => Err(Error::NotCut(why)),
            Err(error) => Err(error),
        }
    }

    pub(super) fn find_busiest(&mut self) -> Result<()> {
        // A dive to a spot near the edge would show what lies beyond it.
        let Size { width, height } = self.timeline.size();
        let middle = Region::from(Rect { x: width / 5, y: height / 5, width: width * 3 / 5, height: height * 3 / 5 });
        let busiest = Thumbnail::busiest_cell(&self.timeline.read(middle)?);
        self.events.push(Event::Busiest(middle.corner + busiest.into()));
        Ok(())
    }
}
