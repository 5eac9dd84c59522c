//! The GPU engine: two textures that take turns as the step shader's source and target.

use bytemuck::{Pod, Zeroable};
use wgpu::{StorageTextureAccess, TextureViewDimension};

use super::{
    BoardTexture, Gpu, Shape,
    batch::{Batch, submission_updates},
    bindings::{self, OFFSET_ALIGNMENT},
    digest::Digester,
    packing, texture,
};
use crate::{
    engine::{Digest, Engine, Result},
    life::{Board, Laws, Rect, Size},
};

/// The least that any adapter allows along one side of a dispatch.
const MOST_WORKGROUPS: u64 = 65_535;

/// `Part` in shaders/step.wgsl. A pass over a huge board is dispatched in several parts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Part {
    first_invocation: u32,
    strips: u32,
    wake_all: u32,
    ones: u32,
    padding: [u32; OFFSET_ALIGNMENT as usize / 4 - 4],
}

/// One texture, and the step shader's two bind groups for a pass that reads it and writes the other.
struct Side {
    texture: BoardTexture,
    source: wgpu::BindGroup,
    target: wgpu::BindGroup,
}

pub struct GpuEngine {
    gpu: Gpu,
    laws: Laws,
    shape: Shape,
    /// The first has the current board.
    sides: [Side; 2],
    layouts: [wgpu::BindGroupLayout; 2],
    /// The workgroups of each part.
    parts: Vec<u32>,
    /// For a pass of one generation, and for a full one. Each is compiled when first needed.
    pipelines: [Option<wgpu::ComputePipeline>; 2],
    /// The length of the last pass, if the shader's record of what it changed still holds.
    last_pass: Option<u32>,
    digester: Digester,
}

impl GpuEngine {
    pub fn new(gpu: &Gpu, size: Size, laws: Laws) -> Result<Self> {
        let textures = [BoardTexture::new(gpu, size)?, BoardTexture::new(gpu, size)?];
        let columns = packing::columns(size.width);
        let mut shape = gpu.shape_for(size);
        if shape.generations > columns.reach() {
            shape.generations = 1;
        }
        let strips = shape.strips(size);
        let workgroups = (columns.count * strips).div_ceil(shape.workgroup_size);
        let part_count = (size.cells() * u64::from(shape.generations))
            .div_ceil(submission_updates(gpu))
            .max(u64::from(workgroups).div_ceil(MOST_WORKGROUPS));
        let part_workgroups = workgroups.div_ceil(part_count as u32);
        let firsts = (0..workgroups).step_by(part_workgroups as usize);
        let part = |first: u32, wake_all: u32| Part {
            first_invocation: first * shape.workgroup_size,
            strips,
            wake_all,
            ones: u32::MAX,
            ..Part::zeroed()
        };
        let uniforms: Vec<Part> = firsts.clone().flat_map(|first| [part(first, 0), part(first, 1)]).collect();
        let uniforms = gpu.uniform_buffer(bytemuck::cast_slice(&uniforms));

        let changed = [(); 2].map(|()| gpu.buffer(u64::from(columns.count * strips) * 4, wgpu::BufferUsages::STORAGE));
        let cells =
            |access: StorageTextureAccess| bindings::stored(access, texture::FORMAT, TextureViewDimension::D2Array);
        let source = [bindings::uniform(false), cells(StorageTextureAccess::ReadOnly)];
        let target = [
            bindings::uniform(true),
            cells(StorageTextureAccess::WriteOnly),
            bindings::storage(true, false),
            bindings::storage(false, false),
        ];
        let layouts =
            [&source[..], &target].map(|types| bindings::layout(&gpu.device, wgpu::ShaderStages::COMPUTE, types));
        let sides = [(0, 1), (1, 0)].map(|(from, to)| {
            let resources = [
                bindings::one_slot(&uniforms),
                wgpu::BindingResource::TextureView(&textures[to].view),
                changed[from].as_entire_binding(),
                changed[to].as_entire_binding(),
            ];
            let (source, target) =
                (textures[from].group(gpu, &layouts[0]), bindings::group(&gpu.device, &layouts[1], resources));
            Side { texture: textures[from].clone(), source, target }
        });
        let digester = Digester::new(gpu, size, &layouts[0]);
        gpu.check()?;
        Ok(Self {
            gpu: gpu.clone(),
            laws,
            shape,
            sides,
            layouts,
            parts: firsts.map(|first| part_workgroups.min(workgroups - first)).collect(),
            pipelines: [None, None],
            last_pass: None,
            digester,
        })
    }

    /// The texture that holds the current board, until the next step.
    pub fn texture(&self) -> &BoardTexture {
        &self.sides[0].texture
    }

    fn in_batch<T>(&mut self, work: impl FnOnce(&mut Self, Batch) -> Result<T>) -> Result<T> {
        let gpu = self.gpu.clone();
        gpu.guarded(|| work(self, Batch::new(&gpu)))
    }

    fn record_steps(&mut self, batch: &mut Batch, generations: u64) -> Result<()> {
        let full = self.shape.generations;
        for (length, passes) in [(full, generations / u64::from(full)), (1, generations % u64::from(full))] {
            for _ in 0..passes {
                let wake_all = self.last_pass.replace(length) != Some(length);
                for part in 0..self.parts.len() {
                    self.record_part(batch, length, 2 * part as u32 + u32::from(wake_all), self.parts[part])?;
                }
                self.sides.swap(0, 1);
            }
        }
        Ok(())
    }

    fn record_part(&mut self, batch: &mut Batch, generations: u32, slot: u32, workgroups: u32) -> Result<()> {
        let size = self.size();
        let pipeline = self.pipelines[usize::from(generations > 1)].get_or_insert_with(|| {
            let source = Shape { generations, ..self.shape }.source(self.laws, size.width);
            self.gpu.compute_pipeline(source, &self.layouts.each_ref())
        });
        // A short pass moves as much memory as a full one, so it counts the same.
        let pass = batch.pass(size.cells() * u64::from(self.shape.generations) / self.parts.len() as u64)?;
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.sides[0].source, &[]);
        pass.set_bind_group(1, &self.sides[0].target, &[slot * OFFSET_ALIGNMENT]);
        pass.dispatch_workgroups(workgroups, 1, 1);
        Ok(())
    }
}

impl Engine for GpuEngine {
    fn size(&self) -> Size {
        self.texture().size()
    }

    fn laws(&self) -> Laws {
        self.laws
    }

    fn generations_per_pass(&self) -> u64 {
        self.shape.generations.into()
    }

    fn write(&mut self, board: &Board, rect: Rect) -> Result<()> {
        self.last_pass = None;
        self.gpu.guarded(|| self.texture().write(&self.gpu, board, 0, rect))
    }

    fn read(&mut self, rect: Rect) -> Result<Board> {
        self.gpu.guarded(|| self.texture().read(&self.gpu, rect))
    }

    fn step(&mut self, generations: u64) -> Result<()> {
        self.in_batch(|engine, mut batch| engine.record_steps(&mut batch, generations).and_then(|()| batch.finish()))
    }

    fn digests(&mut self, spacing: u64, count: usize) -> Result<Vec<Digest>> {
        let mut digests = Vec::with_capacity(count);
        while digests.len() < count {
            let batch_count = Digester::BATCH.min(count - digests.len());
            digests.extend(self.in_batch(|engine, mut batch| {
                for index in 0..batch_count {
                    engine.record_steps(&mut batch, spacing)?;
                    engine.digester.record(batch.pass(engine.size().cells())?, &engine.sides[0].source, index);
                }
                engine.digester.collect(&engine.gpu, batch.into_encoder(), batch_count)
            })?);
        }
        Ok(digests)
    }

    /// Some drivers compile at the first dispatch. These write to the spare texture, which then is stale.
    fn warm_up(&mut self) -> Result<()> {
        self.last_pass = None;
        self.in_batch(|engine, mut batch| {
            for generations in [1, engine.shape.generations] {
                engine.record_part(&mut batch, generations, 1, 1)?;
            }
            batch.finish()
        })?;
        self.digest().map(drop)
    }
}
