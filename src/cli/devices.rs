//! Picks what steps the board, from the engine flags.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::{
    args::{EngineArgs, EngineChoice},
    output,
    tuning_files::TuningFiles,
};
use crate::{
    engine::{Cpu, Device, Devices, EngineError, EngineKind, Role, Way, Ways, gpu::Shapes},
    gpu::{self, AdapterError, Candidate, Gpu},
    picture::Drawable,
    platform::Folders,
    render::Offscreen,
    world::{Laws, Size},
};

impl EngineArgs {
    pub fn choice(&self) -> EngineChoice {
        self.engine.unwrap_or(EngineChoice::Auto)
    }

    /// Also sizes the threads that fill and convert boards, so it comes before any board is made.
    pub fn cpu(&self) -> Result<Cpu> {
        let threads = self.threads.map(usize::from);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.unwrap_or(0))
            .build_global()
            .map_err(|error| anyhow!("cannot start threads ({error}); ask for fewer with --threads"))?;
        let cpu = Cpu::new(threads)?;
        Ok(match self.simd {
            Some(simd) => cpu.limited_to(simd)?,
            None => cpu,
        })
    }

    pub fn ways(&self) -> Ways {
        let engine = match self.choice() {
            EngineChoice::Auto => None,
            EngineChoice::Gpu => Some(EngineKind::Gpu),
            EngineChoice::Cpu => Some(EngineKind::Cpu),
        };
        Ways::to_step(engine, self.adapter.clone())
    }

    /// Whether these flags put the board on this adapter. Naming an adapter asks for it, even a software one.
    pub fn steps_on(&self, candidate: &Candidate) -> bool {
        self.ways().best(std::slice::from_ref(candidate)).is_some()
    }

    pub fn open(&self, candidate: Candidate) -> Result<Gpu, AdapterError> {
        let mut gpu = Gpu::open(candidate)?;
        if let Ok(folders) = Folders::usual() {
            gpu.shapes = Arc::new(Shapes::recorded_in(TuningFiles::new(&folders.config, &gpu.candidate)));
        }
        Ok(self.shape.map(|shape| gpu.with_shape(shape)).unwrap_or(gpu))
    }

    /// The chosen adapter and no other, for the commands that are about the GPU and exist to show its faults.
    pub fn gpu(&self) -> Result<Gpu, AdapterError> {
        let candidate = gpu::first_named(&candidates(), self.adapter.as_deref())?;
        if !candidate.can_compute() {
            return Err(AdapterError::NoCompute(candidate.info.name));
        }
        self.open(candidate)
    }

    pub fn may_fall_back(&self) -> bool {
        self.choice() == EngineChoice::Auto && self.adapter.is_none()
    }

    /// For a board that `gpu` draws, whatever steps it.
    pub fn for_drawing(&self, cpu: Cpu, gpu: &Gpu, role: Role) -> Devices {
        Devices {
            cpu: Arc::new(Drawable { device: Arc::new(cpu), gpu: gpu.clone() }),
            gpu: (role != Role::OnlyDraws).then(|| Arc::new(gpu.clone()) as _),
            preferred: if role == Role::Steps { EngineKind::Gpu } else { EngineKind::Cpu },
            may_fall_back: self.may_fall_back(),
        }
    }

    /// A GPU that can draw a board of `size` with no window, and what may step that board.
    pub fn for_pictures(&self, cpu: Cpu, size: Size, laws: Laws) -> Result<(Gpu, Devices)> {
        let attempt = |way: &Way| {
            let gpu = self.open(way.candidate.clone())?;
            let devices = self.for_drawing(cpu.clone(), &gpu, way.role);
            let device = devices.with_room_for(size)?;
            Offscreen::verify(&gpu)?;
            device.verify(size, laws)?;
            Ok((gpu, devices))
        };
        let mut ways = self.ways().and_draw();
        let (way, opened) = ways.first_that_works(&candidates(), attempt)?;
        ways.explain(Some(&way)).into_iter().for_each(output::note);
        Ok(opened)
    }

    /// A device with room for a board of `size`.
    pub fn device(&self, cpu: Cpu, size: Size, laws: Laws) -> Result<Arc<dyn Device>> {
        if self.choice() != EngineChoice::Cpu
            && let Some(gpu) = self.stepping_gpu(size, laws)?
        {
            return Ok(Arc::new(gpu));
        }
        cpu.check_room(size)?;
        Ok(Arc::new(cpu))
    }

    /// None if the CPU is to step.
    fn stepping_gpu(&self, size: Size, laws: Laws) -> Result<Option<Gpu>> {
        let attempt = |way: &Way| {
            let gpu = self.open(way.candidate.clone())?;
            gpu.check_room(size)?;
            gpu.verify(size, laws)?;
            if self.may_fall_back() {
                // Whether a card has the memory shows only in the trying.
                gpu.empty_engine(size, laws)?;
            }
            Ok(gpu)
        };
        let mut ways = self.ways();
        match ways.first_that_works(&candidates(), attempt) {
            Ok((way, gpu)) => {
                ways.explain(Some(&way)).into_iter().for_each(output::note);
                Ok(Some(gpu))
            }
            Err(error) if self.may_fall_back() => {
                // With no hardware there is nothing to tell.
                let own_words = error.is::<EngineError>().then(|| format!("Using the CPU: {error}"));
                ways.explain(None).or(own_words).into_iter().for_each(output::note);
                Ok(None)
            }
            Err(error) if error.is::<AdapterError>() => Err(anyhow!("{error}; --engine cpu needs no GPU")),
            Err(error) => Err(error),
        }
    }
}

fn candidates() -> Vec<Candidate> {
    gpu::candidates(&gpu::instance(None))
}
