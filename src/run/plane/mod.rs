//! Where a run on the plane comes to rest, and whether its two algorithms agree.

mod calm;
mod compare;
mod parts;
mod settling;
#[cfg(test)]
mod tests;

pub use compare::{Comparison, Flip, compare};
pub use parts::Parts;

use super::Outcome;
use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{EngineError, PlaneDevice, PlaneEngine, Result},
    rule::Rule,
    world::{OutOfMemory, Tree},
};

/// Of a search's memory, for the engine that looks ahead and steps parts of the pattern alone.
const SPARE_SHARE: f64 = 0.25;

/// Why a search ended without an answer.
enum Stop {
    Cancelled,
    Failed(EngineError),
}

impl From<EngineError> for Stop {
    fn from(error: EngineError) -> Self {
        Self::Failed(error)
    }
}

impl From<OutOfMemory> for Stop {
    fn from(error: OutOfMemory) -> Self {
        Self::Failed(error.into())
    }
}

type Found<T> = std::result::Result<T, Stop>;

/// Its outcomes are counted in steps. It leaves the engine at an outcome's start, at the limit, or where it was stopped.
pub struct Search {
    pub engine: PlaneEngine,
    spare: PlaneEngine,
    start: Tree,
    token: CancelToken,
    /// The spare engine's steps are not the run's progress.
    spare_token: CancelToken,
}

impl Search {
    pub fn new(device: &PlaneDevice, start: &Tree, rule: Rule, token: &CancelToken) -> Self {
        Self {
            engine: device.with_share(1.0 - SPARE_SHARE).engine(start, rule),
            spare: device.with_share(SPARE_SHARE).with_algorithm(None).engine(start, rule),
            start: start.clone(),
            token: token.clone(),
            spare_token: token.for_another_job(),
        }
    }

    /// Finds the first step from which the pattern only repeats, moves, or loses ships that are flying off.
    pub fn until_settled(&mut self, limit: &Count) -> Result<Option<Outcome>> {
        self.run(|search| search.first_settled(limit))
    }

    /// Finds the first calm that is proven within the limit, or how a pattern settles that is never calm.
    pub fn until_calm(&mut self, limit: &Count) -> Result<Option<Outcome>> {
        self.run(|search| search.first_calm(limit.saturating_u64()))
    }

    /// Steps until the pattern is nothing but parts that each come again and never meet, but does not ask since when. It
    /// gives up at the limit, and at a doubling of the steps with more than `most_cells`.
    pub fn until_apart(&mut self, limit: u64, most_cells: u64) -> Result<Option<Parts>> {
        self.run(|search| search.first_round_apart(limit, most_cells))
    }

    fn run<T>(&mut self, search: impl FnOnce(&mut Self) -> Found<Option<T>>) -> Result<Option<T>> {
        self.engine.restore(Count::ZERO, self.start.clone());
        match search(self) {
            Ok(outcome) => Ok(outcome),
            Err(Stop::Cancelled) => Ok(None),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// How far light travels in a generation.
    fn range(&self) -> u64 {
        self.engine.rule().range().into()
    }

    fn go_to(&mut self, steps: &Count) -> Found<()> {
        if self.engine.step_to(steps, &self.token)? { Ok(()) } else { Err(Stop::Cancelled) }
    }

    fn step_spare(&mut self, generations: &Count) -> Found<()> {
        let goal = self.spare.steps() + generations;
        if self.spare.step_to(&goal, &self.spare_token)? { Ok(()) } else { Err(Stop::Cancelled) }
    }

    fn after(&mut self, tree: &Tree, generations: impl Into<Count>) -> Found<Tree> {
        self.spare.restore(Count::ZERO, tree.clone());
        self.step_spare(&generations.into())?;
        Ok(self.spare.tree()?)
    }

    /// Of each of the spare engine's next generations.
    fn next_populations(&mut self, count: u64) -> Found<Vec<u64>> {
        let next = |_| {
            self.step_spare(&1.into())?;
            Ok(folded(&self.spare.population()?))
        };
        (0..count).map(next).collect()
    }
}

/// A population in a word, to be compared with others.
fn folded(population: &Count) -> u64 {
    population % u64::MAX
}
