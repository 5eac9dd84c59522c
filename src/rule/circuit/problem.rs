//! A table, as the cases that a search must get right.

use super::{
    cases::{Cases, Wanted},
    gate::{INPUTS, Input, MIDDLE, Wire, cell, ones, twos},
};

pub struct Problem<const WORDS: usize> {
    /// An input that may not be used is never 1.
    pub inputs: [Cases<WORDS>; INPUTS.len()],
    /// Never on in case 0, in which every wire is 0.
    pub wanted: Wanted<WORDS>,
    /// The table is the inverse of what is wanted.
    pub is_inverted: bool,
    /// Only the columns' sums and the middle cell may be used.
    pub is_of_counts: bool,
    /// The cells that the table looks at.
    pub cells: Vec<Wire>,
}

const NEIGHBOURHOODS: usize = 512;

fn entry(table: &[u64; 8], neighbourhood: usize) -> bool {
    table[neighbourhood / 64] >> (neighbourhood % 64) & 1 == 1
}

/// A cell's bit in the number of a neighbourhood.
fn bit(cell: Wire) -> usize {
    256 >> cell
}

fn value(input: Input, neighbourhood: usize) -> bool {
    let is_alive = |column: usize, row: usize| neighbourhood & bit(cell(column, row)) != 0;
    let sum = |column: usize| (0..3).filter(|&row| is_alive(column, row)).count();
    match input {
        Input::Cell { column, row } => is_alive(column, row),
        Input::Ones { column } => sum(column) % 2 == 1,
        Input::Twos { column } => sum(column) >= 2,
    }
}

/// The first neighbourhood with this middle cell and this many live neighbours.
fn example(is_alive: bool, neighbours: usize) -> usize {
    let around = (0..9).filter(|&cell| cell != MIDDLE).take(neighbours).map(bit).sum::<usize>();
    around + usize::from(is_alive) * bit(MIDDLE)
}

impl Problem<8> {
    /// A case is a neighbourhood.
    pub fn of_cells(table: &[u64; 8]) -> Self {
        let is_inverted = entry(table, 0);
        let on = Cases::matching(|case| entry(table, case) != is_inverted);
        let matters =
            |&cell: &Wire| (0..NEIGHBOURHOODS).any(|case| entry(table, case) != entry(table, case ^ bit(cell)));
        Self {
            inputs: INPUTS.map(|input| Cases::matching(|case| value(input, case))),
            wanted: Wanted { on, off: !on },
            is_inverted,
            is_of_counts: false,
            cells: (0..9).filter(matters).collect(),
        }
    }
}

impl Problem<2> {
    /// A case is two bits for each column's sum, and one for the middle cell, which may be in column 0 or 1.
    /// Gives nothing if the table does more than count eight neighbours.
    pub fn of_counts(table: &[u64; 8]) -> Option<Self> {
        let only_counts = (0..NEIGHBOURHOODS).all(|case| {
            let neighbours = (case & !bit(MIDDLE)).count_ones() as usize;
            entry(table, case) == entry(table, example(case & bit(MIDDLE) != 0, neighbours))
        });
        if !only_counts {
            return None;
        }
        let mut inputs = [Cases::NONE; INPUTS.len()];
        for (index, wire) in [ones(0), twos(0), ones(1), twos(1), ones(2), twos(2), MIDDLE].into_iter().enumerate() {
            inputs[wire] = Cases::matching(|case| case >> index & 1 == 1);
        }
        let is_inverted = entry(table, 0);
        let outcome = |case: usize| {
            let pair = case % 4 + case / 4 % 4;
            let third = case / 16 % 4;
            let is_alive = case >= 64;
            let others_in_pair = pair.checked_sub(is_alive.into()).filter(|&others| others <= 5)?;
            Some(entry(table, example(is_alive, others_in_pair + third)) != is_inverted)
        };
        let on = Cases::matching(|case| outcome(case) == Some(true));
        let off = Cases::matching(|case| outcome(case) == Some(false));
        Some(Self { inputs, wanted: Wanted { on, off }, is_inverted, is_of_counts: true, cells: (0..9).collect() })
    }
}
