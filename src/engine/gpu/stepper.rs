//! What the GPU engine leaves to the shaders of its rule's kind.

use super::sides::Sides;
use crate::{
    gpu::{Batch, Result},
    rule::Phase,
};

pub trait Stepper: Send {
    fn generations_per_pass(&self) -> u32;

    /// Steps the current side, which is in `phase`.
    fn record_steps(&mut self, batch: &mut Batch, sides: &mut Sides, generations: u64, phase: Phase) -> Result<()>;

    /// The board has been replaced or edited.
    fn wake_all(&mut self);

    /// The board has been replaced by one that is busy all over.
    fn expect_chaos(&mut self) {
        self.wake_all();
    }

    /// From now on settled cells are stepped too.
    fn stay_awake(&mut self);

    /// Dispatches each shader, since some drivers compile only then. It may leave the spare side stale.
    fn record_warm_up(&mut self, batch: &mut Batch, sides: &Sides) -> Result<()>;

    /// How the next full pass would go, where passes differ.
    #[cfg(test)]
    fn next_mode(&mut self) -> Option<super::parts::Mode> {
        None
    }
}
