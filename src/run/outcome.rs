//! How a run ended up.

use serde::Serialize;

use crate::count::Count;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OutcomeKind {
    Extinct,
    Still,
    Loop,
    /// On the plane, the whole pattern comes again in another place.
    Ship,
    /// The population is steady, though gliders may fly on.
    Calm,
}

/// How far a ship moves in a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Shift {
    pub dx: i64,
    pub dy: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    pub kind: OutcomeKind,
    /// A generation.
    pub start: Count,
    pub period: Option<u64>,
    #[serde(flatten)]
    pub shift: Option<Shift>,
}

impl Outcome {
    pub fn calm(start: impl Into<Count>) -> Self {
        Self { kind: OutcomeKind::Calm, start: start.into(), period: None, shift: None }
    }

    /// For one that was counted in steps from this generation.
    pub fn counted_from(self, generation: &Count) -> Self {
        Self { start: &self.start + generation, ..self }
    }
}
