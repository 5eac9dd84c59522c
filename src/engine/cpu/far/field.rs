//! Tiles that exist only where there are cells, of which each step takes the parts that a change can reach.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u64x8};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    tile::{ROW_WORDS, Row, SIDE, Tile, columns_of, words_of},
    totals::{Counter, Patch},
};
use crate::{
    engine::{Cpu, Digest, decay::Decay},
    rule::{LongRange, Rule},
    world::{Board, Bounds, Edges, OutOfMemory, Point, Region, Size, is_blank, or_bits},
};

/// With fewer cells to step, handing them to other threads takes longer than stepping them.
const LEAST_SHARED_CELLS: u64 = 1 << 17;

pub struct Field {
    cpu: Cpu,
    counter: Counter,
    decay: Decay,
    range: i64,
    /// The plane has none.
    bounds: Option<Bounds>,
    /// Both by column and row.
    tiles: FxHashMap<Point, Tile>,
    /// The part of each tile that the next step may change, counted from that tile's corner.
    awake: FxHashMap<Point, Region>,
    /// Kept from step to step for their memory.
    jobs: Vec<Job>,
    pub most_bytes: u64,
}

/// One step of a part of a tile.
#[derive(Default)]
struct Job {
    place: Point,
    part: Region,
    /// What the rule would have alive in those rows.
    lives: Vec<Row>,
    tile: Option<Tile>,
    changed: Option<Region>,
}

/// The part of a region that lies in one tile.
struct Piece {
    place: Point,
    /// From the tile's corner.
    part: Region,
    /// Where that part begins, from the region's corner.
    offset: Point,
}

impl Field {
    pub fn new(cpu: Cpu, rule: Rule, far: LongRange, bounds: Option<Bounds>) -> Self {
        Self {
            counter: Counter::new(cpu.level, far),
            cpu,
            decay: Decay::of(rule),
            range: far.range.into(),
            bounds,
            tiles: FxHashMap::default(),
            awake: FxHashMap::default(),
            jobs: Vec::new(),
            most_bytes: u64::MAX,
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = (Point, &Tile)> {
        self.tiles.iter().map(|(&place, tile)| (place, tile))
    }

    pub(super) fn sheets(&self) -> usize {
        self.decay.sheets
    }

    /// A board comes again beyond a wrapping edge, as often as the region reaches round it.
    fn pieces(&self, region: Region) -> impl Iterator<Item = Piece> + use<> {
        let side = |side: fn(Bounds) -> u32| self.bounds.map(|bounds| (i64::from(side(bounds)), bounds.edges));
        let across = cut(region.corner.x..region.end.x, side(|bounds| bounds.size.width));
        let down = cut(region.corner.y..region.end.y, side(|bounds| bounds.size.height));
        down.flat_map(move |(top, ys)| {
            across.clone().map(move |(left, xs)| {
                let place = Point::new(xs.start.div_euclid(SIDE), ys.start.div_euclid(SIDE));
                let part = Region { corner: Point::new(xs.start, ys.start), end: Point::new(xs.end, ys.end) };
                Piece { place, part: part.moved(-corner_of(place)), offset: Point::new(left, top) - region.corner }
            })
        })
    }

    /// Has the next step take every cell within range of these.
    pub fn wake_around(&mut self, changed: Region) {
        let mut region = changed.grown(self.range);
        // More than once round a board wakes no more.
        if let Some(Bounds { size, edges: Edges::Wrap }) = self.bounds {
            region.end.x = region.end.x.min(region.corner.x + i64::from(size.width));
            region.end.y = region.end.y.min(region.corner.y + i64::from(size.height));
        }
        for Piece { place, part, .. } in self.pieces(region) {
            self.awake.entry(place).and_modify(|awake| *awake = awake.union(part)).or_insert(part);
        }
    }

    fn make_tile(&mut self, place: Point) -> Result<(), OutOfMemory> {
        if !self.tiles.contains_key(&place) {
            let needed_bytes = Tile::bytes(self.decay.sheets);
            // A step holds one more sheet of each.
            if (self.tiles.len() as u64 + 1) * (needed_bytes + Tile::bytes(1)) > self.most_bytes {
                return Err(OutOfMemory { needed_bytes });
            }
            self.tiles.insert(place, Tile::new(self.decay.sheets)?);
        }
        Ok(())
    }

    /// Takes over the whole words that hold `region`, from a board whose top left is at `corner`, which begins a word.
    /// It wakes only what that changes.
    pub fn write(&mut self, board: &Board, corner: Point, region: Region) -> Result<(), OutOfMemory> {
        for Piece { place, part, .. } in self.pieces(region) {
            let in_board = corner_of(place) - corner;
            let words = words_of(part);
            let row = |sheet: usize, y: i64| {
                let first = (in_board.x / 64 + words.start as i64) as usize;
                board.sheet(sheet).map(|sheet| &sheet.row((in_board.y + y) as u32)[first..][..words.len()])
            };
            if !(part.corner.y..part.end.y).filter_map(|y| row(0, y)).all(is_blank) {
                self.make_tile(place)?;
            }
            let Some(tile) = self.tiles.get_mut(&place) else { continue };
            let mut changed: Option<Region> = None;
            for y in part.corner.y..part.end.y {
                for (sheet, own) in tile.sheets_at_mut(y).iter_mut().enumerate() {
                    for (word, &bits) in words.clone().zip(row(sheet, y).unwrap_or(&[0; ROW_WORDS])) {
                        if std::mem::replace(&mut own[word], bits) != bits {
                            let cells = Region::new(Point::new(64 * word as i64, y), Size::new(64, 1));
                            changed = Some(changed.map_or(cells, |earlier| earlier.union(cells)));
                        }
                    }
                }
            }
            changed.into_iter().for_each(|changed| self.wake_around(changed.moved(corner_of(place))));
        }
        Ok(())
    }

    /// The region must not reach beyond an edge.
    pub fn read(&self, region: Region) -> Result<Board, OutOfMemory> {
        let sheet = |sheet: usize| {
            Board::from_rows(region.size(), |y, row| {
                let y = region.corner.y + i64::from(y);
                for column in region.corner.x.div_euclid(SIDE)..=(region.end.x - 1).div_euclid(SIDE) {
                    let Some(tile) = self.tiles.get(&Point::new(column, y.div_euclid(SIDE))) else { continue };
                    for (x, bits) in (column * SIDE..).step_by(64).zip(tile.sheets_at(y.rem_euclid(SIDE))[sheet]) {
                        or_bits(row, x - region.corner.x, bits);
                    }
                }
            })
        };
        Ok(Board::of_sheets((0..self.decay.sheets).map(sheet).collect::<Result<Vec<_>, _>>()?))
    }

    pub fn digest(&mut self) -> Digest {
        let level = self.cpu.level;
        // Without this, the compiler may not use the processor's instruction for counting bits.
        let of_tile = |(&place, tile): (&Point, &mut Tile)| dispatch!(level, _ => tile.digest(place));
        self.tiles.iter_mut().map(of_tile).fold(Digest::default(), |sum, digest| sum + digest)
    }

    /// One generation. After an error the cells are as they were.
    pub fn step(&mut self) -> Result<(), OutOfMemory> {
        let threads = self.cpu.threads.clone();
        let cells: u64 = self.awake.values().map(|part| part.size().cells()).sum();
        if threads.current_num_threads() > 1 && self.awake.len() > 1 && cells >= LEAST_SHARED_CELLS {
            threads.install(|| self.step_on(true))
        } else {
            self.step_on(false)
        }
    }

    fn step_on(&mut self, is_shared: bool) -> Result<(), OutOfMemory> {
        let mut jobs = std::mem::take(&mut self.jobs);
        jobs.resize_with(self.awake.len(), Job::default);
        for (job, (&place, &part)) in jobs.iter_mut().zip(&self.awake) {
            job.place = place;
            job.part = part;
        }
        let level = self.cpu.level;
        for_each(&mut jobs, is_shared, |job| dispatch!(level, simd => self.judge(simd, job)));
        for job in jobs.iter().filter(|job| !job.lives.iter().all(|row| is_blank(row))) {
            self.make_tile(job.place)?;
        }
        jobs.iter_mut().for_each(|job| job.tile = self.tiles.remove(&job.place));
        for_each(&mut jobs, is_shared, |job| {
            let advance =
                |tile: &mut Tile| dispatch!(level, simd => tile.advance(simd, self.decay, job.part, &job.lives));
            job.changed = job.tile.as_mut().and_then(advance);
        });
        self.awake.clear();
        for job in &mut jobs {
            if let Some(tile) = job.tile.take().filter(|tile| job.changed.is_some() || !tile.is_empty()) {
                self.tiles.insert(job.place, tile);
            }
            if let Some(changed) = job.changed {
                self.wake_around(changed.moved(corner_of(job.place)));
            }
        }
        self.jobs = jobs;
        Ok(())
    }

    #[inline(always)]
    fn judge<S: Simd>(&self, simd: S, Job { place, part, lives, .. }: &mut Job) {
        lives.clear();
        lives.resize(part.height() as usize, [0; ROW_WORDS]);
        if let Some(tile) = self.tiles.get(place) {
            for (y, row) in (part.corner.y..).zip(&mut *lives) {
                tile.firing_at(simd, y).store_array(row);
            }
        }
        let words = words_of(*part);
        let corner = Point::new(64 * words.start as i64, part.corner.y);
        let region = Region { corner, end: part.end }.moved(corner_of(*place)).grown(self.range);
        let row_words = words.len() + (2 * self.range as usize + 1).div_ceil(64);
        self.counter.step(&self.patch(simd, region, row_words), lives, words);
    }

    /// The firing cells of a region.
    #[inline(always)]
    fn patch<S: Simd>(&self, simd: S, region: Region, row_words: usize) -> Patch {
        // A piece's first and last words may lie partly before or after the patch, though none of its cells do.
        let mut words = vec![0; row_words * region.height() as usize + 2];
        for Piece { place, part, offset } in self.pieces(region) {
            let Some(tile) = self.tiles.get(&place) else { continue };
            let within = u64x8::load_array(simd, columns_of(part));
            let own = words_of(part);
            let first_bit = (64 + offset.x - part.corner.x % 64) as usize;
            let shift = first_bit as u32 % 64;
            for (row, y) in (offset.y as usize..).zip(part.corner.y..part.end.y) {
                let fires = (tile.firing_at(simd, y) & within).to_array();
                let target = &mut words[row * row_words + first_bit / 64..][..=own.len()];
                let mut carried = 0;
                for (word, bits) in target.iter_mut().zip(&fires[own.clone()]) {
                    *word |= bits << shift | carried;
                    carried = bits.unbounded_shr(64 - shift);
                }
                target[own.len()] |= carried;
            }
        }
        words.pop();
        words.remove(0);
        Patch { words, row_words }
    }
}

fn for_each(jobs: &mut [Job], is_shared: bool, work: impl Fn(&mut Job) + Send + Sync) {
    if is_shared { jobs.par_iter_mut().for_each(work) } else { jobs.iter_mut().for_each(work) }
}

pub(super) fn corner_of(place: Point) -> Point {
    Point::new(place.x * SIDE, place.y * SIDE)
}

/// Cuts a span of one axis at each tile's edge and each of the board's, whose side and edges are given. For each
/// stretch it gives where that begins in the span, and the cells that lie there.
fn cut(span: Range<i64>, board: Option<(i64, Edges)>) -> impl Iterator<Item = (i64, Range<i64>)> + Clone {
    let Range { mut start, end } = match board {
        Some((side, Edges::Dead)) => span.start.max(0)..span.end.min(side),
        Some((_, Edges::Wrap)) | None => span,
    };
    std::iter::from_fn(move || {
        let first = board.map_or(start, |(side, _)| start.rem_euclid(side));
        let to_edge = board.map_or(i64::MAX, |(side, _)| side - first);
        let length = (end - start).min(SIDE - first.rem_euclid(SIDE)).min(to_edge);
        let begins = start;
        start += length.max(0);
        (length > 0).then_some((begins, first..first + length))
    })
}
