//! `petri bench --tune`: finds the fastest kernel shapes for one adapter, and remembers them.

use std::{
    fmt,
    time::{Duration, Instant},
};

use anyhow::Result;
use serde::Serialize;

use super::{
    Answer,
    bar::Bar,
    interrupts::{self, interrupted},
    output::Output,
    printable,
};
use crate::{
    engine::{
        Device, Identity,
        gpu::{GpuDevice, Shape, TunedShape, tuner, untuned},
    },
    gpu::Class,
    platform::Folders,
    words::metric,
    world::Size,
};

/// For all the sizes together, with room for the last try to finish within a minute.
const BUDGET: Duration = Duration::from_secs(42);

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
    /// Ctrl+C left some sizes as they were.
    interrupted: bool,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.tuned.is_empty() {
            writeln!(
                f,
                "From now on {} ({}) uses these kernel shapes:",
                printable::line(&self.gpu.adapter),
                self.gpu.backend
            )?;
        }
        for Tuned { size, shape, cell_updates_per_second, gain } in &self.tuned {
            let size = size.to_string();
            let shape = shape.to_string();
            let rate = metric(*cell_updates_per_second);
            writeln!(f, "  {size:<12} {shape:<22} {rate:>6} cell updates/s, {gain:.2} times the untuned shape's")?;
        }
        match (self.tuned.is_empty(), self.interrupted) {
            (true, true) => writeln!(f, "Interrupted. Nothing was tuned."),
            (true, false) => writeln!(f, "Nothing was tuned: there is no room for the smallest board."),
            (false, true) => writeln!(f, "Interrupted. The larger sizes were not tuned."),
            (false, false) => Ok(()),
        }
    }
}

pub fn run(device: &GpuDevice, output: Output) -> Result<Answer> {
    // With nowhere to keep the result, the wait would be for nothing.
    Folders::usual()?;
    let bar = Bar::spinner("Tuning")?;
    let sides: &[u32] = match device.gpu.hardware.class {
        Class::Software => &[1024, 4096],
        Class::Integrated => &[1024, 4096, 16_384],
        Class::Discrete => &[1024, 4096, 16_384, 65_536],
    };
    let started = Instant::now();
    let mut tuned = Vec::new();
    for (index, size) in sides.iter().copied().map(Size::square).enumerate() {
        bar.set_message(format_args!("Tuning for {size}, size {} of {}", index + 1, sides.len()));
        let share = BUDGET.saturating_sub(started.elapsed()) / (sides.len() - index) as u32;
        match tuner::tune(device, untuned::shape(device.gpu.hardware, size), size, share, &interrupts::token()) {
            // A search that was cut short must not replace the result of a whole one.
            Ok(_) if interrupted() => break,
            Ok(tuner::Tuned { shape, cell_updates_per_second, gain }) => {
                tuned.push(Tuned { size, shape, cell_updates_per_second, gain })
            }
            Err(error) if error.is_lack_of_room() => break,
            Err(error) => return Err(error.into()),
        }
    }
    let entries: Vec<TunedShape> = tuned.iter().map(|tuned| (tuned.size.cells(), tuned.shape)).collect();
    if !entries.is_empty() {
        device.shapes.adopt(&entries)?;
    }
    drop(bar);
    let interrupted = interrupted() && tuned.len() < sides.len();
    output.print(&Report { gpu: device.identity(), tuned, interrupted })?;
    Ok(Answer::Yes)
}
