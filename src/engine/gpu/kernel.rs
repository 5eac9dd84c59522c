//! Puts the shaders' sources together from the files in `shaders/`.

use super::{
    parts::MOST_PARTS,
    shape::{Circuit, Shape},
    untuned,
};
use crate::{
    gpu::{Hardware, Packing, Reading, cells_source},
    rule::{Formula, Rule},
    world::{Bounds, Edges, Size},
};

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
    circuit: Circuit,
    reading: Reading,
    edges: Edges,
    pub rule: Rule,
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
        let reading = hardware.reading;
        Self { generations, workgroup_size, packing, circuit, reading, edges, rule, seam_phase, is_watched: false }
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
    /// GPUs with plain gates are short of.
    fn pairs(self) -> u32 {
        if self.circuit == Circuit::TwoInputs { 1 } else { 2 }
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
        let numbers = [
            ("GENERATIONS", self.generations),
            ("PAIRS", self.pairs()),
            ("WORKGROUP_SIZE", self.workgroup_size),
            ("SEAM_PHASE", self.seam_phase),
            ("MOST_PARTS", MOST_PARTS),
        ];
        let switches = [
            ("DEAD_EDGES", self.edges == Edges::Dead),
            ("WATCHED", self.is_watched),
            ("IS_LIFE", self.rule == Rule::LIFE),
        ];
        let fate = format!(
            "fn fate(ones: vec4u, twos: vec4u, fours: vec4u, eights: vec4u, alive: vec4u) -> vec4u {{\n    return {};\n}}\n",
            Formula::of(self.rule)
        );
        let circuit = match self.circuit {
            Circuit::TwoInputs => include_str!("../../../shaders/step/circuits/two_inputs.wgsl"),
            Circuit::Chained => include_str!("../../../shaders/step/circuits/chained.wgsl"),
            Circuit::ThreeInputs => include_str!("../../../shaders/step/circuits/three_inputs.wgsl"),
        };
        let counts = [("GENERATIONS", self.generations), ("PAIRS", self.pairs()), ("TEXELS", self.packing.texels())];
        [
            numbers.map(|(name, value)| format!("const {name} = {value}u;\n")).concat(),
            switches.map(|(name, value)| format!("const {name} = {value};\n")).concat(),
            cells_source(self.packing, self.reading),
            format!("{}\n{fate}\n{circuit}\n", include_str!("../../../shaders/step/rule.wgsl")),
            with_repeats(&STEP_SOURCES.join("\n"), &counts),
        ]
        .concat()
    }
}

/// Carries out each `#repeat NAME COUNT`. One with an unknown count stays, for the compiler to refuse.
fn with_repeats(source: &str, counts: &[(&str, u32)]) -> String {
    let directive = |line: &str| {
        let (name, count) = line.trim().strip_prefix("#repeat ")?.split_once(' ')?;
        Some((name.to_owned(), counts.iter().find(|(known, _)| *known == count)?.1))
    };
    let mut lines = source.split_inclusive('\n');
    let mut expanded = String::new();
    while let Some(line) = lines.next() {
        let Some((name, count)) = directive(line) else {
            expanded.push_str(line);
            continue;
        };
        let repeated = lines.next().unwrap_or_default();
        expanded.extend((0..count).map(|index| with_word_replaced(repeated, &name, &format!("{index}u"))));
    }
    expanded
}

fn with_word_replaced(line: &str, word: &str, replacement: &str) -> String {
    let ends_a_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let replaced = |piece: &str| match piece.trim_end_matches(ends_a_word) {
        found if found == word => piece.replacen(word, replacement, 1),
        _ => piece.to_owned(),
    };
    line.split_inclusive(ends_a_word).map(replaced).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::Vendor;

    #[test]
    fn a_repeat_replaces_whole_words_in_the_next_line_only() {
        let source = "a TEXEL\n  #repeat TEXEL TEXELS\n  x[TEXEL] = TEXELS - TEXEL;\nb TEXEL\n#repeat A B\n";
        let expected = "a TEXEL\n  x[0u] = TEXELS - 0u;\n  x[1u] = TEXELS - 1u;\nb TEXEL\n#repeat A B\n";
        assert_eq!(with_repeats(source, &[("TEXELS", 2)]), expected);
    }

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
