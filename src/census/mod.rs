//! Counts the objects on a board, told apart and coded as Catagolue does.
//!
//! Each island of touching cells is run alone and among its surroundings at once. Where the two runs differ, the
//! cells to blame join it and it starts again. What comes back to its own shape undisturbed is an object, unless it
//! divides into parts that each run alone just the same. `tile` leads that search, `trial` makes one such run, `sieve`
//! throws chaos out early, and `tally` settles which object each cell counts for.
//!
//! Something that holds only because of a dead edge does repeat, so it counts, under the code of its cells.
//! Something that reaches all the way round a wrapping board has no code, so its cells are unsettled.

mod apgcode;
mod cycle;
mod marks;
mod names;
mod patch;
mod plane;
mod sieve;
mod strips;
mod tally;
#[cfg(test)]
mod tests;
mod tile;
mod trial;
mod unbounded;

use rayon::prelude::*;

use self::{plane::Plane, tile::Sightings};
use crate::{
    cancel::CancelToken,
    engine::{self, Device},
    rule::Rule,
    words::grouped,
    world::{Board, Moment, Point, Rect, World, memory},
};

/// The generations within which an object must repeat.
pub const MAX_PERIOD: u32 = 120;

/// The cells of anything wider or taller are unsettled.
pub const MAX_OBJECT_SIDE: u32 = 100;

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
    match moment {
        Moment::OnBoard(snapshot) => Ok(take(&snapshot.world, snapshot.rule, cpu, token)?),
        Moment::OnPlane(snapshot) if snapshot.tree.leaves() > unbounded::MOST_LEAVES => Err(CensusError::TooLarge),
        Moment::OnPlane(snapshot) => Ok(unbounded::take(&snapshot.tree, snapshot.rule, cpu, token)?),
    }
}

/// Works on all cores. `cpu` steps small parts of the board, many at once. The token counts the cells, live or dead,
/// that have been searched. There is no census if it is cancelled.
fn take(world: &World, rule: Rule, cpu: &dyn Device, token: &CancelToken) -> engine::Result<Option<Census>> {
    let board = &*world.board()?;
    let plane = Plane { board, edges: world.edges(), rule };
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
    let kinds = tally::kinds(rule, &sightings, (plane, Board::new(board.size())?), token)?;
    let population = board.population();
    let unsettled_cells = population - kinds.iter().map(|kind| kind.cells).sum::<u64>();
    Ok((!token.is_cancelled()).then_some(Census { population, kinds, unsettled_cells }))
}
