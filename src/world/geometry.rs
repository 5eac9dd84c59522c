//! Positions and extents on a board. Cell (0, 0) is at the top left.

use std::{fmt, ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::words::grouped;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Cell {
    pub x: u32,
    pub y: u32,
}

impl Cell {
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error("{0:?} is not a size; write a side such as 1024, or a width and height such as 700x300")]
    Malformed(String),
    #[error("a side of {0} is too small; a board's sides run from 3 to 131,072")]
    TooSmall(u64),
    #[error("a side of {0} is too large; a board's sides run from 3 to 131,072")]
    TooLarge(String),
}

impl Size {
    pub const MIN_SIDE: u32 = 3;
    pub const MAX_SIDE: u32 = 131_072;

    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub const fn square(side: u32) -> Self {
        Self::new(side, side)
    }

    /// The size of a board that the engines can step.
    pub fn playable(width: u64, height: u64) -> Result<Self, SizeError> {
        let side = |side: u64| match u32::try_from(side) {
            Ok(..Self::MIN_SIDE) => Err(SizeError::TooSmall(side)),
            Ok(side @ ..=Self::MAX_SIDE) => Ok(side),
            _ => Err(SizeError::TooLarge(grouped(side))),
        };
        Ok(Self::new(side(width)?, side(height)?))
    }

    pub fn cells(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub fn holds(self, other: Size) -> bool {
        self.width >= other.width && self.height >= other.height
    }

    /// The smallest size that holds both.
    pub fn max_each(self, other: Size) -> Size {
        Size::new(self.width.max(other.width), self.height.max(other.height))
    }

    pub fn rect(self) -> Rect {
        Rect::new(Cell::default(), self)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// Reads `N` or `WxH` as a playable size.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = |side: &str| {
            let side = side.trim();
            if side.is_empty() || !side.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(SizeError::Malformed(text.to_owned()));
            }
            side.parse::<u64>().map_err(|_| SizeError::TooLarge(side.to_owned()))
        };
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::playable(side(width)?, side(height)?)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Rect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    pub fn new(corner: Cell, size: Size) -> Self {
        Self { x: corner.x, y: corner.y, width: size.width, height: size.height }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        let size = Size::new(a.x.abs_diff(b.x) + 1, a.y.abs_diff(b.y) + 1);
        Self::new(Cell::new(a.x.min(b.x), a.y.min(b.y)), size)
    }

    pub fn corner(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn columns(self) -> Range<u32> {
        self.x..self.x + self.width
    }

    pub fn rows(self) -> Range<u32> {
        self.y..self.y + self.height
    }

    pub fn union(self, other: Rect) -> Rect {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let width = self.columns().end.max(other.columns().end) - x;
        let height = self.rows().end.max(other.rows().end) - y;
        Rect { x, y, width, height }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_within_their_limits() {
        assert_eq!("24".parse(), Ok(Size::square(24)));
        assert_eq!("3x131072".parse(), Ok(Size::new(3, 131_072)));
        assert_eq!("2x9".parse::<Size>(), Err(SizeError::TooSmall(2)));
        for text in ["131073", "9x99999999999999999999999"] {
            assert!(matches!(text.parse::<Size>(), Err(SizeError::TooLarge(_))));
        }
        for text in ["", "x", "-5", "3x4x5", "big"] {
            assert!(matches!(text.parse::<Size>(), Err(SizeError::Malformed(_))));
        }
    }
}
