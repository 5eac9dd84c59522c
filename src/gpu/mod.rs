//! Everything that touches wgpu: adapters, the GPU engine, and drawing a board from its texture.

mod adapters;
pub mod baseline;
mod batch;
mod bindings;
mod device;
mod digest;
mod engine;
mod flaws;
mod formula;
mod hardware;
mod health;
mod kept;
mod kernel;
mod packing;
mod parts;
mod pipelines;
mod readback;
mod render;
mod render_pipelines;
#[cfg(test)]
mod render_tests;
mod frame;
mod shape;
mod shapes;
mod sides;
mod sleep;
mod soup;
mod stepping_device;
mod tally;
#[cfg(test)]
pub mod tests;
mod texture;
pub mod tuner;
mod ways;

pub use adapters::{AdapterError, Candidate, candidates, first_named, instance};
pub use device::{Gpu, Submission};
pub use engine::GpuEngine;
pub use hardware::{Class, Hardware, Vendor};
pub use kernel::Kernel;
pub use packing::Packing;
pub use render::{BoardRenderer, Offscreen, begin_frame};
pub use render_pipelines::RenderPipelines;
pub use frame::{Marks, Memory, Palette, Frame};
pub use shape::Shape;
pub use shapes::{TunedShape, Shapes, TuningRecord};
pub use texture::BoardTexture;
pub use ways::{Role, Way, Ways};
