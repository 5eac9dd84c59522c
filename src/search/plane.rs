//! What a search asks of the plane's engines: the soups that outgrow a room, and how long a soup lives.

use rayon::prelude::*;

use super::{findings::Life, kinds::Kind, naturalist::Naturalist, soups::Series};
use crate::{
    cancel::CancelToken,
    census,
    count::Count,
    engine::{Algorithm, Cpu, PlaneDevice, PlaneEngine, PlaneWishes, Result},
    run::plane::Search,
    world::Tree,
};

/// A soup is unsettled if it is still changing at this generation, or has more cells than this on the way.
const MOST_GENERATIONS: u64 = 1 << 16;
const MOST_CELLS: u64 = 40_000;
/// An unsettled soup's census is of what it has left behind by this generation, which is about when apgsearch takes it.
const UNSETTLED_CENSUS_GENERATION: u64 = 1 << 15;

pub struct Remains {
    /// It had settled by this generation, if at all.
    pub settled_by: Option<u64>,
    pub kinds: Vec<Kind>,
}

pub struct OpenSpace {
    device: PlaneDevice,
    series: Series,
}

impl OpenSpace {
    pub fn new(cpu: Cpu, wishes: PlaneWishes, series: Series) -> Self {
        // HashLife learns little from a soup, and what it holds would grow with the longest that a search has met.
        let algorithm = wishes.algorithm.or(Some(Algorithm::Tiles));
        Self { device: PlaneDevice::new(cpu, PlaneWishes { algorithm, ..wishes }), series }
    }

    fn search(&self, start: &Tree, token: &CancelToken) -> Search {
        Search::new(&self.device, start, self.series.rule, &token.for_another_job())
    }

    /// It starts afresh, so that the answer does not depend on where the soup has been. The answer means nothing if the
    /// token is cancelled.
    pub fn settle(&self, number: u64, naturalist: &mut Naturalist, token: &CancelToken) -> Result<Remains> {
        let start = self.series.tree(number)?;
        let mut search = self.search(&start, token);
        if let Some(parts) = search.until_apart(MOST_GENERATIONS, MOST_CELLS)? {
            let counts = parts.trees().map(|tree| naturalist.count(tree.live_cells(), parts.period));
            if let Some(kinds) = counts.collect::<std::result::Result<Option<Vec<_>>, _>>()? {
                return Ok(Remains { settled_by: Some(parts.steps.saturating_u64()), kinds: kinds.concat() });
            }
        }
        let mut engine = back_for_census(search.engine, start, token)?;

        let census = census::of_tree(&engine.tree()?, self.series.rule, self.cpu(), &token.for_another_job())?;
        let kinds = census.into_iter().flat_map(|census| census.kinds);
        let kinds = kinds.flat_map(|kind| std::iter::repeat_n(naturalist.kind_of(&kind.code), kind.count as usize));
        Ok(Remains { settled_by: None, kinds: kinds.collect() })
    }

    /// An engine that has the soup as it has just settled, or else as it was counted.
    pub fn when_counted(&self, number: u64, token: &CancelToken) -> Result<PlaneEngine> {
        let start = self.series.tree(number)?;
        let mut search = self.search(&start, token);
        match search.until_apart(MOST_GENERATIONS, MOST_CELLS)? {
            Some(parts) => search.until_settled(&(&parts.steps + parts.period)).map(|_| search.engine),
            None => back_for_census(search.engine, start, token),
        }
    }

    /// Of soups that settle, as `--until-calm` gives them. Each takes one of the threads.
    pub fn lives(&self, soups: &[u64]) -> Result<Vec<Life>> {
        let life = |&soup: &u64| -> Result<Option<Life>> {
            let mut search = self.search(&self.series.tree(soup)?, &CancelToken::never());
            let outcome = search.until_calm(&(16 * MOST_GENERATIONS).into())?;
            Ok(outcome.map(|outcome| Life { soup, lifespan: outcome.start.saturating_u64() }))
        };
        self.cpu().confine(|| soups.par_iter().filter_map(|soup| life(soup).transpose()).collect())
    }

    pub fn cpu(&self) -> &Cpu {
        self.device.cpu()
    }
}

/// The engine has given up on the soup that began as `start`.
fn back_for_census(mut engine: PlaneEngine, start: Tree, token: &CancelToken) -> Result<PlaneEngine> {
    if *engine.steps() > UNSETTLED_CENSUS_GENERATION {
        engine.restore(Count::ZERO, start);
        engine.step_to(&UNSETTLED_CENSUS_GENERATION.into(), &token.for_another_job())?;
    }
    Ok(engine)
}
