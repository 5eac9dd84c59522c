//! Run-length encoding: `bo$2bo$3o!` is the glider.

mod header;
mod reader;
mod writer;

pub use header::is_header;
pub use reader::{is_data, read};
pub use writer::write;
