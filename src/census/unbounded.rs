//! The census of a plane. Each tile with live cells is searched on a small board of its own, so distance costs nothing.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Census, MAX_OBJECT_SIDE, MAX_PERIOD, TILES_PER_BATCH,
    plane::Plane,
    stepper::Stepper,
    tally::{self, Claims},
    tile::{self, Sightings, TILE_SIDE},
};
use crate::{
    cancel::CancelToken,
    engine::{self, Device},
    rule::Rule,
    world::{
        Cell, Edges, FarPoint, OutOfMemory, Point, Rect, Region, Size, Tree, memory,
        tree::{Builder, Node, place_of},
    },
};

pub const MOST_LEAVES: u64 = 1 << 24;
/// At a range of 1, nothing further from a tile bears on what is in it. At any range, no trial looks further.
const MARGIN: u32 = (MAX_OBJECT_SIDE + MAX_PERIOD).next_multiple_of(64);
/// A pattern that is beyond reach has the empty rows and columns of such blocks taken out.
const BLOCK_LEVEL: u32 = 32;

/// The token counts leaves. Objects that are beyond reach are counted, and have no places.
pub fn take(tree: &Tree, rule: Rule, cpu: &dyn Device, token: &CancelToken) -> engine::Result<Option<Census>> {
    if tree.level() <= Region::REACH.ilog2() {
        return within_reach(tree, rule, cpu, token);
    }
    let squeezed = Squeezed::new(tree)?;
    let mut census = within_reach(&squeezed.tree, rule, cpu, token)?;
    for kind in census.iter_mut().flat_map(|census| &mut census.kinds) {
        kind.places = kind.places.iter().filter_map(|&place| squeezed.true_place(place).near()).collect();
    }
    Ok(census)
}

fn within_reach(tree: &Tree, rule: Rule, cpu: &dyn Device, token: &CancelToken) -> engine::Result<Option<Census>> {
    let stepper = &Stepper::new(rule, tree.phase());
    let mut tiles = Vec::new();
    tree.visit(Region::WITHIN_REACH.grown(1), TILE_SIDE.ilog2(), |square| {
        tiles.push((square.region(), square.node.leaves()))
    });
    let search = |&(tile, leaves): &(Region, u64)| -> engine::Result<(Point, Sightings)> {
        let around = tile.grown(MARGIN.into());
        let plane = Plane { board: &tree.read(around)?, edges: Edges::Dead, stepper };
        let found = tile::search(plane, cpu, Rect::new(Cell::new(MARGIN, MARGIN), Size::square(TILE_SIDE)), token)?;
        token.add_done(leaves);
        Ok((around.corner, found))
    };
    let mut sightings = Sightings::<Point>::new();
    let mut kept_bytes = 0;
    for batch in tiles.chunks(TILES_PER_BATCH) {
        // A list that grows may double, and the claims take about twice as much again.
        memory::ensure(3 * kept_bytes)?;
        for (origin, found) in batch.par_iter().with_max_len(1).map(search).collect::<Result<Vec<_>, _>>()? {
            for (cycle, corners) in found {
                kept_bytes += (corners.len() * size_of::<Point>()) as u64;
                sightings.entry(cycle).or_default().extend(corners.into_iter().map(|corner| origin + corner.into()));
            }
        }
        if token.is_cancelled() {
            return Ok(None);
        }
    }
    let kinds = tally::kinds(stepper, &sightings, Squares::default(), token)?;
    let population = tree.population().saturating_u64();
    let unsettled_cells = population - kinds.iter().map(|kind| kind.cells).sum::<u64>();
    Ok((!token.is_cancelled()).then_some(Census { population, kinds, unsettled_cells }))
}

/// A bit for each cell of the squares of 8×8 that have any.
#[derive(Default)]
struct Squares(FxHashMap<Point, u64>);

fn square_and_bit(Point { x, y }: Point) -> (Point, u64) {
    (Point::new(x >> 3, y >> 3), 1 << (8 * (y & 7) + (x & 7)))
}

impl Claims for Squares {
    fn place_of(&self, point: Point) -> Point {
        point
    }

    fn has(&self, place: Point) -> bool {
        let (square, bit) = square_and_bit(place);
        self.0.get(&square).is_some_and(|cells| cells & bit != 0)
    }

    fn add(&mut self, place: Point) {
        let (square, bit) = square_and_bit(place);
        *self.0.entry(square).or_default() |= bit;
    }
}

/// The same blocks, with those that touched still touching and no others.
struct Squeezed {
    tree: Tree,
    /// The true column, and the true row, of each of its own.
    lines: [Vec<BigInt>; 2],
}

impl Squeezed {
    fn new(tree: &Tree) -> Result<Self, OutOfMemory> {
        let sheets: Vec<Vec<Block>> =
            (0..tree.sheets()).map(|sheet| blocks(&tree.sheet(sheet), tree.level())).collect();
        // A line on each side of every block keeps the others apart.
        let lines = [0, 1].map(|axis| {
            let beside = sheets[0].iter().flat_map(|(place, _)| (-1..=1).map(move |by| &place[axis] + by));
            beside.collect::<BTreeSet<BigInt>>().into_iter().collect::<Vec<BigInt>>()
        });
        let placed = |(place, node): Block| {
            let [x, y] = [0, 1].map(|axis| lines[axis].partition_point(|line| *line < place[axis]) as i64);
            (Point::new(x, y), node)
        };
        let squeezed =
            |blocks: Vec<Block>| Tree::of_squares(blocks.into_iter().map(placed), BLOCK_LEVEL, &mut Builder::default());
        let sheets: Vec<Tree> = sheets.into_iter().map(squeezed).collect::<Result<_, _>>()?;
        Ok(Self { tree: Tree::of_sheets(sheets).in_phase(tree.phase()), lines })
    }

    fn true_place(&self, place: Point) -> FarPoint {
        let Point { x, y } = place - Tree::CENTRE;
        let along = |axis: usize, cell: i64| {
            (&self.lines[axis][(cell >> BLOCK_LEVEL) as usize] << BLOCK_LEVEL) + cell % (1 << BLOCK_LEVEL)
        };
        &FarPoint { x: along(0, x), y: along(1, y) } + &Tree::CENTRE.into()
    }
}

/// With its column and row, counted from the plane's centre.
type Block = ([BigInt; 2], Node);

/// Those of a tree with two states that have live cells. It is no higher than `root_level`.
fn blocks(tree: &Tree, root_level: u32) -> Vec<Block> {
    let half = -(BigInt::from(1) << (root_level - 1 - BLOCK_LEVEL));
    let mut blocks = vec![([half.clone(), half], tree.root_at(root_level))];
    for level in (0..root_level - BLOCK_LEVEL).rev() {
        let mut quarters = Vec::new();
        for ([x, y], node) in blocks {
            for (index, quarter) in node.quarters().iter().enumerate().filter(|(_, quarter)| !quarter.is_empty()) {
                let (right, down) = place_of(index);
                let place = [&x + (BigInt::from(right) << level), &y + (BigInt::from(down) << level)];
                quarters.push((place, quarter.clone()));
            }
        }
        blocks = quarters;
    }
    blocks
}
