//! What the states in a file mean under its rule.

use super::Fault;
use crate::rule::{Markers, Rule};

/// Of `A` to `X`.
pub const LETTERS: u32 = 24;

/// Under a History or Super rule, this state is never born and kills its neighbours.
const BOUNDARY: u32 = 6;
const BOUNDARY_WARNING: &str = "the pattern has boundary cells (state 6), which in Golly kill the cells that touch \
     them; Petri takes them for dead cells, so it may run differently";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    /// The rule's own, of which there are so many.
    Own(u32),
    /// Those of a History or Super rule. The odd ones are live.
    Markers { count: u32, has_boundary: bool },
    /// MCell keeps the age of a two-state cell, as its colour.
    Colours,
}

impl States {
    pub fn of(rule: Rule, markers: Option<Markers>) -> Self {
        match markers {
            None => Self::Own(rule.states().into()),
            Some(Markers::History) => Self::Markers { count: 7, has_boundary: false },
            Some(Markers::Super) => Self::Markers { count: 26, has_boundary: false },
        }
    }

    pub fn are_markers(self) -> bool {
        matches!(self, Self::Markers { .. })
    }

    /// The cell's state under the rule that Petri runs.
    pub fn read(&mut self, state: u32) -> Result<u8, Fault> {
        match self {
            Self::Own(count) | Self::Markers { count, .. } if state >= *count => {
                Err(Fault::NoSuchState { state, count: *count })
            }
            Self::Own(_) => Ok(state as u8),
            Self::Markers { has_boundary, .. } => {
                *has_boundary |= state == BOUNDARY;
                Ok(state as u8 % 2)
            }
            Self::Colours => Ok((state != 0).into()),
        }
    }

    /// Of what was read and is not followed.
    pub fn warning(self) -> Option<&'static str> {
        matches!(self, Self::Markers { has_boundary: true, .. }).then_some(BOUNDARY_WARNING)
    }
}

/// Of one cell, given a word from each sheet.
pub fn state_at(words: &[u64], bit: u32) -> u8 {
    let age = words[1..].iter().rfold(0, |age: u8, word| age << 1 | (word >> bit & 1) as u8);
    if words[0] >> bit & 1 == 1 { age.saturating_add(1) } else { 0 }
}

pub fn is_on_sheet(state: u8, sheet: usize) -> bool {
    state != 0 && (sheet == 0 || (state - 1) >> (sheet - 1) & 1 == 1)
}
