//! The objects in a pattern of two states that is known to repeat as a whole, whatever its size or period.
//!
//! Cells that touch in one generation, or from one to the next, make a *piece*. Most pieces run alone just as they do
//! in the whole, and are objects. Any other is grouped with its neighbours until the group does, and the group is then
//! divided as finely as it can be.

mod orbit;
mod pieces;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

pub use orbit::Orbit;

use self::{orbit::CellStepper, pieces::Pieces};
use super::{apgcode, stepper::Stepper};
use crate::{
    rule::{Phase, Rule, Table},
    world::{OutOfMemory, Point},
};

/// Beyond this many shapes, those whose codes are remembered are forgotten again.
const MOST_REMEMBERED: usize = 4096;

pub struct Sorter {
    stepper: Stepper,
    cells: CellStepper,
    /// By the cells of the first phase, counted from the first of them.
    codes: FxHashMap<Vec<Point>, String>,
}

impl Sorter {
    /// The rule has two states, and these tables. Every pattern is taken at an even generation.
    pub fn new(rule: Rule, tables: [Table; 2]) -> Self {
        Self { stepper: Stepper::new(rule, Phase::Even), cells: CellStepper::new(tables), codes: FxHashMap::default() }
    }

    /// Steps the cells until they come again, moved or not, for as long as `goes_on` allows for each generation.
    pub fn orbit(&self, cells: Vec<Point>, goes_on: impl FnMut(usize, &[Point]) -> bool) -> Option<Orbit> {
        Orbit::of(cells, &self.cells, goes_on)
    }

    /// That of each object.
    pub fn codes(&mut self, orbit: &Orbit) -> Result<Vec<String>, OutOfMemory> {
        let rule = self.stepper.rule;
        let parts = Pieces::of(orbit, rule).finest_parts(&self.cells);
        parts.into_iter().map(|part| self.code_of(&part.shortened(rule.alternates()))).collect()
    }

    fn code_of(&mut self, object: &Orbit) -> Result<String, OutOfMemory> {
        let first = &object.phases[0];
        let shape: Vec<Point> = first.iter().map(|&cell| cell - first[0]).collect();
        if let Some(code) = self.codes.get(&shape) {
            return Ok(code.clone());
        }
        let phases = object.phases.iter().map(|phase| phase.iter().map(|&cell| (cell, 1)).collect());
        let (code, _) = apgcode::canonical(&phases.collect::<Vec<_>>(), object.shift != Point::ORIGIN, &self.stepper)?;
        if self.codes.len() == MOST_REMEMBERED {
            self.codes.clear();
        }
        self.codes.insert(shape, code.clone());
        Ok(code)
    }
}
