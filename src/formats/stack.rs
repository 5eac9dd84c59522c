//! One square of the plane on all of a tree's sheets, for the writers that walk them together.

use crate::{
    rule::MOST_SHEETS,
    world::{
        Tree,
        tree::{Fingerprint, Node},
    },
};

/// A sheet is left out from where it is empty.
#[derive(Clone, Copy)]
pub struct Stack<'a>([Option<&'a Node>; MOST_SHEETS]);

impl<'a> Stack<'a> {
    /// All of the tree's own level.
    pub fn roots_of(tree: &Tree) -> Vec<Node> {
        (0..tree.sheets()).map(|sheet| tree.sheet(sheet).root_at(tree.level())).collect()
    }

    pub fn of(nodes: &'a [Node]) -> Self {
        Self(std::array::from_fn(|sheet| nodes.get(sheet).filter(|node| !node.is_empty())))
    }

    pub fn is_empty(&self) -> bool {
        self.0[0].is_none()
    }

    pub fn quarter(&self, index: usize) -> Self {
        Self(self.0.map(|node| Some(&node?.quarters()[index]).filter(|quarter| !quarter.is_empty())))
    }

    /// Of a leaf: a word from each sheet.
    pub fn row(&self, y: usize) -> [u64; MOST_SHEETS] {
        self.0.map(|leaf| leaf.map_or(0, |leaf| leaf.rows()[y].into()))
    }

    pub fn fingerprints(&self) -> Vec<Fingerprint> {
        let sheets = self.0.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.0[..sheets].iter().map(|node| node.unwrap_or(&Node::Empty).fingerprint()).collect()
    }
}
