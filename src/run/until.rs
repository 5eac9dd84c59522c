//! The searches that step a run to their end in one call.

use std::time::Duration;

use super::{Outcome, PROOF_STEPS, Repeat, Run, Scrutiny, patches::Patches, watch::Watch};
use crate::{cancel::CancelToken, engine::Result};

const SLICE: Duration = Duration::from_millis(10);

/// Where a run comes to rest.
#[derive(Clone, Debug)]
pub enum Rest {
    /// From this step.
    Calm(u64),
    Repeat(Repeat),
}

impl Rest {
    pub fn outcome(&self, first_generation: u64) -> Outcome {
        match self {
            Self::Calm(steps) => Outcome::calm(first_generation.saturating_add(*steps)),
            Self::Repeat(repeat) => repeat.outcome(first_generation),
        }
    }

    /// The last step that it takes to show it.
    pub fn proven_at(&self) -> u64 {
        match self {
            Self::Calm(steps) => steps + PROOF_STEPS,
            Self::Repeat(repeat) => repeat.steps + repeat.period,
        }
    }
}

impl Run {
    /// Steps until the board repeats, `limit` steps are taken, or it is cancelled. The run is left at the
    /// repeat's start, at the limit, or where it was stopped.
    pub fn until_settled(&mut self, limit: Option<u64>, token: &CancelToken) -> Result<Option<Repeat>> {
        self.watch = Watch::new(limit);
        self.first_repeat(limit.unwrap_or(u64::MAX), token)
    }

    /// As [`Run::until_settled`], for a calm that is proven within the limit, or a loop that is never calm.
    pub fn until_calm(&mut self, limit: Option<u64>, token: &CancelToken) -> Result<Option<Rest>> {
        self.watch = Watch::new(limit);
        let limit = limit.unwrap_or(u64::MAX);
        if let Some(start) = self.first_calm(limit, token)? {
            return Ok(self.go_to(start, token)?.then_some(Rest::Calm(start)));
        }
        let searched = self.steps;
        let Some(repeat) = self.first_repeat(limit, token)? else { return Ok(None) };

        // A calm that has not begun within the loop's first round never will.
        let last_chance = repeat.steps + repeat.period + PROOF_STEPS;
        if searched < last_chance {
            let is_calm_after_all = self.first_calm(last_chance, token)?.is_some();
            if is_calm_after_all || self.steps < last_chance {
                self.go_to(searched, &CancelToken::never())?;
                return Ok(None);
            }
            self.jump(repeat.steps, repeat.world.clone())?;
        }
        Ok(Some(Rest::Repeat(repeat)))
    }

    /// Says whether it got there.
    pub(super) fn go_to(&mut self, steps: u64, token: &CancelToken) -> Result<bool> {
        self.approach(steps)?;
        while self.steps < steps && token.allows_more(self.steps) {
            self.advance(steps - self.steps, SLICE, Scrutiny::None)?;
        }
        Ok(self.steps == steps)
    }

    /// The start of the first calm, if it is proven by `limit`. It gives up once a loop has had its chance.
    fn first_calm(&mut self, limit: u64, token: &CancelToken) -> Result<Option<u64>> {
        let mut end = limit;
        self.suspicious = true;
        while token.allows_more(self.steps) {
            if let Some(suspect) = self.calm_suspect() {
                let calm = self.lend_engine(|engine| suspect.confirm(engine, token))?;
                if let Some(start) = calm.and_then(|calm| self.learn(calm)) {
                    if start + PROOF_STEPS <= limit {
                        return Ok(Some(start));
                    }
                    return self.go_to(limit, token).map(|_| None);
                }
            } else if self.steps >= end {
                break;
            } else if self.advance(end - self.steps, SLICE, Scrutiny::Calm)?.is_some() {
                self.suspicious = false;
                end = end.min(self.steps.saturating_add(PROOF_STEPS));
            }
        }
        Ok(None)
    }

    fn first_repeat(&mut self, limit: u64, token: &CancelToken) -> Result<Option<Repeat>> {
        self.suspicious = true;
        // Going a spacing past the limit, generation by generation, finds any repeat that fell within it.
        let past = Watch::spacing(limit).min(limit);
        let end = limit.saturating_add(past);
        let mut at_limit = None;
        let mut found = None;
        while self.steps < end && found.is_none() && token.allows_more(self.steps.min(limit)) {
            if self.steps == limit {
                at_limit = Some(self.world()?);
                let budget = Duration::from_secs_f64(2.0 * past as f64 * self.paces.sampled.seconds_per_generation());
                if Patches::new(self.engine.rule())?.rule_out_a_repeat(&self.checkpoints, budget)? {
                    return Ok(None);
                }
                self.watch.observe(limit, self.engine.digest()?);
            }
            let suspect = match at_limit {
                None => self.advance(limit - self.steps, SLICE, Scrutiny::Sampled)?,
                Some(_) => self.advance(end - self.steps, SLICE, Scrutiny::EveryGeneration)?,
            };
            if let Some(suspect) = suspect {
                found = self.lend_engine(|engine| suspect.confirm(engine, token))?;
            }
        }
        let repeat = found.filter(|repeat| repeat.steps + repeat.period <= limit);
        match (&repeat, at_limit) {
            (Some(repeat), _) => self.jump(repeat.steps, repeat.world.clone())?,
            (None, Some(world)) => self.jump(limit, world)?,
            (None, None) => {}
        }
        Ok(repeat)
    }
}
