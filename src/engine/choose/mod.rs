//! Which engine a world goes on. The window, the commands and the library ask [`choose`]. Only `compare` and `bench`
//! do not, since they want both engines and no fallback.
//!
//! [`Wishes`] are the user's flags. A [`Way`] is one adapter in one [`Role`], stepping or only drawing, and [`Ways`]
//! ranks those that the wishes allow. [`Devices`] are what is open, and a [`Choice`] is an engine on one of them.

mod ways;
mod wishes;

use std::sync::Arc;

pub use ways::{Role, Way, Ways};
pub use wishes::Wishes;

use super::{Cpu, Device, Engine, EngineError, EngineKind, PlaneDevice, PlaneWishes, Result, gpu::GpuDevice};
use crate::{
    gpu,
    rule::Rule,
    world::{Bounds, Size, World},
};

/// The devices that there are to choose from.
#[derive(Clone)]
pub struct Devices {
    pub cpu: Arc<dyn Device>,
    pub plane: PlaneDevice,
    pub gpu: Option<Arc<dyn Device>>,
    pub preferred: EngineKind,
    /// Whether the CPU takes a board that is too large for the GPU, or that its driver fails on.
    pub may_fall_back: bool,
    /// With no GPU yet, [`choose`] opens the first that these allow and that can step the board.
    pub may_open: Option<Wishes>,
}

impl Devices {
    pub fn only(cpu: Cpu) -> Self {
        Self::with_plane(cpu, PlaneWishes::default())
    }

    fn with_plane(cpu: Cpu, wishes: PlaneWishes) -> Self {
        let plane = PlaneDevice::new(cpu.clone(), wishes);
        Self { cpu: Arc::new(cpu), plane, gpu: None, preferred: EngineKind::Cpu, may_fall_back: false, may_open: None }
    }

    /// For boards that are not drawn.
    pub fn any(cpu: Cpu, wishes: Wishes) -> Self {
        let preferred = wishes.engine.unwrap_or(EngineKind::Gpu);
        let on_cpu = Self::with_plane(cpu, wishes.plane);
        Self { preferred, may_fall_back: wishes.may_fall_back(), may_open: Some(wishes), ..on_cpu }
    }

    /// For boards that `gpu` draws. No other GPU steps them, since its textures could not be drawn.
    pub fn drawn_by(gpu: &GpuDevice, role: Role, cpu: Cpu, wishes: &Wishes) -> Self {
        Self {
            gpu: (role != Role::OnlyDraws).then(|| Arc::new(gpu.clone()) as Arc<dyn Device>),
            preferred: if role == Role::Steps { EngineKind::Gpu } else { EngineKind::Cpu },
            may_fall_back: wishes.may_fall_back(),
            ..Self::with_plane(cpu, wishes.plane)
        }
    }

    /// Quickly refuses a size that [`choose`] would. Whether a card has the memory shows only in the trying.
    pub fn check_room(&self, size: Size, rule: Rule) -> Result<()> {
        let preferred_gpu = self.gpu.as_ref().filter(|_| self.preferred == EngineKind::Gpu);
        match preferred_gpu.map(|gpu| gpu.check_room(size, rule)) {
            Some(Err(error)) if !self.cpu_takes_over(&error) => Err(error),
            Some(Ok(())) => Ok(()),
            Some(Err(_)) | None => self.cpu.check_room(size, rule),
        }
    }

    /// A lost GPU that was to draw is for its owner to replace.
    fn cpu_takes_over(&self, error: &EngineError) -> bool {
        self.may_fall_back && !(error.is_lost_gpu() && self.gpu.is_some())
    }
}

/// An engine that is ready for a world.
pub struct Choice {
    pub device: Arc<dyn Device>,
    empty: Box<dyn Engine>,
    /// Why no GPU has the world, if one was tried.
    pub passed_over: Option<EngineError>,
    /// For the user, if it is not the engine that they would expect.
    pub explanation: Option<String>,
}

impl Choice {
    fn on(device: Arc<dyn Device>, bounds: Bounds, rule: Rule) -> Result<Self> {
        device.check_room(bounds.size, rule)?;
        device.verify(bounds, rule)?;
        let empty = device.empty_engine(bounds, rule)?;
        log::info!("{bounds:?} under {rule} goes on {:?}", device.identity());
        Ok(Self { device, empty, passed_over: None, explanation: None })
    }

    /// The world must have the bounds that the choice was made for.
    pub fn start(self, world: &World) -> Result<Box<dyn Engine>> {
        let mut engine = self.empty;
        engine.restore(world)?;
        engine.warm_up()?;
        Ok(engine)
    }
}

/// The preferred device if it has the room and a sound driver, and else the CPU if that is allowed. It needs no cells,
/// so a world that is too large is refused before it is filled in. What it learns stays in `devices`.
pub fn choose(devices: &mut Devices, bounds: Bounds, rule: Rule) -> Result<Choice> {
    let mut ways = devices.may_open.as_ref().map(Wishes::ways).unwrap_or_default();
    let on_gpu = match (devices.preferred, &devices.gpu, &devices.may_open) {
        (EngineKind::Gpu, Some(gpu), _) => Choice::on(gpu.clone(), bounds, rule),
        (EngineKind::Gpu, None, Some(wishes)) => on_first_that_works(&mut ways, wishes, bounds, rule),
        (EngineKind::Gpu, None, None) | (EngineKind::Cpu, ..) => return Choice::on(devices.cpu.clone(), bounds, rule),
    };
    let error = match on_gpu {
        Ok(choice) => {
            devices.gpu = Some(choice.device.clone());
            return Ok(choice);
        }
        Err(error) if devices.cpu_takes_over(&error) => error,
        Err(error) => return Err(error),
    };
    log::info!("no GPU takes the board: {error}");
    if error.is_driver_fault() {
        devices.preferred = EngineKind::Cpu;
    }
    // A machine with no graphics hardware is nothing to remark on.
    let own_words = (!error.is_of_adapter()).then(|| format!("Using the CPU: {error}"));
    let explanation = ways.explain(None).or(own_words);
    Ok(Choice { passed_over: Some(error), explanation, ..Choice::on(devices.cpu.clone(), bounds, rule)? })
}

fn on_first_that_works(ways: &mut Ways, wishes: &Wishes, bounds: Bounds, rule: Rule) -> Result<Choice> {
    let attempt = |way: &Way| Choice::on(Arc::new(wishes.open(way.candidate.clone())?), bounds, rule);
    let (way, choice) = ways.first_that_works(&gpu::windowless_candidates(), attempt)?;
    Ok(Choice { explanation: ways.explain(Some(&way)), ..choice })
}
