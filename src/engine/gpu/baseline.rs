//! The one-cell-per-texel shader that the benchmark measures the engines against.

use wgpu::{TextureFormat, TextureUsages, TextureViewDimension};

use crate::{
    gpu::{Batch, Gpu, Result, bindings},
    world::{Board, Size},
};

pub const SOURCE: &str = include_str!("../../../shaders/step/baseline.wgsl");
const WORKGROUP_SIDE: u32 = 16;
/// Roughly how many of the packed shader's updates take as long as one of these.
const SLOWDOWN: u64 = 64;

/// Life on a wrapping board.
pub struct Baseline {
    gpu: Gpu,
    size: Size,
    pipeline: wgpu::ComputePipeline,
    /// In both pairs, the first is for the current board.
    textures: [wgpu::Texture; 2],
    groups: [wgpu::BindGroup; 2],
}

impl Baseline {
    pub fn new(gpu: &Gpu, board: &Board) -> Result<Self> {
        let size = board.size();
        let mut texels = vec![0_u32; size.cells() as usize];
        board.live_cells().for_each(|cell| texels[(cell.y * size.width + cell.x) as usize] = 1);
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::STORAGE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        let textures = [(); 2].map(|()| gpu.plain_texture("baseline", size, TextureFormat::R32Uint, usage));
        let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.width * 4), ..Default::default() };
        gpu.queue.write_texture(textures[0].as_image_copy(), bytemuck::cast_slice(&texels), rows, textures[0].size());
        let views = textures.each_ref().map(|texture| texture.create_view(&Default::default()));
        let types = [
            bindings::texture(wgpu::TextureSampleType::Uint, TextureViewDimension::D2),
            bindings::stored(wgpu::StorageTextureAccess::WriteOnly, TextureFormat::R32Uint, TextureViewDimension::D2),
        ];
        let groups = [[0, 1], [1, 0]].map(|order| {
            gpu.compute_group("baseline", types, order.map(|side| wgpu::BindingResource::TextureView(&views[side])))
        });
        let pipeline = gpu.compute_pipeline("baseline", SOURCE, &[&types])?;
        Ok(Self { gpu: gpu.clone(), size, pipeline, textures, groups })
    }

    pub fn step(&mut self, generations: u64) -> Result<()> {
        let mut batch = Batch::new(&self.gpu);
        for _ in 0..generations {
            let pass = batch.pass(self.size.cells() * SLOWDOWN)?;
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.groups[0], &[]);
            pass.dispatch_workgroups(
                self.size.width.div_ceil(WORKGROUP_SIDE),
                self.size.height.div_ceil(WORKGROUP_SIDE),
                1,
            );
            self.textures.swap(0, 1);
            self.groups.swap(0, 1);
        }
        batch.finish()
    }

    pub fn board(&self) -> Result<Board> {
        let texels = self.gpu.read_texture(&self.textures[0])?;
        Ok(Board::from_rows(self.size, |y, row| {
            for x in 0..self.size.width as usize {
                row[x / 64] |= u64::from(texels[(y * self.size.width) as usize + x][0]) << (x % 64);
            }
        })?)
    }
}
