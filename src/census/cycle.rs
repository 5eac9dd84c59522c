//! One period of something that repeats, and how it comes apart into independent objects.

use super::{
    division::{MAX_PIECES, finest_division},
    figure::Figure,
    patch::Patch,
    stepper::Stepper,
};
use crate::world::Point;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    /// The present phase first. None is empty, and all share one frame unless it goes far.
    pub phases: Vec<Figure>,
    pub travels: bool,
}

impl Cycle {
    pub fn now(&self) -> &Patch {
        self.phases[0].live()
    }

    /// The cycle with its present box starting at (0, 0), and where that box was.
    pub fn at_origin(self) -> (Self, Point) {
        let corner = self.now().region().corner;
        let phases = self.phases.into_iter().map(|phase| phase.moved(-corner)).collect();
        (Self { phases, ..self }, corner)
    }

    /// As many parts as possible that each run alone just as they do together.
    pub fn parts(&self, stepper: &Stepper) -> Vec<Cycle> {
        let pieces = if self.travels { Vec::new() } else { self.pieces(stepper) };
        if !(2..=MAX_PIECES).contains(&pieces.len()) {
            return vec![self.clone()];
        }
        let area = |subset: usize| {
            let chosen = pieces.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
            chosen.fold(self.now().masked(|_, _| 0), |area, (_, piece)| area.with(piece))
        };
        match finest_division(pieces.len(), |subset| self.runs_alone_in(&area(subset), stepper)) {
            Some(subsets) => subsets.iter().map(|&subset| self.part_in(&area(subset), stepper)).collect(),
            None => vec![self.clone()],
        }
    }

    /// The connected areas of the cells that are alive in any phase.
    fn pieces(&self, stepper: &Stepper) -> Vec<Patch> {
        let mut rest = self.phases.iter().fold(self.now().clone(), |area, phase| area.with(phase.live()));
        let mut pieces = Vec::new();
        while !rest.is_empty() {
            let mut piece =
                Patch::new(rest.left(), rest.ys().start..rest.ys().start + 1, |y| 1 << rest.row(y).trailing_zeros());
            while let Some(wider) = Some(stepper.widened(&piece).within(&rest)).filter(|wider| *wider != piece) {
                piece = wider;
            }
            rest = rest.without(&piece);
            pieces.push(piece);
        }
        pieces
    }

    fn runs_alone_in(&self, area: &Patch, stepper: &Stepper) -> bool {
        let mut steps = self.phases.iter().zip(self.phases.iter().cycle().skip(1)).enumerate();
        steps.all(|(done, (phase, next))| stepper.step_all(&phase.within(area), done, None) == Some(next.within(area)))
    }

    /// A part may repeat sooner than the whole.
    fn part_in(&self, area: &Patch, stepper: &Stepper) -> Cycle {
        let mut phases: Vec<Figure> = self.phases.iter().map(|phase| phase.within(area)).collect();
        let period = (1..phases.len()).find(|&period| stepper.can_be_period(period) && phases[period] == phases[0]);
        phases.truncate(period.unwrap_or(phases.len()));
        Cycle { phases, travels: false }
    }
}
