//! One scene of a show: its board, its words, and how it is run and filmed.

use std::sync::Arc;

use super::{pace::Pace, shot::Shot};
use crate::{
    render::{Palette, Theme},
    rule::Rule,
    world::{Density, Folding, OutOfMemory, Pattern, Plan, Size, Soup, Source, Space, Start, Thumbnail},
};

/// The grid fades in between these heights of a cell, as shares of the screen's. Any finer, it shimmers in a zoom.
const GRID_FADES_IN: [f64; 2] = [1.0 / 90.0, 1.0 / 30.0];

#[derive(Clone, Debug)]
pub struct Scene {
    pub title: String,
    pub caption: String,
    pub seconds: f64,
    /// Of its first seconds, those in which the scene before still shows through.
    pub fade_seconds: f64,
    pub theme: Theme,
    /// 1 is the usual strength.
    pub glow: f64,
    pub has_counters: bool,
    /// Words or an image in the middle of the screen, with the captions centred under them.
    pub is_a_card: bool,
    pub(super) cast: Cast,
    pub(super) pace: Pace,
    pub(super) shot: Shot,
}

#[derive(Clone, Debug)]
pub(super) enum Cast {
    Ready(Start),
    /// It is made afresh for each round.
    Soup(Recipe),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    pub density: Density,
    pub seed: Option<u32>,
    pub folding: Folding,
    pub has_weather: bool,
    /// On a board, a smaller soup lies in its middle.
    pub size: Size,
    pub space: Space,
    pub rule: Rule,
}

impl Recipe {
    fn start(self, fresh_seed: u32) -> Result<Start, OutOfMemory> {
        let Self { folding, size, rule, .. } = self;
        let soup = Soup { density: self.density, seed: self.seed.unwrap_or(fresh_seed) };
        let patch = || folding.pattern(soup, size).map(|pattern| Pattern { rule: Some(rule), name: None, ..pattern });
        let Space::Board(bounds) = self.space else { return Ok(Start::Plane(Box::new(patch()?.on_plane()?))) };
        let source = if size != bounds.size {
            Source::Pattern(Arc::new(patch()?))
        } else if self.has_weather {
            Source::Weather(soup)
        } else if folding == Folding::None {
            Source::Soup(soup)
        } else {
            Source::Symmetric(soup, folding)
        };
        Ok(Start::Board(Plan { source, bounds, rule }))
    }
}

impl Scene {
    /// The seed is for a soup that has none of its own.
    pub fn start(&self, fresh_seed: u32) -> Result<Start, OutOfMemory> {
        match &self.cast {
            Cast::Ready(start) => Ok(start.clone()),
            Cast::Soup(recipe) => recipe.start(fresh_seed),
        }
    }

    /// A soup has none.
    pub(super) fn thumbnail(&self, longest_side: u32) -> Option<Thumbnail> {
        match &self.cast {
            Cast::Ready(Start::Board(plan)) => {
                let cells = &plan.pattern()?.cells;
                Some(Thumbnail::with_population(&cells.cropped(cells.bounding_box()?).ok()?, longest_side).0)
            }
            Cast::Ready(Start::Plane(plane)) => Thumbnail::of_plane(&plane.tree, longest_side).ok(),
            Cast::Soup(_) => None,
        }
    }

    /// Whether its camera needs the box of the live cells.
    pub fn watches_its_cells(&self) -> bool {
        self.shot.watches_the_cells()
    }

    /// For a message. Scenes are counted from 1 there.
    pub fn name(&self, index: usize) -> String {
        let title = Some(&self.title).filter(|title| !title.is_empty()).map(|title| format!(" ({title})"));
        format!("scene {}{}", index + 1, title.unwrap_or_default())
    }
}

/// The colours of a show, with so many rows on the screen. A board has no border there.
pub fn palette(theme: Theme, rows: f64) -> Palette {
    let [least, most] = GRID_FADES_IN;
    let palette = theme.palette();
    Palette { backdrop: palette.dead, ..palette.with_grid_at((1.0 / rows - least) / (most - least)) }
}
