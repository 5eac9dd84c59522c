//! Cuts a board into tiles whose counts fit in a little memory, and each tile's sweeps into short dispatches.

use encase::ShaderType;

use super::sweep::{Offset, Ranks, Sweep};
use crate::{
    engine::gpu::{Shape, parts::MOST_WORKGROUPS},
    gpu::{Class, Hardware, Packing, Vec2},
    rule::LongRange,
    world::{Bounds, Edges, Size},
};

/// Rows sleep in blocks of this many. Tiles start where blocks do.
pub const BLOCK_ROWS: u32 = 32;
pub const MOST_BLOCKS: u32 = Size::MAX_SIDE / BLOCK_ROWS;
/// What deciding the fates of a row costs, in pairs of ranks.
const FATES_COST: u32 = 6;
/// A pair of ranks for each cell takes about as long as this many updates under Life.
const UPDATES_PER_PAIR: u64 = 4;
const LEAST_STRIP_ROWS: u32 = 8;
/// Before the fates, and after them, for windows that reach past a tile's ends.
const SPARE_WORDS: u64 = 64;
const WORD_BYTES: u64 = 4;

/// `Tile` in shaders/step/far/tile.wgsl.
#[derive(Clone, Copy, ShaderType)]
pub struct Tile {
    first_column: u32,
    pub columns: u32,
    top: u32,
    pub rows: u32,
    rank_words: u32,
    fate_words: u32,
    strip_rows: u32,
    lean: u32,
    range: u32,
    has_dead_edges: u32,
    birth: Vec2<u32>,
    survival: Vec2<u32>,
}

impl Tile {
    pub fn rank_rows(&self) -> u32 {
        self.rows + 2 * self.range
    }

    /// Those of one sweep.
    pub fn invocations(&self) -> u32 {
        self.fate_words * self.rows.div_ceil(self.strip_rows)
    }
}

/// `Part` in shaders/step/far/count.wgsl.
#[derive(Clone, Copy, ShaderType)]
pub struct Part {
    pub first_invocation: u32,
    slope: i32,
    first_pair: u32,
    starting_pairs: u32,
    stepping_pairs: u32,
}

pub struct Plan {
    pub workgroup_size: u32,
    packing: Packing,
    /// None is larger than the first.
    pub tiles: Vec<Tile>,
    sweeps: Vec<Sweep>,
    pub part_invocations: u32,
    /// What an invocation of a sweep costs, in updates under Life.
    pub invocation_updates: u64,
}

impl Plan {
    pub fn new(hardware: Hardware, packing: Packing, bounds: Bounds, far: &LongRange) -> Self {
        let Size { width, height } = bounds.size;
        let sweeps = Sweep::all_for(far);
        // No buffer may pass 128 MiB. Between two sweeps a cell takes 32 bits, and else only 3.
        let side = match hardware.class {
            _ if sweeps.len() > 1 => 4096,
            Class::Discrete => 16_384,
            Class::Software | Class::Integrated => 8192,
        };
        let all_columns = packing.columns(width).count;
        let columns = all_columns.div_ceil(width.div_ceil(side));
        let rows = height.div_ceil(height.div_ceil(side)).next_multiple_of(BLOCK_ROWS).min(height);
        let tile_width = (columns * packing.cells()).min(width);

        let Sweep { slope, start, step } = &sweeps[0];
        let row_cost = step.pairs() + FATES_COST;
        // Long strips make up for their start, and short ones fill the GPU.
        let long_enough = 8 * start.pairs() / row_cost;
        let short_enough = tile_width.div_ceil(32) * rows / (hardware.wanted_invocations() / 4);
        let strip_rows = long_enough.min(short_enough).max(LEAST_STRIP_ROWS).next_power_of_two();
        let lean = slope.unsigned_abs();

        let limits = |is_alive: bool| Vec2(far.totals(is_alive).into_inner().into());
        let tile_at = |first_column: u32, top: u32| Tile {
            first_column,
            columns: columns.min(all_columns - first_column),
            top,
            rows: rows.min(height - top),
            rank_words: (tile_width + 2 * far.range) / 32 + 3,
            fate_words: (tile_width + lean * strip_rows).div_ceil(32),
            strip_rows,
            lean,
            range: far.range,
            has_dead_edges: u32::from(bounds.edges == Edges::Dead),
            birth: limits(false),
            survival: limits(true),
        };
        let band = |top: u32| (0..all_columns).step_by(columns as usize).map(move |column| tile_at(column, top));
        let tiles = (0..height).step_by(rows as usize).flat_map(band).collect();

        let workgroup_size = if hardware.class == Class::Software { 16 } else { 64 };
        let invocation_updates = 32 * UPDATES_PER_PAIR * u64::from(start.pairs() + strip_rows * row_cost);
        let workgroups = hardware.submission_updates() / invocation_updates / u64::from(workgroup_size);
        let part_invocations = workgroups.clamp(1, MOST_WORKGROUPS.into()) as u32 * workgroup_size;
        Self { workgroup_size, packing, tiles, sweeps, part_invocations, invocation_updates }
    }

    /// Only its packing is the same as that of the shape that the board would get under other rules.
    pub fn shape(&self) -> Shape {
        let Self { workgroup_size, packing, .. } = *self;
        Shape { generations: 1, strip_rows: self.tiles[0].strip_rows, workgroup_size, packing, circuit: None }
    }

    /// The cells that an invocation updates in one round of its loop down a strip, on average over all the sweeps.
    pub fn useful_updates_per_round(&self, size: Size) -> f64 {
        let rounds: u64 = self.tiles.iter().map(|tile| u64::from(tile.fate_words * tile.rows)).sum();
        size.cells() as f64 / (rounds * self.sweeps.len() as u64) as f64
    }

    /// A tile's dispatches, sweep by sweep. A smaller tile needs only the first of each.
    pub fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        let mut first_pair = 0;
        for Sweep { slope, start, step } in &self.sweeps {
            let firsts = (0..self.tiles[0].invocations()).step_by(self.part_invocations as usize);
            parts.extend(firsts.map(|first_invocation| Part {
                first_invocation,
                slope: *slope,
                first_pair,
                starting_pairs: start.pairs(),
                stepping_pairs: step.pairs(),
            }));
            first_pair += start.pairs() + step.pairs();
        }
        parts
    }

    /// For each sweep.
    pub fn entry_points(&self) -> &'static [&'static str] {
        if self.sweeps.len() > 1 { &["first_of_two", "second_of_two"] } else { &["main"] }
    }

    /// `pairs` in shaders/step/far/count.wgsl.
    pub fn pairs(&self) -> Vec<[Offset; 2]> {
        let all = self.sweeps.iter().flat_map(|sweep| [&sweep.start, &sweep.step]);
        all.flat_map(|Ranks { added, taken }| added.iter().zip(taken).map(|(&added, &taken)| [added, taken])).collect()
    }

    pub fn ranks_bytes(&self) -> u64 {
        2 * WORD_BYTES * u64::from(self.tiles[0].rank_words * self.tiles[0].rank_rows())
    }

    /// Of `Work` in shaders/step/far/tile.wgsl.
    pub fn work_bytes(&self) -> u64 {
        let Tile { rows, rank_words, fate_words, .. } = self.tiles[0];
        let kept_words = if self.sweeps.len() > 1 { 32 * rank_words } else { 0 };
        WORD_BYTES * (u64::from(2 * MOST_BLOCKS + rows * (fate_words + kept_words)) + SPARE_WORDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Outline;

    #[test]
    fn the_largest_jobs_keep_to_the_limits_of_any_adapter() {
        let sizes = [Size::square(Size::MAX_SIDE), Size::square(4096), Size::new(3, Size::MAX_SIDE), Size::square(3)];
        let classes = [Class::Software, Class::Integrated, Class::Discrete];
        for (class, size) in classes.into_iter().flat_map(|class| sizes.map(|size| (class, size))) {
            for (outline, range) in Outline::ALL.into_iter().flat_map(|outline| [2, 60, 500].map(|by| (outline, by))) {
                let hardware = Hardware { class, ..Hardware::typical(None) };
                let far = LongRange { range, outline, counts_middle: true, survival: [0; 2], birth: [0; 2] };
                let plan = Plan::new(hardware, Packing::Narrow, Bounds::wrapping(size), &far);
                let (tile, sweep) = (plan.tiles[0], &plan.sweeps[0]);
                assert!(plan.ranks_bytes().max(plan.work_bytes()) <= 128 << 20);
                assert!(u64::from(plan.part_invocations) * plan.invocation_updates <= hardware.submission_updates());
                assert!(
                    tile.rank_rows().max((tile.columns * tile.rows).div_ceil(plan.workgroup_size)) <= MOST_WORKGROUPS
                );
                // Lavapipe cuts an invocation off after 65,535 rounds of its loops. No pair takes two.
                assert!(2 * (sweep.start.pairs() + tile.strip_rows * (sweep.step.pairs() + 2)) < 65_535);
            }
        }
    }
}
