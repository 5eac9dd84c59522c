//! The nodes that are within reach of a [`Point`], with their places.

use super::{Node, Tree, middle_of, place_of, with_middle};
use crate::world::{OutOfMemory, Point, Region};

/// The corners of a root of this level still fit a [`Point`].
const NEAR_LEVEL: u32 = 63;

#[derive(Clone, Copy)]
pub struct Square<'a> {
    pub node: &'a Node,
    pub level: u32,
    pub corner: Point,
}

impl<'a> Square<'a> {
    fn of_root(node: &'a Node, level: u32) -> Self {
        let half = 1 << (level - 1);
        Self { node, level, corner: Tree::CENTRE - Point::new(half, half) }
    }

    pub fn region(self) -> Region {
        // In two halves, since the largest side does not fit.
        let half = Point::new(1 << (self.level - 1), 1 << (self.level - 1));
        Region { corner: self.corner, end: self.corner + half + half }
    }

    pub fn quarter(self, index: usize) -> Self {
        let (right, down) = place_of(index);
        let level = self.level - 1;
        let offset = Point::new((right as i64) << level, (down as i64) << level);
        Self { node: &self.node.quarters()[index], level, corner: self.corner + offset }
    }

    fn visit(self, region: Region, level: u32, take: &mut impl FnMut(Square<'_>)) {
        if self.node.is_empty() || self.region().overlap(region).is_none() {
            return;
        }
        if self.level == level {
            return take(self);
        }
        (0..4).for_each(|index| self.quarter(index).visit(region, level, take));
    }
}

impl Tree {
    /// Gives `take` each square of a level that has live cells and overlaps the region.
    pub fn visit(&self, region: Region, level: u32, mut take: impl FnMut(Square<'_>)) {
        let root_level = self.level.clamp(level + 1, NEAR_LEVEL);
        let root = (root_level..self.level).fold(self.root_at(root_level), |node, _| middle_of(&node));
        Square::of_root(&root, root_level).visit(region, level, &mut take);
    }

    /// The same plane, with what `remake` makes of a square round the centre that holds the region.
    pub(super) fn remade(
        &self,
        region: Region,
        remake: impl FnOnce(Square<'_>) -> Result<Node, OutOfMemory>,
    ) -> Result<Self, OutOfMemory> {
        let holds_region = |level: &u32| Square::of_root(&Node::Empty, *level).region().holds(region);
        let level = (Self::LEAST_LEVEL..NEAR_LEVEL).find(holds_region).unwrap_or(NEAR_LEVEL);
        let mut rings = Vec::new();
        let mut inner = self.root_at(level);
        for _ in level..self.level {
            let middle = middle_of(&inner);
            rings.push(std::mem::replace(&mut inner, middle));
        }
        let remade = remake(Square::of_root(&inner, level))?;
        let root = rings.iter().rev().fold(remade, |middle, ring| with_middle(ring, &middle));
        Ok(Self::new(root, level.max(self.level)))
    }
}
