//! How a neighbourhood's total is had from *ranks*: the counts of the firing cells before a place in its row.
//!
//! Each row of the neighbourhood is one rank less another. Moving down a row changes only the ends of any straight
//! stretch of its outline that runs the way of the move. So a square costs four ranks a row, whatever its range. A
//! diamond takes two sweeps of four, one along each diagonal. A circle has nearly five ranks for each of its range.

use crate::rule::{LongRange, Outline};

/// A smaller diamond is swept straight down, since its whole outline costs less than a second sweep.
pub const LEAST_SLANTED_RANGE: u32 = 7;

/// To the right, and down.
pub type Offset = [i32; 2];

/// Where ranks are added, and as many where they are taken off.
#[derive(Clone, Debug)]
pub struct Ranks {
    pub added: Vec<Offset>,
    pub taken: Vec<Offset>,
}

impl Ranks {
    pub fn pairs(&self) -> u32 {
        self.added.len() as u32
    }
}

/// A way down the board, which keeps some part of each cell's total up to date.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// How far it moves to the right in a row.
    pub slope: i32,
    /// That part of the total.
    pub start: Ranks,
    /// What it gains on the cell that the sweep has come from.
    pub step: Ranks,
}

impl Sweep {
    /// Their parts add up to the total. The last never moves to the right.
    pub fn all_for(far: &LongRange) -> Vec<Self> {
        let range = far.range as i32;
        let half_width = |row: i32| far.half_width(row.unsigned_abs()) as i32;
        let right = |row: i32| [half_width(row) + 1, row];
        let left = |row: i32| [-half_width(row), row];
        let along = |slope: i32, right_rows: [i32; 2], left_rows: [i32; 2]| {
            let added = (right_rows[0]..=right_rows[1]).map(right).collect();
            let taken = (left_rows[0]..=left_rows[1]).map(left).collect();
            Self::new(slope, Ranks { added, taken })
        };
        if far.outline == Outline::Diamond && far.range >= LEAST_SLANTED_RANGE {
            vec![along(1, [-range, 0], [0, range]), along(-1, [1, range], [-range, -1])]
        } else {
            vec![along(0, [-range, range], [-range, range])]
        }
    }

    fn new(slope: i32, start: Ranks) -> Self {
        let earlier = |offsets: &[Offset]| offsets.iter().map(|[x, y]| [x - slope, y - 1]).collect::<Vec<_>>();
        let (added_before, taken_before) = (earlier(&start.added), earlier(&start.taken));
        let added = [without(&start.added, &added_before), without(&taken_before, &start.taken)].concat();
        let taken = [without(&start.taken, &taken_before), without(&added_before, &start.added)].concat();
        Self { slope, start, step: Ranks { added, taken } }
    }
}

/// `others` go down the rows in order.
fn without(offsets: &[Offset], others: &[Offset]) -> Vec<Offset> {
    let is_absent = |&[x, y]: &Offset| others.binary_search_by_key(&(y, x), |&[x, y]| (y, x)).is_err();
    offsets.iter().copied().filter(is_absent).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_circles_steps_grow_with_its_range() {
        for range in [LEAST_SLANTED_RANGE, 50, LongRange::MOST_RANGE] {
            let steps = |outline: Outline| {
                let far = LongRange { range, outline, counts_middle: true, survival: [0; 2], birth: [0; 2] };
                Sweep::all_for(&far).iter().map(|sweep| sweep.step.pairs()).collect::<Vec<_>>()
            };
            assert_eq!((steps(Outline::Square), steps(Outline::Diamond)), (vec![2], vec![2, 2]));
            assert!(steps(Outline::Circle)[0] <= 5 * range / 2 + 2);
        }
    }
}
