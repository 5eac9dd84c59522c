//! Puts a show's captions on a film's frames, through egui as in the window, so that the two look the same.

use egui::{ClippedPrimitive, Context, RawInput, Rect, vec2};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};

use crate::{
    render::{Canvas, Offscreen, Theme},
    show::captions::Captions,
    world::Size,
};

pub struct Captioner<'a> {
    offscreen: &'a Offscreen,
    context: Context,
    renderer: Renderer,
    screen: ScreenDescriptor,
    primitives: Vec<ClippedPrimitive>,
}

impl<'a> Captioner<'a> {
    pub fn new(offscreen: &'a Offscreen, image: Size) -> Self {
        let options = RendererOptions { dithering: false, ..Default::default() };
        let renderer = Renderer::new(&offscreen.gpu.device, Canvas::FORMAT, options);
        let screen = ScreenDescriptor { size_in_pixels: [image.width, image.height], pixels_per_point: 1.0 };
        Self { offscreen, context: Context::default(), renderer, screen, primitives: Vec::new() }
    }

    pub fn prepare(&mut self, captions: Captions, theme: Theme, shown: f64) {
        let gpu = &self.offscreen.gpu;
        let [width, height] = self.screen.size_in_pixels;
        let screen = Rect::from_min_size(egui::Pos2::ZERO, vec2(width as f32, height as f32));
        let max_texture_side = Some(self.offscreen.largest_image().width as usize);
        let input = RawInput { screen_rect: Some(screen), max_texture_side, ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| captions.paint(ui.painter(), screen, theme, shown as f32));
        for (id, deltas) in std::mem::take(&mut output.textures_delta.set) {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        output.textures_delta.clear();
        self.primitives = self.context.tessellate(output.shapes, 1.0);
        let mut encoder = gpu.encoder("captions");
        self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &self.primitives, &self.screen);
        gpu.submit(encoder);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'static>) {
        self.renderer.render(pass, &self.primitives, &self.screen);
    }
}
