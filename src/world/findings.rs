//! What a run has found out. Stepping could find all of it again, but that may take as long as the run did.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Board, Rect, Size, World};
use crate::rule::Rule;

/// Everything is counted in steps since the run's start. The field names are part of the save format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    pub furthest: u64,
    pub repeat: Option<Period>,
    pub calm: Option<Calmed>,
    pub edge: EdgeContact,
    /// Steps and their populations, in order.
    pub populations: Vec<(u64, u64)>,
    /// Worlds of the run besides its start and its present one. The first of its loop is always one of the three.
    #[serde(skip)]
    pub checkpoints: BTreeMap<u64, World>,
}

/// The first step whose board comes again, and how many steps later it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    pub steps: u64,
    pub period: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calmed {
    pub steps: u64,
    /// False if the run was resumed on its way, and so may have calmed down before it was watched.
    pub is_first: bool,
}

/// Whether a pattern has come within its rule's range of what lies beyond a board that Petri sized for it. From the
/// step after that, it may differ from the same pattern in open space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EdgeContact {
    /// The user or the file chose the board, so its edges are meant.
    #[default]
    Unwatched,
    NotBefore(u64),
    At(u64),
}

impl EdgeContact {
    pub fn watching(start: &Board, rule: Rule) -> Self {
        Self::NotBefore(start.bounding_box().map_or(0, |live| Self::steps_across(Self::gap(live, start.size()), rule)))
    }

    /// The fewest steps until a pattern with such a gap is in contact. Nothing travels faster than a range a
    /// generation, unless empty space comes alive, which it then does everywhere at once.
    pub fn steps_across(gap: u32, rule: Rule) -> u64 {
        if rule.keeps_vacuum() { (gap / rule.range()).into() } else { 0 }
    }

    /// The cells from `live` to the outermost ones of a board.
    pub fn gap(live: Rect, board: Size) -> u32 {
        let right = board.width - live.columns().end;
        let below = board.height - live.rows().end;
        live.x.min(live.y).min(right).min(below)
    }

    /// Of a run that has watched the edge.
    pub fn was_before(self, steps: u64) -> bool {
        matches!(self, Self::At(contact) if contact < steps)
    }

    /// Of a run that has not.
    pub fn may_be_before(self, steps: u64) -> bool {
        matches!(self, Self::NotBefore(contact) | Self::At(contact) if contact < steps)
    }

    /// For a run that starts again from a board of which nothing is known.
    pub fn restarted(self) -> Self {
        if self == Self::Unwatched { self } else { Self::NotBefore(0) }
    }
}
