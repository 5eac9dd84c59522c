//! The step shader as `petri shader` shows it.

use super::{Kernel, Shape, far, untuned};
use crate::{
    gpu::Hardware,
    rule::{Rule, Transition},
    world::Bounds,
};

pub struct Listing {
    pub shape: Shape,
    pub useful_updates_per_round: f64,
    pub wgsl: String,
}

impl Listing {
    /// Larger than Life has one form, which always lets rows sleep.
    pub fn new(hardware: Hardware, forced: Option<Shape>, bounds: Bounds, rule: Rule, is_watched: bool) -> Self {
        let size = bounds.size;
        let shape = forced.unwrap_or_else(|| untuned::for_rule(hardware, untuned::shape(hardware, size), rule));
        let shape = shape.fitted_to(size);
        match rule.transition() {
            Transition::Near(_) => {
                let plain = Kernel::new(hardware, shape, bounds, rule);
                let (kernel, cut) = if is_watched { (plain.watched(), shape.watched()) } else { (plain, shape) };
                let useful_updates_per_round = kernel.useful_updates_per_round(size, cut.strips(size));
                Self { shape, useful_updates_per_round, wgsl: kernel.source() }
            }
            Transition::Far(far) => {
                let plan = far::Plan::new(hardware, shape.packing, bounds, &far);
                let wgsl = far::shader_source(&plan, hardware.reading, rule);
                Self { shape: plan.shape(), useful_updates_per_round: plan.useful_updates_per_round(size), wgsl }
            }
        }
    }
}
