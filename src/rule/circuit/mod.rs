//! Turns any table of the 3×3 neighbourhood into a short circuit, which steps as many cells at once as a word has bits.

mod cases;
mod cost;
mod draft;
mod fit;
mod gate;
mod network;
mod problem;
mod rewire;
mod search;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError},
};

pub use cost::Logic;
pub use gate::{Gate, INPUTS, Input, Operation, Wire};

use self::problem::Problem;

/// Past this many, all are forgotten. Only a search through rules gets so far.
const MOST_KEPT: usize = 1024;

type Kept = HashMap<([u64; 8], Logic), Arc<OnceLock<Arc<Circuit>>>>;

static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(Mutex::default);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    /// Each takes only inputs and earlier gates, and is needed. A constant is a wire's XOR with itself.
    pub gates: Vec<Gate>,
    /// The last gate's wire, or an input if there are no gates.
    pub output: Wire,
    /// The next state is the inverse of the output.
    pub is_inverted: bool,
    /// It takes only the columns' sums and the middle cell, and is as right with the sums of columns 0 and 1 swapped.
    /// So two cells side by side can both call their own two columns 0 and 1, and share the gates on those.
    pub is_of_counts: bool,
}

impl Circuit {
    /// Bit i of the table is the next state of neighbourhood i, whose bit 8 is the north-west cell and bit 0 the
    /// south-east. The same table always gives the same circuit, and only the first time takes any work.
    pub fn of(table: [u64; 8], logic: Logic) -> Arc<Self> {
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        let place = kept.entry((table, logic)).or_default().clone();
        drop(kept);
        place.get_or_init(|| Arc::new(Self::compiled(&table, logic))).clone()
    }

    fn compiled(table: &[u64; 8], logic: Logic) -> Self {
        match Problem::of_counts(table) {
            Some(problem) => Self::solving(&problem, logic),
            None => Self::solving(&Problem::of_cells(table), logic),
        }
    }

    fn solving<const WORDS: usize>(problem: &Problem<WORDS>, logic: Logic) -> Self {
        let Problem { is_inverted, is_of_counts, .. } = *problem;
        let best = search::search(problem, logic);
        Self { gates: best.gates, output: best.output, is_inverted, is_of_counts }
    }
}
