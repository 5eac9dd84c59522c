//! The states of a board's cells beyond dead and alive.
//!
//! They are held as *sheets* of bits. Sheet 0 has every cell that is not dead, so whatever counts or finds live cells
//! needs no other. Sheet n has bit n - 1 of the state less one, and only cells that sheet 0 has.

use std::ops::Range;

use super::{Board, is_blank};
use crate::world::{Blend, Cell, OutOfMemory, Point, Region};

impl Board {
    /// Each has two states and the same size, and the later ones have only cells that the first has.
    pub fn of_sheets(sheets: impl IntoIterator<Item = Board>) -> Self {
        let mut sheets = sheets.into_iter();
        let first = sheets.next().unwrap_or_default();
        Self { decay: sheets.collect(), ..first }
    }

    /// These cells with their states, in the least box that holds them, and its corner. No cells give one dead one.
    pub fn boxed<Cells: Iterator<Item = (Point, u8)>>(cells: impl Fn() -> Cells) -> Result<(Self, Point), OutOfMemory> {
        let places = cells().map(|(place, _)| Region::from(place));
        let region = places.reduce(Region::union).unwrap_or(Point::ORIGIN.into());
        let mut board = Self::new(region.size())?;
        for (place, state) in cells() {
            let Point { x, y } = place - region.corner;
            board.set_state(Cell::new(x as u32, y as u32), state)?;
        }
        Ok((board, region.corner))
    }

    /// How many sheets it holds. The last ones may be blank.
    pub fn sheets(&self) -> usize {
        1 + self.decay.len()
    }

    /// One that it does not hold is blank. Sheet 0 is the board itself, whose rows and bits are that sheet's.
    pub fn sheet(&self, index: usize) -> Option<&Board> {
        if index == 0 { Some(self) } else { self.decay.get(index - 1) }
    }

    pub fn state(&self, cell: Cell) -> u8 {
        if !self.get(cell) {
            return 0;
        }
        self.decay.iter().rev().fold(0, |age: u8, sheet| age << 1 | u8::from(sheet.get(cell))).saturating_add(1)
    }

    pub fn set_state(&mut self, cell: Cell, state: u8) -> Result<(), OutOfMemory> {
        self.set_states(cell.y, cell.x..cell.x + 1, state)
    }

    pub fn set_states(&mut self, y: u32, columns: Range<u32>, state: u8) -> Result<(), OutOfMemory> {
        let age = state.saturating_sub(1);
        self.make_sheets(1 + (u8::BITS - age.leading_zeros()) as usize)?;
        self.set_run(y, columns.clone(), state != 0);
        for (_, sheet) in self.decay.iter_mut().enumerate().filter(|(bit, _)| age >> bit & 1 == 1) {
            sheet.set_run(y, columns.clone(), true);
        }
        Ok(())
    }

    fn make_sheets(&mut self, count: usize) -> Result<(), OutOfMemory> {
        while self.sheets() < count {
            self.decay.push(Board::new(self.size)?);
        }
        Ok(())
    }

    /// The cells in state 1, among the 64 from `64 * index` in a row.
    pub fn firing_word(&self, y: u32, index: usize) -> u64 {
        self.decay.iter().fold(self.row(y)[index], |firing, sheet| firing & !sheet.row(y)[index])
    }

    /// With every cell that is not dead in one state, which must not be 0.
    pub fn in_state(&self, state: u8) -> Result<Board, OutOfMemory> {
        let age = state.saturating_sub(1);
        let sheet = |is_set: bool| if is_set { self.copy_of_sheet() } else { Board::new(self.size) };
        let decay = (0..u8::BITS - age.leading_zeros()).map(|bit| sheet(age >> bit & 1 == 1));
        Ok(Self { decay: decay.collect::<Result<_, _>>()?, ..self.copy_of_sheet()? })
    }

    /// Without the cells in states that a rule with so many does not have.
    pub fn within_states(mut self, states: u16) -> Result<Board, OutOfMemory> {
        if self.decay.is_empty() {
            return Ok(self);
        }
        let too_old = Board::from_rows(self.size, |y, row| {
            for (index, word) in row.iter_mut().enumerate() {
                *word = older_than(states - 2, self.decay.iter().map(|sheet| sheet.row(y)[index]));
            }
        })?;
        self.blend(&too_old, Point::ORIGIN, Blend::Erase)?;
        self.decay.truncate(self.filled_decay().len());
        Ok(self)
    }

    /// The further sheets, up to the last that has a cell.
    pub(super) fn filled_decay(&self) -> &[Board] {
        &self.decay[..self.decay.iter().rposition(|sheet| !is_blank(&sheet.words)).map_or(0, |last| last + 1)]
    }

    /// Puts `other` on it, with its top left at `corner`. Whatever falls outside is ignored.
    pub fn blend(&mut self, other: &Board, corner: Point, blend: Blend) -> Result<(), OutOfMemory> {
        self.make_sheets(if blend == Blend::Erase { 1 } else { other.sheets() })?;
        match blend {
            Blend::Add => self.merge(other, corner, |old, new| old | new),
            Blend::Erase => self.merge(other, corner, |old, new| old & !new),
            Blend::Flip => self.merge(other, corner, |old, new| old ^ new),
            Blend::Replace => self.merge(other, corner, |_, new| new),
        }
        let mut decay = std::mem::take(&mut self.decay);
        for (index, sheet) in decay.iter_mut().enumerate() {
            sheet.merge(other, corner, |old, new| if blend == Blend::Replace { 0 } else { old & !new });
            if let Some(ages) = other.decay.get(index).filter(|_| blend != Blend::Erase) {
                sheet.merge(ages, corner, |old, new| old | new);
                if blend == Blend::Flip {
                    sheet.merge(self, Point::ORIGIN, |ages, live| ages & live);
                }
            }
        }
        self.decay = decay;
        Ok(())
    }

    /// `make` sees each sheet, and must use only its bits.
    pub(super) fn by_sheets(&self, make: impl Fn(&Board) -> Result<Board, OutOfMemory>) -> Result<Board, OutOfMemory> {
        Ok(Self { decay: self.decay.iter().map(&make).collect::<Result<_, _>>()?, ..make(self)? })
    }

    /// zlib's CRC over the state of each cell, a byte each, from the top.
    pub fn crc32_of_states(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let mut states = vec![0; self.row_words() * 8];
        for y in 0..self.size.height {
            states.fill(0);
            let weights = std::iter::once(1).chain((0..u8::BITS).map(|bit| 1 << bit));
            for (sheet, weight) in std::iter::once(self).chain(&self.decay).zip(weights) {
                for (eight, &bits) in states.iter_mut().zip(sheet.row_bytes(y)) {
                    *eight += weight * spread(bits);
                }
            }
            hasher.update(&bytemuck::cast_slice::<u64, u8>(&states)[..self.size.width as usize]);
        }
        hasher.finalize()
    }
}

/// Byte n is bit n.
fn spread(bits: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let in_place = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    (in_place + 0x7F * ONES) >> 7 & ONES
}

/// The cells whose age, given by its bits from the lowest, is above `most`.
fn older_than(most: u16, bits: impl ExactSizeIterator<Item = u64>) -> u64 {
    if most >> bits.len() != 0 {
        return 0;
    }
    bits.enumerate().fold(0, |older, (bit, set)| if most >> bit & 1 == 1 { older & set } else { older | set })
}

#[cfg(test)]
impl Board {
    /// Half of its cells are dead, a quarter in state 1, and the rest in any state below `states` but 0.
    pub fn of_random_states(size: crate::world::Size, states: u16, seed: u32) -> Board {
        use crate::world::{Soup, mix};
        let mut board = Soup::half(seed).board(size).unwrap();
        for (index, cell) in (seed..).zip(board.clone().live_cells()).filter(|(index, _)| mix(!index).is_multiple_of(2))
        {
            board.set_state(cell, (1 + mix(index) % u32::from(states - 1)) as u8).unwrap();
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Rect, Size, Stamp, Tree, Turn};

    fn cells(size: Size) -> impl Iterator<Item = Cell> {
        (0..size.height).flat_map(move |y| (0..size.width).map(move |x| Cell::new(x, y)))
    }

    #[test]
    fn every_blend_gives_each_cell_its_state_on_a_board_and_on_the_plane() {
        for (own_states, other_states) in [(2, 7), (7, 2), (256, 20), (3, 256)] {
            let board = Board::of_random_states(Size::new(140, 50), own_states, 1);
            let other = Board::of_random_states(Size::new(70, 35), other_states, 2);
            for blend in [Blend::Add, Blend::Erase, Blend::Flip, Blend::Replace] {
                let mut expected = board.clone();
                for cell in cells(other.size()) {
                    let place = Cell::new(cell.x + 60, cell.y + 9);
                    let state = match (blend, board.state(place), other.state(cell)) {
                        (Blend::Replace, _, new) => new,
                        (_, old, 0) => old,
                        (Blend::Erase, ..) | (Blend::Flip, 1.., _) => 0,
                        (Blend::Add | Blend::Flip, _, new) => new,
                    };
                    expected.set_state(place, state).unwrap();
                }
                let stamp = Stamp::new(other.clone(), Point::new(60, 9), blend);
                let mut blended = board.clone();
                stamp.apply(&mut blended).unwrap();
                assert_eq!(blended, expected, "{blend:?}");
                let tree = |board: &Board| Tree::of_board(board, Point::ORIGIN).unwrap();
                let stamped = tree(&board).stamped(&stamp).unwrap();
                assert_eq!((stamped.read(Region::of(board.size())).unwrap(), &stamped), (blended, &tree(&expected)));
                if blend == Blend::Add {
                    assert_eq!(tree(&board).with(&Tree::of_board(&other, stamp.corner).unwrap()).unwrap(), stamped);
                }
                let differences = board.differences(&expected).unwrap();
                assert!(cells(board.size()).all(|at| differences.get(at) == (board.state(at) != expected.state(at))));
                assert_eq!(tree(&board).differences(&stamped).unwrap(), tree(&differences));
            }
        }
    }

    #[test]
    fn states_are_kept_through_turns_and_cuts() {
        let board = Board::of_random_states(Size::new(70, 9), 256, 3);
        let [rotated, mirrored, upturned] = [board.rotated(), board.mirrored(), board.upturned()].map(Result::unwrap);
        for cell @ Cell { x, y } in cells(board.size()) {
            let moved = [(&rotated, 8 - y, x), (&mirrored, 69 - x, y), (&upturned, x, 8 - y)];
            assert_eq!(moved.map(|(board, x, y)| board.state(Cell::new(x, y))), [board.state(cell); 3]);
        }
        let tree = Tree::of_board(&board, Tree::CENTRE).unwrap();
        let left_of_centre = Tree::CENTRE - Point::new(70, 0);
        assert_eq!(tree.turned(Turn::LeftToRight).unwrap(), Tree::of_board(&mirrored, left_of_centre).unwrap());
        let rect = Rect { x: 3, y: 2, width: 64, height: 5 };
        let part = tree.shifted(&(-Tree::CENTRE).into()).unwrap().only(rect.into()).unwrap();
        assert_eq!(part, Tree::of_board(&board.cropped(rect).unwrap(), rect.corner().into()).unwrap());
    }

    #[test]
    fn states_that_a_rule_lacks_are_dropped() {
        let board = Board::of_random_states(Size::new(70, 30), 40, 4);
        for states in [2, 3, 9, 33, 34, 256] {
            let kept = board.clone().within_states(states).unwrap();
            let expected = |cell: Cell| Some(board.state(cell)).filter(|&state| u16::from(state) < states).unwrap_or(0);
            assert!(cells(board.size()).all(|cell| kept.state(cell) == expected(cell)), "{states}");
            let tree = |board: &Board| Tree::of_board(board, Point::ORIGIN).unwrap();
            assert_eq!(tree(&board).within_states(states).unwrap(), tree(&kept));
        }
    }

    #[test]
    fn the_checksum_of_states_is_over_a_byte_for_each_cell() {
        let board = Board::of_random_states(Size::new(131, 7), 256, 5);
        let bytes: Vec<u8> = cells(board.size()).map(|cell| board.state(cell)).collect();
        assert_eq!(board.crc32_of_states(), crc32fast::hash(&bytes));
    }
}
