//! A copy of a board that stays with its engine.

use std::{any::Any, fmt::Debug, time::Duration};

use super::Result;
use crate::{
    rule::Phase,
    world::{Board, Bounds, Rect},
};

/// A board that an engine has put by in its own memory. It is lost with that engine's device.
pub trait Kept: Any + Debug + Send + Sync {
    fn bounds(&self) -> Bounds;

    fn phase(&self) -> Phase;

    fn read(&self, rect: Rect) -> Result<Board>;

    /// About how long its engine took to keep it.
    fn cost(&self) -> Duration;
}
