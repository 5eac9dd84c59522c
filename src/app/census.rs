//! Keeps the census in step with the board, and knows when it is not.

use std::sync::Arc;

use super::{App, Notice, Panel, effect::Effect, fetching::Purpose};
use crate::{
    census::{self, Census},
    count::Count,
    document::Ticket,
    formats::Clipping,
    rule::{Phase, Rule},
    world::{FarPoint, Moment, Point, Size},
};

/// How a count stands to the board that is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Present,
    /// It is of another generation of the same run.
    MovedOn,
    /// The cells or the rule were changed after it was asked for.
    Edited,
}

/// When a count was asked for.
#[derive(Clone, Copy, Debug)]
struct Order {
    /// The number of the request for its cells. It comes back with the answer.
    ticket: Ticket,
    revision: u64,
}

#[derive(Clone, Debug, Default)]
enum Progress {
    #[default]
    Idle,
    Fetching,
    Counting {
        generation: Count,
        rule: Rule,
    },
}

pub struct Counted {
    pub census: Arc<Census>,
    pub generation: Count,
    pub rule: Rule,
    order: Order,
}

#[derive(Default)]
pub struct CensusTaker {
    pub count: Option<Counted>,
    /// The kind that was last flown to, and which one of it.
    pub visiting: Option<(usize, usize)>,
    last_order: Option<Order>,
    progress: Progress,
    /// The panel has been closed since the last order.
    was_hidden: bool,
}

impl CensusTaker {
    pub fn is_counting(&self) -> bool {
        !matches!(self.progress, Progress::Idle)
    }
}

impl App {
    fn freshness_of(&self, order: Order) -> Freshness {
        if self.last_edit > order.ticket.0 {
            Freshness::Edited
        } else if self.status.revision != order.revision {
            Freshness::MovedOn
        } else {
            Freshness::Present
        }
    }

    pub fn freshness(&self, count: &Counted) -> Freshness {
        self.freshness_of(count.order)
    }

    /// The last count, unless an edit has made its places meaningless.
    fn count_of_this_run(&self) -> Option<&Counted> {
        self.census.count.as_ref().filter(|count| self.freshness(count) != Freshness::Edited)
    }

    /// While its panel is open, the census follows every edit, and every generation of a board that is at rest.
    pub(super) fn update_census(&mut self) {
        // The cells come with the report that has seen their request, so these could not be read.
        if matches!(self.census.progress, Progress::Fetching) && !self.is_waiting() {
            self.census.progress = Progress::Idle;
        }
        if self.panel != Some(Panel::Census) {
            self.census.was_hidden = true;
            if self.census.is_counting() {
                self.stop_counting();
                self.count_again();
            }
            return;
        }
        if self.is_waiting() || self.gesture.is_some() || self.status.is_seeking() || self.status.duel.is_some() {
            return;
        }
        let just_opened = std::mem::take(&mut self.census.was_hidden);
        let is_due = match self.census.last_order.map(|order| self.freshness_of(order)) {
            None | Some(Freshness::Edited) => true,
            Some(Freshness::MovedOn) => just_opened || !self.playing,
            Some(Freshness::Present) => false,
        };
        if is_due && census::check(self.status.rule).is_ok() {
            let ticket = self.fetch(None, Purpose::Census);
            self.census.last_order = Some(Order { ticket, revision: self.status.revision });
            self.census.progress = Progress::Fetching;
        }
    }

    pub(super) fn count_again(&mut self) {
        self.census.last_order = None;
    }

    pub(super) fn stop_counting(&mut self) {
        self.census.progress = Progress::Idle;
        self.effects.push(Effect::CancelCensus);
    }

    pub(super) fn fetched_for_census(&mut self, ticket: Ticket, moment: Moment) {
        if self.census.is_counting() && self.census.last_order.is_some_and(|order| order.ticket == ticket) {
            self.census.progress = Progress::Counting { generation: moment.generation(), rule: moment.rule() };
            self.effects.push(Effect::TakeCensus(ticket, moment));
        }
    }

    /// Only the answer to the last order is taken.
    pub(super) fn counted(&mut self, ticket: Ticket, census: Option<Arc<Census>>) {
        let Some(order) = self.census.last_order.filter(|order| order.ticket == ticket) else { return };
        if let Progress::Counting { generation, rule } = std::mem::take(&mut self.census.progress) {
            self.census.count = census.map(|census| Counted { census, generation, rule, order });
            self.census.visiting = None;
        }
    }

    /// The first press flies to the nearest one of that kind, and each later one to the next.
    pub(super) fn visit(&mut self, kind: usize) {
        let Some(census) = self.count_of_this_run().map(|count| count.census.clone()) else { return };
        let Some(found) = census.kinds.get(kind) else { return };
        if found.places.is_empty() {
            return self.note("Those are too far away to fly to.");
        }
        let middle = &self.status.anchor() + &self.camera.middle().into();
        let distance = |place: &Point| {
            let FarPoint { x, y } = &FarPoint::from(*place) + &-&middle;
            x.pow(2) + y.pow(2)
        };
        let nearest = (0..found.places.len()).min_by_key(|&index| distance(&found.places[index]));
        let index = self
            .census
            .visiting
            .filter(|(last, _)| *last == kind)
            .map_or(nearest.unwrap_or(0), |(_, index)| (index + 1) % found.places.len());
        let cell = found.places[index];
        let size = found.picture.size();
        self.census.visiting = Some((kind, index));
        self.fly_to_cell(cell.into(), f64::from(size.width.max(size.height)) + 36.0);
    }

    /// The middle and the size of the object that was last flown to.
    pub fn visited(&self) -> Option<(Point, Size)> {
        let (kind, index) = self.census.visiting?;
        let kind = &self.count_of_this_run()?.census.kinds[kind];
        Some((FarPoint::from(kind.places[index]).seen_from(&self.status.anchor())?, kind.picture.size()))
    }

    /// It goes with the rule that it was counted under.
    pub(super) fn copy_object(&mut self, kind: usize) {
        let Some(Counted { census, rule, .. }) = &self.census.count else { return };
        let Some(kind) = census.kinds.get(kind) else { return };
        match Clipping::of(&kind.picture, *rule, Phase::Even) {
            Ok(clipping) => self.copied(clipping),
            Err(error) => self.notice = Some(Notice::Problem(error.to_string())),
        }
    }
}
