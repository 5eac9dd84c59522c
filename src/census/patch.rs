//! A few cells on an endless plane, one wide word a row.

use std::ops::Range;

use crate::{
    rule::Rule,
    world::{Point, Region},
};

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
        match left - self.left {
            0 => self.row(y),
            distance @ 1.. => self.row(y).unbounded_shr(distance as u32),
            distance => self.row(y).unbounded_shl(-distance as u32),
        }
    }

    /// From the top row down and from left to right.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        self.ys().zip(&self.rows).filter(|(_, row)| **row != 0).flat_map(move |(y, &row)| {
            std::iter::successors(Some(row), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0))
                .map(move |rest| Point::new(self.left + i64::from(rest.trailing_zeros()), y))
        })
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

    /// The cells and all their neighbours.
    pub fn widened(&self) -> Self {
        Self::new(self.left, self.ys_around(1), |y| {
            let column = self.row(y - 1) | self.row(y) | self.row(y + 1);
            column << 1 | column | column >> 1
        })
    }

    pub fn stepped(&self, rule: Rule) -> Self {
        self.stepped_in(rule, self.ys_around(1), u128::MAX)
    }

    /// The next generation in some rows, and in the frame's columns whose bits are set.
    pub fn stepped_in(&self, rule: Rule, ys: Range<i64>, columns: u128) -> Self {
        if rule == Rule::LIFE {
            // Several times quicker than going through the counts.
            self.map_counts(ys, |alive, [ones, twos, fours, _]| (alive | ones) & twos & !fours & columns)
        } else {
            self.map_counts(ys, |alive, digits| next_states(rule, alive, digits) & columns)
        }
    }

    /// `next` gets each row, and the binary digits of its cells' neighbour counts.
    fn map_counts(&self, ys: Range<i64>, next: impl Fn(u128, [u128; 4]) -> u128) -> Self {
        // The low and the high digit of each sum of three bits.
        let add = |a: u128, b: u128, c: u128| (a ^ b ^ c, (a & b) | (c & (a ^ b)));
        let mut rows = [0, self.row(ys.start - 1), self.row(ys.start)];
        Self::new(self.left, ys, |y| {
            rows = [rows[1], rows[2], self.row(y + 1)];
            let [above, row, below] = rows;
            let (column_ones, column_twos) = add(above, row, below);
            // The columns on either side count whole, and the cell's own without the cell.
            let (ones, carry) = add(column_ones << 1, above ^ below, column_ones >> 1);
            let (pairs, fours) = add(column_twos << 1, above & below, column_twos >> 1);
            let carried_fours = pairs & carry;
            next(row, [ones, pairs ^ carry, fours ^ carried_fours, fours & carried_fours])
        })
    }
}

/// Goes through the counts that the rule names, and finds the cells whose `digits` spell each.
fn next_states(rule: Rule, alive: u128, digits: [u128; 4]) -> u128 {
    let all_if_set = |mask: u32, bit: u32| if (mask >> bit) & 1 == 1 { u128::MAX } else { 0 };
    let mut next = 0;
    let mut counts_left = rule.birth_mask() | rule.survival_mask();
    while counts_left != 0 {
        let count = counts_left.trailing_zeros();
        counts_left ^= 1 << count;
        let differs = (0..).zip(digits).fold(0, |differs, (bit, digit)| differs | (digit ^ all_if_set(count, bit)));
        let survives = alive & all_if_set(rule.survival_mask(), count);
        let is_born = !alive & all_if_set(rule.birth_mask(), count);
        next |= !differs & (survives | is_born);
    }
    next
}
