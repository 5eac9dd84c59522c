//! An unbounded plane to draw on while a pattern's size is still unknown.

use std::collections::BTreeMap;

use super::{Fault, error::checked_size};
use crate::world::{Board, OutOfMemory, Point, Region, Size, memory};

/// 64 rows of 64 cells, with the leftmost cell in the lowest bit.
pub type Tile = [u64; 64];

const TILE_COLUMNS: usize = Size::MAX_SIDE as usize / 64;

/// The box of the live cells among the 64 from `start` rightwards.
pub fn region_of_bits(start: Point, bits: u64) -> Option<Region> {
    let last = bits.checked_ilog2()?;
    let first = bits.trailing_zeros();
    Some(Region::new(start + Point::new(first.into(), 0), Size::new(last - first + 1, 1)))
}

/// The smallest region that holds both, unless no board could.
pub fn checked_union(region: Region, other: Option<Region>) -> Result<Region, Fault> {
    let union = other.map_or(region, |other| region.union(other));
    checked_size(union.width(), union.height())?;
    Ok(union)
}

/// Only tiles with live cells are stored, so a canvas takes about a board's memory at most.
#[derive(Default)]
pub struct Canvas {
    /// From a tile's row and column to its place in `tiles`.
    index: BTreeMap<(i64, i64), usize>,
    /// The latest entry of `index` for each column, since most files come back to a tile 64 times, row by row.
    recent: Vec<Option<((i64, i64), usize)>>,
    tiles: Vec<Tile>,
    live_area: Option<Region>,
}

impl Canvas {
    pub fn live_area(&self) -> Option<Region> {
        self.live_area
    }

    /// Adds the 64 cells from `(x, y)` rightwards, and says whether any of them is new.
    pub fn add_bits(&mut self, x: i64, y: i64, bits: u64) -> Result<bool, Fault> {
        let Some(area) = region_of_bits(Point::new(x, y), bits) else { return Ok(false) };
        self.live_area = Some(checked_union(area, self.live_area)?);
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
    pub fn set_tile(&mut self, live_area: Region, tile: &Tile) -> Result<(), Fault> {
        self.live_area = Some(checked_union(live_area, self.live_area)?);
        *self.tile(live_area.corner.x >> 6, live_area.corner.y >> 6)? = *tile;
        Ok(())
    }

    /// The cells of `frame`, which must hold all the live ones.
    pub fn to_board(&self, frame: Region) -> Result<Board, OutOfMemory> {
        Board::from_rows(frame.size(), |y, row| {
            let y = frame.corner.y + i64::from(y);
            for (&(_, column), &place) in self.index.range((y >> 6, i64::MIN)..=(y >> 6, i64::MAX)) {
                let x = column * 64 - frame.corner.x;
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
