//! The few cells in which a pattern goes into a room, or from one room to another.

use crate::world::Point;

pub const QUAD_ROWS: usize = 4;

/// Bit x of a row is the cell that far right of the corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swatch {
    /// Its y is a multiple of [`QUAD_ROWS`].
    pub corner: Point,
    pub rows: [u32; QUAD_ROWS],
}

impl Swatch {
    pub fn of_cell(Point { x, y }: Point) -> Self {
        let row = y.rem_euclid(QUAD_ROWS as i64);
        let mut rows = [0; QUAD_ROWS];
        rows[row as usize] = 1;
        Self { corner: Point::new(x, y - row), rows }
    }

    /// Its cells, in swatches of up to 32 columns whose corners are whole `width`s right of `left`.
    pub fn cut(self, left: i64, width: u32) -> impl Iterator<Item = Self> {
        let overhang = (self.corner.x - left).rem_euclid(width.into()) as u32;
        let parts = (0..overhang + u32::BITS).step_by(width as usize).map(move |skipped| Self {
            corner: self.corner + Point::new(i64::from(skipped) - i64::from(overhang), 0),
            rows: self.rows.map(|row| (u64::from(row) << overhang >> skipped) as u32 & u32::MAX >> (u32::BITS - width)),
        });
        parts.filter(|part| part.rows != [0; QUAD_ROWS])
    }

    pub fn cells(self) -> impl Iterator<Item = Point> {
        let in_row = move |(y, row): (i64, u32)| ones(row.into()).map(move |x| self.corner + Point::new(x as i64, y));
        (0..).zip(self.rows).flat_map(in_row)
    }
}

/// The numbers of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
