//! Draws a picture of a view, in two passes: a survey, with a texel for each block of cells, and then the pixels.
//! It knows no engine, rule or widget.

#[cfg(test)]
mod family_tests;
mod frame;
mod glow;
mod offscreen;
mod passes;
mod pipelines;
mod projection;
mod projector;
mod renderer;
#[cfg(test)]
mod show_tests;
mod survey;
mod surveyor;
#[cfg(test)]
mod tests;
mod theme;
mod upload;

pub use frame::{Frame, Marks, Memory};
pub use offscreen::{Canvas, Offscreen};
pub use passes::{begin_frame, begin_over};
pub use pipelines::RenderPipelines;
pub use projector::{Finish, Projector};
pub use renderer::BoardRenderer;
pub use theme::{Colour, Palette, Theme};
