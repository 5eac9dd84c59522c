//! Draws a picture of a view, in two passes: a survey, with a texel for each block of cells, and then the pixels.
//! It knows no engine, rule or widget.

#[cfg(test)]
mod family_tests;
mod frame;
mod offscreen;
mod passes;
mod pipelines;
mod renderer;
mod survey;
mod surveyor;
#[cfg(test)]
mod tests;
mod theme;
mod upload;

pub use frame::{Frame, Marks, Memory};
pub use offscreen::Offscreen;
pub use passes::begin_frame;
pub use pipelines::RenderPipelines;
pub use renderer::BoardRenderer;
pub use theme::{Colour, Palette, Theme};
