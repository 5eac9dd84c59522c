//! `petri shader`

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::{Answer, args::ShaderArgs, output::Output};
use crate::{gpu::Shape, life::Laws};

#[derive(Serialize)]
struct Shader {
    shape: Shape,
    wgsl: String,
}

impl fmt::Display for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "// Kernel shape {}; the entry point is main.\n{}", self.shape, self.wgsl)
    }
}

pub fn run(&ShaderArgs { size, edges, rule, shape }: &ShaderArgs, output: Output) -> Result<Answer> {
    let shape = shape.unwrap_or_else(|| Shape::suited_to(wgpu::DeviceType::DiscreteGpu, size));
    output.print(&Shader { shape, wgsl: shape.source(Laws { rule, edges }, size.width) })?;
    Ok(Answer::Yes)
}
