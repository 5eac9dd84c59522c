//! Decides between tiles and HashLife by timing them. Both make real progress, so a trial wastes only the difference.
//!
//! What a generation costs on tiles is easy to foresee, from the leaves and their last cost. What it costs on HashLife
//! can only be tried, and falls as that learns. So HashLife runs until tiles look cheaper, and tiles run for a turn
//! that is the longer the further HashLife was behind.

use super::Algorithm;

/// For a leaf and a generation, until it has been measured.
const FIRST_GUESS_SECONDS: f64 = 10e-9;
/// For a leaf, to go from one algorithm to the other.
const MOVING_SECONDS: f64 = 0.4e-6;
const LEAST_TRIAL_SECONDS: f64 = 1e-3;
/// A trial lasts at least this share of the time so far, since a larger pattern takes longer to learn.
const TRIAL_SHARE: f64 = 1.0 / 32.0;
/// The fewest and the most trials' worth of time in a turn on tiles.
const TURN_TRIALS: (f64, f64) = (2.0, 24.0);
/// If tiles would take this many times the time so far, the run's hope lies in HashLife, which then gets more tries.
const HOPELESS: f64 = 30.0;

#[derive(Debug)]
pub struct Referee {
    total_seconds: f64,
    /// Since the last verdict, and how long the next is to wait.
    seconds: f64,
    generations: f64,
    due_seconds: f64,
    /// As last counted.
    leaves: f64,
    tile_seconds_per_leaf: f64,
    /// How many times slower than tiles HashLife was when it last lost.
    lag: f64,
}

impl Default for Referee {
    fn default() -> Self {
        Self {
            total_seconds: 0.0,
            seconds: 0.0,
            generations: 0.0,
            due_seconds: LEAST_TRIAL_SECONDS,
            leaves: 0.0,
            tile_seconds_per_leaf: FIRST_GUESS_SECONDS,
            lag: 1.0,
        }
    }
}

impl Referee {
    /// For a plane that is new to the engine. `distinct` of its leaves differ from each other.
    pub fn first_choice(&mut self, leaves: u64, distinct: u64) -> Algorithm {
        self.leaves = leaves as f64;
        self.total_seconds = 0.0;
        self.lag = 1.0;
        if 2 * distinct > leaves {
            self.begin(TURN_TRIALS.0 * self.trial_seconds());
            Algorithm::Tiles
        } else {
            self.begin(LEAST_TRIAL_SECONDS + MOVING_SECONDS * distinct as f64);
            Algorithm::HashLife
        }
    }

    pub fn record(&mut self, generations: f64, seconds: f64) {
        self.generations += generations;
        self.seconds += seconds;
        self.total_seconds += seconds;
    }

    /// Until the next verdict.
    pub fn seconds_left(&self) -> f64 {
        (self.due_seconds - self.seconds).max(0.0)
    }

    fn begin(&mut self, due_seconds: f64) {
        self.seconds = 0.0;
        self.generations = 0.0;
        self.due_seconds = due_seconds;
    }

    fn trial_seconds(&self) -> f64 {
        LEAST_TRIAL_SECONDS.max(MOVING_SECONDS * self.leaves).max(TRIAL_SHARE * self.total_seconds)
    }

    fn tile_seconds(&self) -> f64 {
        self.leaves.max(1.0) * self.tile_seconds_per_leaf
    }

    /// `left` is the generations still to go, and `leaves` about how many there are now.
    pub fn after_tiles(&mut self, leaves: u64, left: f64) -> Algorithm {
        self.leaves = leaves as f64;
        let seconds_per_generation = self.seconds / self.generations.max(1.0);
        self.tile_seconds_per_leaf = seconds_per_generation / self.leaves.max(1.0);
        let trial = self.trial_seconds();
        if seconds_per_generation * left < TURN_TRIALS.1 * trial {
            self.begin(trial);
            return Algorithm::Tiles;
        }
        self.begin(trial);
        Algorithm::HashLife
    }

    /// `under_way` is the generations of the stride that it has not finished. `count_leaves` takes time, and gives
    /// nothing if tiles could not hold them.
    pub fn after_hashlife(
        &mut self,
        under_way: f64,
        left: f64,
        count_leaves: impl FnOnce() -> Option<u64>,
    ) -> Algorithm {
        let seconds_per_generation = self.seconds / (self.generations + under_way).max(1.0);
        let has_room = seconds_per_generation > self.tile_seconds()
            && count_leaves().inspect(|&leaves| self.leaves = leaves as f64).is_some();
        let lag = seconds_per_generation / self.tile_seconds();
        let is_hopeless = self.tile_seconds() * left > HOPELESS * self.total_seconds;
        let is_worth_moving = self.seconds > MOVING_SECONDS * self.leaves;
        if has_room && is_worth_moving && lag > if is_hopeless { 2.0 } else { 1.0 } {
            self.lag = lag;
            let trials = if is_hopeless { lag.clamp(TURN_TRIALS.0, TURN_TRIALS.1) } else { TURN_TRIALS.1 };
            self.begin(trials * self.trial_seconds());
            return Algorithm::Tiles;
        }
        let wait = LEAST_TRIAL_SECONDS.max(self.total_seconds / 4.0);
        // A stride that is still under way keeps its time, or it would never look slow.
        if self.generations > 0.0 && is_worth_moving || lag < 1.0 && self.generations > 0.0 {
            self.begin(wait);
        } else {
            self.due_seconds = self.seconds + wait;
        }
        Algorithm::HashLife
    }
}
