//! One pass over one block: copy it with its halo to scratch, step it there, and copy it back.
//!
//! A tile that the last pass left as it was, among neighbours that it also left alone, will come out the same
//! again. The target already holds that result, so the tile is skipped.

use std::{cell::RefCell, ops::Range};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    block::{Activity, BLOCK_ROWS, Block, GENERATIONS_PER_PASS, GHOSTS, ROW_WORDS, Row, TILE_ROWS, Tiles, row_mask},
    circuit::{AnyRule, Circuit, Conway, Sum},
    grid::{Grid, Place},
};
use crate::life::{Edges, Laws, Rule};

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
        self.gather(column, top, &mut from[1..=count]);
        for _ in 0..self.generations {
            if self.laws.edges == Edges::Dead {
                self.clear_outside(column, top, &mut from[1..=count]);
            }
            (top, count) = (top + 1, count - 2);
            match self.laws.rule {
                Rule::LIFE => step_generation(simd, &Conway, from, &mut to[1..], count),
                rule => step_generation(simd, &AnyRule::new(simd, rule), from, &mut to[1..], count),
            }
            (from, to) = (to, from);
        }
        self.scatter(column, rows.start, &from[1..=count], target, activity);
    }

    /// Fills `windows` with the rows from `top` on, wrapping round, each with its ghost cells.
    #[inline(always)]
    fn gather(&self, column: u32, top: i64, mut windows: &mut [Row]) {
        let (columns, height) = (self.grid.columns, self.grid.size.height);
        let (left, right) = self.beside(column);
        let (own, left_end, right_start) = (columns.own(column), columns.own(left).end, columns.own(right).start);
        let ordinary = own.len() as u32 == columns.cells && left_end == own.end && right_start == own.start;
        let mut y = top.rem_euclid(height.into()) as u32;
        while !windows.is_empty() {
            let count = windows.len().min((BLOCK_ROWS - y % BLOCK_ROWS).min(height - y) as usize);
            let rows_of =
                |column: u32| &self.source[self.grid.index(column, y)].rows[(y % BLOCK_ROWS) as usize..][..count];
            let (filled, rest) = windows.split_at_mut(count);
            filled.copy_from_slice(rows_of(column));
            let sides = filled.iter_mut().zip(rows_of(left)).zip(rows_of(right));
            if ordinary {
                for ((window, left), right) in sides {
                    window[0] |= left[ROW_WORDS - 1] >> (64 - 2 * GHOSTS);
                    window[ROW_WORDS - 1] |= right[0] << (64 - 2 * GHOSTS);
                }
            } else {
                for ((window, left), right) in sides {
                    copy_ghosts(left, left_end - GHOSTS, window, own.start - GHOSTS);
                    copy_ghosts(right, right_start, window, own.end);
                }
            }
            (windows, y) = (rest, (y + count as u32) % height);
        }
    }

    /// The ring of cells just outside the board shields it from whatever lies further out.
    #[inline(always)]
    fn clear_outside(&self, column: u32, top: i64, windows: &mut [Row]) {
        for y in [-1, i64::from(self.grid.size.height)] {
            if let Some(window) = usize::try_from(y - top).ok().and_then(|index| windows.get_mut(index)) {
                *window = Row::default();
            }
        }
        if column == 0 || column == self.grid.columns.count - 1 {
            let on_board = row_mask(self.grid.columns.on_board(column));
            windows.iter_mut().for_each(|window| *window = combine(window, &on_board, |cells, mask| cells & mask));
        }
    }

    /// Stores rows that start at a tile's top, and notes which tiles they changed.
    #[inline(always)]
    fn scatter(&self, column: u32, top: u32, windows: &[Row], target: &mut Block, activity: &mut Activity) {
        let own = self.grid.columns.own(column);
        let sides = [own.start..own.start + GENERATIONS_PER_PASS, own.end - GENERATIONS_PER_PASS..own.end];
        let ([at_left, at_right], own) = (sides.map(row_mask), row_mask(own));
        let (first, tile_rows) = ((top % BLOCK_ROWS) as usize, TILE_ROWS as usize);
        let old = self.source[self.grid.index(column, top)].rows[first..].chunks(tile_rows);
        let tiles = windows.chunks(tile_rows).zip(old).zip(target.rows[first..].chunks_mut(tile_rows));
        for (tile, ((windows, old), new)) in (first / tile_rows..).zip(tiles) {
            let mut changes = Row::default();
            for ((window, old), new) in windows.iter().zip(old).zip(new) {
                *new = combine(window, &own, |cells, mask| cells & mask);
                changes = combine(&changes, &combine(new, old, |new, old| new ^ old), |all, one| all | one);
            }
            let flag = |mask: &Row| {
                let found = combine(&changes, mask, |changes, mask| changes & mask).into_iter().fold(0, |a, b| a | b);
                Tiles::from(found != 0) << tile
            };
            activity.changed |= flag(&own);
            activity.at_left |= flag(&at_left);
            activity.at_right |= flag(&at_right);
        }
    }
}

#[inline(always)]
fn combine(a: &Row, b: &Row, operation: impl Fn(u64, u64) -> u64) -> Row {
    let mut result = Row::default();
    for word in 0..ROW_WORDS {
        result[word] = operation(a[word], b[word]);
    }
    result
}

/// Copies a margin's worth of cells between any two places.
#[inline(always)]
fn copy_ghosts(from: &Row, from_place: u32, to: &mut Row, to_place: u32) {
    let word_and_shift = |place: u32| ((place / 64) as usize % ROW_WORDS, place % 64);
    let (word, shift) = word_and_shift(from_place);
    let ghosts = u64::from((from[word] >> shift | from[(word + 1) % ROW_WORDS] << 1 << (63 - shift)) as u16);
    let (word, shift) = word_and_shift(to_place);
    to[word] |= ghosts << shift;
    to[(word + 1) % ROW_WORDS] |= ghosts >> 1 >> (63 - shift);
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
