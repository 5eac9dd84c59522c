//! A rectangle of cells, one bit each, and more bits if they have more states.

mod states;

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Range,
};

use rayon::prelude::*;

use super::{Blend, Cell, OutOfMemory, Point, Rect, Region, Size, memory};

// Rows are reinterpreted as bytes for checksums, saves and the engines.
const _: () = assert!(cfg!(target_endian = "little"));

/// Cell x of a row is bit `x % 64` of its word `x / 64`. Bits past the width are always zero.
///
/// Any size is allowed, 0×0 included, so a board also serves as a pattern's box.
///
/// Rows, words and bits are those of sheet 0, which has every cell that is not dead.
#[derive(Clone, Default)]
pub struct Board {
    size: Size,
    words: Vec<u64>,
    /// The further sheets.
    decay: Vec<Board>,
}

impl Board {
    pub fn new(size: Size) -> Result<Self, OutOfMemory> {
        let words = memory::zeroed(size.width.div_ceil(64) as usize * size.height as usize)?;
        Ok(Self { size, words, decay: Vec::new() })
    }

    /// Builds a board on all cores. `fill` gets each y and its zeroed row, and may overrun the width.
    pub fn from_rows(size: Size, fill: impl Fn(u32, &mut [u64]) + Sync) -> Result<Self, OutOfMemory> {
        let mut board = Self::new(size)?;
        board.fill_rows(0..size.height, fill);
        Ok(board)
    }

    /// As [`Board::from_rows`], a cell at a time.
    pub fn from_cells(size: Size, is_alive: impl Fn(Cell) -> bool + Sync) -> Result<Self, OutOfMemory> {
        Self::from_rows(size, |y: u32, row: &mut [u64]| {
            (0..size.width).for_each(|x: u32| row[x as usize / 64] |= u64::from(is_alive(Cell::new(x, y))) << (x % 64))
        })
    }

    /// Rewrites some rows on all cores, as [`Board::from_rows`] does.
    pub fn fill_rows(&mut self, rows: Range<u32>, fill: impl Fn(u32, &mut [u64]) + Sync) {
        let row_words = self.row_words();
        let last_mask = last_word_mask(self.size.width);
        if row_words == 0 {
            return;
        }
        let fill_row = |(index, row): (usize, &mut [u64])| {
            fill(rows.start + index as u32, row);
            row[row_words - 1] &= last_mask;
        };
        let words = &mut self.words[rows.start as usize * row_words..rows.end as usize * row_words];
        // Waking other threads takes longer than a small board does.
        if words.len() < 1 << 14 {
            words.chunks_mut(row_words).enumerate().for_each(fill_row);
        } else {
            words.par_chunks_mut(row_words).enumerate().for_each(fill_row);
        }
    }

    pub fn bytes_for(size: Size) -> u64 {
        u64::from(size.width.div_ceil(64)) * 8 * u64::from(size.height)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        Self::bytes_for(self.size) * self.sheets() as u64
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        self.by_sheets(Self::copy_of_sheet)
    }

    fn copy_of_sheet(&self) -> Result<Self, OutOfMemory> {
        let mut copy = Self::new(self.size)?;
        copy.words.copy_from_slice(&self.words);
        Ok(copy)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn row_words(&self) -> usize {
        self.size.width.div_ceil(64) as usize
    }

    /// All the rows, from the top.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn row(&self, y: u32) -> &[u64] {
        &self.words[y as usize * self.row_words()..][..self.row_words()]
    }

    /// Bits past the width must be left zero.
    pub(super) fn row_mut(&mut self, y: u32) -> &mut [u64] {
        let row_words = self.row_words();
        &mut self.words[y as usize * row_words..][..row_words]
    }

    /// A row padded to whole bytes, with the leftmost cell in the lowest bit.
    pub fn row_bytes(&self, y: u32) -> &[u8] {
        &bytemuck::cast_slice(self.row(y))[..self.size.width.div_ceil(8) as usize]
    }

    pub fn get(&self, cell: Cell) -> bool {
        self.row(cell.y)[cell.x as usize / 64] >> (cell.x % 64) & 1 == 1
    }

    pub fn set(&mut self, cell: Cell, alive: bool) {
        self.set_run(cell.y, cell.x..cell.x + 1, alive);
    }

    /// To state 1 or 0.
    pub fn set_run(&mut self, y: u32, columns: Range<u32>, alive: bool) {
        debug_assert!(columns.end <= self.size.width);
        self.decay.iter_mut().for_each(|sheet| sheet.set_run(y, columns.clone(), false));
        let row = self.row_mut(y);
        let mut x = columns.start;
        while x < columns.end {
            let count = (64 - x % 64).min(columns.end - x);
            let mask = u64::MAX >> (64 - count) << (x % 64);
            let word = &mut row[x as usize / 64];
            *word = if alive { *word | mask } else { *word & !mask };
            x += count;
        }
    }

    /// The 64 cells of row y from x on. Cells left or right of the board are dead.
    pub fn bits(&self, x: i64, y: u32) -> u64 {
        let row = self.row(y);
        let word = |index: i64| usize::try_from(index).ok().and_then(|index| row.get(index)).map_or(0, |&word| word);
        let index = x.div_euclid(64);
        let shift = x.rem_euclid(64);
        ((u128::from(word(index + 1)) << 64 | u128::from(word(index))) >> shift) as u64
    }

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The live cells, from the top row down and from left to right.
    pub fn live_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let row_words = self.row_words();
        self.words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(move |(index, &word)| {
            let left = (index % row_words) as u32 * 64;
            let y = (index / row_words) as u32;
            std::iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0))
                .map(move |rest| Cell::new(left + rest.trailing_zeros(), y))
        })
    }

    pub fn bounding_box(&self) -> Option<Rect> {
        let row_extent = |y: u32| {
            let row = self.row(y);
            let first = row.iter().position(|&word| word != 0)?;
            let last = row.iter().rposition(|&word| word != 0)?;
            let left = Cell::new(first as u32 * 64 + row[first].trailing_zeros(), y);
            Some(Rect::spanning(left, Cell::new(last as u32 * 64 + row[last].ilog2(), y)))
        };
        (0..self.size.height).filter_map(row_extent).reduce(Rect::union)
    }

    /// zlib's CRC over [`Board::row_bytes`], from the top.
    pub fn crc32(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        (0..self.size.height).for_each(|y| hasher.update(self.row_bytes(y)));
        hasher.finalize()
    }

    /// The cells whose states differ between two boards of one size.
    pub fn differences(&self, other: &Board) -> Result<Board, OutOfMemory> {
        Board::from_rows(self.size, |y, row| {
            for index in 0..self.sheets().max(other.sheets()) {
                match [self, other].map(|board| board.sheet(index).map(|sheet| sheet.row(y))) {
                    [Some(own), Some(others)] => {
                        row.iter_mut().zip(own.iter().zip(others)).for_each(|(word, (a, b))| *word |= a ^ b);
                    }
                    [own, others] => {
                        row.iter_mut().zip(own.or(others).unwrap_or_default()).for_each(|(word, a)| *word |= a)
                    }
                }
            }
        })
    }

    /// A board of `size` with this one's top left at `corner`. Cells that fall outside are dropped.
    pub fn reframed(&self, size: Size, corner: Point) -> Result<Board, OutOfMemory> {
        let mut framed = Board::new(size)?;
        framed.blend(self, corner, Blend::Replace)?;
        Ok(framed)
    }

    /// A board of `size` with this one in its middle.
    pub fn centred(&self, size: Size) -> Result<Board, OutOfMemory> {
        self.reframed(size, Region::centred(self.size, size).corner)
    }

    pub fn cropped(&self, rect: Rect) -> Result<Board, OutOfMemory> {
        self.reframed(rect.size(), -Point::from(rect.corner()))
    }

    /// Sets each word under `other`, whose top left is placed at `corner`, to `mix(old, other's)`.
    /// Whatever part of `other` falls outside is ignored. It is for two states; [`Board::blend`] takes any.
    pub fn merge(&mut self, other: &Board, corner: Point, mix: impl Fn(u64, u64) -> u64 + Sync) {
        let Some(covered) = Region::new(corner, other.size).within(self.size) else { return };
        let columns = covered.columns();
        self.fill_rows(covered.rows(), |y, row| {
            for index in columns.start / 64..columns.end.div_ceil(64) {
                let x = index * 64;
                let from_start = u64::MAX << columns.start.saturating_sub(x);
                let before_end = u64::MAX >> (x + 64).saturating_sub(columns.end);
                let mask = from_start & before_end;
                let new = other.bits(i64::from(x) - corner.x, (i64::from(y) - corner.y) as u32);
                let word = &mut row[index as usize];
                *word = (*word & !mask) | (mix(*word, new) & mask);
            }
        });
    }

    /// A quarter turn clockwise.
    pub fn rotated(&self) -> Result<Board, OutOfMemory> {
        let Size { width, height } = self.size;
        self.mapped(Size::new(height, width), |cell| Cell::new(height - 1 - cell.y, cell.x))
    }

    /// Left and right exchanged.
    pub fn mirrored(&self) -> Result<Board, OutOfMemory> {
        self.mapped(self.size, |cell| Cell::new(self.size.width - 1 - cell.x, cell.y))
    }

    /// Top and bottom exchanged.
    pub fn upturned(&self) -> Result<Board, OutOfMemory> {
        self.by_sheets(|sheet| {
            Board::from_rows(self.size, |y, row| row.copy_from_slice(sheet.row(self.size.height - 1 - y)))
        })
    }

    fn mapped(&self, size: Size, place: impl Fn(Cell) -> Cell) -> Result<Board, OutOfMemory> {
        self.by_sheets(|sheet| {
            let mut result = Board::new(size)?;
            sheet.live_cells().for_each(|cell| result.set(place(cell), true));
            Ok(result)
        })
    }

    /// Rows of `.`, `O` and the digits of higher states, separated by `/`.
    #[cfg(test)]
    pub fn drawn(picture: &str) -> Board {
        let rows: Vec<&str> = picture.split('/').collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap();
        let mut board = Board::new(Size::new(width as u32, rows.len() as u32)).unwrap();
        for (y, row) in rows.iter().enumerate() {
            for (x, mark) in row.char_indices() {
                let state = mark.to_digit(10).unwrap_or(u32::from(mark == 'O'));
                board.set_state(Cell::new(x as u32, y as u32), state as u8).unwrap();
            }
        }
        board
    }

    #[cfg(test)]
    pub fn centred_on(&self, size: Size) -> Board {
        self.centred(size).unwrap()
    }
}

/// Blank sheets do not count.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.words == other.words && self.filled_decay() == other.filled_decay()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.size, &self.words, self.filled_decay()).hash(hasher);
    }
}

/// The bits of a row's last word that hold cells.
pub fn last_word_mask(width: u32) -> u64 {
    let spare_bits = width.next_multiple_of(64) - width;
    u64::MAX >> spare_bits
}

/// With no early exit this becomes vector code, which crosses the empty rows of a huge board far faster.
pub fn is_blank(row: &[u64]) -> bool {
    row.iter().fold(0, |any, word| any | word) == 0
}

/// ORs up to 64 cells into a row at `x`, dropping those that fall outside.
pub fn or_bits(row: &mut [u64], x: i64, bits: u64) {
    let spread = u128::from(bits) << x.rem_euclid(64);
    for (index, part) in (x.div_euclid(64)..).zip([spread as u64, (spread >> 64) as u64]) {
        if let Some(word) = usize::try_from(index).ok().and_then(|index| row.get_mut(index)) {
            *word |= part;
        }
    }
}

/// Small boards are drawn, so that a failed test shows its cells.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} board of {} cells, crc32 {:08x}", self.size, self.population(), self.crc32())?;
        if Size::new(130, 50).holds(self.size) {
            for y in 0..self.size.height {
                let symbol = |x: u32| match self.state(Cell::new(x, y)) {
                    0 => '.',
                    1 => 'O',
                    state => char::from_digit(state.into(), 36).unwrap_or('+'),
                };
                write!(f, "\n{}", (0..self.size.width).map(symbol).collect::<String>())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::testing::wrapping, world::Soup};

    #[test]
    fn merging_touches_exactly_the_cells_under_the_patch() {
        let patch = Soup::half(1).board(Size::new(70, 5)).unwrap();
        let before = Soup::half(2).board(Size::new(131, 9)).unwrap();
        for (left, top) in [(0, 0), (-69, -4), (-3, 2), (58, 1), (64, 4), (130, 8), (131, 0), (i64::MAX, 0)] {
            let mut after = before.clone();
            after.merge(&patch, Point::new(left, top), |_, new| new);
            let mut expected = before.clone();
            for (x, y) in (0..131).flat_map(|x| (0..9).map(move |y| (x, y))) {
                if (0..70).contains(&(x - left)) && (0..5).contains(&(y - top)) {
                    let alive = patch.get(Cell::new((x - left) as u32, (y - top) as u32));
                    expected.set(Cell::new(x as u32, y as u32), alive);
                }
            }
            assert_eq!(after, expected, "at {left}, {top}");
        }
    }

    #[test]
    fn a_shape_turns_clockwise_and_mirrors() {
        let shape = Board::drawn("OOO/O..");
        assert_eq!(shape.rotated().unwrap(), Board::drawn("OO/.O/.O"));
        assert_eq!(shape.mirrored().unwrap(), Board::drawn("OOO/..O"));
    }

    #[test]
    fn the_box_and_the_first_difference_span_words() {
        let empty = Board::new(Size::new(200, 9)).unwrap();
        let mut board = empty.clone();
        board.set(Cell::new(130, 2), true);
        board.set(Cell::new(63, 7), true);
        assert_eq!(board.bounding_box(), Some(Rect { x: 63, y: 2, width: 68, height: 6 }));
        assert_eq!(wrapping(&board).first_difference(&wrapping(&empty)), Some(Point::new(130, 2)));
        assert_eq!(empty.bounding_box(), None);
    }
}
