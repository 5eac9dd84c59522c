//! Everything that touches wgpu: adapters, the GPU engine, and drawing a board from its texture.

mod adapters;
mod batch;
pub mod bindings;
mod device;
mod flaws;
mod hardware;
mod health;
mod packing;
mod pipelines;
mod readback;
mod tally;
pub mod texture;

pub use adapters::{AdapterError, Candidate, candidates, first_named, instance, named};
pub use batch::Batch;
pub use device::{Gpu, Submission};
pub use flaws::Flaw;
pub use hardware::{Class, Hardware, Reading, Vendor};
pub use packing::{GHOSTS, LAYER_ROWS, Packing};
pub use readback::Readback;
pub use texture::BoardTexture;
