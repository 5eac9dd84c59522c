//! Steps many small patterns at once, each in a room of its own, and only where they change. It is what a search of
//! soups spends its time in. `engine/gpu/rooms` does the same on a GPU.
//!
//! A room is cut into columns, and each column into *quads* of four rows. A pass copies the quads near a change, from
//! all rooms, onto one long tape. That is stepped four generations as if it were one tall pattern, and copied back.
//! What then differs from two generations before is the next pass's change, so still lifes and blinkers cost nothing.

mod kernel;
mod room;
mod swatch;
mod tape;
#[cfg(test)]
pub mod tests;

pub use room::{Extremes, Room};
pub use swatch::{QUAD_ROWS, Swatch};
pub use tape::{PASS_GENERATIONS, Tape};
