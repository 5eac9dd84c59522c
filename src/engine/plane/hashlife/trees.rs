//! Between a [`Tree`](crate::world::Tree)'s nodes and the store's.

use rustc_hash::FxHashMap;

use super::{
    leaf::Leaf,
    store::{EMPTY, Id, LEAF, Store},
};
use crate::{
    engine::plane::slab::NoRoom,
    world::{
        OutOfMemory,
        tree::{Builder, Fingerprint, Node, Quarters},
    },
};

pub struct Import<'a> {
    store: &'a mut Store,
    most_bytes: u64,
    done: FxHashMap<Fingerprint, Id>,
}

impl<'a> Import<'a> {
    pub fn new(store: &'a mut Store, most_bytes: u64) -> Self {
        Self { store, most_bytes, done: FxHashMap::default() }
    }

    pub fn of(&mut self, node: &Node) -> Result<Id, NoRoom> {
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
        self.branch(node, quarters)
    }

    // These are kept out of the recursion, so that its frames stay small.
    #[inline(never)]
    fn leaf(&mut self, node: &Node) -> Result<Id, NoRoom> {
        if node.is_empty() { Ok(EMPTY) } else { self.store.leaf(&Leaf::of(node.rows())) }
    }

    #[inline(never)]
    fn branch(&mut self, node: &Node, quarters: [Id; 4]) -> Result<Id, NoRoom> {
        if self.store.bytes_with(0) > self.most_bytes {
            return Err(NoRoom);
        }
        let id = self.store.branch(quarters)?;
        self.done.insert(node.fingerprint(), id);
        Ok(id)
    }
}

/// Remembers the nodes that it has made, so that one tree shares what it can with the one before.
#[derive(Default)]
pub struct Export {
    builder: Builder,
    done: FxHashMap<Id, Node>,
}

impl Export {
    pub fn len(&self) -> usize {
        self.done.len()
    }

    pub fn of(&mut self, store: &Store, id: Id) -> Result<Node, OutOfMemory> {
        if id == EMPTY {
            return Ok(Node::Empty);
        }
        if let Some(node) = self.done.get(&id) {
            return Ok(node.clone());
        }
        let mut quarters = Quarters::default();
        if id & LEAF == 0 {
            for (node, quarter) in quarters.iter_mut().zip(store.quarters(id)) {
                *node = self.of(store, quarter)?;
            }
        }
        self.finish(store, id, &mut quarters)
    }

    #[inline(never)]
    fn finish(&mut self, store: &Store, id: Id, quarters: &mut Quarters) -> Result<Node, OutOfMemory> {
        let node = match id & LEAF {
            0 => self.builder.branch(std::mem::take(quarters))?,
            _ => self.builder.leaf(&store.cells(id).rows())?,
        };
        self.done.insert(id, node.clone());
        Ok(node)
    }
}

/// As [`Node::leaves`].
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
