//! Turns two equal digests into an exact first generation and period, proven on whole boards.

use std::ops::Range;

use super::{
    Engine, Pace, Result,
    checkpoints::Checkpoints,
    outcome::{Outcome, OutcomeKind},
    patches::Patches,
};
use crate::{cancel::CancelToken, engine::EngineError, world::World};

const FIRST_STRIDE: u64 = 1 << 14;

/// The first board of a run that comes again.
#[derive(Clone, Debug)]
pub struct Repeat {
    pub steps: u64,
    pub period: u64,
    pub world: World,
}

impl Repeat {
    pub fn outcome(&self, first_generation: u64) -> Outcome {
        let kind = match self.period {
            1 if self.world.is_empty() => OutcomeKind::Extinct,
            1 => OutcomeKind::Still,
            _ => OutcomeKind::Loop,
        };
        Outcome {
            kind,
            start: first_generation.saturating_add(self.steps).into(),
            period: Some(self.period),
            shift: None,
        }
    }
}

/// Two steps of a run that had the same digest, and all that is needed to look into it on another thread.
#[derive(Clone, Debug)]
pub struct Suspect {
    pub(super) earlier: u64,
    pub(super) later: u64,
    /// How far before `earlier` the digest before it was taken, at most.
    pub(super) spacing: u64,
    /// A board from `later` or after, and its steps.
    pub(super) latest: (u64, World),
    pub(super) checkpoints: Checkpoints,
}

impl Suspect {
    /// Overwrites the engine's board. Gives nothing if the digests agreed by chance, or once it is cancelled.
    pub fn confirm(&self, engine: &mut dyn Engine, token: &CancelToken) -> Result<Option<Repeat>> {
        match (Search { suspect: self, engine, token, pace: Pace::default() }).repeat() {
            Ok(repeat) => Ok(Some(repeat)),
            Err(Abandoned::Failed(error)) => Err(error),
            Err(Abandoned::Stopped | Abandoned::Coincidence) => Ok(None),
        }
    }
}

enum Abandoned {
    Stopped,
    Coincidence,
    Failed(EngineError),
}

impl From<EngineError> for Abandoned {
    fn from(error: EngineError) -> Self {
        Self::Failed(error)
    }
}

type Found<T> = std::result::Result<T, Abandoned>;

/// A board and the one a period after it. They are equal from the loop's start on, and never before.
struct Probe {
    steps: u64,
    world: World,
    /// Left out when it equals `world`.
    ahead: Option<World>,
}

/// The loop starts after `outside`, and no later than `inside`.
struct Bracket {
    outside: Probe,
    inside: Repeat,
}

impl Bracket {
    fn open(&self) -> Range<u64> {
        self.outside.steps + 1..self.inside.steps
    }
}

struct Search<'a> {
    suspect: &'a Suspect,
    engine: &'a mut dyn Engine,
    token: &'a CancelToken,
    pace: Pace,
}

impl Search<'_> {
    fn repeat(&mut self) -> Found<Repeat> {
        let Suspect { earlier, spacing, latest, checkpoints, .. } = self.suspect;
        let period = self.period()?;
        let mut inside = Repeat { steps: latest.0, period, world: latest.1.clone() };
        let mut before = *earlier;
        let outside = loop {
            let (steps, checkpoint) = checkpoints.at_or_before(before.saturating_sub(1));
            checkpoint.load_into(self.engine)?;
            let probe = self.probe(steps, checkpoint.world()?, period)?;
            if probe.ahead.is_some() {
                break probe;
            }
            inside = Repeat { steps, period, world: probe.world };
            before = steps;
            if steps == 0 {
                return Ok(inside);
            }
        };
        // The loop most likely starts between the matching digest and the one before it.
        let mut bracket = Bracket { outside, inside };
        let likely = earlier.saturating_sub(*spacing);
        // But a run that was resumed inside its loop may lie any distance past that start, so the way there is tried
        // in doubling strides.
        let mut stride = FIRST_STRIDE.max(period.saturating_mul(4));
        while stride < likely.min(bracket.inside.steps).saturating_sub(bracket.outside.steps) {
            let steps = bracket.outside.steps + stride;
            self.narrow(&mut bracket, steps)?;
            stride = stride.saturating_mul(2);
        }
        self.narrow(&mut bracket, likely)?;
        if let Some(start) = self.likely_start(&bracket)? {
            self.narrow(&mut bracket, start - 1)?;
            self.narrow(&mut bracket, start)?;
        }
        self.narrow(&mut bracket, *earlier)?;
        while !bracket.open().is_empty() {
            let middle = bracket.outside.steps.midpoint(bracket.inside.steps);
            self.narrow(&mut bracket, middle)?;
        }
        Ok(bracket.inside)
    }

    /// Finds out which side of the loop's start `steps` lies on, unless that is known.
    fn narrow(&mut self, bracket: &mut Bracket, steps: u64) -> Found<()> {
        if bracket.open().contains(&steps) {
            let period = bracket.inside.period;
            let probe = self.moved(&bracket.outside, steps, period)?;
            match probe.ahead {
                Some(_) => bracket.outside = probe,
                None => bracket.inside = Repeat { steps, period, world: probe.world },
            }
        }
        Ok(())
    }

    /// The last of a soup's activity is in one small spot, and stepping that alone saves most of the probes.
    fn likely_start(&self, bracket: &Bracket) -> Result<Option<u64>> {
        let Probe { steps, world, ahead: Some(ahead) } = &bracket.outside else { return Ok(None) };
        let most = self.suspect.earlier.saturating_sub(*steps);
        Ok(Patches::new(self.engine.rule())?.meeting([world, ahead], most)?.map(|met| steps + met))
    }

    /// The true period divides the distance between the two digests.
    fn period(&mut self) -> Found<u64> {
        let distance = self.suspect.later - self.suspect.earlier;
        let world = &self.suspect.latest.1;
        let small: Vec<u64> = (1..=distance.isqrt()).filter(|&divisor| distance.is_multiple_of(divisor)).collect();
        self.engine.restore(world)?;
        let digest = self.engine.digest()?;
        let mut taken = 0;
        for divisor in small.iter().copied().chain(small.iter().rev().map(|divisor| distance / divisor)) {
            self.step(divisor - taken)?;
            taken = divisor;
            if self.engine.digest()? == digest && self.engine.capture()? == *world {
                return Ok(divisor);
            }
        }
        Err(Abandoned::Coincidence)
    }

    /// The engine must hold `world`.
    fn probe(&mut self, steps: u64, world: World, rest_of_period: u64) -> Found<Probe> {
        self.step(rest_of_period)?;
        let ahead = Some(self.engine.capture()?).filter(|ahead| *ahead != world);
        Ok(Probe { steps, world, ahead })
    }

    fn moved(&mut self, from: &Probe, steps: u64, period: u64) -> Found<Probe> {
        let distance = steps - from.steps;
        self.engine.restore(&from.world)?;
        self.step(distance)?;
        let world = self.engine.capture()?;
        match &from.ahead {
            Some(ahead) if distance < period => {
                self.engine.restore(ahead)?;
                self.probe(steps, world, distance)
            }
            _ => self.probe(steps, world, period),
        }
    }

    fn step(&mut self, generations: u64) -> Found<()> {
        if self.pace.step_all(self.engine, generations, self.token)? { Ok(()) } else { Err(Abandoned::Stopped) }
    }
}
