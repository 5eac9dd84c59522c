//! Proves that a pattern has settled: it divides into parts that each come again, and that will never meet.

use rustc_hash::FxHashMap;

use super::{Found, Search};
use crate::{
    count::Count,
    world::{
        FarPoint, OutOfMemory, Point, Region, Tree,
        tree::{Builder, LEAF_LEVEL, Node},
    },
};

/// Clusters are made of squares that are this many levels below the whole pattern. As ships fly off the squares grow,
/// until a machine with gliders on their way inside it is one cluster.
const LEVELS_BELOW_ROOT: u32 = 8;

/// Each comes again after the period, moved by its shift. No two have the same shift.
pub struct Parts {
    pub steps: Count,
    pub period: u64,
    trees: Vec<(Point, Tree)>,
}

impl Parts {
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
            all = all.with(&self.after(tree, forward.clone())?.shifted(&way_back)?)?;
        }
        Ok(all)
    }

    /// How far it has moved, if it is the same after the period.
    fn shift_of(&mut self, tree: &Tree, period: u64) -> Found<Option<Point>> {
        let later = self.after(tree, period)?;
        if later.population() != tree.population() {
            return Ok(None);
        }
        let [from, to] = [tree, &later].map(|tree| tree.bounding_box().unwrap_or_default().corner());
        let shift = &to + &-&from;
        Ok(shift.near().filter(|_| tree.shifted(&shift).is_ok_and(|shifted| shifted == later)))
    }

    fn divided(&mut self, tree: &Tree, period: u64) -> Found<Option<Vec<(Point, Tree)>>> {
        let mut by_shift = FxHashMap::<Point, Tree>::default();
        for cluster in clusters(tree)? {
            let Some(shift) = self.shift_of(&cluster, period)? else { return Ok(None) };
            let part = by_shift.entry(shift).or_default();
            *part = part.with(&cluster)?;
        }
        let parts: Vec<(Point, Tree)> = by_shift.into_iter().collect();
        // Within a period, nothing strays further than light does.
        let swept = |tree: &Tree| Some(tree.bounding_box()?.near()?.grown(period as i64));
        let Some(paths) = parts.iter().map(|(shift, tree)| Some((*shift, swept(tree)?))).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let is_clear = |(index, &own)| paths[..index].iter().all(|&other| leaves(own, other) || leaves(other, own));
        if parts.is_empty() || !paths.iter().enumerate().all(is_clear) {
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

/// Whether the first lies to the right of the second, or below it, and comes no nearer.
fn leaves((shift, region): (Point, Region), (other_shift, other): (Point, Region)) -> bool {
    region.corner.x > other.end.x && shift.x >= other_shift.x
        || region.corner.y > other.end.y && shift.y >= other_shift.y
}

/// Squares with live cells that touch belong together. There are none if the pattern is beyond reach.
fn clusters(tree: &Tree) -> Result<Vec<Tree>, OutOfMemory> {
    let level = tree.level().saturating_sub(LEVELS_BELOW_ROOT).max(LEAF_LEVEL);
    let mut squares = FxHashMap::<Point, Node>::default();
    if tree.level() <= Region::REACH.ilog2() {
        tree.visit(Region::WITHIN_REACH, level, |square| {
            drop(squares.insert(Tree::place_of(square), square.node.clone()))
        });
    }
    let mut clusters = Vec::new();
    for first in squares.keys().copied().collect::<Vec<Point>>() {
        let mut cluster = Vec::new();
        let mut to_visit = vec![first];
        while let Some(place) = to_visit.pop() {
            if let Some(node) = squares.remove(&place) {
                cluster.push((place, node));
                to_visit.extend((-1..=1).flat_map(|y| (-1..=1).map(move |x| place + Point::new(x, y))));
            }
        }
        if !cluster.is_empty() {
            clusters.push(Tree::of_squares(cluster, level, &mut Builder::default())?);
        }
    }
    Ok(clusters)
}
