//! Makes edits so that they can be undone and redone, within a budget of memory.

use std::{collections::VecDeque, time::Duration};

use super::{
    Edit, Ink, Result, edit,
    timeline::{Origin, Timeline},
};
use crate::world::{Blend, Board, Region, Snapshot, Stamp, World};

/// The oldest edits are forgotten beyond this, but never the last one.
const BUDGET_BYTES: u64 = 256 << 20;
const MOST_ENTRIES: usize = 10_000;

/// How to get an earlier state back.
enum Change {
    /// Part of the starting board as it was, for an edit that was made at the start.
    Patch {
        stamp: Stamp,
        origin: Origin,
    },
    Whole(Box<Snapshot>),
}

/// The changes of one gesture, oldest first.
#[derive(Default)]
struct Entry(Vec<Change>);

impl Entry {
    fn bytes(&self) -> u64 {
        let bytes = |change: &Change| match change {
            Change::Patch { stamp, .. } => Board::bytes_for(stamp.cells.size()) + size_of::<Change>() as u64,
            Change::Whole(snapshot) => {
                let Snapshot { start, world, findings, .. } = &**snapshot;
                let checkpoints: u64 = findings.checkpoints.values().map(World::bytes).sum();
                let separate_start = if start.shares(world) { 0 } else { start.bytes() };
                let populations = size_of_val(&findings.populations[..]) as u64;
                world.bytes() + separate_start + checkpoints + populations
            }
        };
        self.0.iter().map(bytes).sum()
    }

    /// Notes how to restore the timeline before `region` changes. After a whole copy, nothing more is needed.
    fn remember(&mut self, timeline: &mut Timeline, region: Option<Region>) -> Result<()> {
        if !matches!(self.0.last(), Some(Change::Whole(_))) {
            self.0.push(match region.filter(|_| timeline.steps() == 0) {
                Some(region) => {
                    let stamp = Stamp::new(timeline.start().read(region)?, region.corner, Blend::Replace);
                    Change::Patch { stamp, origin: timeline.origin() }
                }
                None => Change::Whole(Box::new(timeline.snapshot()?)),
            });
        }
        Ok(())
    }

    /// Puts the timeline back, and returns the entry that would bring it forward again.
    fn restore(&self, timeline: &mut Timeline) -> Result<Entry> {
        let mut inverse = Entry::default();
        for change in self.0.iter().rev() {
            match change {
                Change::Whole(snapshot) => {
                    inverse.remember(timeline, None)?;
                    timeline.install(Snapshot::clone(snapshot))?;
                }
                Change::Patch { stamp, origin } => {
                    inverse.remember(timeline, Some(stamp.region()))?;
                    timeline.seek(0, Duration::ZERO)?;
                    timeline.edit(stamp, *origin)?;
                }
            }
        }
        Ok(inverse)
    }
}

#[derive(Default)]
struct Gesture {
    entry: Entry,
    /// What a flipping pen turned out to paint.
    paints_alive: Option<bool>,
}

#[derive(Default)]
pub struct History {
    undo: VecDeque<Entry>,
    redo: VecDeque<Entry>,
    gesture: Option<Gesture>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn begin_gesture(&mut self) {
        self.end_gesture();
        self.gesture = Some(Gesture::default());
    }

    pub fn end_gesture(&mut self) {
        if let Some(Gesture { entry, .. }) = self.gesture.take().filter(|gesture| !gesture.entry.0.is_empty()) {
            self.redo.clear();
            self.undo.push_back(entry);
            self.trim();
        }
    }

    pub fn cancel_gesture(&mut self, timeline: &mut Timeline) -> Result<()> {
        self.gesture.take().map_or(Ok(()), |gesture| gesture.entry.restore(timeline).map(drop))
    }

    /// Notes that the whole timeline has just been replaced.
    pub fn record_replaced(&mut self, before: Snapshot) {
        self.end_gesture();
        self.gesture = Some(Gesture { entry: Entry(vec![Change::Whole(Box::new(before))]), paints_alive: None });
        self.end_gesture();
    }

    pub fn edit(&mut self, timeline: &mut Timeline, edit: &Edit) -> Result<()> {
        let alone = self.gesture.is_none();
        let gesture = self.gesture.get_or_insert_default();
        let made = stamps(edit, timeline, &mut gesture.paints_alive).and_then(|stamps| {
            for stamp in stamps {
                if let Some(rect) = stamp.region().within(timeline.size()) {
                    gesture.entry.remember(timeline, Some(rect.into()))?;
                    timeline.edit(&stamp, Origin::default())?;
                }
            }
            Ok(())
        });
        if alone {
            self.end_gesture();
        }
        made
    }

    /// Undoes, or with `forward` redoes, one entry.
    pub fn travel(&mut self, timeline: &mut Timeline, forward: bool) -> Result<()> {
        self.end_gesture();
        let (from, to) = if forward { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        if let Some(entry) = from.back() {
            to.push_back(entry.restore(timeline)?);
            from.pop_back();
            self.trim();
        }
        Ok(())
    }

    fn trim(&mut self) {
        let mut bytes: u64 = self.undo.iter().chain(&self.redo).map(Entry::bytes).sum();
        for entries in [&mut self.undo, &mut self.redo] {
            while entries.len() > MOST_ENTRIES || (bytes > BUDGET_BYTES && entries.len() > 1) {
                bytes -= entries.pop_front().map_or(0, |entry| entry.bytes());
            }
        }
    }
}

fn stamps(edit: &Edit, timeline: &mut Timeline, paints_alive: &mut Option<bool>) -> Result<Vec<Stamp>> {
    let size = timeline.size();
    let cleared =
        |region: Region| Board::new(region.size()).map(|empty| Stamp::new(empty, region.corner, Blend::Replace));
    Ok(match *edit {
        Edit::Stroke { from, to, brush } => {
            let alive = match (brush.ink, *paints_alive) {
                (Ink::Alive, _) => true,
                (Ink::Dead, _) => false,
                (Ink::Flip, Some(alive)) => alive,
                (Ink::Flip, None) => *paints_alive.insert(from.on(size).is_none() || !timeline.is_alive(from)?),
            };
            edit::stroke(from, to, brush, if alive { Blend::Add } else { Blend::Erase }, size)?
        }
        Edit::Add { ref cells, corner } => vec![Stamp::new(cells.clone(), corner, Blend::Add)],
        Edit::Clear(region) => vec![cleared(region)?],
        Edit::Fill(region, soup) => vec![Stamp::new(soup.board(region.size())?, region.corner, Blend::Replace)],
        Edit::Move { from, corner, transform } => {
            let mut cells = timeline.read(from)?;
            if let Some(transform) = transform {
                cells = transform.apply(&cells)?;
            }
            vec![cleared(from)?, Stamp::new(cells, corner, Blend::Add)]
        }
    })
}
