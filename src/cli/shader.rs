//! `petri shader`

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::{Answer, args::ShaderArgs, output::Output};
use crate::{
    engine::gpu::{Kernel, Shape, untuned},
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
    let hardware = Hardware::typical(vendor);
    let shape = shape.unwrap_or_else(|| untuned::shape(hardware, size)).fitted_to(size);
    let mut kernel = Kernel::new(hardware, shape, Bounds::new(size, edges), rule);
    if skipping {
        kernel = kernel.watched();
    }
    let strips = if skipping { shape.watched() } else { shape }.strips(size);
    output.print(&Shader {
        shape,
        generations_per_pass: shape.generations,
        useful_updates_per_round: kernel.useful_updates_per_round(size, strips),
        wgsl: kernel.source(),
    })?;
    Ok(Answer::Yes)
}
