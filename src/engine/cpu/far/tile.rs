//! A square of cells, in plain rows.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    engine::{
        Digest,
        decay::{Decay, firing},
    },
    rule::MOST_SHEETS,
    world::{OutOfMemory, Point, Region, is_blank, memory},
};

pub const LEVEL: u32 = 9;
pub const SIDE: i64 = 1 << LEVEL;
pub const ROW_WORDS: usize = SIDE as usize / 64;

pub type Row = [u64; ROW_WORDS];

pub struct Tile {
    sheets: usize,
    /// Each row has those of its further sheets straight after it.
    rows: Vec<Row>,
    digest: Option<Digest>,
}

impl Tile {
    pub fn bytes(sheets: usize) -> u64 {
        (SIDE * SIDE / 8) as u64 * sheets as u64
    }

    pub fn new(sheets: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { sheets, rows: memory::zeroed(SIDE as usize * sheets)?, digest: None })
    }

    /// One row of each sheet.
    #[inline(always)]
    pub fn sheets_at(&self, y: i64) -> &[Row] {
        &self.rows[y as usize * self.sheets..][..self.sheets]
    }

    pub fn sheets_at_mut(&mut self, y: i64) -> &mut [Row] {
        self.digest = None;
        &mut self.rows[y as usize * self.sheets..][..self.sheets]
    }

    #[inline(always)]
    pub fn firing_at<S: Simd>(&self, simd: S, y: i64) -> u64x8<S> {
        let sheets = self.sheets_at(y);
        let mut fires = u64x8::load_array_ref(simd, &sheets[0]);
        for ages in &sheets[1..] {
            fires = firing(&[fires, u64x8::load_array_ref(simd, ages)]);
        }
        fires
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| is_blank(row))
    }

    /// Moves the cells in `part` on, given which of them the rule would have alive. Returns a box round those that
    /// changed. No cell outside it may be dying.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, decay: Decay, part: Region, lives: &[Row]) -> Option<Region> {
        let within = u64x8::load_array(simd, columns_of(part));
        let mut changed_columns = u64x8::splat(simd, 0);
        let mut changed_rows: Option<Range<i64>> = None;
        let mut sheets = [changed_columns; MOST_SHEETS];
        let sheets = &mut sheets[..self.sheets];
        for (y, lives) in (part.corner.y..part.end.y).zip(lives) {
            let rows = &mut self.rows[y as usize * self.sheets..][..self.sheets];
            for (bits, row) in sheets.iter_mut().zip(&*rows) {
                *bits = u64x8::load_array_ref(simd, row);
            }
            let not_dead = sheets[0];
            let fired = firing(sheets);
            let fires = decay.advance(sheets, u64x8::load_array_ref(simd, lives) & within | fired & !within);
            for (bits, row) in sheets.iter().zip(rows) {
                bits.store_array(row);
            }
            // Only a cell that goes on firing, or stays dead, is as it was.
            let changed = (not_dead | fires) & !(fired & fires);
            changed_columns |= changed;
            if !is_blank(changed.as_slice()) {
                changed_rows.get_or_insert(y..y).end = y + 1;
            }
        }
        let rows = changed_rows?;
        self.digest = None;
        let columns = changed_columns.to_array();
        let first = columns.iter().position(|&bits| bits != 0)?;
        let last = columns.iter().rposition(|&bits| bits != 0)?;
        let left = 64 * first as i64 + i64::from(columns[first].trailing_zeros());
        let right = 64 * last as i64 + i64::from(columns[last].ilog2());
        Some(Region { corner: Point::new(left, rows.start), end: Point::new(right + 1, rows.end) })
    }

    /// An empty tile has that of none at all.
    #[inline(always)]
    pub fn digest(&mut self, place: Point) -> Digest {
        if let Some(digest) = self.digest {
            return digest;
        }
        let mut population = 0;
        for sheets in self.rows.chunks_exact(self.sheets) {
            for word in sheets[0] {
                population += u64::from(word.count_ones());
            }
        }
        let hash = xxh3_64_with_seed(bytemuck::cast_slice(&self.rows), (place.y << 32 ^ place.x) as u64);
        *self.digest.insert(Digest { population, hash: if population == 0 { 0 } else { hash } })
    }
}

/// Those of each row that hold some of a part of a tile.
pub fn words_of(part: Region) -> Range<usize> {
    part.corner.x as usize / 64..(part.end.x as usize).div_ceil(64)
}

/// The bits of a row that hold some of it.
pub fn columns_of(part: Region) -> Row {
    std::array::from_fn(|word| {
        let left_of = |x: i64| !u64::MAX.unbounded_shl((x - 64 * word as i64).clamp(0, 64) as u32);
        left_of(part.end.x) & !left_of(part.corner.x)
    })
}
