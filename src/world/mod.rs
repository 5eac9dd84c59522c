//! The nouns of Life: boards, rules, soups and patterns, and a plain step to check the engines by.

mod board;
mod cells;
mod columns;
mod edges;
mod findings;
mod geometry;
pub mod memory;
mod pattern;
pub mod reference;
mod snapshot;
mod soup;
mod thumbnail;

pub use board::Board;
pub use cells::Cells;
pub use columns::{Columns, or_bits};
pub use edges::{Edges, Laws};
pub use findings::{Calmed, EdgeContact, Findings, Period};
pub use geometry::{Cell, Rect, Size, SizeError};
pub use memory::OutOfMemory;
pub use pattern::{Grid, Pattern, PlaceError};
pub use snapshot::{Opening, Provenance, Snapshot};
pub use soup::{Density, Soup, mix};
pub use thumbnail::{Thumbnail, is_blank};
