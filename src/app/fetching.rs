//! Asks the document for cells, and puts them to their use when they come.

use std::path::PathBuf;

use super::{App, Notice, effect::Effect, files::Extent};
use crate::{
    document::{Request, Ticket},
    world::{OutOfMemory, Region, Snapshot},
};

pub enum Purpose {
    /// To lift this selection.
    Move(Region),
    Judge,
    Census,
    Save(PathBuf, Extent),
    Picture(PathBuf),
}

impl App {
    /// Of a region, or the whole board. The ticket is the request's number.
    pub(super) fn fetch(&mut self, region: Option<Region>, purpose: Purpose) -> Ticket {
        let ticket = Ticket(self.requests_sent + 1);
        self.awaited.insert(ticket, purpose);
        self.send(Request::Fetch(ticket, region));
        ticket
    }

    pub(super) fn fetched(&mut self, ticket: Ticket, snapshot: Snapshot) {
        let Some(purpose) = self.awaited.remove(&ticket) else { return };
        if let Err(error) = self.put_to_use(ticket, purpose, snapshot) {
            self.notice = Some(Notice::Problem(error.to_string()));
        }
    }

    fn put_to_use(&mut self, ticket: Ticket, purpose: Purpose, snapshot: Snapshot) -> Result<(), OutOfMemory> {
        match purpose {
            Purpose::Move(region) => self.lifted(region, snapshot.world.board()?),
            Purpose::Judge => self.judge(&*snapshot.start.board()?),
            Purpose::Census => self.fetched_for_census(ticket, snapshot),
            Purpose::Save(path, extent) => self.effects.push(Effect::WriteFile(path, snapshot, extent)),
            Purpose::Picture(path) => self.effects.push(Effect::WritePicture(path, snapshot)),
        }
        Ok(())
    }

    /// Cells come with the report that has seen their request, or else never.
    pub(super) fn forget_failed_fetches(&mut self) {
        self.awaited.retain(|ticket, _| ticket.0 > self.status.requests_handled);
    }
}
