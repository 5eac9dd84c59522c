//! The soup that shows a rule at its best.

use std::sync::Arc;

use super::dish::Dish;
use crate::{
    engine::{Device, Result},
    rule::{Family, NAMED_RULES, Rule},
    world::{Board, Bounds, Density, Edges, OutOfMemory, Pattern, Plan, Point, Provenance, Region, Size, Soup, Source},
};

/// A board is three of these wide and two high, which fills a window.
const LEAST_BOARD_UNIT: u32 = 64;
const MOST_BOARD_UNIT: u32 = 1024;
/// What lives under a long range is as many times larger.
const BOARD_UNIT_PER_RANGE: u32 = 24;

const FILM_SIZE: Size = Size::new(66, 42);
const LONG_RANGE_FILM_SIZE: Size = Size::new(132, 84);
const FILM_FRAMES: usize = 100;
const LEAST_CELLS_AT_THE_END: u64 = 50;
/// On so small a board, many a soup dies that would last on its own.
const FILM_TAKES: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub rule: Rule,
    pub density: Density,
    /// The side of the soup, if the rest of the board is empty.
    pub patch: Option<u32>,
}

impl Recipe {
    pub fn for_rule(rule: Rule) -> Self {
        let (percent, patch) = match (NAMED_RULES.iter().find(|named| named.rule == rule), rule.family()) {
            (Some(named), _) => (named.soup_percent, named.soup_patch),
            (None, Family::Elementary) => (100.0, Some(1)),
            (None, Family::LargerThanLife) => (50.0, None),
            (None, _) => (37.5, None),
        };
        Self { rule, density: Density::from_percent(percent), patch }
    }

    pub fn board_size(self) -> Size {
        let unit = (BOARD_UNIT_PER_RANGE * self.rule.range()).clamp(LEAST_BOARD_UNIT, MOST_BOARD_UNIT);
        // Rows of hexagons slant, which makes their board wider.
        if self.rule.is_hexagonal() { Size::new(2 * unit, 5 * unit / 2) } else { Size::new(3 * unit, 2 * unit) }
    }

    fn runs_downwards(self) -> bool {
        self.rule.family() == Family::Elementary
    }

    /// Rows that wrapped round would write over the first.
    pub(super) fn edges(self) -> Edges {
        if self.runs_downwards() { Edges::Dead } else { Edges::Wrap }
    }

    pub(super) fn cells(self, size: Size, seed: u32) -> std::result::Result<Board, OutOfMemory> {
        let soup = Soup { density: self.density, seed };
        let Some(side) = self.patch else { return soup.board(size) };
        let patch = soup.board(Size::square(side))?;
        if self.runs_downwards() {
            patch.reframed(size, Point::new(Region::of(size).middle().x, 0))
        } else {
            patch.centred(size)
        }
    }

    pub fn plan(self, seed: u32) -> std::result::Result<Plan, OutOfMemory> {
        let bounds = Bounds::new(self.board_size(), self.edges());
        let source = match self.patch {
            None => Source::Soup(Soup { density: self.density, seed }),
            Some(_) => Source::Pattern(Arc::new(Pattern {
                cells: self.cells(bounds.size, seed)?,
                provenance: Provenance::Preset,
                ..Pattern::default()
            })),
        };
        Ok(Plan { source, bounds, rule: self.rule })
    }

    /// The first generations on a small board, up to the last in which anything changes.
    pub fn film(self, cpu: &dyn Device) -> Result<Vec<Board>> {
        let mut longest = Vec::new();
        for seed in 1..=FILM_TAKES {
            let take = self.film_from(seed, cpu)?;
            if take.len() == FILM_FRAMES && take[FILM_FRAMES - 1].population() >= LEAST_CELLS_AT_THE_END {
                return Ok(take);
            } else if take.len() > longest.len() {
                longest = take;
            }
        }
        Ok(longest)
    }

    fn film_from(self, seed: u32, cpu: &dyn Device) -> Result<Vec<Board>> {
        let size = if self.rule.range() > 1 { LONG_RANGE_FILM_SIZE } else { FILM_SIZE };
        let mut frames = vec![self.cells(size, seed)?];
        let mut dish = Dish::new(&frames[0], self.rule, self.edges(), cpu)?;
        while frames.len() < FILM_FRAMES {
            let next = dish.after(1)?;
            if frames.last() == Some(&next) {
                break;
            }
            frames.push(next);
        }
        Ok(frames)
    }
}
