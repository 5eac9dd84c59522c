//! Runs some cells alone and among their surroundings at once, to learn whether they are an object.

use super::{
    cycle::Cycle,
    patch::{FRAME, Patch},
    plane::Plane,
};
use crate::world::{Point, Region};

/// Whatever lies farther above or below is left out, as is whatever lies beside the frame. That can hide a
/// collision from afar, but what is found still repeats by itself.
const MAX_MARGIN: u32 = 48;

pub enum Verdict {
    Repeats(Cycle),
    /// Other live cells of the board belong with the ones on trial, as this generation showed.
    Needs {
        others: Patch,
        generation: u32,
    },
    /// They die, as the sparks of a larger object may.
    Fades,
    /// They outgrow any object.
    Hopeless,
    Undecided,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    /// Only what acts on the cells counts. A block in a field of blocks prevents births, but needs no other.
    OneWay,
    /// What the cells act on counts too. A block between two tables holds up both.
    BothWays,
}

/// `start` is centred in its frame, and touches no other live cell.
pub fn run(plane: Plane, start: &Patch, ties: Ties, generations: u32) -> Verdict {
    // In each generation, two things can come two rows closer.
    let window = start.ys_around(MAX_MARGIN.min(2 * generations + 1) as i64);
    let left = start.left();
    let mut whole = Patch::new(left, window, |y| plane.bits(left, y));
    let mut phases = vec![start.clone()];
    let mut surroundings = vec![whole.without(start)];
    for generation in 1..=generations {
        let before = &phases[phases.len() - 1];
        let around = &surroundings[phases.len() - 1];
        let alone = plane.step(before);
        whole = plane.step(&whole);

        let reach = before.widened();
        let around_alone = plane.step(&Patch::new(left, reach.ys_around(1), |y| around.row(y)));
        let disturbed = reach.masked(|_, y| {
            let own = alone.row(y);
            let others = around_alone.row(y);
            let real = whole.row(y);
            let prevented = if ties == Ties::BothWays { own | others } else { own } & !real;
            prevented | real & !(own | others)
        });
        if !disturbed.is_empty() {
            return Verdict::Needs { others: ancestors(disturbed, &surroundings), generation };
        }
        let around = whole.without(&alone);
        let touching = alone.widened().within(&around);
        if !touching.is_empty() {
            return Verdict::Needs { others: ancestors(touching, &surroundings), generation };
        }

        if let Some(verdict) = recurrence(plane, &mut phases, &alone) {
            return verdict;
        }
        if alone.is_empty() {
            return Verdict::Fades;
        }
        let Region { corner, end } = alone.region();
        if corner.x == left || end.x == left + FRAME || end.y - corner.y > FRAME {
            return Verdict::Hopeless;
        }
        phases.push(alone);
        surroundings.push(around);
    }
    Verdict::Undecided
}

/// The cells of the first generation in `history` that lead to `cells`, which follow its last.
fn ancestors(cells: Patch, history: &[Patch]) -> Patch {
    history.iter().rev().fold(cells, |cells, parents| cells.widened().within(parents))
}

/// Whether the first phase has come again in `latest`: exactly, or along with sparks that the board has too.
fn recurrence(plane: Plane, phases: &mut Vec<Patch>, latest: &Patch) -> Option<Verdict> {
    let start = &phases[0];
    let generation = phases.len() as u32;
    let spare_cells = latest.population().checked_sub(start.population())?;
    let first = start.cells().next()?;
    let shifts = latest.cells().take(spare_cells as usize + 1).map(|cell| cell - first);
    for shift in shifts.filter(|shift| shift.x.abs().max(shift.y.abs()) <= generation.into()) {
        if !start.lies_on(|left, y| latest.bits(left + shift.x, y + shift.y)) {
            continue;
        }
        if spare_cells == 0 {
            return Some(Verdict::Repeats(Cycle { phases: std::mem::take(phases), travels: shift != Point::ORIGIN }));
        }
        if latest.lies_on(|left, y| plane.bits(left - shift.x, y - shift.y)) {
            return Some(Verdict::Needs { others: latest.clone().moved(-shift), generation });
        }
    }
    None
}
