//! Tells what the cells in a room are, and remembers the small shapes, which come again and again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    island::{self, Island, Shape},
    kinds::{Kind, Kinds},
    ships::{Flight, Ship},
};
use crate::{
    census::ash::{Orbit, Sorter},
    engine::rooms::{Room, Tape},
    rule::{Rule, Table},
    world::{OutOfMemory, Point},
};

/// Beyond this many, the shapes of one sort that are remembered are forgotten again, so that memory stays flat.
const MOST_SHAPES: usize = 4096;
/// Little but ships gets this far from a soup, so only here is it worth finding out whether a new shape is one.
const FAR_OUT: i64 = 200;
/// A ship with a longer period, or with more cells in any phase, stays in its room.
const MOST_SHIP_PERIOD: usize = 128;
const MOST_SHIP_CELLS: usize = 32;
/// The most live cells, over all the generations of a period, in ash that is counted.
const MOST_ORBIT_CELLS: usize = 1 << 22;

pub struct Naturalist {
    kinds: Kinds,
    sorter: Sorter,
    far_out: i64,
    envelope: Room,

    /// By an island's cells now, and in either of two generations. There is nothing for one that needs other cells.
    islands: FxHashMap<[Shape; 2], Option<Vec<Kind>>>,
    ships: FxHashMap<Shape, Arc<Ship>>,
    not_ships: FxHashMap<Shape, ()>,
}

impl Naturalist {
    pub fn new(rule: Rule, tables: [Table; 2], kinds: Kinds) -> Self {
        Self {
            kinds,
            sorter: Sorter::new(rule, tables),
            far_out: FAR_OUT,
            envelope: Room::new(),
            islands: FxHashMap::default(),
            ships: FxHashMap::default(),
            not_ships: FxHashMap::default(),
        }
    }

    /// For a few soups, whose first ships should not have to fly far before they are known.
    pub fn trying_every_shape(self) -> Self {
        Self { far_out: 0, ..self }
    }

    /// The ship that a cell belongs to, if it is one that is known, or far enough out to be worth a trial.
    pub fn ship_at(&mut self, room: &Room, cell: Point, generation: u64) -> Option<(Island, Flight)> {
        let island = Island::at::<2>(room, cell)?;
        let ship = match self.ships.get(&island.shape()) {
            Some(ship) => ship.clone(),
            None if cell.x.abs().max(cell.y.abs()) >= self.far_out => self.learn_ship(island.shape())?,
            None => return None,
        };
        let flight = Flight { ship, from: island.corner, since: generation };
        Some((island, flight))
    }

    fn learn_ship(&mut self, shape: Shape) -> Option<Arc<Ship>> {
        if self.not_ships.contains_key(&shape) {
            return None;
        }
        let mut two_before = [Vec::new(), Vec::new()];
        let goes_on = |generation: usize, cells: &[Point]| {
            let has_settled = std::mem::replace(&mut two_before[generation % 2], cells.to_vec()) == cells;
            generation < MOST_SHIP_PERIOD && cells.len() <= MOST_SHIP_CELLS && !has_settled
        };
        let orbit = self.sorter.orbit(island::cells_of(shape), goes_on).filter(|orbit| orbit.shift != Point::ORIGIN);
        let Some((objects, orbit)) = orbit.and_then(|orbit| Some((self.kinds_in(&orbit).ok()?, orbit))) else {
            remember(&mut self.not_ships, shape, ());
            return None;
        };
        let ship = Arc::new(Ship::new(orbit, objects));
        remember(&mut self.ships, shape, ship.clone());
        Some(ship)
    }

    /// The objects in a room that is asleep.
    pub fn count_asleep(&mut self, room: &mut Room, tape: &mut Tape) -> Result<Option<Vec<Kind>>, OutOfMemory> {
        tape.envelope(room, &mut self.envelope);
        let mut kinds = Vec::with_capacity(64);
        while let Some(cell) = self.envelope.any_live_cell() {
            let Some(island) = Island::at::<1>(&self.envelope, cell) else { return self.count(room.live_cells(), 2) };
            let key = [island.shape_in(room), island.shape()];
            if !self.islands.contains_key(&key) {
                let objects = self.objects_alone(key)?;
                remember(&mut self.islands, key, objects);
            }
            let Some(objects) = &self.islands[&key] else { return self.count(room.live_cells(), 2) };
            kinds.extend(objects);
            island.remove_from(&mut self.envelope);
        }
        Ok(Some(kinds))
    }

    /// Nothing touches an island's cells in either generation, so alone it differs only if a cell is born beside them.
    fn objects_alone(&mut self, [now, either]: [Shape; 2]) -> Result<Option<Vec<Kind>>, OutOfMemory> {
        let envelope = island::cells_of(either);
        let stays_within =
            |generation: usize, cells: &[Point]| generation < 2 && cells.iter().all(|cell| envelope.contains(cell));
        let orbit = self.sorter.orbit(island::cells_of(now), stays_within);
        orbit.filter(|orbit| now != 0 && orbit.shift == Point::ORIGIN).map(|orbit| self.kinds_in(&orbit)).transpose()
    }

    /// The objects among some cells, if they come again within `most_period` generations.
    pub fn count(&mut self, cells: Vec<Point>, most_period: u64) -> Result<Option<Vec<Kind>>, OutOfMemory> {
        let mut all_cells = cells.len();
        let goes_on = |generation: usize, cells: &[Point]| {
            all_cells += cells.len();
            (generation as u64) < most_period && all_cells <= MOST_ORBIT_CELLS
        };
        self.sorter.orbit(cells, goes_on).map(|orbit| self.kinds_in(&orbit)).transpose()
    }

    pub fn kind_of(&self, code: &str) -> Kind {
        self.kinds.of(code)
    }

    fn kinds_in(&mut self, orbit: &Orbit) -> Result<Vec<Kind>, OutOfMemory> {
        Ok(self.sorter.codes(orbit)?.iter().map(|code| self.kinds.of(code)).collect())
    }
}

fn remember<Key: std::hash::Hash + Eq, Value>(known: &mut FxHashMap<Key, Value>, key: Key, value: Value) {
    if known.len() == MOST_SHAPES {
        known.clear();
    }
    known.insert(key, value);
}
