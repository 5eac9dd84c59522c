//! Turns the engine flags into wishes, and tells the user what came of them.

use anyhow::{Result, anyhow, bail};
use num_bigint::BigInt;

use super::{
    args::{AlgorithmChoice, EngineArgs, EngineChoice},
    output,
    tuning_files::TuningFiles,
};
use crate::{
    count::Count,
    engine::{
        self, Algorithm, Choice, Cpu, Devices, EngineError, EngineKind, PlaneDevice, PlaneWishes, Way, Wishes,
        gpu::Shapes,
    },
    gpu::{self, Candidate},
    platform::Folders,
    render::Offscreen,
    rule::Rule,
    world::{Plan, PlaneSnapshot, Size},
};

pub const NO_GPU_ON_THE_PLANE: &str = "the plane runs on the CPU only, so leave out --engine gpu";

pub fn offering_the_cpu(error: EngineError) -> anyhow::Error {
    if error.is_of_adapter() { anyhow!("{error}; --engine cpu needs no GPU") } else { error.into() }
}

impl EngineArgs {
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

    pub fn wishes(&self) -> Wishes {
        let engine = match self.engine {
            None | Some(EngineChoice::Auto) => None,
            Some(EngineChoice::Gpu) => Some(EngineKind::Gpu),
            Some(EngineChoice::Cpu) => Some(EngineKind::Cpu),
        };
        Wishes {
            engine,
            adapter: self.adapter.clone(),
            shape: self.shape,
            plane: self.plane_wishes(),
            tuning: Some(stored_tuning),
        }
    }

    fn plane_wishes(&self) -> PlaneWishes {
        let algorithm = match self.algorithm {
            None | Some(AlgorithmChoice::Auto) => None,
            Some(AlgorithmChoice::Tiles) => Some(Algorithm::Tiles),
            Some(AlgorithmChoice::Hashlife) => Some(Algorithm::HashLife),
        };
        PlaneWishes { algorithm, most_bytes: self.memory }
    }

    pub fn check_for_a_board(&self) -> Result<()> {
        if self.plane_wishes().algorithm.is_some() {
            bail!("--algorithm chooses what steps the plane, so it needs --edges infinite too");
        }
        Ok(())
    }

    pub fn check_algorithm(&self, rule: Rule) -> Result<()> {
        if self.algorithm == Some(AlgorithmChoice::Hashlife) && rule.range() > 1 {
            bail!("{}; leave out --algorithm", EngineError::FarUnderHashLife);
        }
        Ok(())
    }

    /// Refuses a wish for the GPU, and names a board that would do for `steps` more.
    pub fn plane_device(&self, cpu: Cpu, from: &PlaneSnapshot, steps: &Count) -> Result<PlaneDevice> {
        self.check_algorithm(from.rule)?;
        if self.engine != Some(EngineChoice::Gpu) {
            return Ok(PlaneDevice::new(cpu, self.plane_wishes()));
        }
        let live = from.tree.bounding_box().unwrap_or_default();
        // Nothing outruns light.
        let side = |cells: &BigInt| {
            u64::try_from(cells + 2 * from.rule.range() * steps.signed()).unwrap_or(u64::MAX).max(Size::MIN_SIDE.into())
        };
        let advice = match Size::playable(side(&live.width), side(&live.height)) {
            Ok(Size { width, height }) => {
                format!("--size {width}x{height} --edges dead gives the same cells on the GPU")
            }
            Err(_) => {
                format!("the GPU's largest board is --size {} --edges dead, which this run may outgrow", Size::MAX_SIDE)
            }
        };
        bail!("{NO_GPU_ON_THE_PLANE}; {advice}")
    }

    /// The best way to draw the plane with no window.
    pub fn drawing_only(&self) -> Result<Offscreen> {
        let wishes = Wishes { engine: Some(EngineKind::Cpu), ..self.wishes() };
        let attempt = |way: &Way| {
            let offscreen = Offscreen::new(&wishes.open(way.candidate.clone())?.gpu);
            offscreen.verify()?;
            Ok(offscreen)
        };
        Ok(wishes.ways().and_draw().first_that_works(&gpu::windowless_candidates(), attempt)?.1)
    }

    /// The best way to draw with no window, and what may step the boards that are drawn so.
    pub fn drawing_any_board(&self, cpu: Cpu) -> Result<(Offscreen, Devices)> {
        let wishes = self.wishes();
        let attempt = |way: &Way| {
            let device = wishes.open(way.candidate.clone())?;
            let offscreen = Offscreen::new(&device.gpu);
            offscreen.verify()?;
            Ok((offscreen, Devices::drawn_by(&device, way.role, cpu.clone(), &wishes)))
        };
        let mut ways = wishes.ways().and_draw();
        let (way, found) = ways.first_that_works(&gpu::windowless_candidates(), attempt)?;
        ways.explain(Some(&way)).iter().for_each(output::note);
        Ok(found)
    }

    /// For a board that is not drawn.
    pub fn choose(&self, cpu: Cpu, plan: &Plan) -> Result<Choice> {
        let choice =
            engine::choose(&mut Devices::any(cpu, self.wishes()), plan.bounds, plan.rule).map_err(offering_the_cpu)?;
        choice.explanation.iter().for_each(output::note);
        Ok(choice)
    }

    /// The best way to draw a board with no window, and what steps it.
    pub fn choose_with_drawing(&self, cpu: Cpu, plan: &Plan) -> Result<(Offscreen, Choice)> {
        let wishes = self.wishes();
        let attempt = |way: &Way| {
            let device = wishes.open(way.candidate.clone())?;
            let offscreen = Offscreen::new(&device.gpu);
            let mut devices = Devices::drawn_by(&device, way.role, cpu.clone(), &wishes);
            devices.check_room(plan.bounds.size, plan.rule)?;
            offscreen.verify()?;
            let mut choice = engine::choose(&mut devices, plan.bounds, plan.rule)?;
            // Another adapter may do better than the CPU.
            match choice.passed_over.take_if(|error| error.is_driver_fault()) {
                Some(fault) => Err(fault),
                None => Ok((offscreen, choice)),
            }
        };
        let mut ways = wishes.ways().and_draw();
        let (way, (offscreen, choice)) = ways.first_that_works(&gpu::windowless_candidates(), attempt)?;
        ways.explain(Some(&way)).iter().chain(&choice.explanation).for_each(output::note);
        Ok((offscreen, choice))
    }
}

fn stored_tuning(candidate: &Candidate) -> Shapes {
    let in_folders = |folders: Folders| Shapes::recorded_in(TuningFiles::new(&folders.config, candidate));
    Folders::usual().map(in_folders).unwrap_or_default()
}
