//! Carries on after the GPU is lost, as when its driver restarts or fails on a shader.

use std::time::{Duration, Instant};

use anyhow::Result;
use winit::event_loop::ActiveEventLoop;

use super::{OpenWindow, describe_adapter, new_input};
use crate::{
    app::{Command, Notice},
    desktop::{graphics::Graphics, jobs::Replacement},
    engine::Devices,
    guard,
    render::Offscreen,
    ui::Interface,
};

/// Losses closer together than this are in a row.
const IN_A_ROW: Duration = Duration::from_secs(60);
/// The work itself may be what brings the driver down, so from this loss in a row the next way is taken.
const LOSSES_BEFORE_NEXT_WAY: u32 = 2;
const MOST_LOSSES: u32 = 4;
/// How long a driver may take to come back.
const DRIVER_RESTART: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Losses {
    pub total: u32,
    /// Of the way that is in use.
    in_a_row: u32,
    last: Option<Instant>,
}

impl Losses {
    fn count(&mut self) {
        let recently = self.last.replace(Instant::now()).is_some_and(|at| at.elapsed() < IN_A_ROW);
        self.total += 1;
        self.in_a_row = if recently { self.in_a_row + 1 } else { 1 };
    }
}

impl OpenWindow {
    /// Gives the error back unless it came from losing the GPU, and another can be had.
    pub fn survive(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) -> Result<()> {
        let Err(fault) = self.gpu.check() else { return Err(error) };
        log::error!("{error:#}");
        self.losses.count();
        let by_a_shader = self.gpu.failed_while_compiling();
        let would_fail_again = by_a_shader || self.losses.in_a_row >= LOSSES_BEFORE_NEXT_WAY;
        let is_another_way = would_fail_again && self.drivers.move_on(&fault.into());
        if is_another_way {
            self.losses.in_a_row = 0;
        } else if self.losses.in_a_row > MOST_LOSSES {
            return Err(error);
        }

        let patience = if by_a_shader { Duration::ZERO } else { DRIVER_RESTART };
        let devices = self.rebuild_graphics(event_loop, patience)?;
        self.take_up(&devices);
        self.worker.recover(Replacement {
            gpu: self.gpu.clone(),
            devices,
            gpu_number: self.losses.total,
            is_another_way,
            playing: self.app.playing,
        });
        self.app.command(Command::Release);
        let restarted = Notice::Note("The graphics driver restarted, and Petri has carried on.".to_owned());
        self.app.command(Command::Notify(self.drivers.take_explanation().map_or(restarted, Notice::Problem)));
        self.pacing.want_frame(Duration::ZERO);
        Ok(())
    }

    fn rebuild_graphics(&mut self, event_loop: &ActiveEventLoop, patience: Duration) -> Result<Devices> {
        // Apart, since wgpu panics at dropping a surface that was lost in mid-frame, and the pictures must still go.
        guard::catching(|| self.shown = None);
        guard::catching(|| self.graphics = None);
        let deadline = Instant::now() + patience;
        let (graphics, devices) = loop {
            let may_be_restarting = Instant::now() < deadline;
            match Graphics::new(event_loop, self.window.clone(), &mut self.drivers, may_be_restarting, &self.proxy) {
                Err(_) if may_be_restarting => std::thread::sleep(DRIVER_RESTART / 20),
                rebuilt => break rebuilt?,
            }
        };
        self.gpu = graphics.gpu.clone();
        self.graphics = Some(graphics);
        Ok(devices)
    }

    /// Renews all that depends on the adapter.
    fn take_up(&mut self, devices: &Devices) {
        self.devices = devices.clone();
        self.offscreen = Offscreen::new(&self.gpu);
        self.pacing.software = self.gpu.candidate.is_software();
        describe_adapter(&mut self.surroundings, &self.gpu, devices);
        // egui's fonts were on the old GPU, and only a new context sends them again.
        let accesskit = self.input.accesskit.take();
        self.input = new_input(&self.window, &self.gpu);
        self.input.accesskit = accesskit;
        self.input.egui_ctx().enable_accesskit();
        self.interface = Interface::default();
    }
}
