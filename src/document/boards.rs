//! Opens another board, or gives this one another size, edges or rule.

use super::{Document, Edit, Event, Motion, Result, history::History};
use crate::{
    count::Count,
    rule::Rule,
    world::{Bounds, FarPoint, Moment, Plan, PlaneSnapshot, Provenance, Size, Snapshot, Space},
};

impl Document {
    pub(super) fn open(&mut self, plan: Plan) -> Result<()> {
        self.timeline.devices().check_room(plan.bounds.size, plan.rule)?;
        self.begin_free_play(plan.fill()?.into())
    }

    pub(super) fn begin_free_play(&mut self, moment: Moment) -> Result<()> {
        self.keep_attempt();
        self.timeline.install(moment)?;
        self.set_anchor(FarPoint::default());
        self.history = History::default();
        self.parked = None;
        self.home = None;
        self.motion = Motion::Paused;
        self.opened += 1;
        Ok(())
    }

    pub(super) fn set_anchor(&mut self, anchor: FarPoint) {
        if let Some(plane) = self.timeline.plane_mut() {
            plane.set_anchor(anchor);
            self.extra_revisions += 1;
        }
    }

    pub(super) fn reshape(&mut self, space: Space, rule: Rule, may_drop_cells: bool) -> Result<()> {
        if let Some(size) = space.size() {
            self.timeline.devices().check_room(size, rule)?;
        }
        let before = self.timeline.snapshot()?;
        let mut after = before.reshaped(space, rule)?;
        // Trying rules out on ready-made cells does not make them the user's own.
        if space == before.space() && before.provenance() != Provenance::Own {
            after.set_provenance(Provenance::Preset);
        }
        let fitting = if rule.states() < before.rule().states() && space != before.space() {
            before.reshaped(space, before.rule())?.population()
        } else if space == before.space() {
            before.population()
        } else {
            after.population()
        };
        let dropped = before.population().saturating_sub(&fitting);
        if let Some(bounds) = space.bounds().filter(|_| !dropped.is_zero() && !may_drop_cells) {
            self.events.push(Event::WouldDrop { bounds, cells: dropped });
            return Ok(());
        }
        let left_out = fitting.saturating_sub(&after.population());
        self.replace(before, after)?;
        self.events.extend((!left_out.is_zero()).then_some(Event::LeftOut(left_out)));
        Ok(())
    }

    /// Whether a board that has not run has cells in states that a rule lacks.
    pub fn would_leave_out_states(&self, rule: Rule) -> bool {
        let loses = |start: Moment| {
            start.reshaped(start.space(), rule).is_ok_and(|kept| kept.population() != start.population())
        };
        rule.states() < self.timeline.rule().states() && !self.has_run() && loses(self.last_checkpoint())
    }

    /// The cells to be added may have been made under another rule.
    pub(super) fn edit(&mut self, mut edit: Edit) -> Result<()> {
        let mut left_out = Count::ZERO;
        if let Edit::Add { cells, .. } = &mut edit
            && let Some(kept) = cells.within_states(self.timeline.rule().states())?
        {
            left_out = cells.population().saturating_sub(&kept.population());
            *cells = kept;
        }
        self.history.edit(&mut self.timeline, &edit)?;
        self.events.extend((!left_out.is_zero()).then_some(Event::LeftOut(left_out)));
        Ok(())
    }

    /// Without a size, the room is the plane.
    pub(super) fn make_room(&mut self, size: Option<Size>) -> Result<()> {
        let Moment::OnBoard(before) = self.timeline.snapshot()? else { return Ok(()) };
        let from_start = Snapshot { world: before.start.clone(), ..before.clone() };
        let provenance = before.provenance;
        let after = match size.map(|size| size.max_each(before.start.size())) {
            Some(size) => {
                self.timeline.devices().check_room(size, before.rule)?;
                let bounds = Bounds { size, ..before.start.bounds() };
                let mut after = from_start.reshaped(bounds, before.rule, before.start_generation)?;
                after.watch_the_edge()?;
                Snapshot { provenance, ..after }.into()
            }
            None => {
                PlaneSnapshot { provenance, ..PlaneSnapshot::of_board(&from_start, before.start_generation)? }.into()
            }
        };
        self.replace(before.into(), after)
    }

    /// An edit of the whole timeline.
    fn replace(&mut self, before: Moment, after: Moment) -> Result<()> {
        self.timeline.install(after)?;
        self.history.record_replaced(before);
        Ok(())
    }
}
