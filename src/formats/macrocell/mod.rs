//! Golly's macrocell format: a quadtree, one node on each line, whose nodes may be used many times.

mod numbering;
mod reader;
mod state_writer;
mod writer;

pub use reader::read;
pub use writer::write;

/// The level of the format's own leaves, which are 8×8.
const SMALL_LEVEL: u32 = 3;

/// A byte for each row, with the leftmost cell in the lowest bit.
type Small = u64;
