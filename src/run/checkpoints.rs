//! Earlier boards of a run, from which any generation can be stepped again.

use std::{collections::BTreeMap, fmt::Debug, sync::Arc};

use crate::{
    engine::{Engine, Kept, Result},
    world::{Board, Bounds, Rect, Size, World},
};

const BUDGET_BYTES: u64 = 256 << 20;
const MOST: u64 = 64;
/// A way back lies about this much stepping behind, so that it is quick and yet serves for many steps back.
const WAY_BACK_CELL_UPDATES: u64 = 1 << 33;
const WAY_BACK_STEPS: (u64, u64) = (64, 1 << 14);

#[derive(Clone, Debug)]
pub enum Checkpoint {
    OnHost(World),
    OnCard(Arc<dyn Kept>),
}

impl Checkpoint {
    pub fn world(&self) -> Result<World> {
        match self {
            Self::OnHost(world) => Ok(world.clone()),
            Self::OnCard(kept) => {
                let Bounds { size, edges } = kept.bounds();
                Ok(World::new(kept.read(size.rect())?, edges).in_phase(kept.phase()))
            }
        }
    }

    pub fn read(&self, rect: Rect) -> Result<Board> {
        match self {
            Self::OnHost(world) => Ok(world.read(rect.into())?),
            Self::OnCard(kept) => kept.read(rect),
        }
    }

    pub fn load_into(&self, engine: &mut dyn Engine) -> Result<()> {
        match self {
            Self::OnHost(world) => engine.restore(world),
            Self::OnCard(kept) => engine.restore_kept(kept.as_ref()),
        }
    }

    fn on_host(&self) -> Option<&World> {
        match self {
            Self::OnHost(world) => Some(world),
            Self::OnCard(_) => None,
        }
    }
}

impl From<World> for Checkpoint {
    fn from(world: World) -> Self {
        Self::OnHost(world)
    }
}

/// Keyed by steps since the start, whose cells are always kept.
#[derive(Clone, Debug)]
pub struct Checkpoints {
    start: World,
    later: BTreeMap<u64, Checkpoint>,
    /// The steps of those that are kept even beyond the budget.
    pinned: Vec<u64>,
    /// Of bits, in each board.
    sheets: usize,
}

impl Checkpoints {
    pub fn new(start: World, sheets: usize) -> Self {
        Self { start, later: BTreeMap::new(), pinned: Vec::new(), sheets }
    }

    pub fn start(&self) -> &World {
        &self.start
    }

    pub fn size(&self) -> Size {
        self.start.size()
    }

    pub fn bytes_each(&self) -> u64 {
        Board::bytes_for(self.size()) * self.sheets as u64
    }

    /// Drops every checkpoint, and returns the new start for editing.
    pub fn restart(&mut self, start: World) -> &mut World {
        *self = Self::new(start, self.sheets);
        &mut self.start
    }

    pub fn drop_those_on_card(&mut self) {
        self.later.retain(|_, checkpoint| checkpoint.on_host().is_some());
    }

    /// Lets go of those that were pinned before.
    pub fn pin(&mut self, steps: impl IntoIterator<Item = u64>) {
        self.pinned = steps.into_iter().collect();
    }

    /// One some way before `steps` unless the start is as good, and the last of all if it is well after `steps`.
    pub fn landmarks_around(&self, steps: u64) -> Vec<(u64, Checkpoint)> {
        let (least, most) = WAY_BACK_STEPS;
        let distance = (WAY_BACK_CELL_UPDATES / self.size().cells()).clamp(least, most);
        let way_back = steps
            .checked_sub(distance)
            .and_then(|behind| self.later.range(..=behind).next_back().or(self.later.range(..steps).next()));
        let furthest = self.later.last_key_value().filter(|(last, _)| last.saturating_sub(steps) > distance);
        way_back.into_iter().chain(furthest).map(|(steps, checkpoint)| (*steps, checkpoint.clone())).collect()
    }

    /// How many are kept besides the start: what the budget holds, and at least one.
    fn capacity(&self) -> usize {
        (BUDGET_BYTES / self.bytes_each()).clamp(1, MOST) as usize
    }

    /// When full, drops the one that leaves the smallest gap for its distance from `steps`, so that they
    /// stay dense nearby and thin out further off. The last one on the host stays, in case the card is lost.
    pub fn add(&mut self, steps: u64, checkpoint: Checkpoint) {
        if steps == 0 {
            return;
        }
        self.later.insert(steps, checkpoint);
        while self.later.len() > self.capacity() {
            let loss = |key: &u64| {
                let next = self.later.range(key..).nth(1).map_or(*key, |(next, _)| *next);
                (next - self.steps_at_or_before(key - 1)) as f64 / key.abs_diff(steps) as f64
            };
            let needed = [steps, self.on_host_at_or_before(steps).0];
            let spare = self.later.keys().copied().filter(|key| !needed.contains(key) && !self.pinned.contains(key));
            let Some(cheapest) = spare.min_by(|a, b| loss(a).total_cmp(&loss(b))) else { break };
            self.later.remove(&cheapest);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Checkpoint> {
        [Checkpoint::OnHost(self.start.clone())].into_iter().chain(self.later.values().cloned())
    }

    /// The most steps from one checkpoint to the next.
    pub fn widest_gap(&self) -> u64 {
        self.later.keys().map(|&steps| steps - self.steps_at_or_before(steps - 1)).max().unwrap_or(0)
    }

    fn steps_at_or_before(&self, steps: u64) -> u64 {
        self.later.range(..=steps).next_back().map_or(0, |(steps, _)| *steps)
    }

    pub fn at_or_before(&self, steps: u64) -> (u64, Checkpoint) {
        match self.later.range(..=steps).next_back() {
            Some((steps, checkpoint)) => (*steps, checkpoint.clone()),
            None => (0, Checkpoint::OnHost(self.start.clone())),
        }
    }

    pub fn on_host_at_or_before(&self, steps: u64) -> (u64, &World) {
        let mut earlier = self.later.range(..=steps).rev();
        earlier.find_map(|(steps, checkpoint)| Some((*steps, checkpoint.on_host()?))).unwrap_or((0, &self.start))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        engine::{Kept, testing::wrapping},
        rule::Phase,
        world::Soup,
    };

    #[derive(Debug)]
    struct OnCard;

    impl Kept for OnCard {
        fn phase(&self) -> Phase {
            Phase::Even
        }

        fn bounds(&self) -> Bounds {
            Bounds::default()
        }

        fn read(&self, _: Rect) -> Result<Board> {
            Ok(Board::default())
        }

        fn cost(&self) -> Duration {
            Duration::ZERO
        }
    }

    #[test]
    fn a_long_run_keeps_few_checkpoints_and_the_recent_ones_lie_closest() {
        let world = wrapping(&Board::drawn("OOO"));
        let mut checkpoints = Checkpoints::new(world.clone(), 1);
        (1..=5000).for_each(|steps| checkpoints.add(steps, world.clone().into()));
        assert_eq!(checkpoints.later.len(), 64);
        for back in [0, 1, 10, 100, 1000, 4000] {
            let wanted = 5000 - back;
            assert!(wanted - checkpoints.at_or_before(wanted).0 <= back / 3, "{back} back");
        }
    }

    #[test]
    fn those_on_the_card_never_push_out_the_last_on_the_host() {
        let huge = World::of_soup(Soup::half(1), Bounds::wrapping(Size::square(65_536)));
        let mut checkpoints = Checkpoints::new(huge.clone(), 1);
        for steps in 1..=20 {
            let on_host = steps % 7 == 0;
            checkpoints.add(
                steps,
                if on_host { Checkpoint::OnHost(huge.clone()) } else { Checkpoint::OnCard(Arc::new(OnCard)) },
            );
        }
        assert_eq!(checkpoints.later.keys().collect::<Vec<_>>(), [&14, &20]);
        checkpoints.drop_those_on_card();
        assert_eq!(checkpoints.at_or_before(20).0, 14);
    }
}
