//! The window's surface, and drawing one frame on it: the board, then the controls.

use std::{ops::Range, sync::Arc, time::Instant};

use anyhow::Result;
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::ActiveEventLoop, window::Window};

use super::{
    Drivers, Proxy,
    boards::palette,
    photographer::Shown,
    renderers::{Compiling, Renderers},
    waker,
};
use crate::{
    app::App,
    engine::Devices,
    gpu::{self, AdapterError, Gpu, Submission},
    render::begin_frame,
    world::Size,
};

/// Setting up the surface fails now and then. After this many failures in a row, which take seconds, it never will work.
const MOST_FAILED_SETUPS: u32 = 60;

pub struct Graphics {
    pub gpu: Gpu,
    /// Before the surface, so that the compiler has finished by the time that is dropped.
    compiling: Compiling,
    renderers: Option<Renderers>,
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    configured: bool,
    failed_setups: u32,
    last_frame: Option<Submission>,
}

/// What egui wants drawn.
pub struct Controls {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}

impl Drop for Controls {
    /// A frame is abandoned when the GPU is lost, and egui panics at changes that were neither applied nor cleared.
    fn drop(&mut self) {
        self.textures.clear();
    }
}

impl Graphics {
    /// Also returns what may step a board.
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        drivers: &mut Drivers,
        may_be_restarting: bool,
        proxy: &Proxy,
    ) -> Result<(Self, Devices)> {
        let instance = gpu::instance(Some(Box::new(event_loop.owned_display_handle())));
        let surface = instance.create_surface(window.clone()).map_err(|_| AdapterError::NoDriver)?;
        let mut candidates = gpu::candidates(&instance);
        candidates.retain(|candidate| candidate.adapter.is_surface_supported(&surface));
        let (gpu, devices, default) = drivers.open(candidates, &surface, may_be_restarting)?;
        let adapter = &gpu.candidate.adapter;
        // Both renderers write colours as they are to appear.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let format = surface
            .get_capabilities(adapter)
            .formats
            .into_iter()
            .find(|format| plain.contains(format))
            .unwrap_or(default.format);
        log::info!("the surface is {format:?}");
        let graphics = Self {
            configuration: wgpu::SurfaceConfiguration { format, present_mode: wgpu::PresentMode::Fifo, ..default },
            configured: false,
            failed_setups: 0,
            compiling: Compiling::start(gpu.clone(), format, waker(proxy))?,
            renderers: None,
            last_frame: None,
            gpu,
            window,
            instance,
            surface,
        };
        Ok((graphics, devices))
    }

    /// Takes the renderers, if their shaders have now been compiled.
    pub fn take_news(&mut self) -> Result<()> {
        if let Some(renderers) = self.compiling.take()? {
            self.renderers = Some(renderers);
        }
        Ok(())
    }

    pub fn has_shaders(&self) -> bool {
        self.renderers.is_some()
    }

    /// A frame is begun only when the one before has left the GPU, so that none ever waits for it.
    pub fn is_ready(&self) -> Result<bool> {
        Ok(self.last_frame.as_ref().map_or(Ok(true), |frame| self.gpu.is_done(frame))?)
    }

    fn next_texture(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let size = self.window.inner_size();
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        let width = size.width.min(limit);
        let height = size.height.min(limit);
        if width == 0 || height == 0 {
            return Ok(None);
        }
        if !self.configured || (width, height) != (self.configuration.width, self.configuration.height) {
            self.configuration.width = width;
            self.configuration.height = height;
            self.configured = self.gpu.configure(&self.surface, &self.configuration);
            self.failed_setups = if self.configured { 0 } else { self.failed_setups + 1 };
            if self.failed_setups >= MOST_FAILED_SETUPS {
                self.gpu.fail("it cannot draw in the window");
            }
            if !self.configured {
                return Ok(None);
            }
        }
        let current = self.surface.get_current_texture();
        self.configured = matches!(
            current,
            CurrentSurfaceTexture::Success(_) | CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded
        );
        match current {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => {
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Lost => self.surface = self.instance.create_surface(self.window.clone())?,
            _ => {}
        }
        Ok(None)
    }

    /// Says when presenting the frame began and ended. There is no frame while the surface is changing.
    pub fn draw(&mut self, app: &App, shown: Option<&Shown>, mut controls: Controls) -> Result<Option<Range<Instant>>> {
        let gpu = self.gpu.clone();
        let set = std::mem::take(&mut controls.textures.set);
        let free = std::mem::take(&mut controls.textures.free);
        gpu.check()?;
        let target = self.next_texture()?;
        let Some(renderers) = &mut self.renderers else { return Ok(None) };
        for (id, deltas) in set {
            deltas.iter().for_each(|delta| renderers.controls.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        let mut present = None;
        if let Some(target) = target {
            let mut encoder = gpu.encoder("frame");
            let size_in_pixels = [target.texture.width(), target.texture.height()];
            let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: controls.pixels_per_point };
            renderers.controls.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &controls.primitives, &screen);
            renderers.boards.prepare(&mut encoder, app, shown, Size::new(size_in_pixels[0], size_in_pixels[1]));
            let view = target.texture.create_view(&Default::default());
            let mut pass = begin_frame(&mut encoder, &view, palette(app).backdrop);
            renderers.boards.draw(&mut pass);
            renderers.controls.render(&mut pass, &controls.primitives, &screen);
            drop(pass);
            self.last_frame = Some(gpu.submit(encoder));
            self.window.pre_present_notify();
            let called = Instant::now();
            gpu.queue.present(target);
            present = Some(called..Instant::now());
        }
        free.iter().for_each(|id| renderers.controls.free_texture(id));
        Ok(gpu.check().map(|()| present)?)
    }
}
