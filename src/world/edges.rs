//! What lies beyond a board.

use serde::{Deserialize, Serialize};

use crate::rule::Rule;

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
