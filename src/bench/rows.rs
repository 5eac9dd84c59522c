//! What a benchmark finds.

use serde::Serialize;

use crate::{engine::gpu::Shape, world::Size};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub size: Size,
    pub generations: u64,
    /// The GPU's kernel.
    pub shape: Option<Shape>,
    pub gpu_cell_updates_per_second: Option<f64>,
    pub cpu_cell_updates_per_second: f64,
    pub identical: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BaselineRow {
    #[serde(flatten)]
    pub size: Size,
    pub generations: u64,
    pub cell_updates_per_second: f64,
    /// How many times faster the GPU engine is on the same board.
    pub ratio: f64,
    pub identical: bool,
}
