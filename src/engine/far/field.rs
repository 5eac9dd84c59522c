//! Tiles that exist only where there are cells, of which each step takes the parts that a change can reach.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    tile::{ROW_WORDS, SIDE, Tile, bits_within, words_of},
    totals::{Counter, Patch},
};
use crate::{
    engine::{Cpu, Digest, decay::Decay},
    rule::{LongRange, Rule},
    world::{Board, Bounds, Edges, OutOfMemory, Point, Region, is_blank, or_bits},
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
    pub most_bytes: u64,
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
    /// It wakes nothing.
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
            for y in part.corner.y..part.end.y {
                for (index, word) in words.clone().enumerate() {
                    for (sheet, bits) in tile.sheets_at_mut(y, word).iter_mut().enumerate() {
                        *bits = row(sheet, y).map_or(0, |row| row[index]);
                    }
                }
            }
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
                    for word in 0..ROW_WORDS {
                        let x = column * SIDE + 64 * word as i64 - region.corner.x;
                        or_bits(row, x, tile.sheets_at(y.rem_euclid(SIDE), word)[sheet]);
                    }
                }
            })
        };
        Ok(Board::of_sheets((0..self.decay.sheets).map(sheet).collect::<Result<Vec<_>, _>>()?))
    }

    pub fn digest(&mut self) -> Digest {
        let level: Level = self.cpu.level;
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
        let judge = |(&place, &part): (&Point, &Region)| (place, part, self.lives_in(place, part));
        let judged: Vec<_> =
            if is_shared { self.awake.par_iter().map(judge).collect() } else { self.awake.iter().map(judge).collect() };
        for (place, ..) in judged.iter().filter(|(.., lives)| !is_blank(lives)) {
            self.make_tile(*place)?;
        }
        let with_tile =
            |(place, part, lives): (Point, Region, Vec<u64>)| Some((place, part, lives, self.tiles.remove(&place)?));
        let jobs: Vec<_> = judged.into_iter().filter_map(with_tile).collect();
        let decay = self.decay;
        let advance = |(place, part, lives, mut tile): (Point, Region, Vec<u64>, Tile)| {
            (place, tile.advance(decay, part, &lives), tile)
        };
        let done: Vec<_> = if is_shared {
            jobs.into_par_iter().map(advance).collect()
        } else {
            jobs.into_iter().map(advance).collect()
        };
        self.awake.clear();
        for (place, changed, tile) in done {
            if changed.is_some() || !tile.is_empty() {
                self.tiles.insert(place, tile);
            }
            if let Some(changed) = changed {
                self.wake_around(changed.moved(corner_of(place)));
            }
        }
        Ok(())
    }

    /// What the rule would have alive, in the whole words that hold a part of a tile.
    fn lives_in(&self, place: Point, part: Region) -> Vec<u64> {
        let words = words_of(part);
        let mut lives = vec![0; words.len() * part.height() as usize];
        if let Some(tile) = self.tiles.get(&place) {
            for (y, row) in (part.corner.y..).zip(lives.chunks_exact_mut(words.len())) {
                row.iter_mut().zip(words.clone()).for_each(|(bits, word)| *bits = tile.firing_at(y, word));
            }
        }
        let corner = Point::new(64 * words.start as i64, part.corner.y);
        let region = Region { corner, end: part.end }.moved(corner_of(place)).grown(self.range);
        let row_words = words.len() + (2 * self.range as usize + 1).div_ceil(64);
        self.counter.step(&self.patch(region, row_words), &mut lives, words.len());
        lives
    }

    /// The firing cells of a region.
    fn patch(&self, region: Region, row_words: usize) -> Patch {
        let mut words = vec![0; row_words * region.height() as usize];
        for Piece { place, part, offset } in self.pieces(region) {
            let Some(tile) = self.tiles.get(&place) else { continue };
            let within: [u64; ROW_WORDS] = std::array::from_fn(|word| bits_within(word, part.corner.x..part.end.x));
            let rows = words[offset.y as usize * row_words..].chunks_exact_mut(row_words);
            for (y, row) in (part.corner.y..part.end.y).zip(rows) {
                for word in words_of(part) {
                    or_bits(row, offset.x + 64 * word as i64 - part.corner.x, tile.firing_at(y, word) & within[word]);
                }
            }
        }
        Patch { words, row_words }
    }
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
