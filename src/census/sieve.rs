//! Spares chaos the long trials: cells that never come again on the real board are in no object.

use std::ops::Range;

use super::{
    MAX_PERIOD,
    patch::Patch,
    plane::Plane,
    stepper::Stepper,
    strips::{MAX_SHIFT, Probe, Strips},
};
use crate::{
    engine::{self, Device},
    world::{Board, Edges, Point, Size, World, mix},
};

/// Splits `groups` into those that come again nearby, after more than `periods_done` generations, and the rest.
/// The rule's range is 1.
pub fn sift(
    plane: Plane,
    cpu: &dyn Device,
    groups: Vec<Patch>,
    periods_done: u32,
) -> engine::Result<(Vec<Patch>, Vec<Patch>)> {
    let size = plane.board.size();
    let stepper = plane.stepper;
    let margin = i64::from(MAX_PERIOD);
    let reach = |extent: fn(&Patch) -> Range<i64>, side: u32| {
        let all = groups.iter().map(extent).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        let start = all.start - margin;
        let end = all.end + margin;
        if plane.edges == Edges::Dead { start.max(0)..end.min(side as i64) } else { start..end }
    };
    let xs = reach(Patch::xs, size.width);
    let ys = reach(Patch::ys, size.height);
    let sheet = |sheet: usize| {
        Board::from_rows(Size::new((xs.end - xs.start) as u32, (ys.end - ys.start) as u32), |y, row| {
            for (x, word) in xs.clone().step_by(64).zip(row) {
                *word = plane.bits_of_sheet(sheet, x, ys.start + y as i64) as u64;
            }
        })
    };
    let region = Board::of_sheets((0..plane.board.sheets()).map(sheet).collect::<Result<Vec<Board>, _>>()?);
    let mut engine = cpu.engine(&World::new(region, Edges::Dead).in_phase(stepper.phase), stepper.rule)?;
    engine.step(periods_done.into())?;

    let mut awaited: Vec<_> =
        groups.into_iter().map(|group| (probes(&group, stepper, Point::new(xs.start, ys.start)), group)).collect();
    let mut returned = Vec::new();
    for generation in periods_done + 1..=MAX_PERIOD {
        if awaited.is_empty() {
            break;
        }
        engine.step(1)?;
        let region = Strips::new(&*engine.capture()?.board()?);
        let reach = MAX_SHIFT.min(generation.into());
        returned.extend(awaited.extract_if(.., |(probes, _)| region.satisfy(probes, reach)).map(|(_, group)| group));
    }
    Ok((returned, awaited.into_iter().map(|(_, group)| group).collect()))
}

/// The live cells come first, because they rule out most places, and shuffled, because neighbours tend to agree.
fn probes(group: &Patch, stepper: &Stepper, corner: Point) -> Vec<Probe> {
    let border = group.widened().within(&stepper.widened(group)).without(group);
    let probe = |alive: bool| move |cell: Point| Probe { x: cell.x - corner.x, y: cell.y - corner.y, alive };
    let mut probes: Vec<_> = group.cells().map(probe(true)).chain(border.cells().map(probe(false))).collect();
    probes.sort_by_cached_key(|probe| (!probe.alive, mix((probe.x << 16 ^ probe.y) as u32)));
    probes
}
