//! One pass over one block: copy it with its halo to a window, step it there, and copy it back.
//!
//! A tile that the last pass left as it was, among neighbours that it also left alone, will come out the same
//! again. The target already holds that result, so the tile is skipped.

use std::{
    cell::RefCell,
    ops::Range,
    sync::{Mutex, PoisonError},
};

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    block::{Activity, BLOCK_ROWS, Block, TILE_ROWS, Tiles},
    digest::digest_rows,
    grid::{BlockRows, Grid},
    kernel::step_generation,
    logic::Stepping,
    prefetch::prefetch_share,
    states,
    window::Window,
};
use crate::{engine::Digest, rule::Phase, world::Edges};

thread_local! {
    /// One for each sheet, and then one for the cells that fire if there are several.
    static WINDOWS: RefCell<Vec<Window>> = const { RefCell::new(Vec::new()) };
}

pub struct Pass<'a> {
    pub level: Level,
    pub grid: Grid,
    pub edges: Edges,
    pub stepping: &'a Stepping,
    pub phase: Phase,
    pub generations: u32,
    pub source: &'a [Block],
    pub before: &'a [Activity],
    /// Gets the digest of every generation. No tile may be asleep, since that skips the generations within a pass.
    pub trail: Option<&'a Mutex<Vec<Digest>>>,
}

impl Pass<'_> {
    pub fn step_block(&self, index: usize, target: &mut [Block]) -> Activity {
        let place = self.grid.place(index);
        let mut awake = self.awake_tiles(&place);
        let mut activity = Activity::default();
        // A lone sleeping tile costs less than the two halos that skipping it would add.
        awake |= (awake << 1) & (awake >> 1);
        while awake != 0 {
            let first = awake.trailing_zeros();
            let end = first + (awake >> first).trailing_ones();
            awake &= Tiles::MAX.unbounded_shl(end);
            let rows = place.rows.start + first * TILE_ROWS..place.rows.end.min(place.rows.start + end * TILE_ROWS);
            WINDOWS.with_borrow_mut(|windows| {
                windows.resize_with(windows.len().max(self.grid.sheets + 1), Window::zeroed);
                dispatch!(self.level, simd => self.step_rows(simd, place.column, rows, windows, target, &mut activity));
            });
        }
        activity
    }

    /// The tiles of the block at `column` and `y` in which something changed, or within reach on either side.
    fn stirred_tiles(&self, column: u32, y: u32) -> Tiles {
        let (left, right) = self.grid.beside(column);
        let activity = |column: u32| self.before[self.grid.index(column, y)];
        activity(left).at_right | activity(column).changed | activity(right).at_left
    }

    /// Whether the tile that holds a row is stirred. Rows above and below the board count round it.
    fn is_stirred(&self, column: u32, y: i64) -> bool {
        let y = y.rem_euclid(self.grid.size.height.into()) as u32;
        let tile = y % BLOCK_ROWS / TILE_ROWS;
        (self.stirred_tiles(column, y) >> tile) & 1 == 1
    }

    /// A change travels a tile's height in a pass, so a tile is awake if one within that many rows is stirred.
    fn awake_tiles(&self, &BlockRows { column, ref rows }: &BlockRows) -> Tiles {
        let height = rows.len() as u32;
        let on_board = Tiles::MAX >> (Tiles::BITS - height.div_ceil(TILE_ROWS));
        let stirred = self.stirred_tiles(column, rows.start);
        if stirred & on_board == on_board {
            return on_board;
        }
        let mut awake = stirred | (stirred << 1) | (stirred >> 1);

        // The board's last tile may be short, so both the nearest and the furthest row within reach are looked at.
        let distances = [1, i64::from(TILE_ROWS)];
        let first_row = i64::from(rows.start);
        let last_row = i64::from(rows.end) - 1;
        if distances.iter().any(|distance| self.is_stirred(column, first_row - distance)) {
            awake |= 1;
        }
        if distances.iter().any(|distance| self.is_stirred(column, last_row + distance)) {
            let highest_within_reach = height.saturating_sub(TILE_ROWS) / TILE_ROWS;
            awake |= Tiles::MAX << highest_within_reach;
        }
        awake & on_board
    }

    #[inline(always)]
    fn step_rows<S: Simd>(
        &self,
        simd: S,
        column: u32,
        rows: Range<u32>,
        windows: &mut [Window],
        target: &mut [Block],
        activity: &mut Activity,
    ) {
        let index = self.grid.index(column, rows.start);
        let own = self.grid.columns.own(column);
        let mut halo = self.generations as usize;
        let top = |halo: usize| i64::from(rows.start) - halo as i64;
        let count = |halo: usize| rows.len() + 2 * halo;
        let (sheets, spare) = windows.split_at_mut(self.grid.sheets);
        for (sheet, window) in sheets.iter_mut().enumerate() {
            window.gather(simd, self.grid, &self.source[sheet..], column, top(halo), count(halo));
        }
        let has_states = sheets.len() > 1;
        if has_states {
            states::find_firing(sheets, &mut spare[0], count(halo));
        }
        for generation in 0..self.generations as usize {
            let fires = if has_states { &mut spare[0] } else { &mut sheets[0] };
            if self.edges == Edges::Dead {
                fires.clear_outside(simd, self.grid, column, top(halo), count(halo));
            }
            // Where a whole block is awake, the next probably is too. Only its right neighbour is not yet in cache.
            if rows.len() == BLOCK_ROWS as usize {
                let ahead = ((index + 2) * target.len()).min(self.source.len() - target.len());
                for (target, ahead) in target.iter().zip(&self.source[ahead..]) {
                    prefetch_share(simd, target, generation);
                    prefetch_share(simd, ahead, generation);
                }
            }
            halo -= 1;
            step_generation(self.level, self.stepping.logic(self.phase, generation), fires, count(halo));
            if has_states {
                states::advance(self.level, self.stepping.decay, sheets, &mut spare[0], count(halo));
            }
            if let Some(trail) = self.trail {
                let planes = sheets.iter().map(|window| &window.planes);
                let digest = digest_rows(simd, planes, halo..halo + rows.len(), &own, index);
                let total = &mut trail.lock().unwrap_or_else(PoisonError::into_inner)[generation];
                *total = *total + digest;
            }
        }
        let first = (rows.start % BLOCK_ROWS) as usize;
        let source = &self.source[index * sheets.len()..];
        for ((window, old), new) in sheets.iter_mut().zip(source).zip(target) {
            window.scatter(simd, &own, first..first + rows.len(), old, new, activity);
        }
    }
}
