//! `petri shader`

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::{Answer, args::ShaderArgs, output::Output};
use crate::{
    engine::gpu::{GpuRooms, Listing, Shape},
    gpu::Hardware,
    search,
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

#[derive(Serialize)]
struct SearchShader {
    wgsl: String,
}

impl fmt::Display for SearchShader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "// The entry point is main.\n{}", self.wgsl)
    }
}

pub fn run(arguments: &ShaderArgs, output: Output) -> Result<Answer> {
    let &ShaderArgs { size, edges, rule, vendor, shape, skipping, search } = arguments;
    if search {
        output.print(&SearchShader { wgsl: GpuRooms::source(Hardware::typical(vendor), search::tables_of(rule)?) })?;
        return Ok(Answer::Yes);
    }

    let bounds = Bounds::new(size, edges);
    let Listing { shape, useful_updates_per_round, wgsl } =
        Listing::new(Hardware::typical(vendor), shape, bounds, rule, skipping);
    output.print(&Shader { shape, generations_per_pass: shape.generations, useful_updates_per_round, wgsl })?;
    Ok(Answer::Yes)
}
