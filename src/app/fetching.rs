//! Asks the document for cells, and puts them to their use when they come.

use std::path::PathBuf;

use super::{
    App, Notice,
    effect::Effect,
    files::{Extent, FilmOrder},
};
use crate::{
    document::{Piece, Request, Ticket, Transform},
    show::View,
    world::{FarPoint, Moment, OutOfMemory, Region},
};

pub enum Purpose {
    /// To lift this selection, and perhaps to turn it.
    Move(Region, Option<Transform>),
    Judge,
    Census,
    Save(PathBuf, Extent),
    Picture(PathBuf, Option<FilmOrder>),
    /// To add it to the show. On the plane, the view is counted from this cell.
    Scene(View, FarPoint),
}

impl App {
    /// Of a region, or the whole board. The ticket is the request's number.
    pub(super) fn fetch(&mut self, region: Option<Region>, purpose: Purpose) -> Ticket {
        let ticket = Ticket(self.requests_sent + 1);
        self.awaited.insert(ticket, purpose);
        self.send(Request::Fetch(ticket, region));
        ticket
    }

    pub(super) fn fetched(&mut self, ticket: Ticket, moment: Moment) {
        let Some(purpose) = self.awaited.remove(&ticket) else { return };
        if let Err(error) = self.put_to_use(ticket, purpose, moment) {
            self.notice = Some(Notice::Problem(error.to_string()));
        }
    }

    fn put_to_use(&mut self, ticket: Ticket, purpose: Purpose, moment: Moment) -> Result<(), OutOfMemory> {
        match (purpose, moment) {
            (Purpose::Move(region, transform), Moment::OnBoard(part)) => {
                self.lifted(region, part.world.board()?.into(), region.corner, transform)
            }
            (Purpose::Move(region, transform), Moment::OnPlane(part)) => match Piece::of_plane(&part.tree)? {
                Some((piece, corner)) => self.lifted(region, piece, corner.near().unwrap_or(region.corner), transform),
                None => self.note("There are no live cells to move."),
            },
            (Purpose::Judge, Moment::OnBoard(attempt)) => self.judge(&*attempt.start.board()?),
            (Purpose::Judge, Moment::OnPlane(_)) => self.abandon_check(),
            (Purpose::Census, moment) => self.fetched_for_census(ticket, moment),
            (Purpose::Save(path, extent), moment) => self.effects.push(Effect::WriteFile(path, moment, extent)),
            (Purpose::Scene(view, origin), moment) => self.describe_view(view, &origin, moment)?,
            (Purpose::Picture(path, order), mut moment) => {
                // The camera counts from the anchor.
                if let Moment::OnPlane(plane) = &mut moment {
                    plane.tree = plane.tree.shifted(&-&self.status.anchor())?;
                }
                self.effects.push(Effect::WritePicture(path, moment, order));
            }
        }
        Ok(())
    }

    /// Cells come with the report that has seen their request, or else never.
    pub(super) fn forget_failed_fetches(&mut self) {
        self.awaited.retain(|ticket, _| ticket.0 > self.status.requests_handled);
    }
}
