//! Finds whatever repeats in one square of the board, by growing islands of cells into objects.

use std::collections::HashMap;

use super::{
    MAX_OBJECT_SIDE, MAX_PERIOD,
    cycle::Cycle,
    marks::Marks,
    patch::{FRAME, Patch},
    plane::Plane,
    sieve,
    trial::{self, Ties, Verdict},
};
use crate::{
    cancel::CancelToken,
    engine::{self, Device},
    world::{Cell, OutOfMemory, Point, Rect, Region, Size},
};

/// Fixed, so that a census does not depend on the number of threads.
pub const TILE_SIDE: u32 = 512;

/// Long enough for a glider.
const ISLAND_GENERATIONS: u32 = 4;

/// By the end of this round, most groups are too large to come again by chance.
const SIEVE_AFTER: u32 = 4;

/// Short trials are cheap, and gather chaos into a few large groups before the long ones start.
const ROUND_GENERATIONS: [u32; 7] = [1, 2, SIEVE_AFTER, 8, 16, 32, MAX_PERIOD];

/// Each cycle at the origin, and the board's cells where its box starts. Sightings may overlap.
pub type Sightings<P = Cell> = HashMap<Cycle, Vec<P>>;

pub fn tiles(size: Size) -> Vec<Rect> {
    let starts = |side: u32| (0..side).step_by(TILE_SIDE as usize);
    let corners = starts(size.height).flat_map(|y| starts(size.width).map(move |x| Cell::new(x, y)));
    corners.filter_map(|corner| Region::new(corner.into(), Size::square(TILE_SIDE)).within(size)).collect()
}

/// Every object with a cell in `tile`, or only some once it is cancelled.
pub fn search(plane: Plane, cpu: &dyn Device, tile: Rect, token: &CancelToken) -> engine::Result<Sightings> {
    let mut search = Search { plane, hopeless: Marks::new(tile)?, sightings: Sightings::new() };
    let mut groups = search.try_islands(tile, token)?;
    let mut periods_done = 0;
    for generations in ROUND_GENERATIONS {
        if groups.is_empty() || token.is_cancelled() {
            break;
        }
        // Under a long range, ships go further in a period than the sieve looks.
        if periods_done == SIEVE_AFTER && plane.stepper.range() == 1 {
            let (returned, lost) = sieve::sift(plane, cpu, groups, periods_done)?;
            groups = returned;
            lost.iter().for_each(|group| search.hopeless.add(group));
        }
        let owners = groups.iter().flat_map(|group| group.cells().map(move |cell| (cell, group))).collect();
        let mut round = Round { periods_done, generations, owners, tried: Marks::new(tile)? };
        groups = groups
            .iter()
            .take_while(|_| !token.is_cancelled())
            .filter_map(|group| search.grow(group, &mut round))
            .collect();
        periods_done = generations;
    }
    Ok(search.sightings)
}

struct Round<'a> {
    /// The objects with periods up to this have been recorded.
    periods_done: u32,
    generations: u32,
    /// The group that each cell started the round in.
    owners: HashMap<Point, &'a Patch>,
    tried: Marks,
}

impl Round<'_> {
    /// Adds `others` and the groups that they are in, which saves finding the same ties again one trial at a time.
    fn joined(&self, group: &Patch, others: &Patch) -> Option<Patch> {
        let mut joined = group.clone();
        for cell in others.cells() {
            let alone = Patch::cell(cell);
            if !alone.lies_on(|left, y| joined.bits(left, y)) {
                joined = joined.with_all(self.owners.get(&cell).copied().unwrap_or(&alone))?;
            }
        }
        Some(joined)
    }
}

struct Search<'a> {
    plane: Plane<'a>,
    /// Cells known to be in no object. Whatever needs one is given up at once, which keeps chaos cheap.
    hopeless: Marks,
    sightings: Sightings,
}

impl Search<'_> {
    /// Records the islands that are simple objects by themselves, as nearly all are, and returns the others.
    fn try_islands(&mut self, tile: Rect, token: &CancelToken) -> Result<Vec<Patch>, OutOfMemory> {
        let mut tried = Marks::new(tile)?;
        let mut others = Vec::new();
        for y in tile.rows().take_while(|_| !token.is_cancelled()) {
            for x in tile.columns().step_by(64) {
                let mut untried = self.plane.board.bits(x.into(), y);
                let x = x as i64;
                let y = y as i64;
                while untried != 0 {
                    let first = Patch::cell(Point::new(x + untried.trailing_zeros() as i64, y));
                    if !tried.hold(&first) {
                        others.extend(self.try_island(first, &mut tried));
                    }
                    untried &= !tried.bits(x, y) as u64;
                }
            }
        }
        Ok(others)
    }

    fn try_island(&mut self, first: Patch, tried: &mut Marks) -> Option<Patch> {
        let island = self.whole_islands(first);
        let (Ok(reached) | Err(reached)) = &island;
        tried.add(reached);
        let island = island.inspect_err(|reached| self.hopeless.add(reached)).ok()?;
        match trial::run(self.plane, &island, Ties::OneWay, ISLAND_GENERATIONS) {
            Verdict::Repeats(cycle) => self.record(cycle),
            Verdict::Fades => {}
            _ => return Some(island),
        }
        None
    }

    /// Adds to `group` all that it meets within the round, and returns it if that decides nothing.
    fn grow(&mut self, group: &Patch, round: &mut Round) -> Option<Patch> {
        if round.tried.hold(group) {
            return None;
        }
        // What is met late may repeat before the meeting, so only what is met early shares the group's fate.
        let mut bound = group.clone();
        let mut group = group.clone();
        let mut all_met_early = true;
        let verdict = loop {
            if self.is_hopeless(&group) {
                break Verdict::Hopeless;
            }
            let verdict = trial::run(self.plane, &group, Ties::BothWays, round.generations);
            let Verdict::Needs { others, generation } = verdict else { break verdict };
            match round.joined(&group, &others).and_then(|joined| self.whole_islands(joined).ok()) {
                Some(more) if more.population() > group.population() => group = more,
                _ => break Verdict::Hopeless,
            }
            all_met_early &= generation <= round.periods_done + 1;
            if all_met_early {
                bound.clone_from(&group);
            }
        };
        round.tried.add(&bound);
        match verdict {
            Verdict::Repeats(cycle) => {
                round.tried.add(&group);
                self.record(cycle);
            }
            Verdict::Hopeless => self.hopeless.add(&bound),
            Verdict::Undecided => return Some(group),
            Verdict::Fades | Verdict::Needs { .. } => {}
        }
        None
    }

    fn is_hopeless(&self, cells: &Patch) -> bool {
        !cells.lies_on(|left, y| !self.hopeless.bits(left, y))
    }

    fn record(&mut self, cycle: Cycle) {
        let (cycle, corner) = cycle.at_origin();
        self.sightings.entry(cycle).or_default().push(self.plane.cell(corner));
    }

    /// Adds every live cell that is connected to `cells`. The error holds those reached before giving up.
    fn whole_islands(&self, mut cells: Patch) -> Result<Patch, Patch> {
        // Anything larger than a wrapping board would hold some of its cells twice.
        let Size { width, height } = self.plane.board.size();
        // The frame must hold the neighbours too.
        let longest = MAX_OBJECT_SIDE.min((FRAME - 2 * self.plane.stepper.range()) as u32);
        let largest = Size::new(width.min(longest), height.min(longest));
        loop {
            cells = cells.centred();
            let size = cells.region().size();
            if !largest.holds(size) || self.is_hopeless(&cells) {
                return Err(cells);
            }
            let more = self.plane.stepper.widened(&cells).masked(|left, y| self.plane.bits(left, y));
            if more == cells {
                return Ok(cells);
            }
            cells = more;
        }
    }
}
