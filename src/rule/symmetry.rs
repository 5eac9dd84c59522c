//! The turns and reflections of the grid.

use super::table::{self, FULL, Square, Table};

/// It takes (x, y) to `x * self.0[0] + y * self.0[1]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry([(i64, i64); 2]);

impl Symmetry {
    pub const IDENTITY: Self = Self([(1, 0), (0, 1)]);
    const ACROSS_DIAGONAL: Self = Self([(0, 1), (1, 0)]);

    /// The eight of the square grid.
    pub fn of_squares() -> Vec<Self> {
        Self([(0, 1), (-1, 0)]).turns_and_reflections(4)
    }

    /// The twelve of the hexagonal one.
    pub fn of_hexagons() -> Vec<Self> {
        Self([(1, 1), (-1, 0)]).turns_and_reflections(6)
    }

    /// The identity comes first.
    fn turns_and_reflections(self, count: usize) -> Vec<Self> {
        let turns = std::iter::successors(Some(Self::IDENTITY), |turn| Some(turn.then(self))).take(count);
        turns.flat_map(|turn| [turn, turn.then(Self::ACROSS_DIAGONAL)]).collect()
    }

    fn then(self, second: Self) -> Self {
        Self(self.0.map(|(x, y)| second.apply(x, y)))
    }

    pub fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let [right, down] = self.0;
        (x * right.0 + y * down.0, x * right.1 + y * down.1)
    }

    /// The square's cells must stay within it, as those of the grid's own neighbourhood do.
    pub(super) fn of_square(self, square: Square) -> Square {
        let moved = table::offsets(square).map(|(x, y)| self.apply(x.into(), y.into()));
        moved.map(|(x, y)| table::square_of((x as i32, y as i32))).sum()
    }

    /// `cells` are those that the table looks at.
    pub(super) fn keeps(self, table: &Table, cells: Square) -> bool {
        (0..=FULL).all(|square| table.get(square) == table.get(self.of_square(square & cells)))
    }
}
