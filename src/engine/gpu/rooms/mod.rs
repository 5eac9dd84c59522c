//! Steps thousands of small patterns at once on a GPU, each until it looks settled or reaches the side of its room.
//!
//! The shader decides nothing that bears on a result. It gives back each pattern at some later generation, and the CPU
//! proves the rest.

mod self_test;
#[cfg(test)]
mod tests;

use super::{
    GpuDevice, logic,
    source::{numbers, switches},
    untuned,
};
use crate::{
    engine::{
        Device, Result,
        rooms::{PASS_GENERATIONS, QUAD_ROWS, Swatch},
    },
    gpu::{Batch, Class, Flaw, Gpu, GpuError, Hardware, Readback, Submission, bindings::storage},
    rule::{Rule, Table, Transition},
    world::{Point, Region},
};

const SOURCE: &str = include_str!("../../../../shaders/step/rooms.wgsl");
const LABEL: &str = "rooms";

type Quad = [u32; QUAD_ROWS];

const LANES: u32 = 32;
const MARGIN: u32 = 4;
const COLUMNS: u32 = 32;
const TILE_ROWS: u32 = 96;
const COLUMN_QUADS: u32 = 2 * TILE_ROWS;
/// The most that one pass steps. A pattern with more awake is left to the CPU.
const MOST_TILES: u32 = 512;
/// These two keep a job short, for the system's watchdog and for lavapipe, which ends a shader's loops at 65,535 rounds.
const MOST_PASSES: u32 = 512;
const TILE_BUDGET: u32 = 24_000;
const FINISHING: u32 = 0;
const PAUSED: u32 = 1;
/// A made-up card with that flaw is lost at a job that is larger than any fresh soup, and so in mid-search.
const FLAWED_JOB_QUADS: usize = 24;
const LEAST_QUADS_PER_JOB: u64 = 16;
const ROOM_BYTES: u64 = (COLUMNS * COLUMN_QUADS + 2 * MOST_TILES) as u64 * size_of::<Quad>() as u64;
/// The top left cell of the outermost tiles. A soup of 16×16 then lies in one column.
const CORNER: Point = Point::new(-16 * GpuRooms::SWATCH_WIDTH as i64 - 4, -376);

/// How far a pattern got.
#[derive(Debug)]
pub struct Stay {
    pub generations: u64,
    pub cells: Vec<Swatch>,
    /// It was still changing, and had to stop at the side of its room or for time.
    pub is_paused: bool,
}

pub struct GpuRooms {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    rooms: wgpu::Buffer,
    /// The quads that are read back for each job. It follows what the last jobs wanted.
    quads_per_job: u64,
}

/// Jobs that the GPU has been given.
pub struct Underway {
    jobs: usize,
    submission: Submission,
    readback: Readback,
}

impl GpuRooms {
    pub const SWATCH_WIDTH: u32 = u32::BITS - 2 * MARGIN;
    /// The corners of the swatches that it takes are whole widths from this.
    pub const SWATCH_LEFT: i64 = CORNER.x;
    /// No cell is ever alive outside this.
    pub const SPACE: Region = {
        let width = Self::SWATCH_WIDTH as i64;
        let height = 2 * QUAD_ROWS as i64;
        let end = Point::new(CORNER.x + (COLUMNS as i64 - 1) * width, CORNER.y + (TILE_ROWS as i64 - 1) * height);
        Region { corner: Point::new(CORNER.x + width, CORNER.y + height), end }
    };

    pub fn source(hardware: Hardware, tables: [Table; 2]) -> String {
        let constants = numbers(&[
            ("LANES", LANES),
            ("TILE_ROWS", TILE_ROWS),
            ("MOST_TILES", MOST_TILES),
            ("TILE_BUDGET", TILE_BUDGET),
            ("FINISHING", FINISHING),
            ("PAUSED", PAUSED),
        ]);
        let transition = Transition::Near(tables.map(Table::transposed));
        let gates = untuned::circuit(hardware);
        let switches = switches(&[("MINDS_PLACES", logic::minds_places(transition, gates))]);
        format!("{constants}{switches}\n{SOURCE}\n{}", logic::source(transition, gates))
    }

    /// The rule has two states, and these tables. The driver is tested before it is trusted.
    pub fn new(device: &GpuDevice, rule: Rule, tables: [Table; 2]) -> Result<Self> {
        let gpu = &device.gpu;
        if rule != Rule::LIFE {
            gpu.act_out(Flaw::OtherRules);
        }
        let wanted = match gpu.hardware.class {
            Class::Software => 256,
            Class::Integrated => 512,
            Class::Discrete => 2048,
        };
        let limits = gpu.device.limits();
        let count = wanted.min(limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / ROOM_BYTES);
        let mut rooms = gpu.guarded(|| {
            let pipeline = gpu.compute_pipeline(LABEL, &Self::source(gpu.hardware, tables), &[&binding_types()])?;
            let rooms = gpu.if_room(|| gpu.buffer(LABEL, count * ROOM_BYTES, wgpu::BufferUsages::STORAGE));
            let rooms = rooms.ok_or_else(|| GpuError::Lost("it has no memory left for the soups".to_owned()))?;
            Ok(Self { gpu: gpu.clone(), pipeline, rooms, quads_per_job: LEAST_QUADS_PER_JOB })
        })?;
        if !rooms.passes_self_test(rule)? {
            return Err(GpuError::WrongCells(device.identity().adapter).into());
        }
        Ok(rooms)
    }

    fn room_count(&self) -> usize {
        (self.rooms.size() / ROOM_BYTES) as usize
    }

    /// The most jobs to give it at a time. Several to a room even out their lengths.
    pub fn most_jobs(&self) -> usize {
        if self.gpu.hardware.class == Class::Software { self.room_count() } else { 4 * self.room_count() }
    }

    /// Each job is a pattern at an even generation, in swatches that do not overlap and lie within the space.
    pub fn submit(&self, jobs: &[&[Swatch]]) -> Result<Underway> {
        if jobs.iter().any(|job| job.len() > FLAWED_JOB_QUADS) {
            self.gpu.act_out(Flaw::Searching);
        }
        self.submit_for(jobs, MOST_PASSES)
    }

    fn submit_for(&self, jobs: &[&[Swatch]], most_passes: u32) -> Result<Underway> {
        let result_quads = jobs.len() as u64 * (1 + self.quads_per_job);
        let mut orders: Vec<Quad> = vec![[jobs.len() as u32, result_quads as u32, most_passes, 0]];
        let mut start = 1 + jobs.len() as u32;
        for job in jobs {
            orders.push([start, job.len() as u32, 0, 0]);
            start += job.len() as u32;
        }
        orders.extend(jobs.iter().copied().flatten().map(packed));
        let gpu = &self.gpu;
        Ok(gpu.guarded(|| {
            let result_bytes = result_quads * size_of::<Quad>() as u64;
            let orders = gpu.filled_buffer("orders", bytemuck::cast_slice(&orders), wgpu::BufferUsages::STORAGE);
            let results = gpu.buffer(LABEL, result_bytes, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
            let counter = gpu.buffer(LABEL, size_of::<u32>() as u64, wgpu::BufferUsages::STORAGE);
            let buffers = [&orders, &self.rooms, &results, &counter].map(wgpu::Buffer::as_entire_binding);
            let group = gpu.compute_group(LABEL, binding_types(), buffers);
            let mut batch = Batch::new(gpu);
            let pass = batch.pass(0)?;
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(jobs.len().min(self.room_count()) as u32, 1, 1);
            let staging = gpu.readback_buffer(LABEL, result_bytes);
            batch.encoder().copy_buffer_to_buffer(&results, 0, &staging, 0, result_bytes);
            let readback = Readback::new(batch.encoder(), &staging, result_bytes);
            Ok(Underway { jobs: jobs.len(), submission: batch.submit(), readback })
        })?)
    }

    /// A job has no stay if there was no room to read its cells back. It can be given again.
    pub fn finish(&mut self, Underway { jobs, submission, readback }: Underway) -> Result<Vec<Option<Stay>>> {
        let read = |bytes: &[u8]| {
            let quads: &[Quad] = bytemuck::cast_slice(bytes);
            let stay = |&[start, count, passes, stop]: &Quad| {
                let cells = quads.get(start as usize..)?.get(..count as usize)?.iter().map(unpacked).collect();
                Some(Stay { generations: u64::from(passes) * PASS_GENERATIONS, cells, is_paused: stop == PAUSED })
            };
            let wanted: u64 = quads[..jobs].iter().map(|&[_, count, ..]| u64::from(count)).sum();
            (quads[..jobs].iter().map(stay).collect(), wanted)
        };
        let (stays, wanted) = self.gpu.guarded(|| readback.wait(&self.gpu, &submission, read))?;
        self.quads_per_job = (wanted * 3 / 2 / jobs as u64 + LEAST_QUADS_PER_JOB).min(self.most_quads_per_job());
        Ok(stays)
    }

    /// The least limit on a binding is 128 MiB.
    fn most_quads_per_job(&self) -> u64 {
        (128 << 20) / (self.most_jobs() * size_of::<Quad>()) as u64 - 1
    }
}

fn binding_types() -> [wgpu::BindingType; 4] {
    [storage(true, false), storage(false, false), storage(false, false), storage(false, false)]
}

fn packed(Swatch { corner, rows }: &Swatch) -> Quad {
    let Point { x, y } = *corner - CORNER;
    let number = x as u32 / GpuRooms::SWATCH_WIDTH * COLUMN_QUADS + y as u32 / QUAD_ROWS as u32;
    std::array::from_fn(|row| rows[row] << MARGIN | number >> (MARGIN * row as u32) & 0xF)
}

fn unpacked(quad: &Quad) -> Swatch {
    let number = quad.iter().rev().fold(0, |number, word| number << MARGIN | word & 0xF);
    let x = number / COLUMN_QUADS * GpuRooms::SWATCH_WIDTH;
    let y = number % COLUMN_QUADS * QUAD_ROWS as u32;
    Swatch { corner: CORNER + Point::new(x.into(), y.into()), rows: quad.map(|word| word >> MARGIN) }
}
