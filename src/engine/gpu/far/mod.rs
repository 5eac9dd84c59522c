//! Steps Larger than Life, a generation at a time, by the stages in shaders/step/far.

mod plan;
mod sweep;
#[cfg(test)]
mod tests;

use wgpu::{BindingType, BufferUsages};

pub use plan::Plan;

use self::{
    plan::{BLOCK_ROWS, MOST_BLOCKS, Part},
    sweep::{LEAST_SLANTED_RANGE, Sweep},
};
use super::{
    sides::{self, Sides},
    source,
    stepper::Stepper,
};
use crate::{
    gpu::{
        Batch, Flaw, Gpu, Reading, Result,
        bindings::{self, OFFSET_ALIGNMENT},
        source_types,
    },
    rule::{LongRange, Phase, Rule},
};

const FILES: [&str; 5] = [
    source::PLAIN_ORDER,
    include_str!("../../../../shaders/step/far/tile.wgsl"),
    include_str!("../../../../shaders/step/far/rank.wgsl"),
    include_str!("../../../../shaders/step/far/count.wgsl"),
    include_str!("../../../../shaders/step/far/settle.wgsl"),
];
/// Ranking or settling one sheet of a cell costs about as much as this many updates under Life.
const UPDATES_PER_SHEET: u64 = 8;

/// Of the rule, only its states make a difference.
pub fn shader_source(plan: &Plan, reading: Reading, rule: Rule) -> String {
    let numbers = [("WORKGROUP_SIZE", plan.workgroup_size), ("BLOCK_ROWS", BLOCK_ROWS), ("MOST_BLOCKS", MOST_BLOCKS)];
    source::numbers(&numbers) + &source::for_stepping(plan.shape().packing, reading, rule, &FILES, &[("FOURS", 8)])
}

/// A lively rule that gets the same shaders, and that the reference step is quick with.
pub fn stand_in(rule: Rule, far: &LongRange) -> Rule {
    let is_slanted = Sweep::all_for(far).len() > 1;
    let (range, letter) = if is_slanted { (LEAST_SLANTED_RANGE, 'N') } else { (5, 'C') };
    format!("R{range},C{},M1,S45..58,B40..52,N{letter}", rule.states()).parse().unwrap_or(rule)
}

/// Group 2.
fn work_types() -> [BindingType; 4] {
    let written = bindings::storage(false, false);
    [bindings::uniform(true), bindings::storage(true, false), written, written]
}

pub struct FarStepper {
    gpu: Gpu,
    plan: Plan,
    parts: Vec<Part>,
    wake: wgpu::ComputePipeline,
    rank: wgpu::ComputePipeline,
    sweeps: Vec<wgpu::ComputePipeline>,
    settle: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    work: wgpu::Buffer,
    /// A mark for each block of rows, to be copied over the changes.
    all_changed: wgpu::Buffer,
    /// The changes that the shaders have noted are all that there were.
    knows_changes: bool,
    may_skip: bool,
}

impl FarStepper {
    /// Gives nothing if the card has no room to work in.
    pub fn new(gpu: &Gpu, plan: Plan, rule: Rule) -> Result<Option<Self>> {
        let parts = plan.parts();
        let buffers = gpu.if_room(|| {
            let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
            (gpu.buffer("ranks", plan.ranks_bytes(), usage), gpu.buffer("fates", plan.work_bytes(), usage))
        });
        let Some((ranks, work)) = buffers else { return Ok(None) };
        let pairs = gpu.filled_buffer("outline", bytemuck::cast_slice(&plan.pairs()), BufferUsages::STORAGE);
        let marks = vec![1_u32; MOST_BLOCKS as usize];
        let uniforms = gpu.uniform_buffer("sweeps", &parts);
        let resources = [
            bindings::one_slot(&uniforms),
            pairs.as_entire_binding(),
            ranks.as_entire_binding(),
            work.as_entire_binding(),
        ];

        gpu.compiling(|| gpu.act_out(Flaw::OtherRules));
        let source = shader_source(&plan, gpu.hardware.reading, rule);
        let groups: [&[BindingType]; 3] = [&source_types(gpu.hardware.reading), &sides::target_types(), &work_types()];
        let stage = |entry_point: &'static str| gpu.entry_pipeline("long range", &source, entry_point, &groups);
        Ok(Some(Self {
            gpu: gpu.clone(),
            parts,
            wake: stage("wake")?,
            rank: stage("rank")?,
            sweeps: plan.entry_points().iter().copied().map(stage).collect::<Result<_>>()?,
            settle: stage("settle")?,
            group: gpu.compute_group("long range", work_types(), resources),
            all_changed: gpu.filled_buffer("changes", bytemuck::cast_slice(&marks), BufferUsages::COPY_SRC),
            plan,
            work,
            knows_changes: false,
            may_skip: true,
        }))
    }

    pub fn uniforms(&self) -> wgpu::Buffer {
        self.gpu.uniform_buffer("tiles", &self.plan.tiles)
    }

    /// Writes the next generation of the first so many tiles to the spare side.
    fn record_tiles(&mut self, batch: &mut Batch, sides: &Sides, tiles: usize) -> Result<()> {
        if !self.knows_changes {
            batch.encoder().copy_buffer_to_buffer(&self.all_changed, 0, &self.work, 0, self.all_changed.size());
        }
        let Plan { workgroup_size, part_invocations, invocation_updates, .. } = self.plan;
        let mut dispatch = |pipeline: &wgpu::ComputePipeline, [tile, part]: [u32; 2], workgroups: u32, updates: u64| {
            let pass = batch.pass(updates)?;
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &sides.current.source, &[]);
            pass.set_bind_group(1, &sides.spare.target, &[tile * OFFSET_ALIGNMENT]);
            pass.set_bind_group(2, &self.group, &[part * OFFSET_ALIGNMENT]);
            pass.dispatch_workgroups(workgroups, 1, 1);
            Result::Ok(())
        };
        dispatch(&self.wake, [0, 0], 1, 0)?;
        let texture = &sides.current.texture;
        for (index, tile) in (0..).zip(&self.plan.tiles[..tiles]) {
            let row_updates =
                u64::from(tile.columns * texture.packing().cells() * texture.sheets()) * UPDATES_PER_SHEET;
            dispatch(&self.rank, [index, 0], tile.rank_rows(), row_updates * u64::from(tile.rank_rows()))?;
            for (part_index, part) in (0..).zip(&self.parts) {
                let invocations = tile.invocations().saturating_sub(part.first_invocation).min(part_invocations);
                if invocations > 0 {
                    let updates = u64::from(invocations) * invocation_updates;
                    let sweep = &self.sweeps[part_index as usize * self.sweeps.len() / self.parts.len()];
                    dispatch(sweep, [index, part_index], invocations.div_ceil(workgroup_size), updates)?;
                }
            }
            let workgroups = (tile.columns * tile.rows).div_ceil(workgroup_size);
            dispatch(&self.settle, [index, 0], workgroups, row_updates * u64::from(tile.rows))?;
        }
        Ok(())
    }
}

impl Stepper for FarStepper {
    fn generations_per_pass(&self) -> u32 {
        1
    }

    fn record_steps(&mut self, batch: &mut Batch, sides: &mut Sides, generations: u64, _: Phase) -> Result<()> {
        for _ in 0..generations {
            self.record_tiles(batch, sides, self.plan.tiles.len())?;
            self.knows_changes = self.may_skip;
            sides.swap();
        }
        Ok(())
    }

    fn wake_all(&mut self) {
        self.knows_changes = false;
    }

    fn stay_awake(&mut self) {
        self.may_skip = false;
        self.wake_all();
    }

    fn record_warm_up(&mut self, batch: &mut Batch, sides: &Sides) -> Result<()> {
        self.wake_all();
        self.record_tiles(batch, sides, 1)
    }
}
