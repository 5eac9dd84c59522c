//! Between a [`Tree`]'s nodes and the store's.

use rustc_hash::FxHashMap;

use super::{
    leaf::Leaf,
    store::{EMPTY, Id, LEAF, Store},
};
use crate::{
    engine::plane::slab::NoRoom,
    world::{
        OutOfMemory, Tree,
        tree::{Builder, Fingerprint, LEAF_LEVEL, Node, Quarters},
    },
};

pub struct Import<'a> {
    store: &'a mut Store,
    most_bytes: u64,
    done: FxHashMap<Fingerprint, Id>,
    /// By the two nodes and their level.
    stacked: FxHashMap<(Id, Id, u32), Id>,
}

impl<'a> Import<'a> {
    pub fn new(store: &'a mut Store, most_bytes: u64) -> Self {
        Self { store, most_bytes, done: FxHashMap::default(), stacked: FxHashMap::default() }
    }

    pub fn of_tree(&mut self, tree: &Tree) -> Result<Id, NoRoom> {
        (0..tree.sheets()).rev().try_fold(EMPTY, |rest, sheet| {
            let first = self.of(&tree.sheet(sheet).root_at(tree.level()))?;
            self.stack(first, rest, tree.level())
        })
    }

    /// The square whose first sheet is `first`, and whose others are those of `rest`.
    fn stack(&mut self, first: Id, rest: Id, level: u32) -> Result<Id, NoRoom> {
        if rest == EMPTY || level == LEAF_LEVEL {
            return self.store.stack(first, rest);
        }
        if let Some(&id) = self.stacked.get(&(first, rest, level)) {
            return Ok(id);
        }
        let mut quarters = self.store.quarters(first);
        for (quarter, others) in quarters.iter_mut().zip(self.store.quarters(rest)) {
            *quarter = self.stack(*quarter, others, level - 1)?;
        }
        let id = self.branch(quarters)?;
        self.stacked.insert((first, rest, level), id);
        Ok(id)
    }

    fn of(&mut self, node: &Node) -> Result<Id, NoRoom> {
        if !matches!(node, Node::Branch(_)) {
            return self.leaf(node);
        }
        if let Some(&id) = self.done.get(&node.fingerprint()) {
            return Ok(id);
        }
        let mut quarters = [EMPTY; 4];
        for (id, quarter) in quarters.iter_mut().zip(node.quarters()) {
            *id = self.of(quarter)?;
        }
        let id = self.branch(quarters)?;
        self.done.insert(node.fingerprint(), id);
        Ok(id)
    }

    // These are kept out of the recursion, so that its frames stay small.
    #[inline(never)]
    fn leaf(&mut self, node: &Node) -> Result<Id, NoRoom> {
        if node.is_empty() { Ok(EMPTY) } else { self.store.leaf(&Leaf::of(node.rows())) }
    }

    #[inline(never)]
    fn branch(&mut self, quarters: [Id; 4]) -> Result<Id, NoRoom> {
        if self.store.bytes_with(0) > self.most_bytes {
            return Err(NoRoom);
        }
        self.store.branch(quarters)
    }
}

/// Remembers the nodes that it has made, so that one tree shares what it can with the one before.
#[derive(Default)]
pub struct Export {
    builder: Builder,
    /// By number and sheet.
    done: FxHashMap<(Id, u8), Node>,
}

impl Export {
    pub fn len(&self) -> usize {
        self.done.len()
    }

    pub fn of(&mut self, store: &Store, id: Id, level: u32, sheet: u8) -> Result<Node, OutOfMemory> {
        let id = if level == LEAF_LEVEL { store.sheet_of(id, sheet.into()) } else { id };
        if id == EMPTY {
            return Ok(Node::Empty);
        }
        if let Some(node) = self.done.get(&(id, sheet)) {
            return Ok(node.clone());
        }
        let mut quarters = Quarters::default();
        if id & LEAF == 0 {
            for (node, quarter) in quarters.iter_mut().zip(store.quarters(id)) {
                *node = self.of(store, quarter, level - 1, sheet)?;
            }
        }
        self.finish(store, id, sheet, &mut quarters)
    }

    #[inline(never)]
    fn finish(&mut self, store: &Store, id: Id, sheet: u8, quarters: &mut Quarters) -> Result<Node, OutOfMemory> {
        let node = match id & LEAF {
            0 => self.builder.branch(std::mem::take(quarters))?,
            _ => self.builder.leaf(&store.cells(id).rows())?,
        };
        self.done.insert((id, sheet), node.clone());
        Ok(node)
    }
}

/// As [`Node::leaves`], over all the sheets.
pub fn count_leaves(store: &Store, id: Id, done: &mut FxHashMap<Id, u64>) -> u64 {
    if id == EMPTY || id & LEAF != 0 {
        return u64::from(id != EMPTY);
    }
    if let Some(&count) = done.get(&id) {
        return count;
    }
    let mut count: u64 = 0;
    for quarter in store.quarters(id) {
        count = count.saturating_add(count_leaves(store, quarter, done));
    }
    done.insert(id, count);
    count
}
