//! Makes edits so that they can be undone and redone, within a budget of memory.

use std::{collections::VecDeque, time::Duration};

use super::{
    Edit, Ink, Piece, Result, edit, plane_edit,
    timeline::{Origin, PlaneTimeline, Timeline},
};
use crate::world::{Blend, Board, Moment, Point, Region, Size, Space, Stamp, Tree};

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
    Whole(Box<Moment>),
}

/// The changes of one gesture, oldest first.
#[derive(Default)]
struct Entry {
    changes: Vec<Change>,
    /// About the memory that only they hold.
    bytes: u64,
}

impl Entry {
    /// Notes how to restore the timeline before `region` changes. After a whole copy, nothing more is needed.
    fn remember(&mut self, timeline: &mut Timeline, region: Option<Region>) -> Result<()> {
        if matches!(self.changes.last(), Some(Change::Whole(_))) {
            return Ok(());
        }
        if let Some((board, region)) = timeline.board().filter(|board| board.steps() == 0).zip(region) {
            let stamp = Stamp::new(board.start().read(region)?, region.corner, Blend::Replace);
            self.bytes += stamp.cells.bytes() + size_of::<Change>() as u64;
            self.changes.push(Change::Patch { stamp, origin: board.origin() });
            return Ok(());
        }
        let moment = timeline.snapshot()?;
        // A plane that has not run shares all but the edited cells with the next one.
        if timeline.plane().is_none_or(PlaneTimeline::has_ever_run) {
            self.bytes += moment.bytes();
        }
        self.changes.push(Change::Whole(Box::new(moment)));
        Ok(())
    }

    /// Puts the timeline back, and returns the entry that would bring it forward again.
    fn restore(&self, timeline: &mut Timeline) -> Result<Entry> {
        let mut inverse = Entry::default();
        for change in self.changes.iter().rev() {
            match change {
                Change::Whole(moment) => {
                    inverse.remember(timeline, None)?;
                    timeline.install(Moment::clone(moment))?;
                }
                Change::Patch { stamp, origin } => {
                    // A patch would not bring back what a run from this start has found.
                    let has_ever_run = timeline.board().is_some_and(|board| board.has_ever_run());
                    inverse.remember(timeline, Some(stamp.region()).filter(|_| !has_ever_run))?;
                    if let Timeline::OnBoard(board) = timeline {
                        board.seek(0, Duration::ZERO)?;
                        board.edit(stamp, *origin)?;
                    }
                }
            }
        }
        // The edited cells of a plane are the same ones in both directions.
        Ok(Entry { bytes: if inverse.bytes == 0 { self.bytes } else { inverse.bytes }, ..inverse })
    }

    fn edit_board(&mut self, timeline: &mut Timeline, size: Size, edit: &Edit, blend: Blend) -> Result<()> {
        let origin = Origin { generation: timeline.generation_after_an_edit(), ..Origin::default() };
        for stamp in stamps(edit, timeline, size, blend)? {
            let Some(rect) = stamp.region().within(size) else { continue };
            self.remember(timeline, Some(rect.into()))?;
            if let Timeline::OnBoard(board) = timeline {
                board.edit(&stamp, origin)?;
            }
        }
        Ok(())
    }

    fn edit_plane(&mut self, timeline: &mut Timeline, edit: &Edit, blend: Blend) -> Result<()> {
        let Some(before) = timeline.plane_mut().map(PlaneTimeline::near_anchor).transpose()? else { return Ok(()) };
        let after = plane_edit::edited(&before, edit, blend, timeline.rule())?;
        self.bytes += Tree::bytes_of([&before.differences(&after)?]);
        self.remember(timeline, None)?;
        let generation = timeline.generation_after_an_edit();
        timeline.plane_mut().map_or(Ok(()), |plane| plane.restart_from(&after, generation.into()))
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
        if let Some(Gesture { entry, .. }) = self.gesture.take().filter(|gesture| !gesture.entry.changes.is_empty()) {
            self.redo.clear();
            self.undo.push_back(entry);
            self.trim();
        }
    }

    pub fn cancel_gesture(&mut self, timeline: &mut Timeline) -> Result<()> {
        self.gesture.take().map_or(Ok(()), |gesture| gesture.entry.restore(timeline).map(drop))
    }

    /// Notes that the whole timeline has just been replaced.
    pub fn record_replaced(&mut self, before: Moment) {
        self.end_gesture();
        let entry = Entry { bytes: before.bytes(), changes: vec![Change::Whole(Box::new(before))] };
        self.gesture = Some(Gesture { entry, paints_alive: None });
        self.end_gesture();
    }

    pub fn edit(&mut self, timeline: &mut Timeline, edit: &Edit) -> Result<()> {
        let alone = self.gesture.is_none();
        let gesture = self.gesture.get_or_insert_default();
        let made = blend_of(edit, timeline, &mut gesture.paints_alive).and_then(|blend| match timeline.space() {
            Space::Board(bounds) => gesture.entry.edit_board(timeline, bounds.size, edit, blend),
            Space::Plane => gesture.entry.edit_plane(timeline, edit, blend),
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
        let mut bytes: u64 = self.undo.iter().chain(&self.redo).map(|entry| entry.bytes).sum();
        for entries in [&mut self.undo, &mut self.redo] {
            while entries.len() > MOST_ENTRIES || (bytes > BUDGET_BYTES && entries.len() > 1) {
                bytes -= entries.pop_front().map_or(0, |entry| entry.bytes);
            }
        }
    }
}

/// Whether a stroke adds cells or erases them.
fn blend_of(edit: &Edit, timeline: &mut Timeline, paints_alive: &mut Option<bool>) -> Result<Blend> {
    let &Edit::Stroke { from, brush, .. } = edit else { return Ok(Blend::Add) };
    let alive = match (brush.ink, *paints_alive) {
        (Ink::Alive | Ink::Scatter(_), _) => true,
        (Ink::Dead, _) => false,
        (Ink::Flip, Some(alive)) => alive,
        (Ink::Flip, None) => {
            let is_on_board = timeline.space().area().contains(from);
            *paints_alive.insert(!is_on_board || timeline.state(from)? != brush.state_under(timeline.rule()))
        }
    };
    Ok(if alive { Blend::Add } else { Blend::Erase })
}

fn stamps(edit: &Edit, timeline: &mut Timeline, size: Size, blend: Blend) -> Result<Vec<Stamp>> {
    let cleared =
        |region: Region| Board::new(region.size()).map(|empty| Stamp::new(empty, region.corner, Blend::Replace));
    // A region may have been chosen on the plane, before the window knew of this board.
    let on_board = |region: Region| region.within(size).map(Region::from).unwrap_or_default();
    Ok(match *edit {
        Edit::Stroke { from, to, brush } => edit::stroke(from, to, brush, blend, size, timeline.rule())?,
        Edit::Add { cells: Piece::Small(ref cells), corner } => vec![Stamp::new(cells.clone(), corner, Blend::Add)],
        Edit::Add { ref cells, corner } => {
            vec![Stamp::new(cells.read(Region::of(size).moved(-corner))?, Point::ORIGIN, Blend::Add)]
        }
        Edit::Clear(region) | Edit::Fill(region, _) | Edit::Move { from: region, .. }
            if region.within(size).is_none() =>
        {
            Vec::new()
        }
        Edit::Clear(region) => vec![cleared(on_board(region))?],
        Edit::Fill(region, soup) => {
            let region = on_board(region);
            vec![Stamp::new(soup.board(region.size())?, region.corner, Blend::Replace)]
        }
        Edit::Move { from, corner, transform } => {
            let from = on_board(from);
            let mut cells = timeline.read(from)?;
            if let Some(transform) = transform {
                cells = transform.apply(&cells)?;
            }
            vec![cleared(from)?, Stamp::new(cells, corner, Blend::Add)]
        }
    })
}
