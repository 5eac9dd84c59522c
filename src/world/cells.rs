//! A board that may not have been written out: a soup's seed gives its cells again whenever they are needed.

use std::{borrow::Cow, sync::Arc};

use super::{Board, OutOfMemory, Rect, Size, Soup};

/// Its clones share a board.
#[derive(Clone, Debug)]
pub enum Cells {
    Board(Arc<Board>),
    Soup(Soup, Size),
}

impl Cells {
    pub fn size(&self) -> Size {
        match self {
            Self::Board(board) => board.size(),
            Self::Soup(_, size) => *size,
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Board(board) => board.bytes(),
            Self::Soup(..) => 0,
        }
    }

    pub fn board(&self) -> Result<Arc<Board>, OutOfMemory> {
        match self {
            Self::Board(board) => Ok(board.clone()),
            Self::Soup(soup, size) => soup.board(*size).map(Arc::new),
        }
    }

    /// A board that is shared is copied first, and a soup is written out.
    pub fn to_mut(&mut self) -> Result<&mut Board, OutOfMemory> {
        match self {
            Self::Board(board) => {
                if Arc::get_mut(board).is_none() {
                    *board = Arc::new(board.try_clone()?);
                }
                Ok(Arc::make_mut(board))
            }
            Self::Soup(..) => {
                *self = Self::Board(self.board()?);
                self.to_mut()
            }
        }
    }

    /// Of sheet 0.
    pub fn row(&self, y: u32) -> Cow<'_, [u64]> {
        match self {
            Self::Board(board) => board.row(y).into(),
            Self::Soup(soup, size) => {
                let mut row = vec![0; size.width.div_ceil(64) as usize];
                soup.fill_row(size.width, y, &mut row);
                row.into()
            }
        }
    }

    /// One that it does not hold is blank.
    pub fn row_of_sheet(&self, sheet: usize, y: u32) -> Cow<'_, [u64]> {
        match self {
            Self::Board(board) if let Some(sheet) = board.sheet(sheet) => sheet.row(y).into(),
            Self::Soup(..) if sheet == 0 => self.row(y),
            Self::Board(_) | Self::Soup(..) => vec![0; self.size().width.div_ceil(64) as usize].into(),
        }
    }

    pub fn sheets(&self) -> usize {
        match self {
            Self::Board(board) => board.sheets(),
            Self::Soup(..) => 1,
        }
    }

    /// The first cell of a row whose state differs from that among other cells of the same size.
    pub fn first_difference_in(&self, y: u32, other: &Self) -> Option<u32> {
        let in_sheet = |sheet: usize| {
            let [own, others] = [self, other].map(|cells| cells.row_of_sheet(sheet, y));
            if own == others {
                return None;
            }
            let index = own.iter().zip(others.iter()).position(|(a, b)| a != b)?;
            Some(index as u32 * 64 + (own[index] ^ others[index]).trailing_zeros())
        };
        (0..self.sheets().max(other.sheets())).filter_map(in_sheet).min()
    }

    /// `rect` must lie within it.
    pub fn cropped(&self, rect: Rect) -> Result<Board, OutOfMemory> {
        match self {
            Self::Board(board) => board.cropped(rect),
            Self::Soup(soup, _) => {
                let width = rect.columns().end;
                let rows =
                    Board::from_rows(Size::new(width, rect.height), |y, row| soup.fill_row(width, rect.y + y, row));
                rows?.cropped(Rect { y: 0, ..rect })
            }
        }
    }

    /// Whether they are that very board or soup, and not only equal cells.
    pub fn shares(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Board(own), Self::Board(other)) => Arc::ptr_eq(own, other),
            (Self::Soup(own, own_size), Self::Soup(other, other_size)) => own == other && own_size == other_size,
            _ => false,
        }
    }
}

/// Cell for cell, whichever way each is held.
impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        let have_equal_rows = || (0..self.size().height).all(|y| self.first_difference_in(y, other).is_none());
        self.shares(other) || (self.size() == other.size() && have_equal_rows())
    }
}

impl Eq for Cells {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Bounds, World};

    #[test]
    fn a_soup_answers_as_its_board_does() {
        let size = Size::new(201, 30);
        let (soup, board) = (Cells::Soup(Soup::half(3), size), Soup::half(3).board(size).unwrap());
        for rect in [size.rect(), Rect { x: 63, y: 7, width: 70, height: 11 }] {
            assert_eq!(soup.cropped(rect), board.cropped(rect));
        }
        assert_eq!(World::of_soup(Soup::half(3), Bounds::wrapping(size)).population(), board.population());
        assert_eq!(soup, Cells::Board(board.into()));
        assert_ne!(soup, Cells::Soup(Soup::half(4), size));
    }
}
