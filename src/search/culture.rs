//! One soup on its way: lifts its ships out of the room as they leave, and notices when the rest has settled.
//!
//! A ship stays lifted only for as long as light could not reach it from the room, and only if its path never meets
//! another's. Otherwise it is put back. So lifting changes no result.

use super::{kinds::Kind, naturalist::Naturalist, ships::Flight};
use crate::{
    engine::rooms::{Extremes, Room, Swatch, Tape},
    world::{OutOfMemory, Region},
};

/// The generations between two inspections, at most and at least.
const LONGEST_WAIT: u64 = 48;
const SHORTEST_WAIT: u64 = 16;
/// Periods above 2 are looked for at multiples of this.
const DIGEST_SPACING: u64 = 240;
/// A soup that lasts longer, or has more cells, goes on to the plane.
const MOST_GENERATIONS: u64 = 50_000;
const MOST_CELLS: u64 = 10_000;

#[derive(Debug, Default)]
pub struct Culture {
    pub number: u64,
    pub generation: u64,
    flights: Vec<Flight>,
    next_inspection: u64,
    /// The hash of the room at an earlier generation, and that generation.
    mark: Option<(u64, u64)>,
}

pub enum Progress {
    Unfinished,
    /// All its objects, ships included.
    Settled(Vec<Kind>),
    Outgrown,
}

impl Culture {
    pub fn new(number: u64) -> Self {
        Self { number, next_inspection: LONGEST_WAIT, ..Self::default() }
    }

    /// Whether it has anything to do before the next pass.
    pub fn needs_care(&self, room: &Room) -> bool {
        self.generation >= self.next_inspection || room.is_asleep()
    }

    pub fn tend(
        &mut self,
        room: &mut Room,
        tape: &mut Tape,
        naturalist: &mut Naturalist,
    ) -> Result<Progress, OutOfMemory> {
        if room.is_asleep() {
            return Ok(naturalist.count_asleep(room, tape)?.map_or(Progress::Outgrown, |kinds| self.settled(kinds)));
        }
        let generation = self.generation;
        let Some(field) = self.lift_ships(room, naturalist, |_| SHORTEST_WAIT) else {
            return Ok(Progress::Outgrown);
        };
        let safe_for = self.flights.iter().filter_map(|flight| Some(flight.safe_from(field?, generation))).min();
        let wait = safe_for.unwrap_or(u64::MAX).min(LONGEST_WAIT).min(DIGEST_SPACING - generation % DIGEST_SPACING);
        self.next_inspection = generation + wait / 4 * 4;
        let has_room = field.is_none_or(|field| Room::SPACE.holds(field.grown(LONGEST_WAIT as i64)));
        if !has_room || generation > MOST_GENERATIONS {
            return Ok(Progress::Outgrown);
        }
        if generation.is_multiple_of(DIGEST_SPACING) {
            self.look_for_period(room, naturalist)
        } else {
            Ok(Progress::Unfinished)
        }
    }

    fn look_for_period(&mut self, room: &mut Room, naturalist: &mut Naturalist) -> Result<Progress, OutOfMemory> {
        let (hash, population) = room.digest();
        if population > MOST_CELLS {
            return Ok(Progress::Outgrown);
        }
        // The ships must have been clear of the room for the whole period.
        let mark = self.mark.filter(|&(_, since)| self.flights.iter().all(|flight| flight.since <= since));
        match mark {
            Some((marked, since)) if marked == hash => {
                let kinds = naturalist.count(room.live_cells(), self.generation - since)?;
                return Ok(kinds.map_or(Progress::Outgrown, |kinds| self.settled(kinds)));
            }
            // The mark stays ever longer, so that any period comes round to it in the end.
            Some((_, since)) if self.generation < since + since / 4 => {}
            _ => self.mark = Some((hash, self.generation)),
        }
        Ok(Progress::Unfinished)
    }

    fn settled(&self, mut kinds: Vec<Kind>) -> Progress {
        kinds.extend(self.flights.iter().flat_map(|flight| &flight.ship.objects));
        Progress::Settled(kinds)
    }

    /// Gets it ready to run for any time within `space` with nobody looking. Says whether it can.
    pub fn prepare_for(&mut self, space: Region, room: &mut Room, naturalist: &mut Naturalist) -> bool {
        let generation = self.generation;
        let field = self.lift_ships(room, naturalist, |flight| flight.time_to_leave(space, generation).max(1));
        self.mark = None;
        self.next_inspection = generation;
        // Nearer the side than this, it would be stopped again at once.
        field.is_some_and(|field| field.is_none_or(|field| space.holds(field.grown(8))))
    }

    /// Afterwards the ships that are out of the room are those that are safe for as long as they `need`. Gives the box
    /// of the cells in the room, or nothing if a ship had to be put back and had left the room.
    fn lift_ships(
        &mut self,
        room: &mut Room,
        naturalist: &mut Naturalist,
        need: impl Fn(&Flight) -> u64,
    ) -> Option<Option<Region>> {
        let generation = self.generation;
        let mut extremes = room.extremes();
        while extremes.is_some_and(|extremes| self.lift_one(room, naturalist, extremes)) {
            extremes = room.extremes();
        }
        let Some(mut field) = extremes.map(Extremes::region) else { return Some(None) };
        while let Some(index) =
            self.flights.iter().position(|flight| flight.safe_from(field, generation) < need(flight))
        {
            let flight = &self.flights[index];
            field = flight.cells(generation).fold(field, |field, cell| field.union(cell.into()));
            if !Room::SPACE.holds(field) {
                return None;
            }
            flight.cells(generation).for_each(|cell| room.add(Swatch::of_cell(cell)));
            self.flights.swap_remove(index);
        }
        Some(Some(field))
    }

    /// A ship that is leaving is sooner or later the outermost thing on some side.
    fn lift_one(&mut self, room: &mut Room, naturalist: &mut Naturalist, Extremes(cells): Extremes) -> bool {
        for (side, cell) in cells.into_iter().enumerate().filter(|&(_, cell)| room.is_awake_at(cell)) {
            if let Some((island, flight)) = naturalist.ship_at(room, cell, self.generation)
                && flight.heads_for(side)
                && self.flights.iter().all(|other| flight.never_meets(other, self.generation))
            {
                island.remove_from(room);
                self.flights.push(flight);
                return true;
            }
        }
        false
    }
}
