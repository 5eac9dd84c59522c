//! The most that a reader takes in. `docs/formats.md` states these limits.

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// How far the text may run ahead of its cells. This is what stops a gzip that swells without end.
pub const MAX_FILLER_BYTES: usize = 16 << 20;

/// How much text is looked over to tell what cells without a header are, or to find a script after them.
pub const AHEAD_BYTES: usize = 256 << 10;

/// Of a macrocell file.
pub const MAX_NODES: u32 = 1 << 26;

/// Of an image, and of the cells that are traced from one.
pub const MAX_PIXELS: u64 = 100_000_000;

pub const MAX_IMAGE_BYTES: u64 = 400 << 20;
