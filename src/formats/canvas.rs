//! An unbounded plane to draw on while a pattern's size is still unknown.

use std::collections::BTreeMap;

use super::{Fault, error::checked_size};
use crate::world::{Board, OutOfMemory, Size, memory};

/// 64 rows of 64 cells, with the leftmost cell in the lowest bit.
pub type Tile = [u64; 64];

const TILE_COLUMNS: usize = Size::MAX_SIDE as usize / 64;

/// A rectangle in a file's own coordinates. No side is longer than a board's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub size: Size,
}

impl Area {
    /// The box of the live cells among the 64 from `(x, y)` rightwards.
    pub fn of_bits(x: i64, y: i64, bits: u64) -> Option<Area> {
        let (last, first) = (bits.checked_ilog2()?, bits.trailing_zeros());
        Some(Area { left: x + i64::from(first), top: y, size: Size::new(last - first + 1, 1) })
    }

    pub fn moved(self, (x, y): (i64, i64)) -> Area {
        Area { left: self.left + x, top: self.top + y, ..self }
    }

    pub fn holds(self, other: Area) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right() >= other.right()
            && self.bottom() >= other.bottom()
    }

    /// The smallest area that holds both, unless no board could.
    pub fn union(self, other: Option<Area>) -> Result<Area, Fault> {
        let other = other.unwrap_or(self);
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Ok(Area { left, top, size: checked_size(right.abs_diff(left), bottom.abs_diff(top))? })
    }

    fn right(self) -> i64 {
        self.left + i64::from(self.size.width)
    }

    fn bottom(self) -> i64 {
        self.top + i64::from(self.size.height)
    }
}

/// Only tiles with live cells are stored, so a canvas takes about a board's memory at most.
#[derive(Default)]
pub struct Canvas {
    /// From a tile's row and column to its place in `tiles`.
    index: BTreeMap<(i64, i64), usize>,
    /// The latest entry of `index` for each column, since most files come back to a tile 64 times, row by row.
    recent: Vec<Option<((i64, i64), usize)>>,
    tiles: Vec<Tile>,
    live_area: Option<Area>,
}

impl Canvas {
    pub fn live_area(&self) -> Option<Area> {
        self.live_area
    }

    /// Adds the 64 cells from `(x, y)` rightwards, and says whether any of them is new.
    pub fn add_bits(&mut self, x: i64, y: i64, bits: u64) -> Result<bool, Fault> {
        let Some(area) = Area::of_bits(x, y, bits) else { return Ok(false) };
        self.live_area = Some(area.union(self.live_area)?);
        let spread = u128::from(bits) << (x & 63);
        let mut is_new = false;
        for (column, bits) in [(x >> 6, spread as u64), ((x >> 6) + 1, (spread >> 64) as u64)] {
            if bits != 0 {
                let word = &mut self.tile(column, y >> 6)?[(y & 63) as usize];
                is_new |= bits & !*word != 0;
                *word |= bits;
            }
        }
        Ok(is_new)
    }

    /// Fills the unused tile that holds `live_area`, the box of the tile's live cells.
    pub fn set_tile(&mut self, live_area: Area, tile: &Tile) -> Result<(), Fault> {
        self.live_area = Some(live_area.union(self.live_area)?);
        *self.tile(live_area.left >> 6, live_area.top >> 6)? = *tile;
        Ok(())
    }

    /// The cells of `frame`, which must hold all the live ones.
    pub fn to_board(&self, frame: Area) -> Result<Board, OutOfMemory> {
        Board::from_rows(frame.size, |y, row| {
            let y = frame.top + i64::from(y);
            for (&(_, column), &place) in self.index.range((y >> 6, i64::MIN)..=(y >> 6, i64::MAX)) {
                let x = column * 64 - frame.left;
                let spread = u128::from(self.tiles[place][(y & 63) as usize]) << (x & 63);
                for (index, bits) in [(x >> 6, spread as u64), ((x >> 6) + 1, (spread >> 64) as u64)] {
                    if bits != 0 {
                        row[index as usize] |= bits;
                    }
                }
            }
        })
    }

    fn tile(&mut self, column: i64, row: i64) -> Result<&mut Tile, OutOfMemory> {
        self.recent.resize(TILE_COLUMNS, None);
        let slot = column as usize % TILE_COLUMNS;
        let place = match self.recent[slot] {
            Some((key, place)) if key == (row, column) => place,
            _ => *self.index.entry((row, column)).or_insert(self.tiles.len()),
        };
        self.recent[slot] = Some(((row, column), place));
        if place == self.tiles.len() {
            // The board that the tiles end up on will be a copy of them.
            make_room(&mut self.tiles, 1)?;
            self.tiles.push([0; 64]);
        }
        Ok(&mut self.tiles[place])
    }
}

/// Refuses before the drawing starts unless there is memory for a canvas of `size` and the board made from it.
pub fn ensure_memory(size: Size) -> Result<(), OutOfMemory> {
    memory::ensure(2 * Board::bytes_for(size))
}

/// Makes room for one more item, provided that memory would be left for `copies` of the list.
pub fn make_room<T>(list: &mut Vec<T>, copies: usize) -> Result<(), OutOfMemory> {
    if list.len() < list.capacity() {
        return Ok(());
    }
    let growth = list.len() / 4 + 4;
    let needed_bytes = (growth + copies * list.len()) as u64 * size_of::<T>() as u64;
    memory::ensure(needed_bytes)?;
    list.try_reserve_exact(growth).map_err(|_| OutOfMemory { needed_bytes })
}
