//! Takes pictures of the document for the window, on the document's thread, and only when the last ones will not do.

use std::{sync::Arc, time::Instant};

use crate::{
    document::{BoardKey, Document, Error, Look, Pictures},
    picture::{PlaneView, View},
    world::Size,
};

/// An overview reads the whole board, so the next one waits this many times as long as it took.
const OVERVIEW_REST: u32 = 20;

#[derive(Clone)]
pub struct Taken {
    pub pictures: Arc<Pictures>,
    /// Counts the pictures that have been taken.
    pub revision: u64,
}

#[derive(Clone)]
pub struct Shown {
    pub in_view: Taken,
    /// Of the whole board or of more of the plane, and maybe coarse and a little old. It stands in wherever the
    /// camera has outrun `in_view`.
    pub overview: Taken,
}

/// What pictures were taken of.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Subject {
    revision: u64,
    look: Look,
}

struct Overview {
    taken: Taken,
    board: BoardKey,
    revision: u64,
    rest_until: Instant,
}

#[derive(Default)]
pub struct Photographer {
    /// What the window last looked at, and the board that it had then.
    looked_at: Option<(Look, BoardKey)>,
    in_view: Option<(Subject, Taken)>,
    overview: Option<Overview>,
    /// On the plane, the surroundings of `in_view`.
    wider: Option<Taken>,
    taken: u64,
}

impl Photographer {
    pub fn look_at(&mut self, look: Look, board: BoardKey) {
        self.looked_at = Some((look, board));
    }

    /// The last pictures may be on a GPU that has been lost.
    pub fn forget(&mut self) {
        self.in_view = None;
        self.overview = None;
    }

    /// Whether the window looks at something other than the last pictures show.
    pub fn has_moved(&self, document: &Document) -> bool {
        self.in_view.as_ref().is_some_and(|(last, _)| last.look != self.subject(document).look)
    }

    pub fn is_up_to_date(&self, document: &Document, now: Instant) -> bool {
        self.in_view.as_ref().is_some_and(|(last, _)| *last == self.subject(document))
            && self.overview_due(document).is_none_or(|due| now < due)
    }

    /// When the overview should be taken again, if the board has changed since.
    pub fn overview_due(&self, document: &Document) -> Option<Instant> {
        let outdated = self.overview.as_ref().filter(|overview| overview.revision != document.picture_revision());
        outdated.map(|overview| overview.rest_until)
    }

    pub fn shown(&mut self, document: &mut Document, now: Instant) -> Result<Shown, Error> {
        let subject = self.subject(document);
        let (in_view, wider) = match self.in_view.take() {
            Some((last, taken)) if last == subject => (taken, self.wider.take()),
            _ => (self.take(document, subject.look)?, None),
        };
        self.in_view = Some((subject, in_view.clone()));
        let overview = match (subject.look, wider) {
            (Look::AtBoard(_), _) => self.overview(document, document.space().area().size(), &in_view, now)?,
            (Look::AtPlane(view), wider) => {
                let wider = wider.map_or_else(|| self.take(document, Look::AtPlane(view.wider())), Ok)?;
                self.overview = None;
                self.wider.insert(wider).clone()
            }
        };
        Ok(Shown { overview, in_view })
    }

    fn subject(&self, document: &Document) -> Subject {
        let board = document.board_key();
        let looked_at = self.looked_at.as_ref().filter(|(_, seen)| seen.has_places_of(&board)).map(|(look, _)| *look);
        let look = match (document.space().size(), looked_at) {
            (Some(size), Some(Look::AtBoard(view))) => Look::AtBoard(view.with_margin(size)),
            (Some(size), _) => Look::AtBoard(View::overview(size).with_margin(size)),
            (None, Some(Look::AtPlane(view))) => Look::AtPlane(view.with_margin()),
            (None, _) => Look::AtPlane(PlaneView::ORIGIN),
        };
        Subject { revision: document.picture_revision(), look }
    }

    fn overview(&mut self, document: &mut Document, size: Size, in_view: &Taken, now: Instant) -> Result<Taken, Error> {
        let sides = in_view.pictures.sides();
        let board = document.board_key();
        let revision = document.picture_revision();
        let will_do = |last: &&Overview| {
            let is_of_this_board = last.board == board && last.taken.pictures.sides().len() == sides.len();
            is_of_this_board && (last.revision == revision || now < last.rest_until)
        };
        let started = Instant::now();
        let taken = if sides.iter().all(|picture| picture.cells() == size.rect()) {
            in_view.clone()
        } else if let Some(last) = self.overview.as_ref().filter(will_do) {
            return Ok(last.taken.clone());
        } else {
            self.take(document, Look::AtBoard(View::overview(size)))?
        };
        let rest_until = now + OVERVIEW_REST * started.elapsed();
        self.overview = Some(Overview { taken: taken.clone(), board, revision, rest_until });
        Ok(taken)
    }

    fn take(&mut self, document: &mut Document, look: Look) -> Result<Taken, Error> {
        self.taken += 1;
        Ok(Taken { pictures: Arc::new(document.pictures(look)?), revision: self.taken })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        count::Count,
        document::{
            Request,
            testing::{ask, boiling, on_cpu},
        },
        picture::{Detail, Picture},
        rule::Rule,
        world::{Bounds, Plan, Point, Region, Source},
    };

    /// Too large to be taken whole.
    const BOARD: Size = Size::square(5000);

    fn close_up() -> (Photographer, Document) {
        let region = Region::new(Point::new(2000, 2000), Size::square(100));
        let mut photographer = Photographer::default();
        let document = on_cpu(boiling(BOARD.width));
        photographer
            .look_at(Look::AtBoard(View { region, block_side: 1, detail: Detail::Cells }), document.board_key());
        (photographer, document)
    }

    fn population_of_overview(shown: &Shown) -> Count {
        let [Picture::Blocks(blocks)] = shown.overview.pictures.sides() else { panic!("it is not of blocks") };
        assert_eq!(blocks.cells, BOARD.rect());
        blocks.counts.iter().copied().map(u64::from).sum::<u64>().into()
    }

    #[test]
    fn the_overview_rests_while_the_view_keeps_up_and_then_catches_up() {
        let (mut photographer, mut document) = close_up();
        let now = Instant::now();
        let first = photographer.shown(&mut document, now).unwrap();
        assert_eq!(population_of_overview(&first), document.status().unwrap().population);
        assert_eq!(photographer.overview_due(&document), None);

        ask(&mut document, Request::Step);
        let stepped = photographer.shown(&mut document, now).unwrap();
        assert_ne!(stepped.in_view.revision, first.in_view.revision);
        assert_eq!(stepped.overview.revision, first.overview.revision);

        let due = photographer.overview_due(&document).unwrap();
        assert!(photographer.is_up_to_date(&document, now) && !photographer.is_up_to_date(&document, due));
        let rested = photographer.shown(&mut document, due).unwrap();
        assert_eq!(rested.in_view.revision, stepped.in_view.revision);
        assert_eq!(population_of_overview(&rested), document.status().unwrap().population);
        assert_eq!(photographer.overview_due(&document), None);
    }

    #[test]
    fn another_board_never_has_the_last_ones_overview() {
        let (mut photographer, mut document) = close_up();
        let now = Instant::now();
        assert_ne!(population_of_overview(&photographer.shown(&mut document, now).unwrap()), 0);
        let empty = Plan { source: Source::Empty, bounds: Bounds::wrapping(BOARD), rule: Rule::LIFE };
        ask(&mut document, Request::Open(empty));
        assert_eq!(population_of_overview(&photographer.shown(&mut document, now).unwrap()), 0);
    }
}
