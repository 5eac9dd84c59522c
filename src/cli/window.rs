//! `petri` with no command: opens the window.

use std::fmt;

use anyhow::{Context, Result};
use serde::Serialize;

use super::{
    Answer,
    args::{BoardArgs, WindowArgs},
    output::{self, Output},
    show,
    summary::Summary,
};
use crate::{
    cancel::CancelToken,
    collection::{Collection, Kind},
    desktop::{self, Closing, Drivers, Ending, Options},
    engine::Device,
    world::{Moment, Start},
};

/// For naming a board that could stand in for the plane.
const PLAYED_GENERATIONS: u64 = 1024;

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

/// The folder or zip to look through, if one is named with no flag that is meant for a single board.
fn collection(board: &BoardArgs) -> Option<Result<Collection>> {
    let is_alone = board.size.is_none() && board.edges.is_none() && board.rule.is_none() && board.seed.is_none();
    let path = board.file.as_deref().filter(|path| is_alone && Kind::of(path).is_some())?;
    Some(Collection::open(path, &CancelToken::never()).with_context(|| format!("cannot read {}", path.display())))
}

pub fn run(board: &BoardArgs, window: &WindowArgs, output: Output) -> Result<Answer> {
    let cpu = board.engine.cpu()?;
    let mut first = None;
    let mut slot = None;
    let is_a_show = window.demo || window.show.is_some();
    let show = is_a_show.then(|| show::read(window.show.as_deref())).transpose()?;
    let collection = collection(board).filter(|_| !is_a_show && !window.play).transpose()?;
    if collection.is_none() && !is_a_show && (*board != BoardArgs::default() || window.play) {
        let (start, continued) = board.start_for_window(output.json)?;
        first = Some(match start {
            Start::Board(plan) => {
                cpu.check_room(plan.bounds.size, plan.rule)?;
                plan.fill()?.into()
            }
            Start::Plane(snapshot) => {
                board.engine.plane_device(cpu.clone(), &snapshot, &PLAYED_GENERATIONS.into())?;
                (*snapshot).into()
            }
        });
        slot = continued;
    }
    let drivers = Drivers::new(board.engine.wishes(), cpu, output::note);
    let Closing { ending: Ending { status, moment, played }, frames, longest_frame, scenes, warning } =
        desktop::run(Options {
            board: first,
            slot,
            collection,
            drivers,
            play: window.play,
            show: show.map(|show| show.in_theme(window.theme)),
            locked: window.locked,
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
        let mut summary = match &moment {
            Moment::OnBoard(last) => Summary::new(status.identity, last, 0, &last.world)?.timed(played.0, played.1),
            Moment::OnPlane(last) => Summary::of_plane(
                status.identity,
                status.plane.map(|plane| plane.algorithm).unwrap_or_default(),
                last,
                played.1,
            ),
        };
        summary.outcome = status.outcome;
        output.print(&Report { summary, frames, scenes, longest_frame_ms: longest_frame.as_secs_f64() * 1e3 })?;
    }
    Ok(Answer::Yes)
}
