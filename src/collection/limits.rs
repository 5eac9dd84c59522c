//! The most that a collection holds. `docs/guide.md` states these limits.

/// Files and folders together.
pub const MAX_ENTRIES: usize = 50_000;

pub const MAX_ZIP_BYTES: u64 = 256 << 20;

/// Of one file in a zip, and of all of them.
pub const MAX_UNPACKED_BYTES: u64 = 256 << 20;
pub const MAX_TOTAL_UNPACKED_BYTES: u64 = 4 << 30;

/// A larger file, or one whose cells take more memory, is read only when it is opened.
pub const MAX_GLANCED_BYTES: u64 = 8 << 20;
pub const MAX_GLANCED_CELL_BYTES: usize = 64 << 20;
