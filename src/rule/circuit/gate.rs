//! Wires and gates.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The first wires are [`INPUTS`]. Gate n drives wire `INPUTS.len() + n`.
pub type Wire = usize;

/// What a kernel knows of the nine cells. Columns count from the west, and rows from the north.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Cell {
        column: usize,
        row: usize,
    },
    /// The low bit of how many of a column's three cells are alive.
    Ones {
        column: usize,
    },
    /// The high bit.
    Twos {
        column: usize,
    },
}

pub const INPUTS: [Input; 15] = [
    Input::Cell { column: 0, row: 0 },
    Input::Cell { column: 1, row: 0 },
    Input::Cell { column: 2, row: 0 },
    Input::Cell { column: 0, row: 1 },
    Input::Cell { column: 1, row: 1 },
    Input::Cell { column: 2, row: 1 },
    Input::Cell { column: 0, row: 2 },
    Input::Cell { column: 1, row: 2 },
    Input::Cell { column: 2, row: 2 },
    Input::Ones { column: 0 },
    Input::Twos { column: 0 },
    Input::Ones { column: 1 },
    Input::Twos { column: 1 },
    Input::Ones { column: 2 },
    Input::Twos { column: 2 },
];

pub const MIDDLE: Wire = cell(1, 1);

pub const fn cell(column: usize, row: usize) -> Wire {
    3 * row + column
}

pub const fn ones(column: usize) -> Wire {
    9 + 2 * column
}

pub const fn twos(column: usize) -> Wire {
    ones(column) + 1
}

/// Each gives 0 for two zeros. With one inverse at the very end, they do all that any gates of two inputs can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    And,
    Or,
    Xor,
    /// `left & !right`
    AndNot,
}

impl Operation {
    #[inline(always)]
    pub fn apply<T>(self, left: T, right: T) -> T
    where
        T: BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>,
    {
        match self {
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::AndNot => left & !right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub operation: Operation,
    pub left: Wire,
    pub right: Wire,
}

impl Gate {
    pub const fn new(left: Wire, operation: Operation, right: Wire) -> Self {
        Self { operation, left, right }
    }

    pub fn inputs(self) -> [Wire; 2] {
        [self.left, self.right]
    }
}
