//! The GPU engine, its shaders, and the search for their fastest shape.

pub mod baseline;
mod device;
mod digest;
mod engine;
mod kept;
mod kernel;
mod parts;
mod shape;
mod shapes;
pub mod sides;
pub mod sleep;
mod soup;
#[cfg(test)]
pub mod tests;
pub mod tuner;

pub use engine::GpuEngine;
pub use kernel::{Kernel, cells_source};
pub use shape::{Circuit, Shape};
pub use shapes::{Shapes, TunedShape, TuningRecord};
