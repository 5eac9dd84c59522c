//! The census, the population graph, and the GPU against the CPU.

use std::sync::Arc;

use super::{Game, Panel, Point};
use crate::{
    census::Census,
    life::{Cell, Size},
    sim::{Purpose, Request, Status},
};

const MOST_GRAPH_POINTS: usize = 400;

#[derive(Default)]
pub struct Instruments {
    /// Generations that have been shown, with their populations. Older ones are thinned out.
    pub populations: Vec<(u64, u64)>,
    /// The last census, and its generation.
    pub census: Option<(u64, Arc<Census>)>,
    pub counting: bool,
    /// The kind that was last flown to, and which one of it.
    pub visiting: Option<(usize, usize)>,
    /// The board that the last census was asked for, as its generation and population.
    counted_for: Option<(u64, u64)>,
}

impl Instruments {
    /// The middle and the size of the object that was last flown to.
    pub fn visited(&self) -> Option<(Cell, Size)> {
        let ((_, census), (kind, index)) = (self.census.as_ref()?, self.visiting?);
        Some((census.kinds[kind].places[index], census.kinds[kind].picture.size()))
    }

    fn plot(&mut self, &Status { generation, population, furthest_generation, .. }: &Status) {
        let points = &mut self.populations;
        points.retain(|(at, _)| *at <= furthest_generation);
        match points.binary_search_by_key(&generation, |(at, _)| *at) {
            Ok(index) => points[index].1 = population,
            Err(index) => points.insert(index, (generation, population)),
        }
        if points.len() > MOST_GRAPH_POINTS {
            let crowded = (1..points.len() - 1).min_by_key(|&index| points[index + 1].0 - points[index - 1].0);
            crowded.map(|index| points.remove(index));
        }
    }
}

impl Game {
    /// While its panel is open, the census follows a board that is at rest.
    pub(super) fn update_instruments(&mut self) {
        self.instruments.plot(&self.status);
        let stale = self
            .instruments
            .counted_for
            .is_none_or(|board| board != (self.status.generation, self.status.population) && !self.playing);
        if stale
            && self.panel == Some(Panel::Census)
            && !self.is_waiting()
            && self.gesture.is_none()
            && !self.status.seeking
        {
            self.count_objects();
        }
    }

    pub(super) fn count_objects(&mut self) {
        if self.status.duel.is_none() {
            (self.instruments.counting, self.instruments.counted_for) =
                (true, Some((self.status.generation, self.status.population)));
            self.send(Request::Fetch(Purpose::Census, None));
        }
    }

    /// A census of a board that has since been replaced is no longer being waited for.
    pub(super) fn counted(&mut self, generation: u64, census: Option<Arc<Census>>) {
        if std::mem::take(&mut self.instruments.counting) {
            (self.instruments.census, self.instruments.visiting) = (census.map(|census| (generation, census)), None);
        }
    }

    /// The first press flies to the nearest one of that kind, and each later one to the next.
    pub(super) fn visit(&mut self, kind: usize) {
        let Some((_, census)) = self.instruments.census.clone() else { return };
        let Some(found) = census.kinds.get(kind).filter(|found| !found.places.is_empty()) else { return };
        let (x, y) = self.camera.middle();
        let distance = |place: &Cell| (i64::from(place.x) - x).pow(2) + (i64::from(place.y) - y).pow(2);
        let nearest = (0..found.places.len()).min_by_key(|&index| distance(&found.places[index]));
        let index = self
            .instruments
            .visiting
            .filter(|(last, _)| *last == kind)
            .map_or(nearest.unwrap_or(0), |(_, index)| (index + 1) % found.places.len());
        let (cell, size) = (found.places[index], found.picture.size());
        self.instruments.visiting = Some((kind, index));
        self.camera.fly_to(
            (f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5),
            f64::from(size.width.max(size.height)) + 36.0,
            5.0,
        );
    }

    pub(super) fn set_duel(&mut self, on: bool) {
        self.release();
        (self.placing, self.selection, self.panel) = (None, None, None);
        self.send(Request::Duel(on));
    }

    pub(super) fn flip_one_side(&mut self, side: usize, point: Point) {
        if let Some(cell) = self.cell_at(self.camera.place_at(point)) {
            self.send(Request::FlipOneSide(side, cell));
        }
    }
}
