//! Lets settled strips sleep. The GPU lists the awake ones after each pass, and the host only chooses, from counts
//! that it never waits for, whether that is worth doing.

use encase::ShaderType;
use wgpu::{BindingType, BufferUsages};

use super::parts::{Cut, MOST_PARTS, Mode, Parts};
use crate::gpu::Result;
use crate::gpu::{Batch, Gpu, Readback, bindings};

/// The passes from one count of the awake strips to the next. On a busy board a count costs about a pass.
const PASSES_BETWEEN_COUNTS: u32 = 128;
/// Short strips repeat more rows and look for changes, so they cost nearly twice as much.
const MOST_AWAKE_SHARE: f64 = 0.5;
const WORD_BYTES: u64 = 4;
const DISPATCH_BYTES: u64 = 3 * WORD_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skipping {
    Never,
    WhenItPays,
    /// For testing the shaders on boards too small or busy to gain.
    Always,
}

/// `Plan` in shaders/step/plan.wgsl.
#[derive(Clone, Copy, ShaderType)]
struct Plan {
    words: u32,
    workgroup_size: u32,
    part_invocations: u32,
}

fn plan_source() -> String {
    format!("const MOST_PARTS = {MOST_PARTS}u;\n{}", include_str!("../../../shaders/step/plan.wgsl"))
}

/// Group 2 of the step shader.
pub fn step_types() -> [BindingType; 2] {
    [bindings::storage(true, false), bindings::storage(false, false)]
}

fn plan_types() -> [BindingType; 4] {
    let written = bindings::storage(false, false);
    [bindings::uniform(false), written, written, written]
}

/// `List` in shaders/step/plan.wgsl, and the groups for filling it and for stepping by it.
struct List {
    buffer: wgpu::Buffer,
    plan_group: wgpu::BindGroup,
    step_group: wgpu::BindGroup,
}

pub struct Sleep {
    gpu: Gpu,
    cut: Cut,
    pub skipping: Skipping,
    /// The first is the one last filled.
    lists: [List; 2],
    /// Compiled when first needed.
    pipeline: Option<wgpu::ComputePipeline>,
    /// The first list is right for the next pass.
    is_listed: bool,
    is_quiet: bool,
    passes_until_count: u32,
    count: Option<Readback>,
}

impl Sleep {
    pub fn new(gpu: &Gpu, parts: Parts, skipping: Skipping) -> Self {
        let cut = parts.cut(Mode::Listed);
        let strips_bytes = u64::from(cut.strips()) * WORD_BYTES;
        let words = cut.strips().div_ceil(u32::BITS);
        let woken = gpu.buffer("awake strips", u64::from(words) * WORD_BYTES, BufferUsages::STORAGE);
        let mut usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        usage.set(BufferUsages::INDIRECT, gpu.candidate.can_dispatch_indirectly());
        let buffers = [(); 2].map(|()| gpu.buffer("awake strips", dispatch_offset(MOST_PARTS) + strips_bytes, usage));
        let plan = Plan { words, workgroup_size: cut.workgroup_size, part_invocations: cut.part_invocations() };
        let plan = gpu.uniform_buffer("awake strips", &[plan]);
        let lists = [(0, 1), (1, 0)].map(|(own, other)| {
            let for_planning = [&plan, &woken, &buffers[own], &buffers[other]].map(wgpu::Buffer::as_entire_binding);
            let for_stepping = [&buffers[own], &woken].map(wgpu::Buffer::as_entire_binding);
            List {
                buffer: buffers[own].clone(),
                plan_group: gpu.compute_group("awake strips", plan_types(), for_planning),
                step_group: gpu.compute_group("awake strips", step_types(), for_stepping),
            }
        });
        Self {
            gpu: gpu.clone(),
            cut,
            skipping,
            lists,
            pipeline: None,
            is_listed: false,
            is_quiet: false,
            passes_until_count: 0,
            count: None,
        }
    }

    /// A texture has been written by something other than a full pass.
    pub fn forget_list(&mut self) {
        self.is_listed = false;
    }

    /// The board has been replaced or edited.
    pub fn wake_all(&mut self) {
        self.forget_list();
        self.count = None;
        self.passes_until_count = 0;
    }

    /// The board has been replaced by one that is busy all over.
    pub fn expect_chaos(&mut self) {
        self.wake_all();
        self.is_quiet = false;
        self.passes_until_count = PASSES_BETWEEN_COUNTS;
    }

    fn is_due_a_count(&self) -> bool {
        self.passes_until_count == 0 && self.count.is_none()
    }

    /// For the next full pass.
    pub fn next_mode(&mut self) -> Result<Mode> {
        let read = |count: &Readback| count.look(bytemuck::pod_read_unaligned::<u32>);
        if let Some(awake) = self.count.as_ref().map(read).transpose()?.flatten() {
            self.is_quiet = f64::from(awake) <= MOST_AWAKE_SHARE * f64::from(self.cut.strips());
            self.count = None;
        }
        let watches = match self.skipping {
            Skipping::Never => false,
            Skipping::WhenItPays => self.is_quiet || self.is_due_a_count(),
            Skipping::Always => true,
        };
        Ok(match (watches, self.is_listed) {
            (false, _) => Mode::Plain,
            (true, false) => Mode::Watched,
            (true, true) => Mode::Listed,
        })
    }

    pub fn step_group(&self) -> &wgpu::BindGroup {
        &self.lists[0].step_group
    }

    /// Dispatches the awake strips of one part.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, part: u32) {
        pass.dispatch_workgroups_indirect(&self.lists[0].buffer, dispatch_offset(part));
    }

    /// Records what follows a pass: now and then a count of its list, and then the next one's list.
    pub fn after_pass(&mut self, batch: &mut Batch, mode: Mode) -> Result<()> {
        // A list is counted after its use. OpenGL puts a barrier only before the first use of what a shader wrote,
        // and that must be the dispatch.
        if mode == Mode::Listed && self.is_due_a_count() {
            let buffer = self.gpu.readback_buffer("awake strips", WORD_BYTES);
            batch.encoder().copy_buffer_to_buffer(&self.lists[0].buffer, 0, &buffer, 0, WORD_BYTES);
            self.count = Some(Readback::new(batch.encoder(), &buffer, WORD_BYTES));
            self.passes_until_count = PASSES_BETWEEN_COUNTS;
        }
        self.passes_until_count = self.passes_until_count.saturating_sub(1);
        self.is_listed = mode != Mode::Plain;
        if self.is_listed { self.record_plan(batch) } else { Ok(()) }
    }

    pub fn record_plan(&mut self, batch: &mut Batch) -> Result<()> {
        let pipeline = match &self.pipeline {
            Some(pipeline) => pipeline,
            None => {
                self.pipeline.insert(self.gpu.compute_pipeline("awake strips", &plan_source(), &[&plan_types()])?)
            }
        };
        self.lists.swap(0, 1);
        let pass = batch.pass(0)?;
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.lists[0].plan_group, &[]);
        pass.dispatch_workgroups(self.cut.strips().div_ceil(u32::BITS * MOST_PARTS), 1, 1);
        Ok(())
    }
}

/// A list starts with its count, and then has each part's dispatch.
fn dispatch_offset(part: u32) -> u64 {
    WORD_BYTES + u64::from(part) * DISPATCH_BYTES
}
