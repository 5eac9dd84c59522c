//! `petri` with no command: opens the window.

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::{
    Answer,
    args::{BoardArgs, WindowArgs},
    output::{self, Output},
    summary::Summary,
};
use crate::{
    desktop::{self, Closing, Drivers, Ending, Options},
    engine::{Device, Way},
};

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    frames: u64,
    longest_frame_ms: f64,
    /// The scenes that the show began.
    #[serde(skip_serializing_if = "Option::is_none")]
    scenes: Option<u64>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}Frames      {}, the longest {:.1} ms", self.summary, self.frames, self.longest_frame_ms)
    }
}

pub fn run(board: &BoardArgs, window: &WindowArgs, output: Output) -> Result<Answer> {
    let cpu = board.engine.cpu()?;
    let (mut first, mut slot) = (None, None);
    if !window.demo && (*board != BoardArgs::default() || window.play) {
        let plan = board.plan_for_window()?;
        cpu.check_room(plan.size)?;
        (slot, first) = (plan.slot, Some(plan.fill()?));
    }
    let engine = board.engine.clone();
    let open_gpu = move |way: &Way| {
        let mut gpu = engine.open(way.candidate.clone())?;
        gpu.has_window = true;
        let devices = engine.for_drawing(cpu.clone(), &gpu, way.role);
        Ok((gpu, devices))
    };
    let drivers = Drivers::new(board.engine.ways().and_draw(), Box::new(open_gpu), output::note);
    let Closing { ending: Ending { status, snapshot, played }, frames, longest_frame, scenes, warning } =
        desktop::run(Options {
            board: first,
            slot,
            drivers,
            play: window.play,
            demo: window.demo,
            speed: window.speed,
            theme: window.theme,
            full_screen: window.fullscreen,
            monitor: window.monitor,
            quit_after: window.quit_after,
        })?;
    if let Some(warning) = warning {
        output::note(&warning);
        #[cfg(windows)]
        if super::console::is_detached() {
            super::console::show_error(&warning);
        }
    }
    if output.json || window.quit_after.is_some() {
        let mut summary = Summary::new(status.identity, &snapshot, 0, &snapshot.board).timed(played.0, played.1);
        summary.outcome = status.outcome;
        output.print(&Report { summary, frames, scenes, longest_frame_ms: longest_frame.as_secs_f64() * 1e3 })?;
    }
    Ok(Answer::Yes)
}
