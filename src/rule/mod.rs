//! What a rule is, how it is spelled, and the circuits that compute it.

pub mod circuit;
mod error;
mod letters;
mod long_range;
mod named;
mod notation;
mod spelling;
mod symmetry;
mod table;
#[cfg(test)]
pub mod tests;

pub use error::RuleError;
pub use letters::arrangements;
pub use long_range::{LongRange, Outline};
pub use named::{NAMED_RULES, NamedRule};
pub use notation::Markers;
pub use symmetry::Symmetry;
pub use table::{Counts, Neighbourhood, Table};

use self::table::{FULL, MIDDLE, Square};

/// Those of a rule with the most states. See [`Rule::sheets`].
pub const MOST_SHEETS: usize = 9;

/// Only cells in state 1 count as neighbours: they *fire*. With more than two states, one that does not survive goes
/// through all the others before it is dead again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    law: Law,
    states: u16,
}

/// As it is spelled, with B0 as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Law {
    Near { table: Table, neighbourhood: Neighbourhood, notation: Notation },
    Far(LongRange),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Notation {
    /// Counts, with or without letters.
    Lists,
    Map,
    Wolfram(u8),
}

/// What an engine has to compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transition {
    /// By [`Phase`]. The two are the same unless the rule alternates.
    Near([Table; 2]),
    /// With a range of 2 or more.
    Far(LongRange),
}

/// The parity of the generation, under a rule that [alternates](Rule::alternates). Under others it is always even.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    #[default]
    Even,
    Odd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    LifeLike,
    Isotropic,
    Generations,
    LargerThanLife,
    Hexagonal,
    VonNeumann,
    Map,
    /// Wolfram's rules of one dimension, in which time runs down the board.
    Elementary,
}

impl Family {
    pub fn title(self) -> &'static str {
        match self {
            Self::LifeLike => "Life-like",
            Self::Isotropic => "Isotropic",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::Hexagonal => "Hexagonal",
            Self::VonNeumann => "Von Neumann",
            Self::Map => "MAP",
            Self::Elementary => "Elementary",
        }
    }
}

impl Rule {
    pub const LIFE: Rule = Rule::of_counts(Counts { birth: 0b1000, survival: 0b1100 }, Neighbourhood::Moore);
    pub const MOST_STATES: u16 = 256;

    /// With two states.
    pub const fn of_counts(counts: Counts, neighbourhood: Neighbourhood) -> Self {
        let table = Table::of_counts(counts, neighbourhood);
        Self { law: Law::Near { table, neighbourhood, notation: Notation::Lists }, states: 2 }
    }

    /// The rule's name in [`NAMED_RULES`].
    pub fn name(self) -> Option<&'static str> {
        NAMED_RULES.iter().find(|named| named.rule == self).map(|named| named.name)
    }

    /// Its name if it has one, and else its spelling.
    pub fn title(self) -> String {
        self.name().map_or_else(|| self.to_string(), str::to_owned)
    }

    pub fn states(self) -> u16 {
        self.states
    }

    /// The sheets of bits that hold its states: one for "not dead", and the binary digits of the state less one.
    pub fn sheets(self) -> usize {
        1 + (u16::BITS - (self.states - 2).leading_zeros()) as usize
    }

    /// How far a change can travel in one generation.
    pub fn range(self) -> u32 {
        match self.law {
            Law::Near { .. } => 1,
            Law::Far(far) => far.range,
        }
    }

    pub fn family(self) -> Family {
        let Law::Near { table, neighbourhood, notation } = self.law else { return Family::LargerThanLife };
        match (neighbourhood, notation) {
            _ if self.states > 2 => Family::Generations,
            (Neighbourhood::Hexagonal, _) => Family::Hexagonal,
            (Neighbourhood::VonNeumann, _) => Family::VonNeumann,
            (Neighbourhood::Moore, Notation::Map) => Family::Map,
            (Neighbourhood::Moore, Notation::Wolfram(_)) => Family::Elementary,
            (Neighbourhood::Moore, Notation::Lists) if table.counts(neighbourhood).is_some() => Family::LifeLike,
            (Neighbourhood::Moore, Notation::Lists) => Family::Isotropic,
        }
    }

    pub fn is_hexagonal(self) -> bool {
        matches!(self.law, Law::Near { neighbourhood: Neighbourhood::Hexagonal, .. })
    }

    /// Its counts, if it is spelled as plain counts of eight neighbours, with two states and no B0.
    pub fn plain_counts(self) -> Option<Counts> {
        match self.law {
            Law::Near { table, neighbourhood: Neighbourhood::Moore, notation: Notation::Lists } if self.states == 2 => {
                table.counts(Neighbourhood::Moore).filter(|_| !table.get(0))
            }
            Law::Near { .. } | Law::Far(_) => None,
        }
    }

    /// Where a cell's neighbours are, counted from it.
    pub fn neighbours(self) -> Vec<(i32, i32)> {
        match self.law {
            Law::Near { neighbourhood, .. } => table::offsets(neighbourhood.cells()).collect(),
            Law::Far(far) => far.offsets().filter(|&offset| offset != (0, 0)).collect(),
        }
    }

    /// The turns and reflections that change nothing about it, with the identity first.
    pub fn symmetries(self) -> Vec<Symmetry> {
        let mut symmetries = if self.is_hexagonal() { Symmetry::of_hexagons() } else { Symmetry::of_squares() };
        if let Law::Near { table, neighbourhood, .. } = self.law {
            symmetries.retain(|symmetry| symmetry.keeps(&table, neighbourhood.cells() | MIDDLE));
        }
        symmetries
    }

    /// Under B0 empty space comes alive. As in Golly, the cells that Petri holds are those that differ from that
    /// background. This says if it is alive in even and in odd generations.
    fn background(&self) -> [bool; 2] {
        match &self.law {
            Law::Near { table, .. } if self.states == 2 && table.get(0) => [table.get(FULL), true],
            Law::Near { .. } | Law::Far(_) => [false; 2],
        }
    }

    /// Whether its cells are those that differ from a background that is at times alive.
    pub fn hides_background(self) -> bool {
        self.background() != [false; 2]
    }

    /// Whether even and odd generations are stepped differently, as under B0 without survival in a full field.
    pub fn alternates(self) -> bool {
        self.background() == [false, true]
    }

    /// The phase so many generations after `phase`. Only their parity counts.
    pub fn phase_after(self, phase: Phase, generations: u64) -> Phase {
        if self.alternates() && (phase as u64 ^ generations) & 1 == 1 { Phase::Odd } else { Phase::Even }
    }

    /// Whether empty space stays empty. It does not under B0 in Generations or Larger than Life.
    pub fn keeps_vacuum(self) -> bool {
        match self.law {
            Law::Near { table, .. } => self.states == 2 || !table.get(0),
            Law::Far(far) => far.birth[0] > 0,
        }
    }

    pub fn transition(self) -> Transition {
        match self.law {
            Law::Near { table, .. } => Transition::Near(match self.background() {
                [false, false] => [table; 2],
                [false, true] => [table.with_output_inverted(), table.with_input_inverted()],
                [true, _] => [table.with_input_inverted().with_output_inverted(); 2],
            }),
            Law::Far(far) if far.range == 1 => {
                let cells: Square = far.offsets().map(table::square_of).sum();
                let lives = |square: Square| far.totals(square & MIDDLE != 0).contains(&(square & cells).count_ones());
                Transition::Near([Table::from_fn(lives); 2])
            }
            Law::Far(far) => Transition::Far(far),
        }
    }

    /// The rule's definition, which every engine is tested against. `is_firing` tells of the cell at an offset.
    pub fn next_state(&self, phase: Phase, state: u8, is_firing: impl Fn(i32, i32) -> bool) -> u8 {
        let lives = || match &self.law {
            Law::Near { table, .. } => {
                let background = self.background();
                let mut square = 0;
                for place in 0..9 {
                    let fires = if place == 4 { state == 1 } else { is_firing(place % 3 - 1, place / 3 - 1) };
                    square = square << 1 | Square::from(fires != background[phase as usize]);
                }
                table.get(square) != background[1 - phase as usize]
            }
            Law::Far(far) => {
                let counts = |&(x, y): &(i32, i32)| match (x, y) {
                    (0, 0) => far.counts_middle && state == 1,
                    _ => is_firing(x, y),
                };
                let [least, most] = if state == 1 { far.survival } else { far.birth };
                (least..=most).contains(&(far.offsets().filter(counts).count() as u32))
            }
        };
        match state {
            0 | 1 if lives() => 1,
            0 => 0,
            _ if u16::from(state) + 1 < self.states => state + 1,
            _ => 0,
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
