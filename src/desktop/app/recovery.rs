//! Carries on after the GPU is lost, as when its driver restarts.

use std::time::{Duration, Instant};

use anyhow::Result;
use winit::event_loop::ActiveEventLoop;

use super::{App, new_input};
use crate::{
    desktop::graphics::Graphics,
    game::{Command, Notice},
    guard,
    ui::Interface,
};

/// Losses closer together than this are in a row.
const IN_A_ROW: Duration = Duration::from_secs(60);
/// Stepping may be what brings the driver down, so from this loss in a row the CPU steps.
const LOSSES_BEFORE_CPU: u32 = 2;
const MOST_LOSSES: u32 = 4;
/// How long a driver may take to come back.
const DRIVER_RESTART: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Losses {
    pub total: u32,
    in_a_row: u32,
    last: Option<Instant>,
}

impl App {
    /// Gives the error back unless it came from losing the GPU, and another can be had.
    pub fn survive(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) -> Result<()> {
        let losses = &mut self.losses;
        let recently = losses.last.replace(Instant::now()).is_some_and(|at| at.elapsed() < IN_A_ROW);
        (losses.total, losses.in_a_row) = (losses.total + 1, if recently { losses.in_a_row + 1 } else { 1 });
        if self.gpu.check().is_ok() || losses.in_a_row > MOST_LOSSES {
            return Err(error);
        }
        log::error!("{error:#}");
        guard::catching(|| (self.graphics, self.picture) = (None, None));
        let deadline = Instant::now() + DRIVER_RESTART;
        let (graphics, mut processors) = loop {
            match Graphics::new(event_loop, self.window.clone(), &self.choose_gpu, &self.proxy) {
                Err(_) if Instant::now() < deadline => std::thread::sleep(DRIVER_RESTART / 20),
                rebuilt => break rebuilt?,
            }
        };
        if processors.may_fall_back && self.losses.in_a_row >= LOSSES_BEFORE_CPU {
            processors.gpu = None;
        }
        self.surroundings.gpu_can_step = processors.gpu.is_some();
        (self.gpu, self.cpu) = (graphics.gpu.clone(), processors.cpu.clone());
        // egui's fonts were on the old GPU, and only a new context sends them again.
        let accesskit = self.input.accesskit.take();
        (self.input, self.interface, self.graphics) =
            (new_input(&self.window, &self.gpu), Interface::default(), Some(graphics));
        self.input.accesskit = accesskit;
        self.input.egui_ctx().enable_accesskit();
        self.worker.recover(self.gpu.clone(), processors, self.game.playing);
        self.game.command(Command::Release);
        self.game.command(Command::Notify(Notice::Note(
            "The graphics driver restarted, and Petri has carried on.".to_owned(),
        )));
        self.pacing.want_frame(Duration::ZERO);
        Ok(())
    }
}
