//! HashLife's nodes, one of each, and what it remembers of their futures.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::{
    leaf::Leaf,
    pool::{Item, Pool},
};
use crate::engine::plane::slab::NoRoom;

/// A node's number in its pool, with [`LEAF`] set for a leaf.
pub type Id = u32;

/// Of any level.
pub const EMPTY: Id = 0;
pub const LEAF: Id = 1 << 31;
pub const UNKNOWN: Id = Id::MAX;
/// In place of a stride, for one generation from the odd phase. All other futures are from the even one.
pub const ODD_STEP: u32 = u32::MAX;

/// North-west, north-east, south-west and south-east.
pub type Quarters = [Id; 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Branch {
    pub quarters: Quarters,
    /// Its middle, after as many generations as a quarter of its side.
    pub future: Id,
}

impl Item for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        // Neither factor can be zero, since no node has the number in the upper half of these constants.
        let [north, south]: [u64; 2] = bytemuck::cast(self.quarters);
        let product = u128::from(north ^ 0x7E37_79B9_7F4A_7C15) * u128::from(south ^ 0x6C8E_9CF5_7093_2BD5);
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

pub struct Store {
    pub branches: Pool<Branch>,
    pub leaves: Pool<Leaf>,
    /// A branch's middle after a shorter stride than its own, by the logarithm of that stride or by [`ODD_STEP`].
    pub nearer_futures: FxHashMap<(Id, u32), Id>,
}

impl Store {
    pub fn new(level: Level) -> Result<Self, NoRoom> {
        Ok(Self { branches: Pool::new(level)?, leaves: Pool::new(level)?, nearer_futures: FxHashMap::default() })
    }

    /// What it may take at the worst moment, with so many more of everything.
    pub fn bytes_with(&self, more: usize) -> u64 {
        let futures = &self.nearer_futures;
        // A map that grows holds its old table beside one of twice the size.
        let tables = if futures.len() + more > futures.capacity() { 3 } else { 1 };
        let futures_bytes = tables * futures.capacity() * (size_of::<((Id, u32), Id)>() + 3);
        self.branches.bytes_with(more) + self.leaves.bytes_with(more) + futures_bytes as u64
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> Quarters {
        self.branches.at(branch).quarters
    }

    #[inline(always)]
    pub fn cells(&self, leaf: Id) -> &Leaf {
        self.leaves.at(leaf & !LEAF)
    }

    #[inline(always)]
    pub fn leaf(&mut self, cells: &Leaf) -> Result<Id, NoRoom> {
        if cells.is_empty() { Ok(EMPTY) } else { Ok(LEAF | self.leaves.find_or_add(cells, cells.hash())?) }
    }

    #[inline(always)]
    pub fn branch(&mut self, quarters: Quarters) -> Result<Id, NoRoom> {
        let branch = Branch { quarters, future: UNKNOWN };
        if quarters == [EMPTY; 4] { Ok(EMPTY) } else { self.branches.find_or_add(&branch, branch.hash()) }
    }

    /// A square of a leaf's size with more than one sheet is a *stack*: a branch whose quarters are the leaf of its first
    /// sheet and the stack or leaf of the rest. So collections need know nothing of states.
    #[inline(always)]
    pub fn stack(&mut self, first: Id, rest: Id) -> Result<Id, NoRoom> {
        if rest == EMPTY { Ok(first) } else { self.branch([first, rest, EMPTY, EMPTY]) }
    }

    /// The leaf for one sheet of a stack or a leaf.
    #[inline(always)]
    pub fn sheet_of(&self, stack: Id, sheet: usize) -> Id {
        let split = |id: Id| if id & LEAF == 0 { self.quarters(id) } else { [id, EMPTY, EMPTY, EMPTY] };
        split((0..sheet).fold(stack, |rest, _| split(rest)[1]))[0]
    }

    /// Several at once, so that their waits for memory overlap.
    #[inline(always)]
    pub fn branches<const N: usize>(&mut self, all: [Quarters; N]) -> Result<[Id; N], NoRoom> {
        let wanted = all.map(|quarters| Branch { quarters, future: UNKNOWN });
        let hashes = wanted.map(|branch| branch.hash());
        hashes.iter().for_each(|&hash| self.branches.prefetch_slot(hash));
        hashes.iter().for_each(|&hash| self.branches.prefetch_likely(hash));
        let mut ids = [EMPTY; N];
        for index in 0..N {
            if all[index] != [EMPTY; 4] {
                ids[index] = self.branches.find_or_add(&wanted[index], hashes[index])?;
            }
        }
        Ok(ids)
    }
}
