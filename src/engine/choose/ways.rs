//! The ways of using the machine's adapters, best first, and trying each in turn until one works.

use std::collections::HashSet;

use crate::{
    engine::{EngineError, EngineKind, Result},
    gpu::{self, AdapterError, Candidate, GpuError, first_named},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The adapter steps the board, and draws it if that is wanted.
    Steps,
    /// It draws while the CPU steps, and steps only for a comparison or when the user switches to it.
    StandsBy,
    OnlyDraws,
}

#[derive(Clone, Debug)]
pub struct Way {
    pub candidate: Candidate,
    pub role: Role,
}

/// What the user allows, less what has been given up.
#[derive(Clone, Debug, Default)]
pub struct Ways {
    engine: Option<EngineKind>,
    adapter: Option<String>,
    draws: bool,
    /// By [`Candidate::key`], since the adapters are listed anew after a device is lost.
    cannot_step: HashSet<String>,
    useless: HashSet<String>,
    reasons: Vec<String>,
}

impl Ways {
    /// For a board that is not drawn. Without an engine, hardware steps it, or else the adapter that is named.
    pub fn to_step(engine: Option<EngineKind>, adapter: Option<String>) -> Self {
        Self { engine, adapter, ..Self::default() }
    }

    pub fn and_draw(self) -> Self {
        Self { draws: true, ..self }
    }

    fn role_of(&self, candidate: &Candidate) -> Option<Role> {
        let can_step = candidate.can_compute() && !self.cannot_step.contains(&candidate.key());
        let is_named_to_step = self.adapter.is_some() && candidate.can_compute();
        let engine = self.engine.or(is_named_to_step.then_some(EngineKind::Gpu));
        // A software driver steps more slowly than the CPU engine.
        let should_step = engine.map_or(!candidate.is_software(), |engine| engine == EngineKind::Gpu);
        if self.useless.contains(&candidate.key()) {
            None
        } else if can_step && should_step {
            Some(Role::Steps)
        } else if !self.draws || engine == Some(EngineKind::Gpu) {
            None
        } else if can_step {
            Some(Role::StandsBy)
        } else {
            Some(Role::OnlyDraws)
        }
    }

    /// Any adapter that steps comes before one that only draws. Otherwise the candidates' order holds.
    pub fn best(&self, candidates: &[Candidate]) -> Option<Way> {
        let way = |candidate: &Candidate| Some(Way { role: self.role_of(candidate)?, candidate: candidate.clone() });
        gpu::named(candidates, self.adapter.as_deref()).filter_map(way).min_by_key(|way| way.role != Role::Steps)
    }

    /// Why there was no way even before any was given up.
    fn why_none(&self, candidates: &[Candidate]) -> AdapterError {
        match first_named(candidates, self.adapter.as_deref()) {
            Ok(candidate) => AdapterError::NoCompute(candidate.info.name),
            Err(error) => error,
        }
    }

    /// Gives up a way if `error` is its driver's doing, and says whether it was.
    pub fn give_up(&mut self, way: &Way, error: &EngineError) -> bool {
        let Some(complaint) = complaint(error) else { return false };
        log::warn!("giving up {}: {error}", way.candidate.title());
        if way.role == Role::OnlyDraws || error.is_of_adapter() {
            self.useless.insert(way.candidate.key());
        } else {
            self.cannot_step.insert(way.candidate.key());
        }
        let reason = format!("{} {complaint}", way.candidate.title());
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
        true
    }

    /// The first way in which `attempt` succeeds, or else the last one's error. An error that is no driver's doing,
    /// such as a board that is too large, ends the search.
    pub fn first_that_works<T>(
        &mut self,
        candidates: &[Candidate],
        mut attempt: impl FnMut(&Way) -> Result<T>,
    ) -> Result<(Way, T)> {
        let mut last_error = None;
        while let Some(way) = self.best(candidates) {
            match attempt(&way) {
                Ok(made) => return Ok((way, made)),
                Err(error) if self.give_up(&way, &error) => last_error = Some(error),
                Err(error) => return Err(error),
            }
        }
        Err(last_error.unwrap_or_else(|| self.why_none(candidates).into()))
    }

    /// Which way was taken and why, unless nothing has been given up. With none, the CPU works alone.
    pub fn explain(&self, taken: Option<&Way>) -> Option<String> {
        let using = match taken {
            Some(Way { candidate, role: Role::Steps }) => candidate.title(),
            Some(Way { candidate, .. }) => format!("the CPU to step and {} to draw", candidate.title()),
            None => "the CPU".to_owned(),
        };
        (!self.reasons.is_empty()).then(|| format!("Using {using}: {}", self.reasons.join("; ")))
    }
}

/// What the driver did, without the advice that an error ends with.
fn complaint(error: &EngineError) -> Option<String> {
    let EngineError::Gpu(error) = error else { return None };
    match error {
        GpuError::Adapter(AdapterError::Refused { .. }) => Some("would not start".to_owned()),
        GpuError::Adapter(AdapterError::NoWindow(_)) => Some("cannot draw in a window".to_owned()),
        GpuError::Lost(cause) => Some(format!("failed ({cause})")),
        GpuError::WrongCells(_) => Some("computes wrong cells".to_owned()),
        GpuError::ShaderRefused { .. } => Some("refused a shader".to_owned()),
        GpuError::Adapter(_) | GpuError::OutOfMemory(_) | GpuError::TooLarge { .. } => None,
    }
}

#[cfg(test)]
mod tests {
    use wgpu::{Backend, DeviceType};

    use super::*;
    use crate::engine::gpu::tests::test_gpu;

    /// The ways that are tried when every device is lost, on a card with two back ends and a software driver.
    fn tried(mut ways: Ways) -> Vec<String> {
        let adapters = [
            ("card", Backend::Vulkan, DeviceType::DiscreteGpu),
            ("card", Backend::Gl, DeviceType::DiscreteGpu),
            ("soft", Backend::Vulkan, DeviceType::Cpu),
        ];
        let candidates = adapters.map(|(name, backend, device_type)| {
            let real = test_gpu().gpu.candidate;
            Candidate { info: wgpu::AdapterInfo { name: name.to_owned(), backend, device_type, ..real.info }, ..real }
        });
        let mut tried = Vec::new();
        let lose = |way: &Way| -> Result<()> {
            tried.push(format!("{} {:?}", way.candidate.key(), way.role));
            Err(GpuError::Lost(String::new()).into())
        };
        assert!(ways.first_that_works(&candidates, lose).is_err());
        tried
    }

    #[test]
    fn hardware_steps_then_only_draws_and_software_comes_last() {
        let stepping = ["card vulkan Steps", "card gl Steps"];
        let drawing = ["card vulkan OnlyDraws", "card gl OnlyDraws", "soft vulkan StandsBy", "soft vulkan OnlyDraws"];
        assert_eq!(tried(Ways::to_step(None, None)), stepping);
        assert_eq!(tried(Ways::to_step(None, None).and_draw()), [&stepping[..], &drawing].concat());
    }

    #[test]
    fn what_the_flags_exclude_is_never_tried() {
        let tried = |engine: Option<EngineKind>, adapter: Option<&str>| {
            tried(Ways::to_step(engine, adapter.map(str::to_owned)).and_draw())
        };
        assert_eq!(tried(Some(EngineKind::Gpu), None), ["card vulkan Steps", "card gl Steps", "soft vulkan Steps"]);
        assert_eq!(tried(None, Some("CARD")), ["card vulkan Steps", "card gl Steps"]);
        assert_eq!(tried(Some(EngineKind::Cpu), Some("soft")), ["soft vulkan StandsBy", "soft vulkan OnlyDraws"]);
    }
}
