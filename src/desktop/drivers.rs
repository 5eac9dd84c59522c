//! Which adapter the window uses, and for what: the best way that has not failed yet.

use crate::{
    engine::{Cpu, Devices, EngineError, Result, Role, Way, Ways, Wishes},
    gpu::{AdapterError, Candidate, Gpu},
};

pub struct Drivers {
    wishes: Wishes,
    cpu: Cpu,
    ways: Ways,
    /// Writes a line to standard error.
    pub(super) note: fn(String),
    /// Those that could draw in the window when it last looked.
    candidates: Vec<Candidate>,
    taken: Option<Way>,
    explained: Option<String>,
}

impl Drivers {
    pub fn new(wishes: Wishes, cpu: Cpu, note: fn(String)) -> Self {
        Self { ways: wishes.ways().and_draw(), wishes, cpu, note, candidates: Vec::new(), taken: None, explained: None }
    }

    /// Takes the best way that opens. While `may_be_restarting`, one that does not is kept for another try.
    pub(super) fn open(
        &mut self,
        candidates: Vec<Candidate>,
        surface: &wgpu::Surface<'_>,
        may_be_restarting: bool,
    ) -> Result<(Gpu, Devices, wgpu::SurfaceConfiguration)> {
        let attempt = |way: &Way| -> Result<_> {
            let configuration = surface.get_default_config(&way.candidate.adapter, 1, 1);
            let configuration = configuration.ok_or_else(|| AdapterError::NoWindow(way.candidate.info.name.clone()))?;
            let mut device = self.wishes.open(way.candidate.clone())?;
            device.gpu.has_window = true;
            let devices = Devices::drawn_by(&device, way.role, self.cpu.clone(), &self.wishes);
            Ok((device.gpu, devices, configuration))
        };
        let (way, (gpu, mut devices, configuration)) = match self.ways.best(&candidates).filter(|_| may_be_restarting) {
            Some(way) => attempt(&way).map(|opened| (way, opened))?,
            None => self.ways.first_that_works(&candidates, attempt)?,
        };
        // A board stays with the GPU engine for as long as there is one, even if it is now a software driver's.
        if way.role != Role::Steps && self.taken.as_ref().is_some_and(|before| before.role == Role::Steps) {
            devices.gpu = None;
        }
        log::info!("the window takes {} as {:?}", way.candidate.title(), way.role);
        self.taken = Some(way);
        self.candidates = candidates;
        Ok((gpu, devices, configuration))
    }

    /// Gives up the way in use, unless it is the last, and says whether it did.
    pub(super) fn move_on(&mut self, error: &EngineError) -> bool {
        let mut ways = self.ways.clone();
        let is_given_up = self.taken.as_ref().is_some_and(|way| ways.give_up(way, error));
        let has_another = is_given_up && ways.best(&self.candidates).is_some();
        if has_another {
            self.ways = ways;
        }
        has_another
    }

    /// Which way was taken and why, if that is news. Standard error is told too.
    pub(super) fn take_explanation(&mut self) -> Option<String> {
        let explanation = self.ways.explain(self.taken.as_ref()).filter(|new| self.explained.as_ref() != Some(new))?;
        (self.note)(explanation.clone());
        self.explained = Some(explanation.clone());
        Some(explanation)
    }
}
