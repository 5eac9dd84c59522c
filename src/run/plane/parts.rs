//! Proves that a pattern has settled: it divides into parts that each come again, and that will never meet.

use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Found, Search};
use crate::{
    count::Count,
    world::{
        FarPoint, FarRect, OutOfMemory, Point, Tree,
        tree::{Builder, LEAF_LEVEL, Node},
    },
};

/// Clusters are made of squares that are this many levels below the whole pattern. As ships fly off the squares grow,
/// until a machine with gliders on their way inside it is one cluster.
const LEVELS_BELOW_WHOLE: u32 = 7;
const MOST_HIDDEN_PERIOD: u64 = 1 << 28;
/// Under a long range there is no HashLife, so each generation of a proof has to be stepped.
const MOST_STEPPED_PERIOD: u64 = 1 << 20;

/// Each comes again after the period, moved by its shift. No two have the same shift.
pub struct Parts {
    pub steps: Count,
    pub period: u64,
    trees: Vec<(Point, Tree)>,
}

impl Parts {
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.trees.iter().map(|(_, tree)| tree)
    }

    pub fn shift_of_all(&self) -> Option<Point> {
        if let [(shift, _)] = self.trees[..] { Some(shift) } else { None }
    }
}

impl Search {
    pub(super) fn parts(&mut self, tree: &Tree, steps: &Count, period: u64) -> Found<Option<Parts>> {
        let trees = match self.shift_of(tree, period)? {
            Some(shift) => Some(vec![(shift, tree.clone())]),
            None => self.divided(tree, period)?,
        };
        Ok(trees.map(|trees| Parts { steps: steps.clone(), period, trees }))
    }

    /// What the parts would have been at an earlier step, had they always been on their way.
    pub(super) fn parts_at(&mut self, parts: &Parts, steps: &Count) -> Found<Tree> {
        let back = parts.steps.saturating_sub(steps);
        let rounds_back = &(&back + (parts.period - 1)) / parts.period;
        let forward = (&rounds_back * parts.period).saturating_sub(&back);
        let mut all = Tree::default();
        for (shift, tree) in &parts.trees {
            let way_back = FarPoint::from(-*shift).times(&rounds_back.signed());
            // The phase is that of the part.
            all = self.after(tree, forward.clone())?.shifted(&way_back)?.with(&all)?;
        }
        Ok(all)
    }

    /// A longer period that the population does not show, since oscillators out of phase can make up for each other.
    pub(super) fn hidden_period(&mut self, tree: &Tree, period: u64, most_rounds: u64) -> Found<Option<u64>> {
        let longest = if self.range() > 1 { MOST_STEPPED_PERIOD } else { MOST_HIDDEN_PERIOD };
        let mut all_rounds = 1;
        for cluster in clusters(tree, self.range())? {
            let Some(rounds) = self.rounds_to_come_again(&cluster, period, most_rounds)? else { return Ok(None) };
            all_rounds = rounds.lcm(&all_rounds);
            if all_rounds * period > longest {
                return Ok(None);
            }
        }
        Ok((all_rounds > 1).then_some(all_rounds * period))
    }

    fn rounds_to_come_again(&mut self, tree: &Tree, period: u64, most: u64) -> Found<Option<u64>> {
        self.spare.restore(Count::ZERO, tree.clone());
        for rounds in 1..=most {
            self.step_spare(&period.into())?;
            if shift_between(tree, &self.spare.tree()?).is_some() {
                return Ok(Some(rounds));
            }
        }
        Ok(None)
    }

    fn shift_of(&mut self, tree: &Tree, period: u64) -> Found<Option<Point>> {
        Ok(shift_between(tree, &self.after(tree, period)?))
    }

    /// `whole` does not come again as one.
    fn divided(&mut self, whole: &Tree, period: u64) -> Found<Option<Vec<(Point, Tree)>>> {
        let mut by_shift = FxHashMap::<Point, Tree>::default();
        let mut to_divide = vec![whole.clone()];
        while let Some(tree) = to_divide.pop() {
            let clusters = clusters(&tree, self.range())?;
            if clusters.len() < 2 {
                return Ok(None);
            }
            for cluster in clusters {
                match self.shift_of(&cluster, period)? {
                    Some(shift) => {
                        let part = by_shift.entry(shift).or_default();
                        *part = cluster.with(part)?;
                    }
                    None => to_divide.push(cluster),
                }
            }
        }
        let parts: Vec<(Point, Tree)> = by_shift.into_iter().collect();
        let paths: Vec<(Point, FarRect)> =
            parts.iter().map(|(shift, tree)| (*shift, tree.bounding_box().unwrap_or_default())).collect();
        // Within a period, neither of two parts strays further than light does.
        let gap = 2 * period * self.range();
        let is_clear =
            |(index, own)| paths[..index].iter().all(|other| leaves(own, other, gap) || leaves(other, own, gap));
        if !paths.iter().enumerate().all(is_clear) {
            return Ok(None);
        }
        // Clusters that move alike may still disturb each other.
        for (shift, part) in &parts {
            if self.shift_of(part, period)? != Some(*shift) {
                return Ok(None);
            }
        }
        Ok(Some(parts))
    }
}

/// How far it has moved, if it is the same.
fn shift_between(tree: &Tree, later: &Tree) -> Option<Point> {
    if later.population() != tree.population() {
        return None;
    }
    let [from, to] = [tree, later].map(|tree| tree.bounding_box().unwrap_or_default().corner());
    let shift = &to + &-&from;
    shift.near().filter(|_| tree.shifted(&shift).is_ok_and(|shifted| shifted == *later))
}

/// Whether the first lies more than a gap to the right of the second, or below it, and comes no nearer.
fn leaves((shift, own): &(Point, FarRect), (other_shift, other): &(Point, FarRect), gap: u64) -> bool {
    own.x > &other.x + &other.width + gap && shift.x >= other_shift.x
        || own.y > &other.y + &other.height + gap && shift.y >= other_shift.y
}

/// Squares with live cells that touch belong together.
fn clusters(tree: &Tree, range: u64) -> Result<Vec<Tree>, OutOfMemory> {
    let live = tree.bounding_box().unwrap_or_default();
    // Cells that are two ranges apart have a neighbour in common.
    let least_level = LEAF_LEVEL.max((2 * range).next_power_of_two().ilog2());
    let level = (live.width.bits().max(live.height.bits()) as u32).saturating_sub(LEVELS_BELOW_WHOLE).max(least_level);
    let corner = FarPoint { x: live.x >> level << level, y: live.y >> level << level };
    let at_origin = tree.shifted(&-&corner)?;
    let squares_of = |sheet: usize| at_origin.sheet(sheet).squares(level).into_iter().collect();
    let sheets: Vec<FxHashMap<Point, Node>> = (0..tree.sheets()).map(squares_of).collect();
    let mut unvisited: FxHashSet<Point> = sheets[0].keys().copied().collect();
    let mut clusters = Vec::new();
    for &first in sheets[0].keys() {
        let mut places = Vec::new();
        let mut to_visit = vec![first];
        while let Some(place) = to_visit.pop() {
            if unvisited.remove(&place) {
                places.push(place);
                to_visit.extend((-1..=1).flat_map(|y| (-1..=1).map(move |x| place + Point::new(x, y))));
            }
        }
        let sheet = |squares: &FxHashMap<Point, Node>| {
            let own = places.iter().filter_map(|place| Some((*place, squares.get(place)?.clone())));
            Tree::of_squares(own, level, &mut Builder::default())
        };
        if !places.is_empty() {
            let cluster = Tree::of_sheets(sheets.iter().map(sheet).collect::<Result<Vec<Tree>, _>>()?);
            clusters.push(cluster.in_phase(tree.phase()).shifted(&corner)?);
        }
    }
    Ok(clusters)
}
