//! Draws pictures into pixels, with no window.

use std::sync::{Arc, OnceLock};

use wgpu::{TextureFormat, TextureUsages};

use super::{BoardRenderer, Colour, Finish, Frame, Projector, RenderPipelines, begin_frame};
use crate::{
    gpu::{Gpu, Result},
    picture::Picture,
    world::Size,
};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const LARGEST_SIDE: u32 = 8192;

/// Its clones share the shaders, which are compiled when they are first needed.
#[derive(Clone)]
pub struct Offscreen {
    pub gpu: Gpu,
    pipelines: Arc<OnceLock<RenderPipelines>>,
}

impl Offscreen {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), pipelines: Arc::default() }
    }

    /// Compiles its shaders ahead of their use, to find out whether the driver can.
    pub fn verify(&self) -> Result<()> {
        self.gpu.guarded(|| Ok(self.pipelines()))?;
        self.gpu.check()
    }

    /// A survey can have more texels than its image has pixels.
    pub fn largest_image(&self) -> Size {
        Size::square(LARGEST_SIDE.min(self.gpu.device.limits().max_texture_dimension_2d / 2))
    }

    pub fn canvas(&self, size: Size) -> Canvas {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Canvas {
            gpu: self.gpu.clone(),
            renderer: BoardRenderer::new(&self.gpu, self.pipelines()),
            projector: Projector::new(&self.gpu, self.pipelines()),
            target: self.gpu.plain_texture("image", size, FORMAT, usage),
            frames: 0,
        }
    }

    fn pipelines(&self) -> RenderPipelines {
        self.pipelines.get_or_init(|| self.gpu.compiling(|| RenderPipelines::new(&self.gpu, FORMAT))).clone()
    }
}

/// The frames of one film, each of which builds on the one before.
pub struct Canvas {
    gpu: Gpu,
    renderer: BoardRenderer,
    projector: Projector,
    target: wgpu::Texture,
    frames: u64,
}

impl Canvas {
    pub const FORMAT: TextureFormat = FORMAT;

    /// Returns the pixels, row by row.
    pub fn draw(&mut self, picture: &Picture, frame: &Frame) -> Result<Vec<Colour>> {
        self.draw_with(picture, frame, Finish::PLAIN, |_| {})
    }

    /// `on_top` draws whatever lies over the finished board.
    pub fn draw_with(
        &mut self,
        picture: &Picture,
        frame: &Frame,
        finish: Finish,
        on_top: impl FnOnce(&mut wgpu::RenderPass<'static>),
    ) -> Result<Vec<Colour>> {
        let mut encoder = self.gpu.encoder("image");
        self.frames += 1;
        self.renderer.prepare(&mut encoder, picture, self.frames, frame);
        let size = Size::new(self.target.width(), self.target.height());
        self.projector.prepare(&mut encoder, &self.renderer, size, &frame.palette, finish);
        let mut pass = begin_frame(&mut encoder, &self.target.create_view(&Default::default()), frame.palette.backdrop);
        self.renderer.draw(&mut pass);
        self.projector.draw(&mut pass);
        on_top(&mut pass);
        drop(pass);
        self.gpu.submit(encoder);
        self.gpu.read_texture(&self.target)
    }

    /// The frames that follow fade in over the last one.
    pub fn cut(&mut self) {
        self.projector.keep_still(|pass| self.renderer.draw(pass));
    }
}
