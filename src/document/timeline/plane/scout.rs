//! Runs ahead of a small pattern on a thread of its own, for a little while, to find out where it ends up.

use std::{
    sync::mpsc::{self, Receiver, TryRecvError},
    time::{Duration, Instant},
};

use crate::{
    cancel::CancelToken,
    count::Count,
    engine::PlaneDevice,
    run::{Outcome, OutcomeKind, plane::Search},
    world::{PlaneSnapshot, Tree},
};

/// A larger pattern would take the cores from the run, and not settle in time anyway.
const MOST_LEAVES: u64 = 1024;
const MOST_STEPS: u64 = 1 << 20;
const MOST_TIME: Duration = Duration::from_secs(5);
const SHARE_OF_MEMORY: f64 = 0.125;

pub struct Settled {
    /// Counted in steps.
    pub outcome: Outcome,
    /// The plane at the outcome's start.
    tree: Tree,
}

impl Settled {
    /// It is not given away before the run has shown it.
    pub fn shown_by(&self, steps: &Count) -> Option<Outcome> {
        let round = self.outcome.period.filter(|_| matches!(self.outcome.kind, OutcomeKind::Loop | OutcomeKind::Ship));
        (*steps >= &self.outcome.start + round.unwrap_or(0)).then(|| self.outcome.clone())
    }

    /// The last step by `target` at which its plane is known to come round.
    pub fn last_round_by(&self, target: &Count) -> Option<(Count, Tree)> {
        let Outcome { start, period, shift, .. } = &self.outcome;
        let steps = match period.filter(|_| shift.is_none()) {
            Some(period) => target.saturating_sub(&(&target.saturating_sub(start) % period).into()),
            None => start.clone(),
        };
        (start <= target).then(|| (steps, self.tree.clone()))
    }
}

#[derive(Default)]
pub enum Scout {
    #[default]
    Waiting,
    Out(Trip),
    Back(Option<Settled>),
}

/// Dropping it stops the thread.
pub struct Trip {
    result: Receiver<Option<Settled>>,
    token: CancelToken,
    ends_at: Instant,
}

impl Drop for Trip {
    fn drop(&mut self) {
        self.token.cancel();
    }
}

impl Scout {
    /// It goes only once. If it fails, the run merely has no outcome to tell of.
    pub fn set_out(&mut self, device: &PlaneDevice, first: &PlaneSnapshot) {
        if !matches!(self, Self::Waiting) {
            return;
        }
        *self = Self::Back(None);
        if first.start.leaves() > MOST_LEAVES {
            return;
        }
        let token = CancelToken::default();
        let device = device.with_share(SHARE_OF_MEMORY).with_algorithm(None);
        let search = Search::new(&device, &first.start, first.rule, &token);
        let (sender, result) = mpsc::channel();
        if std::thread::Builder::new().spawn(move || drop(sender.send(explore(search)))).is_ok() {
            *self = Self::Out(Trip { result, token, ends_at: Instant::now() + MOST_TIME });
        }
    }

    /// Says whether it is still out.
    pub fn poll(&mut self) -> bool {
        let Self::Out(trip) = self else { return false };
        match trip.result.try_recv() {
            Err(TryRecvError::Empty) if Instant::now() < trip.ends_at => return true,
            result => *self = Self::Back(result.ok().flatten()),
        }
        false
    }

    pub fn settled(&self) -> Option<&Settled> {
        if let Self::Back(settled) = self { settled.as_ref() } else { None }
    }
}

fn explore(mut search: Search) -> Option<Settled> {
    let limit = MOST_STEPS.into();
    let mut outcome = search.until_settled(&limit).ok()??;
    // The published figures go by the population.
    if outcome.kind == OutcomeKind::Calm {
        outcome = search.until_calm(&limit).ok()??;
    }
    Some(Settled { outcome, tree: search.engine.tree().ok()? })
}
