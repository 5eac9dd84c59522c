//! One pass over one block: copy it with its halo to scratch, step it there, and copy it back.
//!
//! A tile that the last pass left as it was, among neighbours that it also left alone, will come out the same
//! again. The target already holds that result, so the tile is skipped.

use std::{
    cell::RefCell,
    ops::Range,
    sync::{Mutex, PoisonError},
};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::{
    block::{
        Activity, BLOCK_ROWS, Block, GENERATIONS_PER_PASS, GHOSTS, ROW_WORDS, Row, TILE_ROWS, Tiles, digest_rows,
        row_mask, vector,
    },
    circuit::{AnyRule, Circuit, Conway, Sum},
    grid::{Grid, Place},
};
use crate::{
    engine::Digest,
    life::{Edges, Laws, Rule},
};

/// A block and its halo, one row before for loads that reach back a word, and three after for rounding up to pairs.
const SCRATCH_ROWS: usize = (BLOCK_ROWS + 2 * GENERATIONS_PER_PASS) as usize + 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Scratch([[Row; SCRATCH_ROWS]; 2]);

thread_local! {
    static SCRATCH: RefCell<Box<Scratch>> = RefCell::new(bytemuck::zeroed_box());
}

pub struct Pass<'a> {
    pub level: Level,
    pub grid: Grid,
    pub laws: Laws,
    pub generations: u32,
    pub source: &'a [Block],
    pub before: &'a [Activity],
    /// Gets the digest of every generation. No tile may be asleep, since that skips the generations within a pass.
    pub trail: Option<&'a Mutex<Vec<Digest>>>,
}

impl Pass<'_> {
    pub fn step_block(&self, index: usize, target: &mut Block) -> Activity {
        let place = self.grid.place(index);
        let mut awake = self.awake_tiles(&place);
        let mut activity = Activity::default();
        // A lone sleeping tile costs less than the two halos that skipping it would add.
        awake |= awake << 1 & awake >> 1;
        while awake != 0 {
            let first = awake.trailing_zeros();
            let end = first + (awake >> first).trailing_ones();
            awake &= Tiles::MAX.unbounded_shl(end);
            let rows = place.rows.start + first * TILE_ROWS..place.rows.end.min(place.rows.start + end * TILE_ROWS);
            SCRATCH.with_borrow_mut(|scratch| {
                dispatch!(self.level, simd => self.step_rows(simd, place.column, rows, scratch, target, &mut activity));
            });
        }
        activity
    }

    /// The columns on either side. With dead edges too they wrap, and a mask removes what they bring in.
    fn beside(&self, column: u32) -> (u32, u32) {
        let last = self.grid.columns.count - 1;
        (if column == 0 { last } else { column - 1 }, if column == last { 0 } else { column + 1 })
    }

    fn awake_tiles(&self, &Place { column, ref rows }: &Place) -> Tiles {
        let (left, right) = self.beside(column);
        let stirred = |y: u32| {
            let of = |column: u32| self.before[self.grid.index(column, y)];
            of(left).at_right | of(column).changed | of(right).at_left
        };
        let height = self.grid.size.height;
        let stirs = |y: u32| stirred(y % height) >> (y % height % BLOCK_ROWS / TILE_ROWS) & 1 == 1;
        // The board's last tile may be short, and then a change can cross it within one pass.
        let tiles = (rows.len() as u32).div_ceil(TILE_ROWS);
        let above = stirs(rows.start + height - 1) || stirs(rows.start + (height - 1) * TILE_ROWS);
        let below = stirs(rows.end) || stirs(rows.end + TILE_ROWS - 1);
        let from_below = Tiles::MAX << ((rows.len() as u32).saturating_sub(TILE_ROWS) / TILE_ROWS);
        let own = stirred(rows.start);
        let awake = own | own << 1 | own >> 1 | Tiles::from(above) | if below { from_below } else { 0 };
        awake & Tiles::MAX >> (Tiles::BITS - tiles)
    }

    #[inline(always)]
    fn step_rows<S: Simd>(
        &self,
        simd: S,
        column: u32,
        rows: Range<u32>,
        Scratch([from, to]): &mut Scratch,
        target: &mut Block,
        activity: &mut Activity,
    ) {
        let (mut from, mut to) = (from, to);
        let mut top = i64::from(rows.start) - i64::from(self.generations);
        let mut count = rows.len() + 2 * self.generations as usize;
        self.gather(simd, column, top, &mut from[1..=count]);
        for generation in 0..self.generations as usize {
            if self.laws.edges == Edges::Dead {
                self.clear_outside(simd, column, top, &mut from[1..=count]);
            }
            (top, count) = (top + 1, count - 2);
            match self.laws.rule {
                Rule::LIFE => step_generation(simd, &Conway, from, &mut to[1..], count),
                rule => step_generation(simd, &AnyRule::new(simd, rule), from, &mut to[1..], count),
            }
            (from, to) = (to, from);
            if let Some(trail) = self.trail {
                let cells = &from[self.generations as usize - generation..][..rows.len()];
                let (own, index) = (row_mask(self.grid.columns.own(column)), self.grid.index(column, rows.start));
                let digest = digest_rows(simd, cells, &own, index);
                let total = &mut trail.lock().unwrap_or_else(PoisonError::into_inner)[generation];
                *total = *total + digest;
            }
        }
        self.scatter(simd, column, rows.start, &from[1..=count], target, activity);
    }

    /// Fills `windows` with the rows from `top` on, wrapping round, each with its ghost cells.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, column: u32, top: i64, mut windows: &mut [Row]) {
        let (columns, height) = (self.grid.columns, self.grid.size.height);
        let (left, right) = self.beside(column);
        let own = columns.own(column);
        let from_left = GhostCopy::new(simd, columns.own(left).end - GHOSTS, own.start - GHOSTS);
        let from_right = GhostCopy::new(simd, columns.own(right).start, own.end);
        let mut y = top.rem_euclid(height.into()) as u32;
        while !windows.is_empty() {
            let count = windows.len().min((BLOCK_ROWS - y % BLOCK_ROWS).min(height - y) as usize);
            let rows_of =
                |column: u32| &self.source[self.grid.index(column, y)].rows[(y % BLOCK_ROWS) as usize..][..count];
            let (filled, rest) = windows.split_at_mut(count);
            let rows = filled.iter_mut().zip(rows_of(column)).zip(rows_of(left).iter().zip(rows_of(right)));
            for ((window, own), (left, right)) in rows {
                (vector(simd, own) | from_left.apply(simd, left) | from_right.apply(simd, right)).store_array(window);
            }
            (windows, y) = (rest, (y + count as u32) % height);
        }
    }

    /// The ring of cells just outside the board shields it from whatever lies further out.
    #[inline(always)]
    fn clear_outside<S: Simd>(&self, simd: S, column: u32, top: i64, windows: &mut [Row]) {
        for y in [-1, i64::from(self.grid.size.height)] {
            if let Some(window) = usize::try_from(y - top).ok().and_then(|index| windows.get_mut(index)) {
                *window = Row::default();
            }
        }
        if column == 0 || column == self.grid.columns.count - 1 {
            let on_board = vector(simd, &row_mask(self.grid.columns.on_board(column)));
            for window in windows {
                (vector(simd, window) & on_board).store_array(window);
            }
        }
    }

    /// Stores rows that start at a tile's top, and notes which tiles they changed.
    #[inline(always)]
    fn scatter<S: Simd>(
        &self,
        simd: S,
        column: u32,
        top: u32,
        windows: &[Row],
        target: &mut Block,
        activity: &mut Activity,
    ) {
        let own = self.grid.columns.own(column);
        let at_left = vector(simd, &row_mask(own.start..own.start + GENERATIONS_PER_PASS));
        let at_right = vector(simd, &row_mask(own.end - GENERATIONS_PER_PASS..own.end));
        let own = vector(simd, &row_mask(own));
        let (first, tile_rows) = ((top % BLOCK_ROWS) as usize, TILE_ROWS as usize);
        let old = self.source[self.grid.index(column, top)].rows[first..].chunks(tile_rows);
        let tiles = windows.chunks(tile_rows).zip(old).zip(target.rows[first..].chunks_mut(tile_rows));
        for (tile, ((windows, old), new)) in (first / tile_rows..).zip(tiles) {
            let mut changes = u64x8::splat(simd, 0);
            for ((window, old), new) in windows.iter().zip(old).zip(new) {
                let cells = vector(simd, window) & own;
                cells.store_array(new);
                changes |= cells ^ vector(simd, old);
            }
            activity.changed |= Tiles::from(any(changes)) << tile;
            activity.at_left |= Tiles::from(any(changes & at_left)) << tile;
            activity.at_right |= Tiles::from(any(changes & at_right)) << tile;
        }
    }
}

#[inline(always)]
fn any<S: Simd>(words: u64x8<S>) -> bool {
    words.simd_eq(0).any_false()
}

/// Moves a margin's worth of cells from any place in one row to any place in another.
struct GhostCopy<S: Simd> {
    from_byte: usize,
    from_bit: u32,
    /// The cells may straddle two words: the first takes them shifted up, and the second shifted down.
    up: (u32, u64x8<S>),
    down: (u32, u64x8<S>),
}

impl<S: Simd> GhostCopy<S> {
    #[inline(always)]
    fn new(simd: S, from: u32, to: u32) -> Self {
        let from_byte = (from as usize / 8).min(size_of::<Row>() - size_of::<u64>());
        let next_word = (to / 64 + 1) * 64;
        Self {
            from_byte,
            from_bit: from - 8 * from_byte as u32,
            up: (to % 64, vector(simd, &row_mask(to..next_word.min(to + GHOSTS)))),
            down: ((next_word - to) % 64, vector(simd, &row_mask(next_word..to + GHOSTS))),
        }
    }

    #[inline(always)]
    fn apply(&self, simd: S, row: &Row) -> u64x8<S> {
        let word: u64 = bytemuck::pod_read_unaligned(&bytemuck::bytes_of(row)[self.from_byte..][..size_of::<u64>()]);
        let cells = u64x8::splat(simd, word >> self.from_bit);
        cells << self.up.0 & self.up.1 | cells >> self.down.0 & self.down.1
    }
}

/// Writes `count` rows, or one more, to `to`. Row i comes from rows i + 1 to i + 3 of `from`.
#[inline(always)]
fn step_generation<S: Simd>(simd: S, circuit: &impl Circuit<S::u64s>, from: &[Row], to: &mut [Row], count: usize) {
    const PAIR: usize = 2 * ROW_WORDS;
    let (from, to, pairs) = (from.as_flattened(), to.as_flattened_mut(), count.div_ceil(2));
    for lane in (0..ROW_WORDS).step_by(S::u64s::LEN) {
        // Each word takes a bit from the words beside it. At a row's ends those belong to other rows, which
        // spoils only ghost cells.
        let from = &from[ROW_WORDS - 1 + lane..];
        let (_, mut above) = sum_across(simd, from);
        let (mut middle_cells, mut middle) = sum_across(simd, &from[ROW_WORDS..]);
        let sources = from[PAIR..].windows(ROW_WORDS + S::u64s::LEN + 2).step_by(PAIR);
        for (source, target) in sources.zip(to[lane..][..pairs * PAIR].chunks_exact_mut(PAIR)) {
            let (upper_cells, upper) = sum_across(simd, source);
            let (lower_cells, lower) = sum_across(simd, &source[ROW_WORDS..]);
            let [first, second] = circuit.next_rows([above, middle, upper, lower], [middle_cells, upper_cells]);
            first.store_slice(&mut target[..S::u64s::LEN]);
            second.store_slice(&mut target[ROW_WORDS..][..S::u64s::LEN]);
            (above, middle, middle_cells) = (upper, lower, lower_cells);
        }
    }
}

/// The cells that start one word into `words`, and the count of each with its two neighbours in the row.
#[inline(always)]
fn sum_across<S: Simd>(simd: S, words: &[u64]) -> (S::u64s, Sum<S::u64s>) {
    let before = S::u64s::from_slice(simd, &words[..S::u64s::LEN]);
    let cells = S::u64s::from_slice(simd, &words[1..][..S::u64s::LEN]);
    let after = S::u64s::from_slice(simd, &words[2..][..S::u64s::LEN]);
    (cells, Sum::of(cells << 1 | before >> 63, cells, cells >> 1 | after << 63))
}
