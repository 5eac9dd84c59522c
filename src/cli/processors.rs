//! Picks what steps the board, from the engine flags.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::{
    args::{EngineArgs, EngineChoice},
    output,
    tuning_files::TuningFiles,
};
use crate::{
    engine::{Cpu, EngineKind, Processor},
    gpu::{self, AdapterError, Candidate, Gpu, Shapes},
    life::{Laws, Size},
    pictures::Drawable,
    platform::Folders,
    sim::Processors,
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

    pub fn candidate(&self) -> Result<Candidate, AdapterError> {
        gpu::choose(&gpu::candidates(&gpu::instance(None)), self.adapter.as_deref())
    }

    /// Whether these flags put the board on this adapter. Naming an adapter asks for it, even a software one.
    pub fn steps_on(&self, candidate: &Candidate) -> bool {
        match self.choice() {
            EngineChoice::Auto => self.adapter.is_some() || !candidate.is_software() && candidate.can_compute(),
            choice => choice == EngineChoice::Gpu,
        }
    }

    pub fn open(&self, candidate: Candidate) -> Result<Gpu, AdapterError> {
        if self.steps_on(&candidate) && !candidate.can_compute() {
            return Err(AdapterError::NoCompute(candidate.info.name));
        }
        let mut gpu = Gpu::open(candidate)?;
        if let Ok(folders) = Folders::usual() {
            gpu.shapes = Arc::new(Shapes::recorded_in(TuningFiles::new(&folders.config, &gpu.candidate)));
        }
        Ok(self.shape.map(|shape| gpu.with_shape(shape)).unwrap_or(gpu))
    }

    /// Any adapter that can step, for the commands that are about the GPU.
    pub fn gpu(&self) -> Result<Gpu, AdapterError> {
        Self { engine: Some(EngineChoice::Gpu), ..self.clone() }.open(self.candidate()?)
    }

    pub fn may_fall_back(&self) -> bool {
        self.choice() == EngineChoice::Auto && self.adapter.is_none()
    }

    /// For a board that `gpu` draws, whatever steps it.
    pub fn for_drawing(&self, cpu: Cpu, gpu: &Gpu) -> Processors {
        Processors {
            cpu: Arc::new(Drawable { processor: Arc::new(cpu), gpu: gpu.clone() }),
            gpu: gpu.candidate.can_compute().then(|| Arc::new(gpu.clone()) as _),
            preferred: if self.steps_on(&gpu.candidate) { EngineKind::Gpu } else { EngineKind::Cpu },
            may_fall_back: self.may_fall_back(),
        }
    }

    /// A processor with room for a board of `size`.
    pub fn processor(&self, cpu: Cpu, size: Size, laws: Laws) -> Result<Arc<dyn Processor>> {
        let on_gpu = || -> Result<Option<Gpu>> {
            let candidate = match self.candidate() {
                Err(AdapterError::NoDriver) if self.may_fall_back() => return Ok(None),
                found => found.map_err(|error| anyhow!("{error}; --engine cpu needs no GPU"))?,
            };
            if !self.steps_on(&candidate) {
                return Ok(None);
            }
            let gpu = self.open(candidate).map_err(|error| anyhow!("{error}; --engine cpu needs no GPU"))?;
            gpu.check_room(size)?;
            gpu.verify(size, laws)?;
            if self.may_fall_back() {
                // Whether a card has the memory shows only in the trying.
                gpu.empty_engine(size, laws)?;
            }
            Ok(Some(gpu))
        };
        if self.choice() != EngineChoice::Cpu {
            match on_gpu() {
                Ok(Some(gpu)) => return Ok(Arc::new(gpu)),
                Ok(None) => {}
                Err(error) if self.may_fall_back() => output::note(format_args!("Using the CPU: {error}")),
                Err(error) => return Err(error),
            }
        }
        cpu.check_room(size)?;
        Ok(Arc::new(cpu))
    }
}
