//! HashLife: keeps one of each square that has ever turned up, with its future, so that whatever comes again in space
//! or in time is worked out once. It goes in strides of a power of two.

mod collect;
mod future;
mod leaf;
mod pool;
mod store;
mod trees;

use std::time::Instant;

use rustc_hash::FxHashMap;

use self::{
    collect::Collection,
    future::{Attempt, Halt},
    store::{EMPTY, Id, Store},
    trees::{Export, Import},
};
use super::{kernel::Kernel, slab::NoRoom};
use crate::{
    count::Count,
    rule::Phase,
    world::{OutOfMemory, Tree, tree::opposite},
};

const FIRST_STRIDE: u32 = 4;
/// The share of its memory that a collection leaves full, unless more is in use.
const SHARE_KEPT: f64 = 0.4;
/// With more than this share in use, collections would come too often to get anywhere.
const MOST_SHARE_IN_USE: f64 = 0.8;
/// A stride that takes more collections than this has lost so much that shorter ones are quicker.
const MOST_COLLECTIONS_PER_STRIDE: u32 = 4;
/// The nodes of earlier trees are forgotten when there are this many times as many as one has.
const TREES_REMEMBERED: usize = 3;

pub struct HashLife {
    kernel: Kernel,
    store: Store,
    root: Id,
    phase: Phase,
    level: u32,
    /// The logarithm of the longest stride to try. It grows as strides succeed.
    longest_stride: u32,
    collections_in_stride: u32,
    pub collections: u64,
    export: Export,
    nodes_in_first_export: usize,
}

impl HashLife {
    pub fn new(kernel: Kernel) -> Result<Self, NoRoom> {
        Ok(Self {
            store: Store::new(kernel.level)?,
            kernel,
            root: EMPTY,
            phase: Phase::Even,
            level: Tree::LEAST_LEVEL,
            longest_stride: FIRST_STRIDE,
            collections_in_stride: 0,
            collections: 0,
            export: Export::default(),
            nodes_in_first_export: 0,
        })
    }

    pub fn bytes(&self) -> u64 {
        self.store.bytes_with(0)
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    /// Takes over another plane, and keeps what it has learnt if there is room.
    pub fn load(&mut self, tree: &Tree, most_bytes: u64) -> Result<(), NoRoom> {
        self.root = Import::new(&mut self.store, most_bytes).of_tree(tree).or_else(|NoRoom| {
            *self = Self { collections: self.collections + 1, ..Self::new(self.kernel.clone())? };
            Import::new(&mut self.store, most_bytes).of_tree(tree)
        })?;
        self.level = tree.level();
        self.phase = tree.phase();
        self.longest_stride = FIRST_STRIDE;
        self.collections_in_stride = 0;
        Ok(())
    }

    pub fn tree(&mut self) -> Result<Tree, OutOfMemory> {
        if self.export.len() > TREES_REMEMBERED * self.nodes_in_first_export {
            self.export = Export::default();
        }
        let is_first = self.export.len() == 0;
        let roots =
            (0..self.kernel.sheets() as u8).map(|sheet| self.export.of(&self.store, self.root, self.level, sheet));
        let roots = roots.collect::<Result<Vec<_>, _>>()?;
        if is_first {
            self.nodes_in_first_export = self.export.len();
        }
        Ok(Tree::of_sheets(roots.into_iter().map(|root| Tree::new(root, self.level))).in_phase(self.phase))
    }

    pub fn forget_all_but_cells(&mut self) {
        // With no room, a collection keeps only the plane.
        self.collect(&[], 0).ok();
    }

    pub fn leaves(&self) -> u64 {
        trees::count_leaves(&self.store, self.root, &mut FxHashMap::default())
    }

    /// The logarithm of the stride that it takes next. Odd generations go first, while the pattern is at its smallest.
    pub fn next_stride(&self, left: &Count) -> u32 {
        match self.phase {
            Phase::Odd => 0,
            // Longer strides begin in the even phase, so here the odd generation goes last.
            Phase::Even if self.kernel.stepping.alternates && left.is_odd() => {
                self.longest_stride.min(left.saturating_sub(&1.into()).trailing_zeros())
            }
            Phase::Even => self.longest_stride.min(left.trailing_zeros()),
        }
    }

    /// Works on the next stride, and returns its logarithm if that is finished in time. After an error the plane is
    /// as it was.
    pub fn advance(&mut self, left: &Count, most_bytes: u64, until: Instant) -> Result<Option<u32>, NoRoom> {
        loop {
            let stride = self.next_stride(left);
            let (halt, in_use) = match self.try_stride(stride, most_bytes, until) {
                Ok(()) => {
                    self.adjust_after(stride);
                    if self.bytes() > most_bytes {
                        // If this leaves too little room, the next stride will say so.
                        self.collect(&[], most_bytes).ok();
                    }
                    return Ok(Some(stride));
                }
                Err(halted) => halted,
            };
            if halt == Halt::OutOfTime {
                return Ok(None);
            }
            self.collections_in_stride += 1;
            if self.collect(&in_use, most_bytes).is_err() {
                self.longest_stride = stride.checked_sub(1).ok_or(NoRoom)?;
                self.collections_in_stride = 0;
            }
            if Instant::now() >= until {
                return Ok(None);
            }
        }
    }

    fn adjust_after(&mut self, stride: u32) {
        match std::mem::take(&mut self.collections_in_stride) {
            0 | 1 => self.longest_stride = self.longest_stride.max(stride + 1),
            2..=MOST_COLLECTIONS_PER_STRIDE => {}
            _ => self.longest_stride = stride.saturating_sub(1),
        }
    }

    /// A halt comes with the nodes that were in use.
    fn try_stride(&mut self, stride: u32, most_bytes: u64, until: Instant) -> Result<(), (Halt, Vec<Id>)> {
        // Room for the pattern to grow at the speed of light, within the middle that comes out.
        let level = self.level.max(stride + 1) + 2;
        let padded = (self.level..level).try_fold(self.root, |root, _| self.padded(root));
        let padded = padded.map_err(|NoRoom| (Halt::NoRoom, Vec::new()))?;
        let mut attempt = Attempt::new(&mut self.store, &self.kernel, stride, self.phase, most_bytes, until);
        self.root = attempt.after_stride(padded, level).map_err(|halt| (halt, attempt.in_use))?;
        self.level = level - 1;
        self.phase = self.kernel.stepping.rule.phase_after(self.phase, u64::from(stride == 0));
        self.trim();
        Ok(())
    }

    fn padded(&mut self, branch: Id) -> Result<Id, NoRoom> {
        let inner = self.store.quarters(branch);
        let at_inner_corner = |index: usize| {
            std::array::from_fn(|part: usize| if part == opposite(index) { inner[index] } else { EMPTY })
        };
        let quarters = self.store.branches(std::array::from_fn(at_inner_corner))?;
        self.store.branch(quarters)
    }

    /// Takes empty borders off the root.
    fn trim(&mut self) {
        while self.level > Tree::LEAST_LEVEL {
            let mut sixteen = self.store.quarters(self.root).map(|quarter| self.store.quarters(quarter));
            let middle = std::array::from_fn(|index| std::mem::take(&mut sixteen[index][opposite(index)]));
            if sixteen != [[EMPTY; 4]; 4] {
                return;
            }
            let Ok(root) = self.store.branch(middle) else { return };
            self.root = root;
            self.level -= 1;
        }
    }

    /// Fails if what is in use leaves too little room. Only the plane itself is kept then.
    fn collect(&mut self, in_use: &[Id], most_bytes: u64) -> Result<(), NoRoom> {
        // The system may have refused memory before the limit was reached.
        let room = most_bytes.min(self.bytes()) as f64;
        self.collections += 1;
        self.export = Export::default();
        let mut collection = Collection::new(&mut self.store);
        collection.keep(self.root);
        in_use.iter().for_each(|&id| collection.keep_with_future(id));
        let has_room = collection.kept_bytes() as f64 <= MOST_SHARE_IN_USE * room;
        if has_room {
            collection.keep_more_until((SHARE_KEPT * room) as u64);
        } else {
            collection = Collection::new(&mut self.store);
            collection.keep(self.root);
        }
        self.root = collection.finish(self.root);
        let fits = self.bytes() as f64 <= (1.0 + MOST_SHARE_IN_USE) / 2.0 * most_bytes as f64;
        if has_room && fits { Ok(()) } else { Err(NoRoom) }
    }
}
