//! Shows: their files, and what is on the screen at each moment. The window and films play them alike.
//!
//! It knows no window and no engine, and is told the time.

pub mod captions;
mod director;
mod draft;
mod file;
mod pace;
mod scene;
mod shot;
mod take;
#[cfg(test)]
mod tests;
mod view;

use std::{path::Path, sync::Arc};

pub use director::{Cue, Director, Situation};
pub use draft::{Draft, Heading};
pub use file::{BUILT_IN, Mistake};
pub use scene::{Scene, palette};
pub use shot::Pose;
pub use take::{Exposure, Take};
pub use view::View;

use crate::render::Theme;

#[derive(Clone, Debug)]
pub struct Show {
    /// There is at least one.
    pub scenes: Vec<Arc<Scene>>,
    /// In the window, each scene stays until a key moves on.
    pub is_manual: bool,
    /// What a visitor reads while they have the board, in place of the usual words.
    pub invitation: Option<String>,
    /// Of what will not look or run as its author may expect.
    pub warnings: Vec<Mistake>,
}

impl Show {
    pub fn is_named_like_one(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    pub fn seconds(&self) -> f64 {
        self.scenes.iter().map(|scene| scene.seconds).sum()
    }

    /// With a theme, all its scenes take that.
    pub fn in_theme(mut self, theme: Option<Theme>) -> Self {
        if let Some(theme) = theme {
            self.scenes.iter_mut().for_each(|scene| Arc::make_mut(scene).theme = theme);
        }
        self
    }
}
