//! What a search asks of the plane's engines: the soups that outgrow a room, and how long a soup lives.

use super::{naturalist::Naturalist, soups::Series};
use crate::{
    cancel::CancelToken,
    census::ash::Object,
    engine::{Algorithm, Cpu, PlaneDevice, PlaneWishes, Result},
    run::plane::Search,
    world::Tree,
};

/// A soup is unsettled if it is still changing at this generation, or has more cells than this on the way.
pub const MOST_GENERATIONS: u64 = 1 << 17;
pub const MOST_CELLS: u64 = 40_000;

/// A soup that has settled.
pub struct Remains {
    pub generation: u64,
    pub objects: Vec<Object>,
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

    /// It starts afresh, so that the answer does not depend on where the soup has been. There is nothing if the soup
    /// is unsettled, or the token is cancelled.
    pub fn settle(&self, number: u64, naturalist: &mut Naturalist, token: &CancelToken) -> Result<Option<Remains>> {
        let mut search = self.search(&self.series.tree(number)?, token);
        let Some(parts) = search.until_apart(MOST_GENERATIONS, MOST_CELLS)? else { return Ok(None) };
        let mut objects = Vec::new();
        for tree in parts.trees() {
            let Some(more) = naturalist.objects(tree.live_cells(), parts.period)? else { return Ok(None) };
            objects.extend(more);
        }
        Ok(Some(Remains { generation: parts.steps.saturating_u64(), objects }))
    }

    /// Of a soup that settles, as `--until-calm` gives it. There is nothing if the token is cancelled.
    pub fn lifespan(&self, number: u64, token: &CancelToken) -> Result<Option<u64>> {
        let outcome = self.search(&self.series.tree(number)?, token).until_calm(&(16 * MOST_GENERATIONS).into())?;
        Ok(outcome.map(|outcome| outcome.start.saturating_u64()))
    }
}
