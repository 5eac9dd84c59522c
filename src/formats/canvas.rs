//! An unbounded plane to draw on while a pattern's size is still unknown.

use std::{collections::BTreeMap, ops::Range};

use super::{Fault, error::checked_size};
use crate::world::{
    Board, OutOfMemory, Point, Region, Size, Tree, memory,
    tree::{Builder, LEAF_LEVEL, LEAF_SIDE, place_of},
};

/// 64 rows of 64 cells, with the leftmost cell in the lowest bit.
type Tile = [u64; 64];

const TILE_COLUMNS: usize = Size::MAX_SIDE as usize / 64;

/// The box of the live cells among the 64 from `start` rightwards.
fn region_of_bits(start: Point, bits: u64) -> Option<Region> {
    let last = bits.checked_ilog2()?;
    let first = bits.trailing_zeros();
    Some(Region::new(start + Point::new(first.into(), 0), Size::new(last - first + 1, 1)))
}

/// How far apart a pattern's cells may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// More than a board can hold is refused as soon as it shows.
    Board,
    Plane,
}

/// Only tiles with live cells are stored.
pub struct Canvas {
    pub reach: Reach,
    /// From a tile's row and column to its place in `tiles`.
    index: BTreeMap<(i64, i64), usize>,
    /// The latest entry of `index` for each column, since most files come back to a tile 64 times, row by row.
    recent: Vec<Option<((i64, i64), usize)>>,
    tiles: Vec<Tile>,
    most_tiles: usize,
    live_area: Option<Region>,
    /// The sheets after this one, as far as any has cells.
    further: Vec<Canvas>,
}

impl Canvas {
    pub fn new(reach: Reach) -> Self {
        Self {
            reach,
            index: BTreeMap::new(),
            recent: Vec::new(),
            tiles: Vec::new(),
            most_tiles: usize::MAX,
            live_area: None,
            further: Vec::new(),
        }
    }

    /// It counts as out of memory once its live cells take this much.
    pub fn limited_to(self, bytes: usize) -> Self {
        Self { most_tiles: bytes / size_of::<Tile>(), ..self }
    }

    /// Sheet 0 is the canvas itself. A cell on any other must be on that too.
    pub fn sheet(&mut self, sheet: usize) -> &mut Canvas {
        let Some(index) = sheet.checked_sub(1) else { return self };
        let reach = self.reach;
        self.further.resize_with(self.further.len().max(sheet), || Canvas::new(reach));
        &mut self.further[index]
    }

    pub fn live_area(&self) -> Option<Region> {
        self.live_area
    }

    /// Adds the 64 cells from `(x, y)` rightwards, and says whether any of them is new.
    pub fn add_bits(&mut self, x: i64, y: i64, bits: u64) -> Result<bool, Fault> {
        let Some(area) = region_of_bits(Point::new(x, y), bits) else { return Ok(false) };
        let live_area = self.live_area.map_or(area, |live| live.union(area));
        if self.reach == Reach::Board {
            checked_size(live_area.width(), live_area.height())?;
        }
        self.live_area = Some(live_area);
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

    pub fn add_run(&mut self, columns: Range<i64>, y: i64) -> Result<(), Fault> {
        memory::ensure((columns.end.abs_diff(columns.start) / 64).saturating_mul(size_of::<Tile>() as u64))?;
        for x in columns.clone().step_by(64) {
            self.add_bits(x, y, u64::MAX >> (x + 64 - columns.end).max(0))?;
        }
        Ok(())
    }

    /// With the canvas's cell (0, 0) at [`Tree::CENTRE`].
    pub fn to_tree(&self) -> Result<Tree, OutOfMemory> {
        Ok(Tree::of_sheets(self.sheets().map(Self::sheet_to_tree).collect::<Result<Vec<_>, _>>()?))
    }

    /// The cells of `frame`, which must hold all the live ones.
    pub fn to_board(&self, frame: Region) -> Result<Board, OutOfMemory> {
        Ok(Board::of_sheets(self.sheets().map(|sheet| sheet.sheet_to_board(frame)).collect::<Result<Vec<_>, _>>()?))
    }

    fn sheets(&self) -> impl Iterator<Item = &Canvas> {
        std::iter::once(self).chain(&self.further)
    }

    fn sheet_to_tree(&self) -> Result<Tree, OutOfMemory> {
        let mut builder = Builder::default();
        let mut leaves = Vec::new();
        for (&(row, column), &place) in &self.index {
            for (right, down) in (0..4).map(place_of) {
                let rows = &self.tiles[place][down * LEAF_SIDE..];
                let leaf = builder.leaf(&std::array::from_fn(|y| (rows[y] >> (right * LEAF_SIDE)) as u32))?;
                make_room(&mut leaves, 1)?;
                leaves.push((Point::new(2 * column + right as i64, 2 * row + down as i64), leaf));
            }
        }
        Tree::of_squares(leaves, LEAF_LEVEL, &mut builder)
    }

    fn sheet_to_board(&self, frame: Region) -> Result<Board, OutOfMemory> {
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
        if place == self.most_tiles {
            return Err(OutOfMemory { needed_bytes: size_of::<Tile>() as u64 });
        } else if place == self.tiles.len() {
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
