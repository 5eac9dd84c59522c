//! A few cells on an endless plane, one wide word a row.

use std::ops::Range;

use crate::world::{Point, Region};

/// The columns in a patch's frame.
pub const FRAME: i64 = u128::BITS as i64;

/// Cell x of a row is its bit `x - left`. The first and last rows are never empty.
///
/// An operation keeps the frame of `self`, and loses whatever falls outside it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Patch {
    left: i64,
    top: i64,
    rows: Vec<u128>,
}

impl Patch {
    pub fn new(left: i64, ys: Range<i64>, row: impl FnMut(i64) -> u128) -> Self {
        let mut rows: Vec<u128> = ys.clone().map(row).collect();
        rows.truncate(rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1));
        let blank = rows.iter().take_while(|&&row| row == 0).count();
        rows.drain(..blank);
        Self { left, top: ys.start + blank as i64, rows }
    }

    /// One cell, in the middle of its frame.
    pub fn cell(Point { x, y }: Point) -> Self {
        Self { left: x - FRAME / 2, top: y, rows: vec![1 << (FRAME / 2)] }
    }

    pub fn left(&self) -> i64 {
        self.left
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn population(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    pub fn xs(&self) -> Range<i64> {
        match self.rows.iter().fold(0, |any, row| any | row) {
            0 => self.left..self.left,
            any => self.left + any.trailing_zeros() as i64..self.left + FRAME - any.leading_zeros() as i64,
        }
    }

    pub fn ys(&self) -> Range<i64> {
        self.top..self.top + self.rows.len() as i64
    }

    /// The box of its cells.
    pub fn region(&self) -> Region {
        let xs = self.xs();
        let ys = self.ys();
        Region { corner: Point::new(xs.start, ys.start), end: Point::new(xs.end, ys.end) }
    }

    /// The rows with `margin` more above and below.
    pub fn ys_around(&self, margin: i64) -> Range<i64> {
        self.top - margin..self.ys().end + margin
    }

    pub fn row(&self, y: i64) -> u128 {
        self.rows.get((y - self.top) as usize).copied().unwrap_or(0)
    }

    /// Row y as a frame that starts at `left` would hold it.
    pub fn bits(&self, left: i64, y: i64) -> u128 {
        Self::shifted(self.row(y), left - self.left)
    }

    /// A row as a frame that starts `distance` further right would hold it.
    pub fn shifted(row: u128, distance: i64) -> u128 {
        match distance {
            0 => row,
            1.. => row.unbounded_shr(distance as u32),
            _ => row.unbounded_shl(-distance as u32),
        }
    }

    /// From the top row down and from left to right.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        let in_row = move |(y, &row): (i64, &u128)| set_bits(row).map(move |x| Point::new(self.left + i64::from(x), y));
        self.ys().zip(&self.rows).flat_map(in_row)
    }

    pub fn moved(mut self, by: Point) -> Self {
        self.left += by.x;
        self.top += by.y;
        self
    }

    /// The same cells, in the middle of their frame. A shape then has the same rows wherever it lies.
    pub fn centred(&self) -> Self {
        self.centred_on(self.xs())
    }

    fn centred_on(&self, xs: Range<i64>) -> Self {
        let left = xs.start - (FRAME - (xs.end - xs.start)) / 2;
        Self::new(left, self.ys(), |y| self.bits(left, y))
    }

    /// Whether every cell is also in `other`, which gives the row for a frame's left and a y.
    pub fn lies_on(&self, other: impl Fn(i64, i64) -> u128) -> bool {
        self.ys().zip(&self.rows).all(|(y, row)| row & !other(self.left, y) == 0)
    }

    /// The cells that are also in `other`, which is read as in [`Patch::lies_on`].
    pub fn masked(&self, other: impl Fn(i64, i64) -> u128) -> Self {
        Self::new(self.left, self.ys(), |y| self.row(y) & other(self.left, y))
    }

    pub fn within(&self, other: &Patch) -> Self {
        self.masked(|left, y| other.bits(left, y))
    }

    pub fn without(&self, other: &Patch) -> Self {
        self.masked(|left, y| !other.bits(left, y))
    }

    pub fn with(&self, other: &Patch) -> Self {
        let ys = self.top.min(other.top)..self.ys().end.max(other.ys().end);
        Self::new(self.left, ys, |y| self.row(y) | other.bits(self.left, y))
    }

    /// Both patches' cells in a frame centred on them, if one can hold them.
    pub fn with_all(&self, other: &Patch) -> Option<Self> {
        let own = self.xs();
        let others = other.xs();
        let xs = own.start.min(others.start)..own.end.max(others.end);
        (xs.end - xs.start <= FRAME).then(|| self.centred_on(xs).with(other))
    }

    /// The cells and the eight around each.
    pub fn widened(&self) -> Self {
        Self::new(self.left, self.ys_around(1), |y| {
            let column = self.row(y - 1) | self.row(y) | self.row(y + 1);
            column << 1 | column | column >> 1
        })
    }
}

/// The numbers of those that are set, from the lowest.
pub fn set_bits(mut bits: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
