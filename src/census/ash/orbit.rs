//! One period of a pattern, as lists of cells, which may lie any distance apart.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::{rule::Table, world::Point};

pub struct CellStepper {
    /// For even and for odd generations.
    tables: [Table; 2],
}

impl CellStepper {
    pub fn new(tables: [Table; 2]) -> Self {
        Self { tables }
    }

    /// The cells that follow those of `generation`, in order.
    pub fn step(&self, cells: &[Point], generation: usize) -> Vec<Point> {
        let mut squares = FxHashMap::<Point, u16>::with_capacity_and_hasher(4 * cells.len() + 8, Default::default());
        for &cell in cells {
            // A table's lowest bit is the cell to the south-east.
            for bit in 0..9 {
                *squares.entry(cell + Point::new(bit % 3 - 1, bit / 3 - 1)).or_default() |= 1 << bit;
            }
        }
        let table = &self.tables[generation % 2];
        in_order(squares.into_iter().filter(|&(_, square)| table.get(square)).map(|(cell, _)| cell).collect())
    }
}

/// From the top row down, and from left to right.
pub fn in_order(mut cells: Vec<Point>) -> Vec<Point> {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Orbit {
    /// Each has its cells in order. The first comes again after the last, moved by the shift.
    pub phases: Vec<Vec<Point>>,
    pub shift: Point,
}

impl Orbit {
    pub(super) fn of(
        cells: Vec<Point>,
        stepper: &CellStepper,
        mut goes_on: impl FnMut(usize, &[Point]) -> bool,
    ) -> Option<Self> {
        let alternates = stepper.tables[0] != stepper.tables[1];
        let mut phases = vec![in_order(cells)];
        loop {
            let generations = phases.len();
            let next = stepper.step(&phases[generations - 1], generations - 1);
            match shift_between(&phases[0], &next) {
                Some(shift) if generations % 2 == 0 || !alternates => return Some(Self { phases, shift }),
                _ if next.is_empty() || !goes_on(generations, &next) => return None,
                _ => phases.push(next),
            }
        }
    }

    /// A part of a pattern may come again sooner than the whole.
    pub(super) fn shortened(mut self, alternates: bool) -> Self {
        let periods = (1..self.phases.len()).filter(|period| period % 2 == 0 || !alternates);
        let mut returns =
            periods.filter_map(|period| Some((period, shift_between(&self.phases[0], &self.phases[period])?)));
        if let Some((period, shift)) = returns.next() {
            self.phases.truncate(period);
            self.shift = shift;
        }
        self
    }

    pub(super) fn phase_after(&self, time: usize) -> Cow<'_, [Point]> {
        match self.phases.get(time + 1) {
            Some(next) => next.into(),
            None => self.phases[0].iter().map(|&cell| cell + self.shift).collect(),
        }
    }

    pub(super) fn runs_alone(&self, stepper: &CellStepper) -> bool {
        self.phases.iter().enumerate().all(|(time, phase)| stepper.step(phase, time) == *self.phase_after(time))
    }
}

/// The cells are in order.
pub fn contains(cells: &[Point], wanted: Point) -> bool {
    cells.binary_search_by_key(&(wanted.y, wanted.x), |cell| (cell.y, cell.x)).is_ok()
}

/// How far they have moved, if they are the same. Both are in order.
fn shift_between(cells: &[Point], later: &[Point]) -> Option<Point> {
    let shift = cells.first().zip(later.first()).map_or(Point::ORIGIN, |(&from, &to)| to - from);
    cells.iter().map(|&cell| cell + shift).eq(later.iter().copied()).then_some(shift)
}
