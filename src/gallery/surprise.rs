//! Finds a random rule that neither dies nor boils, by running its soup.

use std::ops::RangeInclusive;

use super::{Recipe, candidates::Candidates, dish::Dish};
use crate::{
    cancel::CancelToken,
    engine::{Device, Result},
    rule::{Family, Rule},
    world::Size,
};

/// Far more than any family needs, so that a search always ends.
const MOST_CANDIDATES: u32 = 20_000;

/// A cell is busy if it differs from this many generations before. Nearly every oscillator is back by then.
const ROUND: u64 = 60;
/// The share of busy cells after each round. Life's soups have about 20% after one, and 8% after four. Noise has 50%.
const LIVELY: [RangeInclusive<f64>; 5] = [0.0..=1.0, 0.02..=0.38, 0.01..=0.32, 0.01..=0.28, 0.01..=0.25];
/// Most rules show on a board with this part of the side that they are of no use.
const FIRST_TRIAL_DIVISOR: u32 = 3;

/// Its [`Recipe`] is lively with this very seed. Gives nothing if it is cancelled.
pub fn find_lively(family: Family, seed: u32, cpu: &dyn Device, token: &CancelToken) -> Result<Option<Rule>> {
    let mut candidates = Candidates::new(family, seed);
    for _ in (0..MOST_CANDIDATES).take_while(|_| !token.is_cancelled()) {
        let Some(recipe) = candidates.draw().map(Recipe::for_rule) else { continue };
        let whole @ Size { width, height } = recipe.board_size();
        let small = Size::new(width / FIRST_TRIAL_DIVISOR, height / FIRST_TRIAL_DIVISOR);
        let is_lively = match family {
            Family::Elementary => draws_a_texture(recipe, cpu)?,
            _ => stays_lively(recipe, small, seed, cpu)? && stays_lively(recipe, whole, seed, cpu)?,
        };
        if is_lively {
            return Ok(Some(recipe.rule));
        }
    }
    Ok(None)
}

pub(super) fn stays_lively(recipe: Recipe, size: Size, seed: u32, cpu: &dyn Device) -> Result<bool> {
    let mut before = recipe.cells(size, seed)?;
    let mut dish = Dish::new(&before, recipe.rule, recipe.edges(), cpu)?;
    for allowed in LIVELY {
        let now = dish.after(ROUND)?;
        if !allowed.contains(&(now.differences(&before)?.population() as f64 / size.cells() as f64)) {
            return Ok(false);
        }
        before = now;
    }
    Ok(true)
}

/// From one cell, an elementary rule may draw nothing, a line or two, or a triangle that is solid or striped.
fn draws_a_texture(recipe: Recipe, cpu: &dyn Device) -> Result<bool> {
    let size = Size::new(2 * ROUND as u32 + 1, ROUND as u32);
    let drawn = Dish::new(&recipe.cells(size, 0)?, recipe.rule, recipe.edges(), cpu)?.after(ROUND)?;
    let in_row = |y: u32| drawn.row(y).iter().map(|word| word.count_ones()).sum::<u32>();
    let counts: Vec<u32> = (0..size.height).map(in_row).collect();
    // In a line or a plain triangle, no row has fewer cells than the one four above it.
    Ok(counts.last() > Some(&0) && counts.windows(5).any(|five| five[4] < five[0]))
}
