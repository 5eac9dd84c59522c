//! The squares that a tree is made of. A node of level n is 2ⁿ cells a side, and never changes.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use crate::count::Count;

pub const LEAF_LEVEL: u32 = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// From the top, each with its leftmost cell in the lowest bit.
pub type Rows = [u32; LEAF_SIDE];

/// North-west, north-east, south-west and south-east.
pub type Quarters = [Node; 4];

/// A 128-bit hash of a node's cells and level. Nodes are taken to be equal if these are.
pub type Fingerprint = u128;

#[derive(Clone, Default)]
pub enum Node {
    /// Of any level. No other kind is ever without a live cell.
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

pub struct Leaf {
    rows: Rows,
    population: u32,
    fingerprint: Fingerprint,
}

pub struct Branch {
    quarters: Quarters,
    population: Count,
    density: f64,
    leaves: u64,
    fingerprint: Fingerprint,
}

static NO_QUARTERS: Quarters = [Node::Empty, Node::Empty, Node::Empty, Node::Empty];

impl Node {
    /// About what one takes, with its allocation.
    pub const BYTES: u64 = 176;

    pub fn leaf(rows: &Rows) -> Self {
        match rows.iter().map(|row| row.count_ones()).sum() {
            0 => Self::Empty,
            population => {
                Self::Leaf(Arc::new(Leaf { rows: *rows, population, fingerprint: xxh3_128(bytemuck::bytes_of(rows)) }))
            }
        }
    }

    /// The quarters must be of one level.
    pub fn branch(quarters: Quarters) -> Self {
        if quarters.iter().all(Self::is_empty) {
            return Self::Empty;
        }
        Self::Branch(Arc::new(Branch {
            population: quarters.iter().map(Self::population).sum(),
            density: quarters.iter().map(Self::density).sum::<f64>() / 4.0,
            leaves: quarters.iter().map(Self::leaves).fold(0, u64::saturating_add),
            fingerprint: xxh3_128(bytemuck::bytes_of(&quarters.each_ref().map(Self::fingerprint))),
            quarters,
        }))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// Only a branch has any that are not empty.
    pub fn quarters(&self) -> &Quarters {
        match self {
            Self::Branch(branch) => &branch.quarters,
            Self::Empty | Self::Leaf(_) => &NO_QUARTERS,
        }
    }

    /// Only a leaf has any that are not empty.
    pub fn rows(&self) -> &Rows {
        match self {
            Self::Leaf(leaf) => &leaf.rows,
            Self::Empty | Self::Branch(_) => &[0; LEAF_SIDE],
        }
    }

    pub fn population(&self) -> Count {
        match self {
            Self::Empty => Count::ZERO,
            Self::Leaf(leaf) => u64::from(leaf.population).into(),
            Self::Branch(branch) => branch.population.clone(),
        }
    }

    /// The share of its cells that are alive.
    pub fn density(&self) -> f64 {
        match self {
            Self::Empty => 0.0,
            Self::Leaf(leaf) => f64::from(leaf.population) / (LEAF_SIDE * LEAF_SIDE) as f64,
            Self::Branch(branch) => branch.density,
        }
    }

    /// The leaves in it, with a shared one counted at each of its places. It stops at `u64::MAX`.
    pub fn leaves(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => branch.leaves,
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.fingerprint,
            Self::Branch(branch) => branch.fingerprint,
        }
    }
}

/// The quarter of a square that lies diagonally across from this one.
pub fn opposite(quarter: usize) -> usize {
    3 - quarter
}

/// How many half sides a quarter lies to the right of its square's corner, and below it.
pub fn place_of(quarter: usize) -> (usize, usize) {
    (quarter % 2, quarter / 2)
}
