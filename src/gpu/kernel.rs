//! The shape of the step shader's work, and its source for one shape and one set of laws.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use wgpu::DeviceType;

use super::packing::{self, GHOSTS};
use crate::life::{Edges, Laws, Size};

/// What every compute shader that reads a board starts with.
pub const CELLS_SOURCE: &str =
    concat!(include_str!("../../shaders/cells.wgsl"), include_str!("../../shaders/stored.wgsl"));
const STEP_SOURCE: &str = include_str!("../../shaders/step.wgsl");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shape {
    /// More save memory traffic and dispatches, and cost registers.
    pub generations: u32,
    /// The most rows that an invocation stores. Fewer keep more of a GPU busy, and repeat more work.
    pub strip_rows: u32,
    pub workgroup_size: u32,
}

impl Shape {
    /// Takes the longest strips that still give the adapter enough invocations.
    pub fn suited_to(device_type: DeviceType, size: Size) -> Self {
        let (wanted_invocations, longest_strip, workgroup_size) = match device_type {
            DeviceType::Cpu => (64, 512, 16),
            DeviceType::DiscreteGpu => (1 << 16, 512, 64),
            _ => (1 << 13, 256, 64),
        };
        let rows = packing::columns(size.width).count * size.height / wanted_invocations;
        let generations = if rows >= 16 || device_type == DeviceType::Cpu { GHOSTS } else { 4 };
        Self { generations, strip_rows: rows.clamp(2 * generations, longest_strip), workgroup_size }
    }

    /// Every strip then has at least `generations` rows, so a change reaches only the strips next to it.
    pub fn strips(self, size: Size) -> u32 {
        size.height.div_ceil(self.strip_rows)
    }

    pub fn source(self, laws: Laws, width: u32) -> String {
        let dead_edges = laws.edges == Edges::Dead;
        let mut source = format!(
            "const GENERATIONS = {}u;\nconst WORKGROUP_SIZE = {}u;\nconst DEAD_EDGES = {dead_edges};\n\
             const BIRTH = {:#x}u;\nconst SURVIVAL = {:#x}u;\nconst SEAM_PHASE = {}u;\n{CELLS_SOURCE}",
            self.generations,
            self.workgroup_size,
            laws.rule.birth_mask(),
            laws.rule.survival_mask(),
            // Dead edges discard what crosses the seam, so one shader serves every width.
            if dead_edges { 0 } else { width % 4 },
        );
        for line in STEP_SOURCE.split_inclusive('\n') {
            match line.split_once(" // each STAGE") {
                Some((code, _)) => {
                    source.extend((0..self.generations).map(|stage| code.replace("STAGE", &stage.to_string()) + "\n"))
                }
                None => source.push_str(line),
            }
        }
        source
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.generations, self.strip_rows, self.workgroup_size)
    }
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Vec<Option<u32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        match numbers[..] {
            [Some(generations @ 1..=GHOSTS), Some(strip_rows @ ..=4096), Some(workgroup_size @ 1..=128)]
                if strip_rows >= 2 * generations =>
            {
                Ok(Self { generations, strip_rows, workgroup_size })
            }
            _ => Err("write GENERATIONS,ROWS,WORKGROUP: 1 to 8 generations, from twice that to 4096 rows, \
                      and a workgroup of 1 to 128"),
        }
    }
}

impl TryFrom<String> for Shape {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shape> for String {
    fn from(shape: Shape) -> String {
        shape.to_string()
    }
}
