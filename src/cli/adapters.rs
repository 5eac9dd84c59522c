//! `petri adapters`

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::{Answer, args::EngineArgs, output::Output, printable};
use crate::{
    engine::{Device, EngineKind, Identity},
    gpu::{self, AdapterError},
    world::Size,
};

#[derive(Serialize)]
struct Adapter {
    name: String,
    backend: &'static str,
    kind: &'static str,
    driver: String,
    /// None if it cannot step a board at all.
    largest_board: Option<Size>,
    /// `--engine gpu` would take it.
    chosen: bool,
}

#[derive(Serialize)]
struct Report {
    adapters: Vec<Adapter>,
    cpu: Identity,
    /// What a run with the same flags would use.
    engine: EngineKind,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Adapter { name, backend, kind, driver, largest_board, chosen } in &self.adapters {
            let name = printable::line(name);
            let driver = printable::line(driver);
            writeln!(f, "{} {name}{}", if *chosen { '*' } else { ' ' }, if *chosen { " (chosen)" } else { "" })?;
            writeln!(f, "    {kind}, {backend}, {driver}")?;
            match largest_board {
                Some(size) if *kind == "discrete" => {
                    writeln!(f, "    largest board {size}, if the card's memory allows")?
                }
                Some(size) => writeln!(f, "    largest board {size}")?,
                None => writeln!(f, "    draws only: it has no compute shaders")?,
            }
        }
        if self.adapters.is_empty() {
            writeln!(f, "Note: {}.", printable::line(AdapterError::NoDriver))?;
        }
        let cpu = format!("the CPU ({}, {})", self.cpu.adapter, self.cpu.backend);
        match self.engine {
            EngineKind::Gpu => writeln!(f, "Boards run on the chosen GPU; --engine cpu takes {cpu}."),
            EngineKind::Cpu if self.adapters.is_empty() => writeln!(f, "Boards run on {cpu}."),
            EngineKind::Cpu => writeln!(f, "Boards run on {cpu}; --engine gpu takes the chosen adapter."),
        }
    }
}

pub fn run(arguments: &EngineArgs, output: Output) -> Result<Answer> {
    let candidates = gpu::windowless_candidates();
    let chosen = match gpu::first_named(&candidates, arguments.adapter.as_deref()) {
        Err(AdapterError::NoDriver) => None,
        chosen => Some(chosen?),
    };
    let adapters = candidates.iter().map(|candidate| Adapter {
        name: candidate.info.name.clone(),
        backend: candidate.info.backend.to_str(),
        kind: candidate.kind(),
        driver: candidate.driver(),
        largest_board: candidate.can_compute().then(|| candidate.largest_board(1)),
        chosen: chosen.as_ref().is_some_and(|chosen| chosen.adapter == candidate.adapter),
    });
    let on_gpu = arguments.wishes().ways().best(chosen.as_slice()).is_some();
    let engine = if on_gpu { EngineKind::Gpu } else { EngineKind::Cpu };
    output.print(&Report { adapters: adapters.collect(), cpu: arguments.cpu()?.identity(), engine })?;
    Ok(Answer::Yes)
}
