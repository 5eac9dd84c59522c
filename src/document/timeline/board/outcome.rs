//! Finds out where a run ends up: its loop and its calm.

use std::time::Duration;

use super::{
    BoardTimeline,
    search::{Finding, Inquiry, Search},
};
use crate::{
    cancel::CancelToken,
    document::Result,
    run::{Outcome, PROOF_STEPS, Repeat, Suspect},
    world::Calmed,
};

/// A search that ends within this is reported with the generation that set it off.
const SEARCH_PATIENCE: Duration = Duration::from_millis(250);

impl BoardTimeline {
    /// The step from which the board is empty or unchanging, if that is known.
    pub fn settles_at(&self) -> Option<u64> {
        self.repeat.as_ref().filter(|repeat| repeat.period == 1).map(|repeat| repeat.steps)
    }

    /// A calm counts only if a run that is watched at every generation would show it before the loop.
    fn counts_as_calm(&self, steps: u64) -> bool {
        self.repeat.as_ref().is_none_or(|repeat| steps.saturating_add(PROOF_STEPS) <= repeat.steps + repeat.period)
    }

    /// The calm that has been proven by `steps`.
    pub(super) fn calm_by(&self, steps: u64) -> Option<Calmed> {
        self.calm.filter(|calm| calm.steps.saturating_add(PROOF_STEPS) <= steps && self.counts_as_calm(calm.steps))
    }

    /// The loop that has closed by `steps`, or else the first calm.
    pub(super) fn outcome_by(&self, steps: u64) -> Option<Outcome> {
        let has_closed = |repeat: &&Repeat| steps >= repeat.steps + if repeat.period > 1 { repeat.period } else { 0 };
        let repeat = self.repeat.as_ref().filter(has_closed).map(|repeat| repeat.outcome(self.origin.generation));
        let first_calm = self.calm_by(steps).filter(|calm| calm.is_first);
        repeat.or(first_calm.map(|calm| Outcome::calm(self.generation_at(calm.steps))))
    }

    /// Starts a search if there is something to look into. A suspect that comes up during another search is not
    /// lost: a loop goes on repeating, and a calm waits, even if the loop is found first.
    pub(super) fn look_into(&mut self, suspect: Option<Suspect>) -> Result<()> {
        if self.search.is_some() {
            return Ok(());
        }
        if let Some(suspect) = suspect.filter(|_| self.repeat.is_none()) {
            return self.investigate(Box::new(move |engine, token| {
                Ok(suspect.confirm(engine, token)?.map_or(Finding::Nothing, Finding::Repeat))
            }));
        }
        let calm = self.run.calm_suspect();
        match calm.filter(|calm| self.calm.is_none() && self.counts_as_calm(calm.earliest_start())) {
            Some(calm) => self.investigate(Box::new(move |engine, token| {
                Ok(calm.confirm(engine, token)?.map_or(Finding::Nothing, Finding::Calm))
            })),
            None => Ok(()),
        }
    }

    fn investigate(&mut self, inquiry: Inquiry) -> Result<()> {
        let bounds = self.start().bounds();
        match self.device.check_room(bounds.size, self.rule).and_then(|()| self.device.empty_engine(bounds, self.rule))
        {
            Ok(engine) => {
                self.search = Some(Search::start(inquiry, engine)?);
                self.wait_for_search(SEARCH_PATIENCE)
            }
            // With no room for a second engine, the run lends its own and waits.
            Err(error) if error.is_lack_of_room() => {
                let finding = self.run.lend_engine(|engine| inquiry(engine, &CancelToken::never()))?;
                self.learn(finding);
                Ok(())
            }
            Err(error) => Err(error.into()),
        }
    }

    fn wait_for_search(&mut self, patience: Duration) -> Result<()> {
        if let Some(search) = self.search.take() {
            match search.wait(patience)? {
                Some(finding) => self.learn(finding),
                None => self.search = Some(search),
            }
        }
        Ok(())
    }

    fn learn(&mut self, finding: Finding) {
        self.may_have_suspect = !matches!(finding, Finding::Nothing);
        match finding {
            Finding::Repeat(repeat) => self.repeat = Some(repeat),
            Finding::Calm(calm) => {
                self.calm = self.run.learn(calm).map(|steps| Calmed { steps, is_first: !self.watched_late })
            }
            Finding::Nothing => {}
        }
        self.revision += 1;
    }

    /// Takes in the search's result if it has one, and says whether there is more to find out.
    pub fn poll_search(&mut self) -> Result<bool> {
        self.wait_for_search(Duration::ZERO)?;
        if std::mem::take(&mut self.may_have_suspect) {
            self.look_into(None)?;
        }
        Ok(self.search.is_some() || self.may_have_suspect)
    }
}
