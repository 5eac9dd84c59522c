//! Runs some cells alone and among their surroundings at once, to learn whether they are an object.

use super::{
    cycle::Cycle,
    figure::Figure,
    patch::{FRAME, Patch},
    plane::Plane,
    stepper::Stepper,
};
use crate::world::{Point, Region};

/// Whatever lies farther above or below is left out, as is whatever lies beside the frame. That can hide a
/// collision from afar, but what is found still repeats by itself.
const MAX_MARGIN: i64 = 48;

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
    let stepper = plane.stepper;
    let range = stepper.range();
    // In each generation, two things can come two ranges closer.
    let window = start.ys_around(MAX_MARGIN.max(2 * range).min((2 * i64::from(generations) + 1) * range));
    let mut left = start.left();
    let mut whole = plane.with_states(Patch::new(left, window, |y| plane.bits(left, y)));
    let mut phases = vec![plane.with_states(start.clone())];
    let mut surroundings = vec![whole.without(start)];
    for generation in 1..=generations {
        let last = phases.len() - 1;
        let before = &phases[last];
        let Some(mut alone) = stepper.step_all(before, last, plane.walls()) else { return Verdict::Hopeless };
        whole = stepper.step(&whole, last, plane.walls());

        let reach = stepper.widened(before.live());
        let around_alone = stepper.step(&surroundings[last].in_rows(reach.ys_around(range)), last, plane.walls());
        // Dying states run their course whatever is around them, so only state 1 can show a disturbance.
        let disturbed = disturbed(&reach, [&alone.firing(), &around_alone.firing(), &whole.firing()], ties);
        if !disturbed.is_empty() {
            return Verdict::Needs { others: ancestors(disturbed, &surroundings, stepper), generation };
        }
        let mut around = whole.without(alone.live());
        let touching = stepper.widened(alone.live()).within(around.live());
        if !touching.is_empty() {
            return Verdict::Needs { others: ancestors(touching, &surroundings, stepper), generation };
        }

        if let Some(verdict) = recurrence(plane, &mut phases, &alone) {
            return verdict;
        }
        if alone.firing().is_empty() {
            return Verdict::Fades;
        }
        let Region { corner, end } = alone.live().region();
        // Under a long range a ship may cross the whole frame in a period, so the frame goes with it.
        if range > 1 && (corner.x - left).min(left + FRAME - end.x) <= range {
            left = alone.live().centred().left();
            for cells in [&mut alone, &mut around, &mut whole] {
                *cells = cells.in_frame(left);
            }
        }
        if corner.x == left || end.x == left + FRAME || end.y - corner.y > FRAME {
            return Verdict::Hopeless;
        }
        phases.push(alone);
        surroundings.push(around);
    }
    Verdict::Undecided
}

/// The cells within `reach` where the real board is not what those on trial and the others each come to alone.
fn disturbed(reach: &Patch, [own, others, real]: [&Patch; 3], ties: Ties) -> Patch {
    reach.masked(|_, y| {
        let either = own.row(y) | others.row(y);
        let prevented = if ties == Ties::BothWays { either } else { own.row(y) } & !real.row(y);
        prevented | real.row(y) & !either
    })
}

/// The cells of the first generation in `history` that lead to `cells`, which follow its last.
fn ancestors(cells: Patch, history: &[Figure], stepper: &Stepper) -> Patch {
    history.iter().rev().fold(cells, |cells, parents| stepper.widened(&cells).within(parents.live()))
}

/// Whether the first phase has come again in `latest`: exactly, or along with sparks that the board has too.
fn recurrence(plane: Plane, phases: &mut Vec<Figure>, latest: &Figure) -> Option<Verdict> {
    let generation = Some(phases.len()).filter(|&generations| plane.stepper.can_be_period(generations))? as u32;
    let start = phases[0].live();
    let cells = latest.live();
    let spare_cells = cells.population().checked_sub(start.population())?;
    let first = start.cells().next()?;
    let shifts = cells.cells().take(spare_cells as usize + 1).map(|cell| cell - first);
    let light = i64::from(generation) * plane.stepper.range();
    for shift in shifts.filter(|shift| shift.x.abs().max(shift.y.abs()) <= light) {
        if !start.lies_on(|left, y| cells.bits(left + shift.x, y + shift.y)) {
            continue;
        }
        if spare_cells == 0 {
            let travels = shift != Point::ORIGIN;
            let is_same = latest.has_states_of(&phases[0]);
            return is_same.then(|| Verdict::Repeats(Cycle { phases: std::mem::take(phases), travels }));
        }
        if cells.lies_on(|left, y| plane.bits(left - shift.x, y - shift.y)) {
            return Some(Verdict::Needs { others: cells.clone().moved(-shift), generation });
        }
    }
    None
}
