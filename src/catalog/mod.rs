//! What Petri comes with: the pattern library, and the challenges with their judges.

mod challenge;
mod judge;
mod library;
mod small;
mod story;
mod thumbnail;

pub use challenge::{CHALLENGE_BOARD, CHALLENGES, CellCount, Challenge};
pub use judge::Verdict;
pub use library::{Entry, Family, LIBRARY, find};
