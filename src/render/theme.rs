//! The board's colours.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
    /// Green newborns that turn violet with age, and long trails
    Aurora,
    /// Fire colours, with activity glowing as heat
    Ember,
    /// Yellow shoots that grow green
    Meadow,
}
