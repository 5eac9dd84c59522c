//! Shares out the work between many drafts, and gives more and more of it to the best.

use fastrand::Rng;

use super::{
    cost::Logic,
    draft::{Approach, draft},
    problem::Problem,
    rewire::{Candidate, Walk},
};

/// One for each round. Half of the walks drop out before each, so that one is left for the last.
const CAUTIONS: [u32; 5] = [7, 9, 14, 22, 40];
const DRAFTS: usize = 1 << CAUTIONS.len();
/// A few milliseconds.
const WORK_PER_GATE: usize = 60_000;
/// Long circuits gain little from more work, and would keep their user waiting.
const MOST_WORK: usize = 40 * WORK_PER_GATE;

pub fn search<const WORDS: usize>(problem: &Problem<WORDS>, logic: Logic) -> Candidate {
    let mut random = Rng::with_seed(1);
    let mut walks: Vec<Walk<WORDS>> = Vec::new();
    for approach in Approach::ALL.into_iter().cycle().take(DRAFTS) {
        let (gates, output) = draft(problem, approach, &mut random);
        walks.push(Walk::new(problem, logic, gates, output));
    }
    walks.sort_by_key(|walk| walk.best.cost);
    let work = MOST_WORK.min(WORK_PER_GATE * walks[0].best.gates.len());
    for caution in CAUTIONS {
        walks.truncate(walks.len() / 2);
        let share = work / CAUTIONS.len() / walks.len();
        walks.iter_mut().for_each(|walk| walk.go_on(share, caution, &mut random));
        walks.sort_by_key(|walk| walk.best.cost);
    }
    walks.swap_remove(0).best
}
