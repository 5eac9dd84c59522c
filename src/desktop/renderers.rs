//! What draws the board and the controls, made on another thread because shaders can take seconds to compile.

use std::{
    sync::mpsc::{self, Receiver},
    thread::JoinHandle,
};

use anyhow::Result;

use super::boards::Boards;
use crate::gpu::{self, Gpu};

pub struct Renderers {
    pub boards: Boards,
    pub controls: egui_wgpu::Renderer,
}

impl Renderers {
    fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self { boards: Boards::new(gpu, format), controls: egui_wgpu::Renderer::new(&gpu.device, format, options) }
    }
}

/// Renderers that are on their way.
pub struct Compiling {
    finished: Receiver<gpu::Result<Renderers>>,
    thread: Option<JoinHandle<()>>,
}

impl Compiling {
    /// Calls `wake` when there is something to take.
    pub fn start(gpu: Gpu, format: wgpu::TextureFormat, wake: impl FnOnce() + Send + 'static) -> Result<Self> {
        let (sender, finished) = mpsc::channel();
        let compile = move || {
            sender.send(gpu.guarded(|| Ok(gpu.compiling(|| Renderers::new(&gpu, format))))).ok();
            wake();
        };
        let thread = std::thread::Builder::new().name("shaders".to_owned()).spawn(compile)?;
        Ok(Self { finished, thread: Some(thread) })
    }

    pub fn take(&self) -> gpu::Result<Option<Renderers>> {
        self.finished.try_recv().ok().transpose()
    }
}

impl Drop for Compiling {
    /// A driver may crash if the process exits while its compiler runs.
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
