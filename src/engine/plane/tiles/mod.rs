//! Tiles: the plane in squares that exist only near live cells, and that sleep while nothing near them changes.
//!
//! If a pass left a tile's window as it was, the next pass will leave the tile so too, and the other buffer already
//! holds the result. So a tile sleeps whenever its period divides the pass.

mod pass;
mod tile;
mod trees;

use bytemuck::Zeroable;
use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use self::{
    pass::{MISSING, Pass, Reached, TileSet},
    tile::{AROUND, Cells, MARGIN, SELF},
};
use super::{
    kernel::Kernel,
    slab::{NoRoom, Slab},
};
use crate::{rule::Phase, world::Point};

pub const GENERATIONS_PER_PASS: u32 = MARGIN as u32;

/// With fewer, handing tiles to another thread takes longer than stepping them.
const LEAST_TILES_PER_THREAD: usize = 32;
/// A thread that is ahead takes over shares from one that is behind. Each share's findings must be merged, though.
const SHARES_PER_THREAD: usize = 8;
const MOST_SHARES: usize = 32;

pub struct Tiles {
    kernel: Kernel,
    phase: Phase,
    /// The first is current, and the second is where the next pass writes. Each tile has its sheets side by side.
    cells: [Slab<Cells>; 2],
    /// Each tile's column and row, and its neighbours.
    places: Vec<Point>,
    around: Vec<[u32; AROUND]>,
    numbers: FxHashMap<Point, u32>,
    /// The numbers of the tiles that have been dropped.
    free: TileSet,
    awake: TileSet,
    /// The length and the phase of the pass that `awake` is for. It says nothing about any other pass.
    awake_for: Option<(u32, Phase)>,
    reached: Vec<Reached>,
    tiles_at_next_sweep: usize,
    pub most_bytes: u64,
}

impl Tiles {
    fn new(kernel: Kernel, phase: Phase, most_bytes: u64) -> Result<Self, NoRoom> {
        Ok(Self {
            cells: [Slab::zeroed(kernel.sheets())?, Slab::zeroed(kernel.sheets())?],
            kernel,
            phase,
            places: vec![Point::ORIGIN],
            around: vec![[MISSING; AROUND]],
            numbers: FxHashMap::default(),
            free: TileSet::default(),
            awake: TileSet::default(),
            awake_for: None,
            reached: vec![Reached::default()],
            tiles_at_next_sweep: 0,
            most_bytes,
        })
    }

    /// Its two buffers, its links and its entry in the map.
    pub fn bytes_of_one(sheets: usize) -> u64 {
        (2 * sheets * size_of::<Cells>()) as u64 + 128
    }

    /// A tile's current cells in one sheet.
    fn cells_of(&self, tile: u32, sheet: usize) -> &Cells {
        self.cells[0].at(tile as usize * self.kernel.sheets() + sheet)
    }

    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    /// About how many the next pass steps.
    pub fn awake(&self, generations: u32) -> usize {
        if self.awake_for == Some((generations, self.phase)) { self.awake.count() } else { self.count() }
    }

    /// How many threads a pass of so many tiles can keep busy.
    pub fn threads_for(tiles: usize) -> usize {
        (tiles / LEAST_TILES_PER_THREAD).max(1)
    }

    pub fn population(&self) -> u64 {
        let cells = self.cells[0].as_slice().iter().step_by(self.kernel.sheets());
        // Without this, the compiler may not use the processor's instruction for counting bits.
        dispatch!(self.kernel.level, _ => {
            let mut population = 0;
            for tile in cells {
                population += tile.population();
            }
            population
        })
    }

    /// With more than one thread, it must be called in their pool. After an error the plane is as it was.
    pub fn pass(&mut self, generations: u32, threads: usize) -> Result<(), NoRoom> {
        let this_pass = (generations, self.phase);
        if self.awake_for.take() != Some(this_pass) {
            self.wake_all()?;
        }
        let shares = if threads > 1 { (SHARES_PER_THREAD * threads).min(MOST_SHARES.max(threads)) } else { 1 };
        let shares = shares.min(Self::threads_for(self.awake.count()));
        self.prepare_for(shares);
        let [source, target] = &mut self.cells;
        let pass = Pass {
            kernel: &self.kernel,
            phase: self.phase,
            generations,
            source: source.as_slice(),
            around: &self.around,
        };
        pass.run(&self.awake, target.as_mut_slice(), &mut self.reached[..shares]);
        self.cells.swap(0, 1);
        self.phase = self.kernel.stepping.rule.phase_after(self.phase, generations.into());
        self.awake.clear();
        // If there is no room for the new tiles, the next pass starts afresh, and says so.
        if self.wake_those_reached().is_ok() {
            self.awake_for = Some(this_pass);
            self.sweep_if_due();
        }
        Ok(())
    }

    fn prepare_for(&mut self, shares: usize) {
        self.reached.resize_with(shares.max(self.reached.len()), Reached::default);
        self.reached.iter_mut().for_each(|reached| reached.tiles.make_room(self.places.len()));
    }

    /// Wakes every tile whose window has a live cell, and drops the others.
    fn wake_all(&mut self) -> Result<(), NoRoom> {
        self.prepare_for(1);
        self.awake.make_room(self.places.len());
        self.awake.clear();
        let not_dead = self.cells[0].as_slice().iter().step_by(self.kernel.sheets());
        for (tile, (cells, around)) in (0..).zip(not_dead.zip(&self.around)) {
            self.reached[0].add(tile, around, cells.reach());
        }
        let woken = self.wake_those_reached();
        self.drop_empty_sleepers();
        woken
    }

    fn wake_those_reached(&mut self) -> Result<(), NoRoom> {
        let mut missing = Vec::new();
        for reached in &mut self.reached {
            self.awake.take_from(&mut reached.tiles);
            missing.append(&mut reached.missing);
        }
        for (tile, place) in missing {
            let neighbour = self.tile_at(self.places[tile as usize] + offset_of(place), tile)?;
            self.awake.add(neighbour);
        }
        Ok(())
    }

    /// Makes it if it is missing, with a number near that of `beside`. Threads share the tiles out by number, and
    /// reading a neighbour from another core's cache is slow.
    fn tile_at(&mut self, place: Point, beside: u32) -> Result<u32, NoRoom> {
        if let Some(&tile) = self.numbers.get(&place) {
            return Ok(tile);
        }
        let has_free = self.count() + 1 < self.places.len();
        let free = if has_free { self.free.take_near(beside) } else { None };
        let tile = free.map_or_else(|| self.add_tile(), Ok)?;
        self.places[tile as usize] = place;
        self.numbers.insert(place, tile);
        for index in 0..AROUND {
            if let Some(&neighbour) = self.numbers.get(&(place + offset_of(index))) {
                self.around[tile as usize][index] = neighbour;
                self.around[neighbour as usize][AROUND - 1 - index] = tile;
            }
        }
        Ok(tile)
    }

    fn add_tile(&mut self) -> Result<u32, NoRoom> {
        let tile = self.places.len();
        let sheets = self.kernel.sheets();
        if (tile as u64 + 1) * Self::bytes_of_one(sheets) > self.most_bytes {
            return Err(NoRoom);
        }
        for buffer in &mut self.cells {
            while buffer.len() < (tile + 1) * sheets {
                buffer.push(&Cells::zeroed())?;
            }
        }
        self.places.push(Point::ORIGIN);
        self.around.push([MISSING; AROUND]);
        self.awake.make_room(tile + 1);
        self.free.make_room(tile + 1);
        u32::try_from(tile).map_err(|_| NoRoom)
    }

    /// A ship leaves a trail of empty tiles.
    fn sweep_if_due(&mut self) {
        if self.count() >= self.tiles_at_next_sweep {
            self.drop_empty_sleepers();
        }
    }

    fn drop_empty_sleepers(&mut self) {
        for tile in 1..self.places.len() {
            let around = self.around[tile];
            if around[SELF] == MISSING || self.awake.has(tile as u32) || self.cells_of(tile as u32, 0).reach() != 0 {
                continue;
            }
            for (index, neighbour) in around.into_iter().enumerate() {
                self.around[neighbour as usize][AROUND - 1 - index] = MISSING;
            }
            self.around[tile] = [MISSING; AROUND];
            let sheets = self.kernel.sheets();
            self.cells[1].as_mut_slice()[tile * sheets..][..sheets].fill(Cells::zeroed());
            self.numbers.remove(&self.places[tile]);
            self.free.add(tile as u32);
        }
        self.tiles_at_next_sweep = self.count() + self.places.len() / 4 + 16;
    }
}

/// From a tile to one of those [`AROUND`] it.
fn offset_of(index: usize) -> Point {
    Point::new(index as i64 % 3 - 1, index as i64 / 3 - 1)
}
