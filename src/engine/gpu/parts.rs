//! Cuts a pass into strips, and the strips into parts that are short enough for one dispatch.

use encase::ShaderType;

use super::Shape;
use crate::{
    gpu::{Hardware, bindings::OFFSET_ALIGNMENT},
    world::Size,
};

/// The least that any adapter allows along one side of a dispatch.
pub const MOST_WORKGROUPS: u32 = 65_535;
/// The parts that a list of awake strips has room for. Only a software driver, which has no watchdog, could do with more.
pub const MOST_PARTS: u32 = 128;

/// Which strips a pass steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// All of them, in the shape's own strips.
    Plain,
    /// All of them, in short strips, noting what changes.
    Watched,
    /// The short strips that the last pass woke, noting what changes.
    Listed,
}

/// `Part` in shaders/step/step.wgsl.
#[derive(Clone, Copy, ShaderType)]
pub struct Part {
    first_invocation: u32,
    bands: u32,
    listed: u32,
    columns: u32,
    strips: u32,
}

/// A board cut into strips of one height.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    columns: u32,
    /// The strips in each column. Each has at least as many rows as a pass has generations, unless it is the only
    /// one, so a change reaches only the strips next to it.
    bands: u32,
    pub workgroup_size: u32,
    part_workgroups: u32,
}

impl Cut {
    fn new(hardware: Hardware, shape: Shape, size: Size, updates_per_cell: u64) -> Self {
        let columns = shape.packing.columns(size.width).count;
        let bands = shape.strips(size);
        let workgroups = (columns * bands).div_ceil(shape.workgroup_size);
        let parts =
            (size.cells() * updates_per_cell).div_ceil(hardware.submission_updates()).min(MOST_PARTS.into()) as u32;
        let part_workgroups = workgroups.div_ceil(parts.max(workgroups.div_ceil(MOST_WORKGROUPS)));
        Self { columns, bands, workgroup_size: shape.workgroup_size, part_workgroups }
    }

    pub fn strips(self) -> u32 {
        self.columns * self.bands
    }

    pub fn part_invocations(self) -> u32 {
        self.part_workgroups * self.workgroup_size
    }

    pub fn parts(self) -> u32 {
        self.strips().div_ceil(self.part_invocations())
    }

    pub fn workgroups_in(self, part: u32) -> u32 {
        let left = self.strips() - part * self.part_invocations();
        left.div_ceil(self.workgroup_size).min(self.part_workgroups)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Parts {
    plain: Cut,
    watched: Cut,
}

impl Parts {
    const MODES: [Mode; 3] = [Mode::Plain, Mode::Watched, Mode::Listed];

    pub fn new(hardware: Hardware, shape: Shape, size: Size, updates_per_cell: u64) -> Self {
        let watched = Cut::new(hardware, shape.watched(), size, updates_per_cell);
        Self { plain: Cut::new(hardware, shape, size, updates_per_cell), watched }
    }

    pub fn cut(self, mode: Mode) -> Cut {
        if mode == Mode::Plain { self.plain } else { self.watched }
    }

    /// The shader's uniform for every part in every mode.
    pub fn uniforms(self) -> Vec<Part> {
        let in_mode = |mode: Mode| {
            let cut = self.cut(mode);
            (0..cut.parts()).map(move |part| Part {
                first_invocation: part * cut.part_invocations(),
                bands: cut.bands,
                listed: u32::from(mode == Mode::Listed),
                columns: cut.columns,
                strips: cut.strips(),
            })
        };
        Self::MODES.into_iter().flat_map(in_mode).collect()
    }

    /// Where one of those uniforms starts.
    pub fn offset(self, mode: Mode, part: u32) -> u32 {
        let earlier_modes = Self::MODES.into_iter().take_while(|&earlier| earlier != mode);
        (earlier_modes.map(|earlier| self.cut(earlier).parts()).sum::<u32>() + part) * OFFSET_ALIGNMENT
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::Class;

    #[test]
    fn the_largest_board_fits_the_limits_on_dispatches_in_any_shape() {
        for class in [Class::Software, Class::Integrated, Class::Discrete] {
            for (shape, updates) in [("1,2,1", 1), ("8,16,1", 8), ("8,4096,128,240", 8), ("2,64,64", 40)] {
                let hardware = Hardware { class, ..Hardware::typical(None) };
                let parts = Parts::new(hardware, shape.parse().unwrap(), Size::square(Size::MAX_SIDE), updates);
                assert!(parts.watched.parts() <= MOST_PARTS, "{class:?} {shape}");
                for cut in [parts.plain, parts.watched] {
                    let workgroups: u32 = (0..cut.parts()).map(|part| cut.workgroups_in(part)).sum();
                    assert_eq!(workgroups, cut.strips().div_ceil(cut.workgroup_size));
                    assert!(cut.part_workgroups <= MOST_WORKGROUPS);
                }
            }
        }
    }
}
