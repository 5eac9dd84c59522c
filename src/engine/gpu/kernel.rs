//! The step shader for a rule of the nine nearest cells.

use super::{Shape, logic, parts::MOST_PARTS, source, untuned};
use crate::{
    gpu::{Hardware, Packing, Reading},
    rule::{Phase, Rule, circuit::Logic},
    world::{Bounds, Edges, Size},
};

/// About those of Life, with its sums.
const GATES_PER_UPDATE: usize = 16;

const STEP_SOURCES: [&str; 3] = [
    include_str!("../../../shaders/step/step.wgsl"),
    include_str!("../../../shaders/step/ghosts.wgsl"),
    include_str!("../../../shaders/step/wake.wgsl"),
];

/// All that decides the step shader's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    pub generations: u32,
    workgroup_size: u32,
    packing: Packing,
    circuit: Logic,
    reading: Reading,
    edges: Edges,
    pub rule: Rule,
    /// How many updates under Life one under the rule is worth.
    weight: u32,
    first_phase: Phase,
    /// How many words a cell moves by in crossing the seam.
    seam_phase: u32,
    pub is_watched: bool,
}

impl Kernel {
    pub fn new(hardware: Hardware, shape: Shape, bounds: Bounds, rule: Rule) -> Self {
        let Bounds { size, edges } = bounds;
        let Shape { generations, workgroup_size, packing, circuit, .. } = shape;
        let circuit = circuit.unwrap_or(untuned::circuit(hardware));
        // Dead edges discard what crosses the seam, so one shader serves every width.
        let seam_phase = if edges == Edges::Dead { 0 } else { size.width % packing.words() };
        Self {
            generations,
            workgroup_size,
            packing,
            circuit,
            reading: hardware.reading,
            edges,
            rule,
            weight: (rule.sheets()
                + logic::gates(rule.transition(), circuit).saturating_sub(GATES_PER_UPDATE) / GATES_PER_UPDATE)
                as u32,
            first_phase: Phase::Even,
            seam_phase,
            is_watched: false,
        }
    }

    pub fn starting_in(self, first_phase: Phase) -> Self {
        Self { first_phase, ..self }
    }

    /// What a pass costs, in updates under Life.
    pub fn updates_per_cell(self) -> u64 {
        u64::from(self.generations * self.weight)
    }

    /// What one pass leaves as it is, the next will too, but only if they start in the same phase.
    pub fn lets_strips_sleep(self) -> bool {
        self.rule.phase_after(Phase::Even, self.generations.into()) == Phase::Even
    }

    /// For the generations that are left over after whole passes.
    pub fn short(self) -> Self {
        Self { generations: 1, ..self }
    }

    /// For passes that note what they change. A shader of its own keeps that work off busy boards.
    pub fn watched(self) -> Self {
        Self { is_watched: true, ..self }
    }

    /// The pairs of rows in one round of the loop. A second pair saves copies and costs registers, which the
    /// GPUs with plain gates are short of, and so are all under a heavy rule.
    fn pairs(self) -> u32 {
        if self.circuit == Logic::TwoInputs || self.weight > 2 { 1 } else { 2 }
    }

    /// The cell updates that an invocation keeps from one round of the loop, on average.
    pub fn useful_updates_per_round(self, size: Size, strips: u32) -> f64 {
        let rounds = |rows: u32| f64::from((rows + 2 * self.generations).div_ceil(2 * self.pairs()));
        let rows = size.height / strips;
        let taller_strips = size.height % strips;
        let in_a_column =
            rounds(rows) * f64::from(strips - taller_strips) + rounds(rows + 1) * f64::from(taller_strips);
        let columns = self.packing.columns(size.width).count;
        size.cells() as f64 * f64::from(self.generations) / (in_a_column * f64::from(columns))
    }

    pub fn source(self) -> String {
        let staged_sheets = if self.generations == 1 { 1 } else { self.rule.sheets() as u32 };
        let numbers = [
            ("GENERATIONS", self.generations),
            ("PAIRS", self.pairs()),
            ("STAGED_SHEETS", staged_sheets),
            ("WORKGROUP_SIZE", self.workgroup_size),
            ("SEAM_PHASE", self.seam_phase),
            ("MOST_PARTS", MOST_PARTS),
            ("FIRST_PHASE", self.first_phase as u32),
        ];
        let switches = [("DEAD_EDGES", self.edges == Edges::Dead), ("WATCHED", self.is_watched)];
        let counts = [("GENERATIONS", self.generations), ("PAIRS", self.pairs()), ("STAGED_SHEETS", staged_sheets)];
        [
            source::numbers(&numbers),
            source::switches(&switches),
            source::for_stepping(self.packing, self.reading, self.rule, &STEP_SOURCES, &counts),
            format!("\n{}", logic::source(self.rule.transition(), self.circuit)),
        ]
        .concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::Vendor;

    #[test]
    fn useful_updates_leave_out_ghosts_spare_places_and_extra_rows() {
        let kernel = |shape: &str| {
            Kernel::new(
                Hardware::typical(Some(Vendor::Nvidia)),
                shape.parse().unwrap(),
                Bounds::wrapping(Size::square(1120)),
                Rule::LIFE,
            )
        };
        // 112 cells by 48 rows by 8 generations, in 16 rounds of 4 rows.
        assert_eq!(kernel("8,48,64").useful_updates_per_round(Size::new(1120, 96), 2), 2688.0);
        // Five columns of 224 cells on average. Strips of 8 and 9 rows take 8 and 9 rounds of 2.
        assert_eq!(kernel("4,9,64,240,two").useful_updates_per_round(Size::new(1120, 17), 2), 896.0);
    }
}
