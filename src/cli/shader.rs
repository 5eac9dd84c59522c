//! `petri shader`

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::{Answer, args::ShaderArgs, output::Output};
use crate::{
    engine::gpu::{Listing, Shape},
    gpu::Hardware,
    world::Bounds,
};

#[derive(Serialize)]
struct Shader {
    shape: Shape,
    generations_per_pass: u32,
    useful_updates_per_round: f64,
    wgsl: String,
}

impl fmt::Display for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "// Kernel shape {}; the entry point is main.\n{}", self.shape, self.wgsl)
    }
}

pub fn run(&ShaderArgs { size, edges, rule, vendor, shape, skipping }: &ShaderArgs, output: Output) -> Result<Answer> {
    let bounds = Bounds::new(size, edges);
    let Listing { shape, useful_updates_per_round, wgsl } =
        Listing::new(Hardware::typical(vendor), shape, bounds, rule, skipping);
    output.print(&Shader { shape, generations_per_pass: shape.generations, useful_updates_per_round, wgsl })?;
    Ok(Answer::Yes)
}
