//! Garbage collection: marks the nodes that are still wanted, and closes the store up round them.

use super::{
    leaf::Leaf,
    store::{Branch, EMPTY, Id, LEAF, Store, UNKNOWN},
};

/// The items of one pool that stay.
struct Marks {
    words: Vec<u64>,
    count: usize,
}

impl Marks {
    fn new(items: usize) -> Self {
        let mut marks = Self { words: vec![0; items.div_ceil(64)], count: 0 };
        marks.add(EMPTY);
        marks
    }

    fn has(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// Says whether it is new.
    fn add(&mut self, number: u32) -> bool {
        let is_new = !self.has(number);
        self.words[number as usize / 64] |= 1 << (number % 64);
        self.count += usize::from(is_new);
        is_new
    }

    /// Gives an item's number among those that stay, if it does.
    fn numbering(&self) -> impl Fn(u32) -> Option<u32> {
        let running_total = |total: &mut u32, word: &u64| Some(std::mem::replace(total, *total + word.count_ones()));
        let before_word: Vec<u32> = self.words.iter().scan(0, running_total).collect();
        move |number| {
            let index = number as usize / 64;
            let before_in_word = self.words[index] & !(u64::MAX << (number % 64));
            self.has(number).then(|| before_word[index] + before_in_word.count_ones())
        }
    }
}

pub struct Collection<'a> {
    store: &'a mut Store,
    branches: Marks,
    leaves: Marks,
    /// The futures of the marked branches, which have yet to be marked themselves.
    futures: Vec<Id>,
}

impl<'a> Collection<'a> {
    pub fn new(store: &'a mut Store) -> Self {
        let branches = Marks::new(store.branches.len());
        let leaves = Marks::new(store.leaves.len());
        Self { store, branches, leaves, futures: Vec::new() }
    }

    /// About what the marked nodes take, with their slots.
    pub fn kept_bytes(&self) -> u64 {
        const SLOT_BYTES: usize = 12;
        let branches = self.branches.count * (size_of::<Branch>() + SLOT_BYTES);
        (branches + self.leaves.count * (size_of::<Leaf>() + SLOT_BYTES)) as u64
    }

    /// Marks a node and all that it is made of.
    pub fn keep(&mut self, id: Id) {
        if id & LEAF != 0 {
            self.leaves.add(id & !LEAF);
        } else if self.branches.add(id) {
            let Branch { quarters, future } = *self.store.branches.at(id);
            if future != UNKNOWN {
                self.futures.push(future);
            }
            for quarter in quarters {
                self.keep(quarter);
            }
        }
    }

    pub fn keep_with_future(&mut self, id: Id) {
        self.keep(id);
        if id & LEAF == 0 && self.store.branches.at(id).future != UNKNOWN {
            self.keep(self.store.branches.at(id).future);
        }
    }

    /// Fills up with what is likeliest to be asked for again: the futures of what stays, and then the newest branches.
    pub fn keep_more_until(&mut self, bytes: u64) {
        let mut newest_first = (1..self.store.branches.len() as Id).rev();
        while self.kept_bytes() < bytes {
            let Some(id) = self.futures.pop().or_else(|| newest_first.next()) else { return };
            self.keep(id);
        }
    }

    /// Returns the new number of `root`, which must be marked.
    pub fn finish(self, root: Id) -> Id {
        let Self { store, branches, leaves, .. } = self;
        let branch_number = branches.numbering();
        let leaf_number = leaves.numbering();
        let renumbered = |id: Id| match id {
            UNKNOWN => None,
            _ if id & LEAF != 0 => Some(LEAF | leaf_number(id & !LEAF)?),
            _ => branch_number(id),
        };
        let futures = std::mem::take(&mut store.nearer_futures).into_iter();
        store.nearer_futures = futures
            .filter_map(|((id, stride), future)| Some(((renumbered(id)?, stride), renumbered(future)?)))
            .collect();
        store.leaves.retain(|number, leaf| leaves.has(number).then_some(*leaf));
        store.branches.retain(|number, branch| {
            branches.has(number).then(|| Branch {
                quarters: branch.quarters.map(|quarter| renumbered(quarter).unwrap_or(EMPTY)),
                future: renumbered(branch.future).unwrap_or(UNKNOWN),
            })
        });
        renumbered(root).unwrap_or(EMPTY)
    }
}
