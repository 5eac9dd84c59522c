//! Run-length encoding: `bo$2bo$3o!` is the glider.

mod header;
mod lines;
mod pen;
mod plane_writer;
mod reader;
mod states;
mod two_states;
mod writer;

pub use header::is_header;
pub use plane_writer::write_plane;
pub use reader::{is_data, read};
pub use states::{Spelling, StateRuns};
pub use writer::write;

/// A six-digit count and its letter, with a share of the line's indent.
pub const MAX_RUN_BYTES: usize = 16;
/// From the first cell. One more digit of a count still fits a word.
const FURTHEST_ON_PLANE: u64 = 1 << 60;
