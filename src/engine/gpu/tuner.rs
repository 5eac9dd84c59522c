//! Finds the fastest kernel shape for one size of board, by trying.

use std::{
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use super::{GpuDevice, Kernel, Shape, shape::CIRCUITS, untuned};
use crate::{
    cancel::CancelToken,
    engine::{Cpu, Device, Engine, EngineError, Result, bounded::Bounded, timing},
    gpu::{GpuError, Hardware, Packing},
    rule::{Rule, circuit::Logic},
    world::{Bounds, Size, Soup, World},
};

/// Generations a pass and packing. The first three span few registers to many, in case time runs out.
const KERNELS: [(u32, Packing); 8] = [
    (4, Packing::Narrow),
    (8, Packing::Narrow),
    (2, Packing::Narrow),
    (4, Packing::Wide),
    (6, Packing::Narrow),
    (6, Packing::Wide),
    (1, Packing::Narrow),
    (8, Packing::Wide),
];
const WORKGROUP_SIZES: [u32; 3] = [32, 64, 128];
const SAMPLES: u32 = 2;
/// Another shape must win by more than timings wander.
const WORTHWHILE_GAIN: f64 = 1.03;
/// Compiling can take longer than timing, so it runs ahead on other threads.
const MOST_COMPILERS: usize = 4;
/// The share of the time that goes to kernels. The rest is for the strips of the best one.
const KERNELS_SHARE: f64 = 0.75;

#[derive(Clone, Copy, Debug)]
pub struct Tuned {
    pub shape: Shape,
    pub cell_updates_per_second: f64,
    /// Over the shape that it started from.
    pub gain: f64,
}

/// Other kernels in place of that of `first`, with strips that give about as many invocations.
pub fn other_kernels(hardware: Hardware, first: Shape) -> Vec<Shape> {
    let with_kernel = |(generations, packing): (u32, Packing)| {
        let strip_rows = first.strip_rows * first.packing.texels() / packing.texels();
        Shape { generations, packing, ..first }.with_strip_rows(strip_rows)
    };
    let kernels = KERNELS.into_iter().filter(|&kernel| kernel != (first.generations, first.packing));
    let own_circuit = first.circuit.unwrap_or(untuned::circuit(hardware));
    let circuits = CIRCUITS.into_iter().filter(|&circuit| circuit != own_circuit);
    let with_circuit = |circuit: Logic| Shape { circuit: Some(circuit), ..first };
    kernels.map(with_kernel).chain(circuits.map(with_circuit)).collect()
}

/// Starts from `first`, and changes one thing at a time. No new shape is begun once `time` has gone on trying them,
/// or twice that has passed in all, as it may with a slow shader compiler, or once it is cancelled.
pub fn tune(device: &GpuDevice, first: Shape, size: Size, time: Duration, token: &CancelToken) -> Result<Tuned> {
    let mut trial = Trial::new(device, first, size, time.mul_f64(KERNELS_SHARE), token)?;
    let first_rate = trial.best_rate;
    // In strips that are too short for this GPU, the kernels with short passes would win.
    trial.try_strips()?;
    let before = trial.best;
    trial.try_compiling(other_kernels(device.gpu.hardware, before))?;

    trial.allowed = time;
    if trial.best != before {
        trial.try_strips()?;
    }
    let others = WORKGROUP_SIZES.into_iter().filter(|&other| other != trial.best.workgroup_size);
    trial.try_compiling(others.map(|workgroup_size| Shape { workgroup_size, ..trial.best }).collect())?;
    log::info!("tuning for {size} went from shape {first} to {}", trial.best);
    Ok(Tuned { shape: trial.best, cell_updates_per_second: trial.best_rate, gain: trial.best_rate / first_rate })
}

struct Trial<'a> {
    device: &'a GpuDevice,
    /// What the CPU makes of the soup.
    expected: World,
    /// From when the first shape was ready.
    started: Instant,
    spent_trying: Duration,
    allowed: Duration,
    token: &'a CancelToken,
    best: Shape,
    best_rate: f64,
}

impl<'a> Trial<'a> {
    const SOUP: Soup = Soup::half(1);

    fn new(device: &'a GpuDevice, first: Shape, size: Size, allowed: Duration, token: &'a CancelToken) -> Result<Self> {
        let cpu = Cpu::new(None)?;
        cpu.check_room(size, Rule::LIFE)?;
        let mut check = cpu.engine(&World::of_soup(Self::SOUP, Bounds::wrapping(size)), Rule::LIFE)?;
        check.step(timing::ROUND_GENERATIONS)?;
        let expected = check.into_world()?;
        let started = Instant::now();
        let mut trial = Self {
            device,
            expected,
            started,
            spent_trying: Duration::ZERO,
            allowed,
            token,
            best: first,
            best_rate: 0.0,
        };
        // A card that has been idle takes a moment to raise its clock, which would count against the first shape.
        trial.rate(&mut *trial.stepped(first)?)?;
        trial.started = Instant::now();
        if !trial.try_shape(first)? {
            return Err(GpuError::WrongCells(device.identity().adapter).into());
        }
        Ok(trial)
    }

    fn deadline(&self) -> Instant {
        self.started + 2 * self.allowed
    }

    fn has_time(&self) -> bool {
        self.spent_trying < self.allowed && Instant::now() < self.deadline() && !self.token.is_cancelled()
    }

    fn stepped(&self, shape: Shape) -> Result<Box<dyn Engine>> {
        // It is not warmed up, which would compile shaders that a trial never uses.
        let mut dense = self.device.with_shape(shape).dense_engine(self.expected.bounds(), Rule::LIFE)?;
        dense.stay_awake();
        dense.fill(Self::SOUP)?;
        let mut engine = Box::new(Bounded::new(dense));
        engine.step(timing::ROUND_GENERATIONS)?;
        Ok(engine)
    }

    fn rate(&self, engine: &mut dyn Engine) -> Result<f64> {
        let mut generations = timing::generations_for(engine.bounds().size, self.best_rate);
        let mut best = 0.0;
        for _ in 0..SAMPLES {
            best = timing::sample(engine, &mut generations)?.max(best);
            // A second sample is against bad luck, which does not halve a rate.
            if best < self.best_rate / 2.0 {
                break;
            }
        }
        Ok(best)
    }

    /// Says whether it is now the best. A shape that computes wrong cells never is.
    fn try_shape(&mut self, shape: Shape) -> Result<bool> {
        let started = Instant::now();
        let mut engine = self.stepped(shape)?;
        let rate = if engine.capture()? == self.expected { self.rate(engine.as_mut())? } else { 0.0 };
        self.spent_trying += started.elapsed();
        let wins = rate > self.best_rate * WORTHWHILE_GAIN;
        if wins {
            self.best = shape;
            self.best_rate = rate;
        }
        Ok(wins)
    }

    /// Goes on doubling the strips' rows while that gains, or else halving them.
    fn try_strips(&mut self) -> Result<()> {
        let first = self.best;
        for factor in [2.0, 0.5] {
            while self.has_time() {
                let shape = self.best.with_strip_rows((f64::from(self.best.strip_rows) * factor).min(1024.0) as u32);
                if shape == self.best || !self.try_shape(shape)? {
                    break;
                }
            }
            if self.best != first {
                break;
            }
        }
        Ok(())
    }

    /// Tries each shape as soon as its shader is ready, unless the driver refuses it.
    fn try_compiling(&mut self, shapes: Vec<Shape>) -> Result<()> {
        if !self.has_time() {
            return Ok(());
        }
        let device = self.device;
        let deadline = self.deadline();
        let bounds = self.expected.bounds();
        let waiting = Mutex::new(shapes.into_iter().take_while(|_| Instant::now() < deadline));
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let compile = |compiled: Sender<Shape>| {
            while let Some(shape) = next() {
                let kernel = Kernel::new(device.gpu.hardware, shape, bounds, Rule::LIFE);
                if device.gpu.guarded(|| device.step_pipeline(kernel)).is_ok() && compiled.send(shape).is_err() {
                    break;
                }
            }
        };
        // One core is left to feed the GPU.
        let compilers = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).clamp(1, MOST_COMPILERS);
        // The threads are waited for, since a driver may crash if the program ends while it compiles.
        thread::scope(|scope| {
            let (sender, compiled) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, compilers) {
                let started = thread::Builder::new().spawn_scoped(scope, || compile(sender));
                started.map_err(|error| EngineError::Threads(error.to_string()))?;
            }
            for shape in compiled {
                self.try_shape(shape)?;
                if !self.has_time() {
                    break;
                }
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::gpu::tests::test_gpu,
        world::{Point, Stamp},
    };

    #[test]
    fn a_shape_whose_board_is_wrong_never_wins() {
        let (gpu, size) = (test_gpu(), Size::square(256));
        let token = CancelToken::never();
        let mut trial = Trial::new(&gpu, gpu.shape_for(size), size, Duration::ZERO, &token).unwrap();
        trial.best_rate = 0.0;
        for cell_is_right in [false, true] {
            trial.expected.stamp(&Stamp::flipping(Point::new(9, 9)).unwrap()).unwrap();
            assert_eq!(trial.try_shape(trial.best).unwrap(), cell_is_right);
        }
    }
}
