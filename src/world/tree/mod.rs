//! The infinite plane as a value: a quadtree whose nodes are shared, within it and with the trees that it came from.

mod builder;
mod cells;
mod cutting;
mod extent;
mod moving;
mod node;
mod squares;
mod states;
#[cfg(test)]
mod tests;

use std::fmt;

pub use builder::Builder;
pub use moving::Turn;
pub use node::{Fingerprint, LEAF_LEVEL, LEAF_SIDE, Node, Quarters, Rows, opposite, place_of};
use rustc_hash::{FxHashMap, FxHashSet};
pub use squares::Square;
use xxhash_rust::xxh3::xxh3_128;

use super::{OutOfMemory, Point};
use crate::{count::Count, rule::Phase};

/// A clone costs nothing, and an edit only the nodes above the cells that it changes.
///
/// Its root, nodes and squares are those of sheet 0, which has every cell that is not dead.
#[derive(Clone)]
pub struct Tree {
    root: Node,
    /// The least that holds every live cell, so that equal planes have equal roots.
    level: u32,
    /// The further sheets, up to the last that has a cell.
    decay: Vec<Tree>,
    phase: Phase,
}

impl Tree {
    /// The top left cell of the root's south-east quarter. It is Golly's, so a macrocell is read as it stands.
    pub const CENTRE: Point = Point::new(0, 1);
    pub const LEAST_LEVEL: u32 = LEAF_LEVEL + 1;
    /// Room for the longest run, with some to spare for where it began.
    pub const MOST_LEVEL: u32 = Count::MOST_DOUBLINGS + 48;

    /// `root` is centred on [`Tree::CENTRE`], and its level is at least the least.
    pub fn new(mut root: Node, mut level: u32) -> Self {
        while level > Self::LEAST_LEVEL {
            let is_ring_empty = |(index, quarter): (usize, &Node)| {
                quarter.quarters().iter().enumerate().all(|(part, node)| part == opposite(index) || node.is_empty())
            };
            if !root.quarters().iter().enumerate().all(is_ring_empty) {
                break;
            }
            root = middle_of(&root);
            level -= 1;
        }
        Self { root, level, ..Self::default() }
    }

    /// Each node is of `level`, and comes with its column and row among such squares, counted from the centre.
    pub fn of_squares(
        squares: impl IntoIterator<Item = (Point, Node)>,
        mut level: u32,
        builder: &mut Builder,
    ) -> Result<Self, OutOfMemory> {
        let mut squares: Vec<(Point, Node)> = squares.into_iter().filter(|(_, node)| !node.is_empty()).collect();
        while squares.iter().any(|(place, _)| !(-1..=0).contains(&place.x) || !(-1..=0).contains(&place.y)) {
            let mut parents = FxHashMap::<Point, Quarters>::default();
            for (Point { x, y }, node) in squares.drain(..) {
                parents.entry(Point::new(x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = node;
            }
            for (place, quarters) in parents {
                squares.push((place, builder.branch(quarters)?));
            }
            level += 1;
        }
        let mut quarters = Quarters::default();
        for (Point { x, y }, node) in squares {
            quarters[(2 * (y + 1) + (x + 1)) as usize] = node;
        }
        Ok(Self::new(builder.branch(quarters)?, level + 1))
    }

    /// As [`Tree::of_squares`] takes them. The level must be within 62 of the tree's own.
    pub fn squares(&self, level: u32) -> Vec<(Point, Node)> {
        let live_quarters = |first: Point, node: &Node| {
            let place = move |(right, down): (usize, usize)| first + Point::new(right as i64, down as i64);
            (0..4).map(place_of).map(place).zip(node.quarters().clone()).filter(|(_, node)| !node.is_empty())
        };
        let root_level = self.level.max(level + 1);
        let mut squares: Vec<(Point, Node)> = live_quarters(Point::new(-1, -1), &self.root_at(root_level)).collect();
        for _ in level + 1..root_level {
            squares = squares.iter().flat_map(|(place, node)| live_quarters(*place + *place, node)).collect();
        }
        squares
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    /// The root within an empty border, as a node of a level that is at least its own.
    pub fn root_at(&self, level: u32) -> Node {
        (self.level..level).fold(self.root.clone(), |node, _| with_middle(&Node::Empty, &node))
    }

    /// Of its cells, their states and its phase.
    pub fn fingerprint(&self) -> Fingerprint {
        let odd = Fingerprint::from(self.phase == Phase::Odd && !self.is_empty());
        let with_sheet =
            |all: Fingerprint, sheet: &Self| xxh3_128(bytemuck::bytes_of(&[all, sheet.root.fingerprint()]));
        self.decay.iter().fold(self.root.fingerprint() ^ odd, with_sheet)
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub fn population(&self) -> Count {
        self.root.population()
    }

    /// The squares of 32×32 that have live cells, up to `u64::MAX`.
    pub fn leaves(&self) -> u64 {
        self.root.leaves()
    }

    /// Each node that differs from the others, after its quarters. Those in `seen` are left out, and all are added.
    pub fn distinct_nodes(&self, seen: &mut FxHashSet<Fingerprint>) -> Vec<(&Node, u32)> {
        let mut nodes = Vec::new();
        list_distinct(&self.root, self.level, seen, &mut nodes);
        nodes
    }

    /// About the memory that they hold together. Finding out takes a look at every node.
    pub fn bytes_of<'a>(trees: impl IntoIterator<Item = &'a Self>) -> u64 {
        let mut seen = FxHashSet::default();
        let sheets = trees.into_iter().flat_map(|tree| std::iter::once(tree).chain(&tree.decay));
        Node::BYTES * sheets.map(|tree| tree.distinct_nodes(&mut seen).len() as u64).sum::<u64>()
    }
}

fn list_distinct<'a>(node: &'a Node, level: u32, seen: &mut FxHashSet<Fingerprint>, list: &mut Vec<(&'a Node, u32)>) {
    if !node.is_empty() && seen.insert(node.fingerprint()) {
        for quarter in node.quarters() {
            list_distinct(quarter, level - 1, seen, list);
        }
        list.push((node, level));
    }
}

/// The square of half the side in the middle of a node.
fn middle_of(node: &Node) -> Node {
    Node::branch(std::array::from_fn(|index| node.quarters()[index].quarters()[opposite(index)].clone()))
}

/// The node with another square in its middle.
fn with_middle(node: &Node, middle: &Node) -> Node {
    Node::branch(std::array::from_fn(|index| {
        let mut parts = node.quarters()[index].quarters().clone();
        parts[opposite(index)] = middle.quarters()[index].clone();
        Node::branch(parts)
    }))
}

impl Default for Tree {
    fn default() -> Self {
        Self { root: Node::Empty, level: Self::LEAST_LEVEL, decay: Vec::new(), phase: Phase::Even }
    }
}

/// An empty plane is the same in either phase.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint()
    }
}

impl Eq for Tree {}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "plane of {} cells in {:?}, {:x}", self.population(), self.bounding_box(), self.fingerprint())
    }
}
