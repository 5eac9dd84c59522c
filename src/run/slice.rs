//! One slice of a run: how many generations it takes, and which of them get a digest.

use std::time::Duration;

use super::{Engine, Pace, Result, calm, watch::Watch};
use crate::engine::{Digest, Pending};

/// How closely a run is watched for repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scrutiny {
    None,
    /// Nearly free, but notices a repeat some way past it.
    Sampled,
    /// Sampled often enough to notice a calm too.
    Calm,
    EveryGeneration,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Paces {
    /// For plain or sampled stepping.
    pub sampled: Pace,
    /// For the far slower digest at every generation.
    close: Pace,
}

impl Paces {
    pub fn at_spacing(&mut self, spacing: u64) -> &mut Pace {
        if spacing == 1 { &mut self.close } else { &mut self.sampled }
    }
}

pub struct Slice {
    /// The run's steps before it.
    pub first: u64,
    /// The steps between its digests, of which the last is of the board that it ends on.
    pub spacing: u64,
    pub generations: u64,
    pub scrutiny: Scrutiny,
    pub work: Pending,
}

impl Slice {
    /// Gives the engine about `time` of work, of `most` generations at most.
    pub fn start(
        engine: &mut dyn Engine,
        Paces { sampled, close }: Paces,
        first: u64,
        most: u64,
        time: Duration,
        scrutiny: Scrutiny,
    ) -> Result<Self> {
        let pass = engine.generations_per_pass();
        let fitting = sampled.slice(time, pass).min(most);
        let (spacing, count) = match scrutiny {
            Scrutiny::None => (fitting, 0),
            Scrutiny::Sampled => Watch::plan(first, fitting, u64::MAX),
            Scrutiny::Calm => Watch::plan(first, fitting, calm::SPACING),
            Scrutiny::EveryGeneration => (1, most),
        };
        // Digests of every generation are cheaper by the pass, if a pass is quick enough to be taken whole.
        let unit = if sampled.slice(time, pass) >= 4 * pass { pass } else { 1 };
        let count = if spacing == 1 { count.min(close.slice(time, unit)) } else { count };
        let work = engine.start(spacing, count as usize)?;
        Ok(Self { first, spacing, generations: spacing * count.max(1), scrutiny, work })
    }

    /// Waits for the engine, and returns the digests with their steps.
    pub fn finish(self) -> Result<Vec<(u64, Digest)>> {
        let digests = self.work.finish()?.into_iter().zip(1..);
        Ok(digests.map(|(digest, number)| (self.first + number * self.spacing, digest)).collect())
    }
}
