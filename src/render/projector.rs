//! What a show adds to its board: the glow, and the last picture of the scene before as that fades away.

use super::{BoardRenderer, Colour, Palette, RenderPipelines, begin_frame, glow::Glow, projection::Projection};
use crate::{gpu::Gpu, world::Size};

/// The old picture grows by this much as it fades, so that it does not seem to have stalled.
const PARTING_ZOOM: f64 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// 1 is the usual strength.
    pub glow: f64,
    /// How far the cross-fade has got, from 0 to 1.
    pub faded: f64,
}

impl Finish {
    pub const PLAIN: Self = Self { glow: 0.0, faded: 1.0 };
}

/// It takes no textures until it is first used.
pub struct Projector {
    gpu: Gpu,
    pipelines: RenderPipelines,
    glow: Option<Glow>,
    still: Option<Projection>,
    /// These three are of the frame that was last prepared.
    screen: Option<Size>,
    is_glowing: bool,
    backdrop: Colour,
}

impl Projector {
    pub fn new(gpu: &Gpu, pipelines: RenderPipelines) -> Self {
        Self { gpu: gpu.clone(), pipelines, glow: None, still: None, screen: None, is_glowing: false, backdrop: [0; 4] }
    }

    /// Keeps the frame that was last prepared, to fade from. It must come before any part of the next is prepared.
    pub fn keep_still(&mut self, draw_boards: impl FnOnce(&mut wgpu::RenderPass<'_>)) {
        let Some(screen) = self.screen else { return };
        let still = Projection::of_new_texture(&self.gpu, &self.pipelines, screen, self.pipelines.format);
        let mut encoder = self.gpu.encoder("still");
        let mut pass = begin_frame(&mut encoder, &still.source, self.backdrop);
        draw_boards(&mut pass);
        self.draw(&mut pass);
        drop(pass);
        self.gpu.submit(encoder);
        self.still = Some(still);
    }

    /// After the board itself has been prepared.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        board: &BoardRenderer,
        screen: Size,
        palette: &Palette,
        Finish { glow, faded }: Finish,
    ) {
        let strength = glow * f64::from(palette.halo[3]) / 255.0;
        self.screen = Some(screen);
        self.backdrop = palette.backdrop;
        self.is_glowing = strength > 0.0 && (faded > 0.0 || self.still.is_none());
        if self.is_glowing {
            self.glow.take_if(|glow| glow.screen != screen);
            let glow = self.glow.get_or_insert_with(|| Glow::new(&self.gpu, &self.pipelines, screen));
            glow.record((&self.gpu, &self.pipelines), encoder, |pass| board.shine(pass), strength, palette.halo);
        }
        self.still.take_if(|_| faded >= 1.0);
        if let Some(still) = &self.still {
            let eased = faded * faded * (3.0 - 2.0 * faded);
            let pixels = [screen.width, screen.height].map(f64::from);
            still.aim(&self.gpu, pixels, 1.0 + PARTING_ZOOM * faded, 1.0 - eased, palette.halo);
        }
    }

    /// Over the board.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(screen) = self.screen else { return };
        pass.set_scissor_rect(0, 0, screen.width, screen.height);
        if let Some(glow) = self.glow.as_ref().filter(|_| self.is_glowing) {
            glow.result.draw(pass, &self.pipelines.show.adding_glow);
        }
        if let Some(still) = &self.still {
            still.draw(pass, &self.pipelines.show.fading);
        }
    }
}
