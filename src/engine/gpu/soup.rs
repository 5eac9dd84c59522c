//! Fills a board with a soup where it lies, so that no cells cross from the host.

use encase::ShaderType;

use super::{
    sides::{self, Sides},
    source,
};
use crate::{
    gpu::{Batch, Gpu, LAYER_ROWS, Result, bindings::OFFSET_ALIGNMENT, source_types},
    world::{Size, Soup},
};

const SOURCE: &str = include_str!("../../../shaders/step/soup.wgsl");
const WORKGROUP_SIZE: u32 = 64;
/// At the worst density, drawing a cell costs about as much as this many steps of it.
const UPDATES_PER_CELL: u64 = 32;

/// `Layer` in shaders/step/soup.wgsl.
#[derive(Clone, Copy, ShaderType)]
struct Layer {
    index: u32,
    seed: u32,
    threshold: u32,
}

pub fn fill(gpu: &Gpu, sides: &Sides, soup: Soup) -> Result<()> {
    let texture = &sides.current.texture;
    let Size { width, height } = texture.size();
    let packing = texture.packing();
    let source = source::for_writing(packing, gpu.hardware.reading) + source::PLAIN_ORDER + SOURCE;
    let pipeline =
        gpu.compute_pipeline("soup", &source, &[&source_types(gpu.hardware.reading), &sides::target_types()])?;

    let layer = |index: u32| Layer { index, seed: soup.seed, threshold: soup.density.in_256ths() };
    let layers: Vec<Layer> = (0..height.div_ceil(LAYER_ROWS)).map(layer).collect();
    let target = sides::target_group(gpu, &gpu.uniform_buffer("soup", &layers), texture);
    let rows = height.min(LAYER_ROWS);
    let mut batch = Batch::new(gpu);
    for layer in layers {
        let pass = batch.pass(Size::new(width, rows).cells() * UPDATES_PER_CELL)?;
        pass.set_pipeline(&pipeline);
        // Only for the board's dimensions. One dispatch may not both read and write a texture.
        pass.set_bind_group(0, &sides.spare.source, &[]);
        pass.set_bind_group(1, &target, &[layer.index * OFFSET_ALIGNMENT]);
        pass.dispatch_workgroups((packing.texels_across(width) * rows).div_ceil(WORKGROUP_SIZE), 1, 1);
    }
    batch.finish()
}
