//! Everything that touches wgpu: adapters, the GPU engine, and drawing a board from its texture.

mod adapters;
pub mod baseline;
mod batch;
mod bindings;
mod device;
mod digest;
mod engine;
mod kernel;
mod packing;
mod render;
#[cfg(test)]
mod render_tests;
mod scene;
#[cfg(test)]
pub mod tests;
mod texture;

pub use adapters::{AdapterError, Candidate, candidates, choose, instance};
pub use device::{Gpu, Submission};
pub use engine::GpuEngine;
pub use kernel::Shape;
pub use render::{BoardRenderer, Offscreen, begin_frame};
pub use scene::{Marks, Memory, Palette, Scene};
pub use texture::BoardTexture;
