//! Opens another board, or gives this one another size, edges or rule.

use super::{Document, Event, Motion, Result, history::History};
use crate::{
    rule::Rule,
    world::{Bounds, Plan, Size, Snapshot},
};

impl Document {
    pub(super) fn open(&mut self, plan: Plan) -> Result<()> {
        self.timeline.devices().check_room(plan.bounds.size)?;
        let snapshot = plan.fill()?;
        self.keep_attempt();
        self.timeline.install(snapshot)?;
        self.history = History::default();
        self.parked = None;
        self.motion = Motion::Paused;
        self.opened += 1;
        Ok(())
    }

    pub(super) fn reshape(&mut self, bounds: Bounds, rule: Rule, may_drop_cells: bool) -> Result<()> {
        self.timeline.devices().check_room(bounds.size)?;
        let before = self.timeline.snapshot()?;
        let after = before.reshaped(bounds, rule, 0)?;
        let dropped = before.world.population() - after.world.population();
        if dropped > 0 && !may_drop_cells {
            self.events.push(Event::WouldDrop { size: bounds.size, cells: dropped });
            return Ok(());
        }
        self.replace(before, after)
    }

    pub(super) fn make_room(&mut self, size: Size) -> Result<()> {
        let size = size.max_each(self.timeline.size());
        self.timeline.devices().check_room(size)?;
        let before = self.timeline.snapshot()?;
        let start = before.start.centred_in(Bounds { size, ..before.start.bounds() })?;
        let mut after = Snapshot::new(start, before.rule, before.start_generation);
        after.name = before.name.clone();
        after.comments = before.comments.clone();
        after.provenance = before.provenance;
        after.watch_the_edge()?;
        self.replace(before, after)
    }

    /// An edit of the whole timeline.
    fn replace(&mut self, before: Snapshot, after: Snapshot) -> Result<()> {
        self.timeline.install(after)?;
        self.history.record_replaced(before);
        Ok(())
    }
}
