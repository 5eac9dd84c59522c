//! Run-length encoding: `bo$2bo$3o!` is the glider.

mod header;
mod plane_writer;
mod reader;
mod writer;

pub use header::is_header;
pub use plane_writer::write_plane;
pub use reader::{is_data, read};
pub use writer::write;
