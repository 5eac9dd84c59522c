//! `petri bench --tune`: finds the fastest kernel shapes for one adapter, and remembers them.

use std::{
    fmt,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish};
use serde::Serialize;

use super::{
    Answer,
    bench::{best_rate, is_lack_of_room},
    output::Output,
};
use crate::{
    engine::{Cpu, Identity, Processor},
    gpu::{Gpu, Shape},
    life::{Board, Laws, Size, Soup, metric},
    platform::{Folders, Tuning},
};

/// For all the sizes together, with room for the last try to finish within a minute.
const BUDGET: Duration = Duration::from_secs(42);
const TRY: Duration = Duration::from_millis(150);
/// Another shape must win by more than timings wander.
const WORTHWHILE_GAIN: f64 = 1.03;
/// Whole passes for every shape.
const GENERATIONS: u64 = 48;

#[derive(Serialize)]
struct Tuned {
    #[serde(flatten)]
    size: Size,
    shape: Shape,
    cell_updates_per_second: f64,
    /// Over the shape that would be used without tuning.
    gain: f64,
}

#[derive(Serialize)]
struct Report {
    gpu: Identity,
    tuned: Vec<Tuned>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "From now on {} ({}) uses these kernel shapes:", self.gpu.adapter, self.gpu.backend)?;
        for Tuned { size, shape, cell_updates_per_second, gain } in &self.tuned {
            let (size, shape, rate) = (size.to_string(), shape.to_string(), metric(*cell_updates_per_second));
            writeln!(f, "  {size:<12} {shape:<11} {rate:>6} cell updates/s, {gain:.2} times the untuned shape's")?;
        }
        Ok(())
    }
}

/// The rate, or nothing if the shape gave a wrong board.
fn time(gpu: &Gpu, shape: Shape, board: &Board, expected: &Board) -> Result<Option<f64>> {
    let mut engine = gpu.with_shapes(vec![(0, shape)]).engine(board, Laws::default())?;
    engine.warm_up()?;
    let rate = best_rate(engine.as_mut(), board, GENERATIONS, TRY)?;
    Ok((engine.board()? == *expected).then_some(rate))
}

/// Varies one of the three numbers at a time, starting from the untuned shape.
fn tune_size(gpu: &Gpu, cpu: &Cpu, size: Size, deadline: Instant) -> Result<Tuned> {
    let board = Soup::half(1).board(size)?;
    let mut check = cpu.engine(&board, Laws::default())?;
    check.step(GENERATIONS)?;
    let expected = check.board()?;
    drop(check);
    let untuned = Shape::suited_to(gpu.candidate.info.device_type, size);
    let Some(untuned_rate) = time(gpu, untuned, &board, &expected)? else {
        bail!("{} computes wrong cells; update its driver", gpu.candidate.info.name)
    };
    let mut best = (untuned, untuned_rate);
    let mut tried = vec![untuned];
    type Vary = fn(Shape, u32) -> Shape;
    let strips: (Vary, &[u32]) =
        (|shape, strip_rows| Shape { strip_rows, ..shape }, &[8, 16, 32, 64, 128, 256, 512, 1024]);
    let generations: (Vary, &[u32]) = (
        |shape, generations| Shape { generations, strip_rows: shape.strip_rows.max(2 * generations), ..shape },
        &[8, 6, 4],
    );
    let workgroups: (Vary, &[u32]) = (|shape, workgroup_size| Shape { workgroup_size, ..shape }, &[32, 64, 128]);
    for (vary, values) in [strips, generations, workgroups, strips] {
        for &value in values {
            let shape = vary(best.0, value);
            if shape.strip_rows >= 2 * shape.generations && !tried.contains(&shape) && Instant::now() < deadline {
                tried.push(shape);
                best = time(gpu, shape, &board, &expected)?
                    .filter(|&rate| rate > best.1 * WORTHWHILE_GAIN)
                    .map_or(best, |rate| (shape, rate));
            }
        }
    }
    Ok(Tuned { size, shape: best.0, cell_updates_per_second: best.1, gain: best.1 / untuned_rate })
}

pub fn run(gpu: &Gpu, cpu: &Cpu, output: Output) -> Result<Answer> {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let sides: &[u32] = match gpu.candidate.info.device_type {
        wgpu::DeviceType::Cpu => &[1024, 4096],
        wgpu::DeviceType::DiscreteGpu => &[1024, 4096, 16_384, 65_536],
        _ => &[1024, 4096, 16_384],
    };
    let (started, mut tuned) = (Instant::now(), Vec::new());
    for (index, size) in (1..).zip(sides.iter().copied().map(Size::square)) {
        spinner.set_message(format!("Tuning for {size}"));
        match tune_size(gpu, cpu, size, started + BUDGET * index / sides.len() as u32) {
            Ok(best) => tuned.push(best),
            Err(error) if is_lack_of_room(&error) => break,
            Err(error) => return Err(error),
        }
    }
    let shapes = tuned.iter().map(|tuned| (tuned.size.cells(), tuned.shape)).collect::<Vec<_>>();
    Tuning::new(&Folders::usual()?.config, &gpu.candidate.key()).remember(&shapes)?;
    drop(spinner);
    output.print(&Report { gpu: gpu.identity(), tuned })?;
    Ok(Answer::Yes)
}
