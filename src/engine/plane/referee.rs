//! Decides between tiles and HashLife by timing them. Both make real progress, so a trial wastes only the difference.
//!
//! What a run costs on tiles is easy to foresee. What it costs on HashLife can only be tried, and falls as that
//! learns. So HashLife may waste a small share of what the whole run would take on tiles, and stays while it is ahead.
//!
//! A trial takes longer the larger the pattern, and one that leaves sleeping tiles behind it can grow too fast ever to
//! afford one. So growth earns a fresh look at how much of it repeats.

use super::Algorithm;
use crate::world::{Tree, tree::LEAF_LEVEL};

/// For a leaf and a generation, until it has been measured.
const FIRST_GUESS_SECONDS: f64 = 10e-9;
/// For a leaf, to go from one algorithm to the other and back.
const ROUND_TRIP_SECONDS: f64 = 2e-6;
/// In a shorter trial, HashLife would not get to know the pattern.
const LEAST_TRIAL_ROUND_TRIPS: f64 = 8.0;
const LEAST_PERIOD_SECONDS: f64 = 1e-3;
const MOST_PERIOD_SECONDS: f64 = 0.5;
/// Verdicts come after this share of the time so far.
const PERIOD_SHARE: f64 = 1.0 / 16.0;
/// What may be wasted: of the whole run as it would be on tiles, and of the time so far.
const WASTE_OF_WHOLE: f64 = 1.0 / 64.0;
const WASTE_OF_PAST: f64 = 0.5;
const GROWTH_BETWEEN_LOOKS: f64 = 4.0;
/// HashLife gains with the length of a leap. Once leaps are this many times longer, its old losses say nothing.
const LENGTHENING_TO_FORGIVE: f64 = 16.0;

/// The one that is likelier to suit, by whether most of the leaves differ from each other.
pub fn by_look_at(tree: &Tree) -> Algorithm {
    let nodes = tree.distinct_nodes(&mut Default::default());
    let distinct_leaves = nodes.iter().filter(|(_, level)| *level == LEAF_LEVEL).count() as u64;
    if 2 * distinct_leaves > tree.leaves() { Algorithm::Tiles } else { Algorithm::HashLife }
}

/// Some stepping, and the time that it took.
#[derive(Clone, Copy, Debug, Default)]
struct Work {
    generations: f64,
    seconds: f64,
}

#[derive(Debug)]
pub struct Referee {
    total: Work,
    /// On tiles, since the last verdict. On HashLife, since it took over or was last ahead.
    lately: Work,
    /// In `total`'s seconds.
    next_verdict: f64,
    wasted_seconds: f64,
    /// The generations that were left when HashLife last lost.
    left_at_loss: f64,
    /// As last counted.
    leaves: f64,
    leaves_at_last_look: f64,
    /// In the last two periods on tiles. The lesser counts, so that one stall decides nothing.
    tile_seconds_per_leaf: [f64; 2],
}

impl Referee {
    pub fn new(leaves: u64) -> Self {
        Self {
            total: Work::default(),
            lately: Work::default(),
            next_verdict: LEAST_PERIOD_SECONDS,
            wasted_seconds: 0.0,
            left_at_loss: f64::INFINITY,
            leaves: leaves as f64,
            leaves_at_last_look: leaves as f64,
            tile_seconds_per_leaf: [FIRST_GUESS_SECONDS; 2],
        }
    }

    /// Says yes once for each spell of growth.
    pub fn wants_a_look(&mut self) -> bool {
        let has_grown = self.leaves > GROWTH_BETWEEN_LOOKS * self.leaves_at_last_look;
        if has_grown {
            self.leaves_at_last_look = self.leaves;
        }
        has_grown
    }

    pub fn record(&mut self, generations: f64, seconds: f64) {
        for work in [&mut self.total, &mut self.lately] {
            work.generations += generations;
            work.seconds += seconds;
        }
    }

    pub fn record_move(&mut self, seconds: f64) {
        self.wasted_seconds += seconds;
        self.lately = Work::default();
    }

    /// Until the next verdict.
    pub fn seconds_left(&self) -> f64 {
        (self.next_verdict - self.total.seconds).max(0.0)
    }

    fn begin_period(&mut self) {
        let period = (PERIOD_SHARE * self.total.seconds).clamp(LEAST_PERIOD_SECONDS, MOST_PERIOD_SECONDS);
        self.next_verdict = self.total.seconds + period;
    }

    fn seconds_on_tiles(&self, generations: f64) -> f64 {
        let [earlier, later] = self.tile_seconds_per_leaf;
        self.leaves.max(1.0) * earlier.min(later) * generations
    }

    fn seconds_to_learn(&self) -> f64 {
        LEAST_TRIAL_ROUND_TRIPS * ROUND_TRIP_SECONDS * self.leaves
    }

    /// The cost of a run tends to go by a power of its length: under 1 for a soup that calms, and 2 or so for growth.
    fn allowed_waste(&self, left: f64) -> f64 {
        let generations = self.total.generations.clamp(1.0, f64::MAX);
        let useful_seconds = (self.total.seconds - self.wasted_seconds).max(LEAST_PERIOD_SECONDS);
        let power = (self.seconds_on_tiles(generations) / useful_seconds).clamp(0.5, 2.0);
        let whole = useful_seconds * (1.0 + left / generations).powf(power);
        (WASTE_OF_WHOLE * whole).min(WASTE_OF_PAST * self.total.seconds)
    }

    /// `left` is the generations still to go, and `leaves` about how many there are now.
    pub fn after_tiles(&mut self, leaves: u64, left: f64) -> Algorithm {
        self.begin_period();
        self.leaves = leaves as f64;
        let Work { generations, seconds } = std::mem::take(&mut self.lately);
        let measured = seconds / generations.max(1.0) / self.leaves.max(1.0);
        self.tile_seconds_per_leaf = [self.tile_seconds_per_leaf[1], measured];
        if left > LENGTHENING_TO_FORGIVE * self.left_at_loss {
            self.wasted_seconds = 0.0;
            self.left_at_loss = f64::INFINITY;
        }
        // Trials are few and long, since HashLife needs time to learn.
        let least_trial = self.wasted_seconds.max(self.seconds_to_learn()).max(LEAST_PERIOD_SECONDS);
        if self.allowed_waste(left) - self.wasted_seconds >= least_trial {
            Algorithm::HashLife
        } else {
            Algorithm::Tiles
        }
    }

    /// `under_way` is the generations of the stride that it has not finished. `count_leaves` takes time, and gives
    /// nothing if tiles could not hold them.
    pub fn after_hashlife(
        &mut self,
        under_way: f64,
        left: f64,
        count_leaves: impl FnOnce() -> Option<u64>,
    ) -> Algorithm {
        self.begin_period();
        if self.has_lost(under_way, left) {
            self.leaves = count_leaves().map_or(f64::MAX, |leaves| leaves as f64);
        }
        if self.has_lost(under_way, left) {
            self.wasted_seconds += self.loss(0.0);
            self.left_at_loss = left;
            return Algorithm::Tiles;
        }
        let loss = self.loss(0.0);
        if loss < 0.0 {
            self.wasted_seconds = (self.wasted_seconds + loss).max(0.0);
            self.lately = Work::default();
        }
        Algorithm::HashLife
    }

    /// Against tiles, lately, with credit for more generations than it has finished.
    fn loss(&self, credit: f64) -> f64 {
        self.lately.seconds - self.seconds_on_tiles(self.lately.generations + credit)
    }

    fn has_lost(&self, under_way: f64, left: f64) -> bool {
        // If a look chose it, no waste has been saved up for it to learn in.
        let to_learn = self.seconds_to_learn().min(self.seconds_on_tiles(left) / 2.0);
        let patience =
            (self.allowed_waste(left) - self.wasted_seconds).max(ROUND_TRIP_SECONDS * self.leaves).max(to_learn);
        self.loss(under_way / 2.0) > patience
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Board, Point, Size, Soup};

    const LEAVES: u64 = 10_000;
    const TILE_SECONDS: f64 = 1e-4;

    /// The seconds of a made-up run, given what a generation takes on HashLife after so many seconds there.
    fn seconds_for(generations: f64, hashlife_seconds: impl Fn(f64) -> f64) -> f64 {
        let mut referee = Referee::new(LEAVES);
        let mut algorithm = Algorithm::Tiles;
        let mut left = generations;
        let mut learning = 0.0;
        let mut seconds = 0.0;
        while left > 0.0 {
            let each = if algorithm == Algorithm::Tiles { TILE_SECONDS } else { hashlife_seconds(learning) };
            let done = (referee.seconds_left() / each).ceil().min(left);
            referee.record(done, done * each);
            left -= done;
            seconds += done * each;
            let verdict = match algorithm {
                Algorithm::Tiles => referee.after_tiles(LEAVES, left),
                Algorithm::HashLife => {
                    learning += done * each;
                    referee.after_hashlife(0.0, left, || Some(LEAVES))
                }
            };
            if std::mem::replace(&mut algorithm, verdict) != verdict {
                referee.record_move(ROUND_TRIP_SECONDS / 2.0 * LEAVES as f64);
                seconds += ROUND_TRIP_SECONDS / 2.0 * LEAVES as f64;
            }
        }
        seconds
    }

    #[test]
    fn chaos_costs_little_more_than_on_tiles_alone() {
        for generations in [1e3, 1e5, 1e7] {
            let seconds = seconds_for(generations, |_| 5.0 * TILE_SECONDS);
            assert!(seconds < 1.04 * generations * TILE_SECONDS, "{seconds} s for {generations}");
        }
    }

    #[test]
    fn a_pattern_that_grows_too_fast_for_a_trial_is_looked_at_again() {
        let mut referee = Referee::new(100);
        let mut looks = Vec::new();
        for leaves in (200..=10_000).step_by(100) {
            referee.record(1000.0, 1e-5);
            assert_eq!(referee.after_tiles(leaves, 1e12), Algorithm::Tiles);
            looks.extend(referee.wants_a_look().then_some(leaves));
        }
        assert_eq!(looks, [500, 2100, 8500]);
    }

    #[test]
    fn a_look_gives_soup_to_tiles_and_wallpaper_to_hashlife() {
        let look = |board: Board| by_look_at(&Tree::of_board(&board, Point::ORIGIN).unwrap());
        let soup =
            |percent: &str| Soup { density: percent.parse().unwrap(), seed: 1 }.board(Size::square(256)).unwrap();
        assert_eq!(look(soup("50")), Algorithm::Tiles);
        assert_eq!(look(soup("100")), Algorithm::HashLife);
    }

    #[test]
    fn a_slow_first_generation_does_not_end_hashlifes_turn_in_a_long_run() {
        let verdict_with = |left| {
            let mut referee = Referee::new(LEAVES);
            referee.record(1.0, 0.05);
            referee.after_hashlife(0.0, left, || Some(LEAVES))
        };
        assert_eq!([10.0, 3000.0].map(verdict_with), [Algorithm::Tiles, Algorithm::HashLife]);
    }

    #[test]
    fn hashlife_gets_another_turn_when_the_leaps_grow() {
        let mut referee = Referee::new(100);
        referee.record(100.0, 1.0);
        assert_eq!(referee.after_hashlife(0.0, 4.0, || Some(100)), Algorithm::Tiles);
        for (left, expected) in [(4.0, Algorithm::Tiles), (1024.0, Algorithm::HashLife)] {
            referee.record(1000.0, 0.1);
            assert_eq!(referee.after_tiles(100, left), expected);
        }
    }

    #[test]
    fn a_machine_is_left_to_hashlife_even_if_that_is_slow_to_learn_it() {
        let seconds = seconds_for(1e12, |learning| if learning < 2.0 { 50.0 * TILE_SECONDS } else { 1e-12 });
        assert!(seconds < 10.0, "{seconds} s");
    }
}
