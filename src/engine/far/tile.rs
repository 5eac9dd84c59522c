//! A square of cells, in plain rows.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    engine::{
        Digest,
        decay::{Decay, firing},
    },
    world::{OutOfMemory, Point, Region, is_blank, memory},
};

pub const LEVEL: u32 = 9;
pub const SIDE: i64 = 1 << LEVEL;
pub const ROW_WORDS: usize = SIDE as usize / 64;

pub struct Tile {
    sheets: usize,
    /// Each word has those of its further sheets straight after it.
    words: Vec<u64>,
    digest: Option<Digest>,
}

impl Tile {
    pub fn bytes(sheets: usize) -> u64 {
        (SIDE * SIDE / 8) as u64 * sheets as u64
    }

    pub fn new(sheets: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { sheets, words: memory::zeroed(SIDE as usize * ROW_WORDS * sheets)?, digest: None })
    }

    /// Of 64 cells, one word for each sheet.
    #[inline(always)]
    pub fn sheets_at(&self, y: i64, word: usize) -> &[u64] {
        &self.words[(y as usize * ROW_WORDS + word) * self.sheets..][..self.sheets]
    }

    pub fn sheets_at_mut(&mut self, y: i64, word: usize) -> &mut [u64] {
        self.digest = None;
        &mut self.words[(y as usize * ROW_WORDS + word) * self.sheets..][..self.sheets]
    }

    #[inline(always)]
    pub fn firing_at(&self, y: i64, word: usize) -> u64 {
        firing(self.sheets_at(y, word))
    }

    pub fn is_empty(&self) -> bool {
        self.words.chunks(64).all(is_blank)
    }

    /// Moves the cells in `part` on, given which of its whole words the rule would have alive. Returns a box round
    /// those that changed.
    pub fn advance(&mut self, decay: Decay, part: Region, lives: &[u64]) -> Option<Region> {
        let words = words_of(part);
        let within: [u64; ROW_WORDS] = std::array::from_fn(|word| bits_within(word, part.corner.x..part.end.x));
        let mut changed_columns = [0; ROW_WORDS];
        let mut changed_rows: Option<Range<i64>> = None;
        for (y, lives) in (part.corner.y..).zip(lives.chunks_exact(words.len())) {
            let row = &mut self.words[(y as usize * ROW_WORDS + words.start) * self.sheets..];
            let mut in_row = 0;
            for ((sheets, lives), word) in row.chunks_exact_mut(self.sheets).zip(lives).zip(words.clone()) {
                let not_dead = sheets[0];
                let fired = firing(sheets);
                let fires = decay.advance(sheets, lives & within[word] | fired & !within[word]);
                // Only a cell that goes on firing, or stays dead, is as it was.
                let changed = (not_dead | fires) & !(fired & fires);
                changed_columns[word] |= changed;
                in_row |= changed;
            }
            if in_row != 0 {
                changed_rows.get_or_insert(y..y).end = y + 1;
            }
        }
        let rows = changed_rows?;
        self.digest = None;
        let first = changed_columns.iter().position(|&bits| bits != 0)?;
        let last = changed_columns.iter().rposition(|&bits| bits != 0)?;
        let left = 64 * first as i64 + i64::from(changed_columns[first].trailing_zeros());
        let right = 64 * last as i64 + i64::from(changed_columns[last].ilog2());
        Some(Region { corner: Point::new(left, rows.start), end: Point::new(right + 1, rows.end) })
    }

    /// An empty tile has that of none at all.
    #[inline(always)]
    pub fn digest(&mut self, place: Point) -> Digest {
        if let Some(digest) = self.digest {
            return digest;
        }
        let mut population = 0;
        for sheets in self.words.chunks_exact(self.sheets) {
            population += u64::from(sheets[0].count_ones());
        }
        let hash = xxh3_64_with_seed(bytemuck::cast_slice(&self.words), (place.y << 32 ^ place.x) as u64);
        *self.digest.insert(Digest { population, hash: if population == 0 { 0 } else { hash } })
    }
}

/// Those of each row that hold some of a part of a tile.
pub fn words_of(part: Region) -> Range<usize> {
    part.corner.x as usize / 64..(part.end.x as usize).div_ceil(64)
}

/// The bits of a row's word that hold some of `columns`.
pub fn bits_within(word: usize, columns: Range<i64>) -> u64 {
    let left_of = |x: i64| !u64::MAX.unbounded_shl((x - 64 * word as i64).clamp(0, 64) as u32);
    left_of(columns.end) & !left_of(columns.start)
}
