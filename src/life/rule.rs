//! What decides the next generation: a birth and survival rule, and the board's edges.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edges {
    /// Opposite sides are joined.
    #[default]
    Wrap,
    /// Cells beyond the border are empty at every generation.
    Dead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Laws {
    pub rule: Rule,
    pub edges: Edges,
}

/// A two-state rule without B0. Bit n of each mask stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("the rule {0:?} has B0, birth with no neighbours, which Petri does not run")]
    BirthFromNothing(String),
    #[error("unknown rule {0:?}; write the birth and survival counts, as in B3/S23")]
    Unknown(String),
}

impl Rule {
    pub const LIFE: Rule = Rule { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub fn birth_mask(self) -> u32 {
        self.birth.into()
    }

    pub fn survival_mask(self) -> u32 {
        self.survival.into()
    }

    pub fn next_state(self, alive: bool, live_neighbours: u32) -> bool {
        (if alive { self.survival } else { self.birth }) >> live_neighbours & 1 == 1
    }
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

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let mask = |counts: &str| counts.chars().try_fold(0, |mask: u16, count| Some(mask | 1 << count.to_digit(9)?));
        let read = |text: &str| {
            let (birth, survival) = text.strip_prefix('B')?.split_once("/S")?;
            Some(Rule { birth: mask(birth)?, survival: mask(survival)? })
        };
        match read(&text.to_ascii_uppercase()) {
            Some(rule) if rule.birth & 1 == 0 => Ok(rule),
            Some(_) => Err(RuleError::BirthFromNothing(text.to_owned())),
            None => Err(RuleError::Unknown(text.to_owned())),
        }
    }
}
