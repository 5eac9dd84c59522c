//! From an engine to a picture: the texture that is drawn, the colours, and PNG and GIF files.

mod frame;
mod pipelines;
mod renderer;
#[cfg(test)]
mod tests;
mod theme;

pub use frame::{Frame, Marks, Memory, Palette};
pub use pipelines::RenderPipelines;
pub use renderer::{BoardRenderer, Offscreen, begin_frame};
pub use theme::Theme;

use crate::ui::Tokens;

pub fn palette(theme: Theme) -> Palette {
    let tokens = Tokens::of(theme);
    Palette {
        dead: tokens.dead.to_array(),
        sparse: tokens.sparse.to_array(),
        live: tokens.live.to_array(),
        old: tokens.old,
        trail: tokens.trail,
        heat: tokens.heat,
        grid: tokens.grid.to_array(),
        birth: tokens.good.to_array(),
        death: tokens.bad.to_array(),
        black_counter: tokens.black_counter.to_array(),
        white_counter: tokens.white_counter.to_array(),
    }
}
