//! Counts the objects on a board, told apart and coded as Catagolue does.
//!
//! Each island of touching cells is run alone and among its surroundings at once. Where the two runs differ, the
//! cells to blame join it and it starts again. What comes back to its own shape undisturbed is an object, unless it
//! divides into parts that each run alone just the same. `tile` leads that search, `trial` makes one such run, `sieve`
//! throws chaos out early, and `tally` settles which object each cell counts for. Cells touch if they are neighbours
//! under the rule, of which `stepper` knows all that the others need.
//!
//! Something that holds only because of a dead edge does repeat, so it counts, under the code of its cells.
//! Something that reaches all the way round a wrapping board has no code, so its cells are unsettled.

mod apgcode;
pub mod ash;
mod births;
mod cycle;
mod division;
#[cfg(test)]
mod family_tests;
mod figure;
mod marks;
pub mod names;
mod patch;
mod plane;
mod sieve;
mod stepper;
mod strips;
mod tally;
#[cfg(test)]
mod tests;
mod tile;
mod trial;
mod unbounded;

use rayon::prelude::*;

pub use unbounded::take as of_tree;

use self::{plane::Plane, stepper::Stepper, tile::Sightings};
use crate::{
    cancel::CancelToken,
    engine::{self, Device},
    rule::Rule,
    words::grouped,
    world::{Board, Moment, Point, Rect, World, memory},
};

/// The generations within which an object must repeat.
pub const MAX_PERIOD: u32 = 120;

/// The cells of anything wider or taller are unsettled. Under a range above 14 it is less: 128 less twice the range.
pub const MAX_OBJECT_SIDE: u32 = 100;

/// Under a longer range, a trial's frame has no room for an object as wide as a neighbourhood.
pub const MAX_RANGE: u32 = 31;

/// The most places that are kept for one kind.
pub const MAX_PLACES: usize = 10_000;

/// The tiles that are searched between two looks at the free memory.
const TILES_PER_BATCH: usize = 256;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    /// The commonest first, and ties by code.
    pub kinds: Vec<Kind>,
    /// The live cells in no object.
    pub unsettled_cells: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// The canonical apgcode.
    pub code: String,
    /// In lower case. Only Life's objects have names.
    pub name: Option<&'static str>,
    pub count: u64,
    /// The live cells in all of them at this generation.
    pub cells: u64,
    /// The phase and orientation that the code spells, in a tight box.
    pub picture: Board,
    /// The middle of each, from the top row down and from left to right, up to [`MAX_PLACES`].
    pub places: Vec<Point>,
}

#[derive(Debug, thiserror::Error)]
pub enum CensusError {
    #[error(transparent)]
    Engine(#[from] engine::EngineError),
    #[error(
        "the pattern is too large to count; a census takes up to {} patches of 32×32 cells",
        grouped(unbounded::MOST_LEAVES)
    )]
    TooLarge,
    #[error("this rule has no census: it brings empty space to life, so no object stands by itself")]
    NoVacuum,
    #[error("this rule has no census: its range is {0}, and a census takes ranges up to {MAX_RANGE}")]
    RangeTooLong(u32),
}

/// Refuses a rule whose objects cannot be counted.
pub fn check(rule: Rule) -> Result<(), CensusError> {
    match rule.range() {
        _ if !rule.keeps_vacuum() => Err(CensusError::NoVacuum),
        ..=MAX_RANGE => Ok(()),
        range => Err(CensusError::RangeTooLong(range)),
    }
}

/// What the token will have counted when a census is done.
pub fn work_for(moment: &Moment) -> u64 {
    match moment {
        Moment::OnBoard(snapshot) => snapshot.world.size().cells(),
        Moment::OnPlane(snapshot) => snapshot.tree.leaves(),
    }
}

/// There is no census if it is cancelled.
pub fn of(moment: &Moment, cpu: &dyn Device, token: &CancelToken) -> Result<Option<Census>, CensusError> {
    check(moment.rule())?;
    match moment {
        Moment::OnBoard(snapshot) => Ok(take(&snapshot.world, snapshot.rule, cpu, token)?),
        Moment::OnPlane(snapshot) if snapshot.tree.leaves() > unbounded::MOST_LEAVES => Err(CensusError::TooLarge),
        Moment::OnPlane(snapshot) => Ok(of_tree(&snapshot.tree, snapshot.rule, cpu, token)?),
    }
}

/// Works on all cores. `cpu` steps small parts of the board, many at once. The token counts the cells, live or dead,
/// that have been searched. There is no census if it is cancelled.
fn take(world: &World, rule: Rule, cpu: &dyn Device, token: &CancelToken) -> engine::Result<Option<Census>> {
    let board = &*world.board()?;
    let stepper = &Stepper::new(rule, world.phase());
    let plane = Plane { board, edges: world.edges(), stepper };
    let search = |&tile: &Rect| {
        let found = tile::search(plane, cpu, tile, token);
        if !token.is_cancelled() {
            token.add_done(tile.size().cells());
        }
        found
    };
    let mut sightings = Sightings::new();
    let mut kept_bytes = 0;
    for batch in tile::tiles(board.size()).chunks(TILES_PER_BATCH) {
        // A list that grows may double.
        memory::ensure(kept_bytes)?;
        // Tile by tile: left to itself, rayon deals out long runs of them, and the other cores wait for the last.
        let found = batch.par_iter().with_max_len(1).map(search);
        for (cycle, corners) in found.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            kept_bytes += size_of_val(&corners[..]) as u64;
            sightings.entry(cycle).or_default().extend(corners);
        }
        if token.is_cancelled() {
            return Ok(None);
        }
    }
    let kinds = tally::kinds(stepper, &sightings, (plane, Board::new(board.size())?), token)?;
    let population = board.population();
    let unsettled_cells = population - kinds.iter().map(|kind| kind.cells).sum::<u64>();
    Ok((!token.is_cancelled()).then_some(Census { population, kinds, unsettled_cells }))
}
