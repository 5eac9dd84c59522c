//! What a rule is, how it is spelled, and the circuits that compute it.

pub mod circuit;
mod error;
mod formula;
mod named;
mod notation;

use std::fmt;

pub use error::RuleError;
pub use formula::Formula;
pub use named::NAMED_RULES;

/// A two-state rule without B0. Bit n of each mask stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    pub const LIFE: Rule = Rule::from_digits(b"3", b"23");

    /// Each list holds only the digits 0 to 8.
    const fn from_digits(birth: &[u8], survival: &[u8]) -> Self {
        Self { birth: mask(birth), survival: mask(survival) }
    }

    /// The rule's name in [`NAMED_RULES`].
    pub fn name(self) -> Option<&'static str> {
        NAMED_RULES.iter().find(|named| named.rule == self).map(|named| named.name)
    }

    /// Its name if it has one, and else its counts.
    pub fn title(self) -> String {
        self.name().map_or_else(|| self.to_string(), str::to_owned)
    }

    pub fn birth_mask(self) -> u32 {
        self.birth.into()
    }

    pub fn survival_mask(self) -> u32 {
        self.survival.into()
    }

    /// The rule's definition, which every engine is tested against.
    pub fn next_state(self, alive: bool, live_neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        (counts >> live_neighbours) & 1 == 1
    }
}

const fn mask(digits: &[u8]) -> u16 {
    let mut mask = 0;
    let mut index = 0;
    while index < digits.len() {
        mask |= 1 << (digits[index] - b'0');
        index += 1;
    }
    mask
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = |mask: u16| {
            (0..=8).filter(|count| mask >> count & 1 == 1).map(|count| count.to_string()).collect::<String>()
        };
        write!(f, "B{}/S{}", counts(self.birth), counts(self.survival))
    }
}
