//! Cuts an orbit into pieces, and finds which of them need each other.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::orbit::{CellStepper, Orbit, contains, in_order};
use crate::{
    census::division::{MAX_PIECES, finest_division},
    rule::Rule,
    world::Point,
};

/// A live cell, and its generation.
type Event = (usize, Point);

pub struct Pieces {
    pieces: Vec<Orbit>,
    owners: FxHashMap<Event, usize>,
}

impl Pieces {
    pub fn of(orbit: &Orbit, rule: Rule) -> Self {
        const NOBODY: usize = usize::MAX;
        let period = orbit.phases.len();
        let mut steps: Vec<Point> = rule.neighbours().iter().map(|&(x, y)| Point::new(x.into(), y.into())).collect();
        steps.push(Point::ORIGIN);
        let events =
            || orbit.phases.iter().enumerate().flat_map(|(time, cells)| cells.iter().map(move |&cell| (time, cell)));
        let mut owners: FxHashMap<Event, usize> = events().map(|event| (event, NOBODY)).collect();
        let mut pieces = Vec::new();
        for first in events() {
            let mut phases = Vec::new();
            let mut to_visit = vec![first];
            while let Some((time, cell)) = to_visit.pop() {
                let Some(owner) = owners.get_mut(&(time, cell)).filter(|owner| **owner == NOBODY) else { continue };
                *owner = pieces.len();
                phases.resize(period, Vec::new());
                phases[time].push(cell);
                let before = if time == 0 { (period - 1, cell + orbit.shift) } else { (time - 1, cell) };
                let after = if time + 1 == period { (0, cell - orbit.shift) } else { (time + 1, cell) };
                for (time, cell) in [before, (time, cell), after] {
                    to_visit.extend(steps.iter().map(|&step| (time, cell + step)));
                }
            }
            if !phases.is_empty() {
                pieces.push(Orbit { phases: phases.into_iter().map(in_order).collect(), shift: orbit.shift });
            }
        }
        Self { pieces, owners }
    }

    /// As many as possible that each run alone.
    pub fn finest_parts(mut self, stepper: &CellStepper) -> Vec<Orbit> {
        for piece in 0..self.pieces.len() {
            while let Some(needed) = self.sure_need_of(piece, stepper) {
                self.absorb(piece, needed);
            }
        }

        let mut groups: Vec<BTreeSet<usize>> = Vec::new();
        let mut is_grouped = vec![false; self.pieces.len()];
        for first in (0..self.pieces.len()).filter(|&piece| !self.pieces[piece].runs_alone(stepper)) {
            let mut group = BTreeSet::from([first]);
            while self.widen(&mut group, &mut groups) && !self.joined(group.iter().copied()).runs_alone(stepper) {}
            group.iter().for_each(|&piece| is_grouped[piece] = true);
            groups.push(group);
        }
        let mut parts: Vec<Orbit> = groups.iter().flat_map(|group| self.divided(group, stepper)).collect();
        parts.extend(self.pieces.into_iter().zip(is_grouped).filter(|(_, grouped)| !grouped).map(|(piece, _)| piece));
        parts.retain(|part| !part.phases[0].is_empty());
        parts
    }

    /// If a cell would be born beside a piece alone, and only one other piece is there to prevent it, the two cannot be
    /// parted. Joining such pairs first leaves few pieces whose subsets have to be tried.
    fn sure_need_of(&self, piece: usize, stepper: &CellStepper) -> Option<usize> {
        let orbit = &self.pieces[piece];
        (0..orbit.phases.len()).find_map(|time| {
            let real = orbit.phase_after(time);
            let alone = stepper.step(&orbit.phases[time], time);
            alone.into_iter().filter(|cell| !contains(&real, *cell)).find_map(|birth| {
                let around =
                    (0..9).filter_map(|at| self.owners.get(&(time, birth + Point::new(at % 3 - 1, at / 3 - 1))));
                let mut others = around.filter(|&&owner| owner != piece);
                others.next().filter(|&first| others.all(|other| other == first)).copied()
            })
        })
    }

    /// The other is left without cells.
    fn absorb(&mut self, piece: usize, other: usize) {
        self.pieces[piece] = self.joined([piece, other].into_iter());
        for (time, cells) in self.pieces[other].phases.iter_mut().enumerate() {
            self.owners.extend(cells.drain(..).map(|cell| ((time, cell), piece)));
        }
    }

    /// Adds the pieces that share a neighbour with any in the group, and the groups that those are in. Says whether
    /// there were any.
    fn widen(&self, group: &mut BTreeSet<usize>, others: &mut Vec<BTreeSet<usize>>) -> bool {
        let before = group.len();
        for (time, cells) in self.joined(group.iter().copied()).phases.iter().enumerate() {
            let near = cells.iter().flat_map(|&cell| (0..25).map(move |at| cell + Point::new(at % 5 - 2, at / 5 - 2)));
            group.extend(near.filter_map(|cell| self.owners.get(&(time, cell))));
        }
        for other in others.extract_if(.., |other| !other.is_disjoint(group)).collect::<Vec<_>>() {
            group.extend(other);
        }
        group.len() > before
    }

    fn joined(&self, pieces: impl Iterator<Item = usize> + Clone) -> Orbit {
        let phase = |time: usize| pieces.clone().flat_map(|piece| &self.pieces[piece].phases[time]).copied().collect();
        let Orbit { phases, shift } = &self.pieces[0];
        Orbit { phases: (0..phases.len()).map(phase).map(in_order).collect(), shift: *shift }
    }

    fn divided(&self, group: &BTreeSet<usize>, stepper: &CellStepper) -> Vec<Orbit> {
        let whole = || vec![self.joined(group.iter().copied())];
        if group.len() > MAX_PIECES {
            return whole();
        }
        // By where they lie, so that a tie is settled the same way in every phase.
        let mut members: Vec<usize> = group.iter().copied().collect();
        members.sort_by_key(|&piece| self.pieces[piece].phases.iter().flatten().map(|cell| (cell.y, cell.x)).min());
        let chosen = |subset: usize| {
            self.joined((0..members.len()).filter(|index| subset >> index & 1 == 1).map(|index| members[index]))
        };
        let division = finest_division(members.len(), |subset| chosen(subset).runs_alone(stepper));
        division.map_or_else(whole, |subsets| subsets.into_iter().map(chosen).collect())
    }
}
