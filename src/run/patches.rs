//! Short cuts for the search for a loop, which step a small patch in place of a huge board.
//!
//! Nothing travels faster than a rule's range a generation. So a patch that is cut with a margin of n ranges round a
//! core steps that core truly for n generations, whatever comes in from its own edges.

use std::time::Duration;

use super::{Result, checkpoints::Checkpoints};
use crate::{
    engine::{Cpu, Device},
    rule::Rule,
    world::{Board, Bounds, Edges, Point, Region, Size, Thumbnail, World},
};

/// The most that a short cut may take, at about one core's speed.
const LONGEST: Duration = Duration::from_millis(40);
/// Under plain counts of neighbours, other rules of the nearest cells, and long ranges.
const PLAIN_UPDATES_PER_SECOND: f64 = 1e11;
const NEAR_UPDATES_PER_SECOND: f64 = 2e10;
const FAR_UPDATES_PER_SECOND: f64 = 2e9;
/// Up to this many generations, cutting a smaller patch saves nothing.
const SHORT: u64 = 16;

pub struct Patches {
    cpu: Cpu,
    rule: Rule,
}

/// Part of a world as a world of its own, and where the core lies in it.
struct Patch {
    world: World,
    core: Region,
}

impl Patches {
    pub fn new(rule: Rule) -> Result<Self> {
        Ok(Self { cpu: Cpu::new(Some(1))?, rule })
    }

    fn fits(&self, cells: u64, generations: u64, time: Duration) -> bool {
        let updates_per_second = match self.rule.range() {
            _ if self.rule.plain_counts().is_some() => PLAIN_UPDATES_PER_SECOND,
            1 => NEAR_UPDATES_PER_SECOND,
            _ => FAR_UPDATES_PER_SECOND,
        };
        cells as f64 * generations as f64 <= time.as_secs_f64() * updates_per_second
    }

    /// The cells that a change can cross in so many generations.
    fn light(&self, generations: u64) -> u64 {
        generations.saturating_mul(self.rule.range().into())
    }

    /// The generations after which two worlds that differ in a small area have become equal, if they have by `most`.
    pub fn meeting(&self, worlds: [&World; 2], most: u64) -> Result<Option<u64>> {
        let bounds = worlds[0].bounds();
        // The difference spreads outwards while the patch's edges spoil it inwards.
        let margin = self.light(most.max(1).saturating_mul(2));
        let pays = |core: &Region| {
            let cells = frame(bounds, *core, margin).size().cells();
            cells <= bounds.size.cells() / 8 && self.fits(cells, 4 * most, LONGEST)
        };
        if !pays(&Point::ORIGIN.into()) {
            return Ok(None);
        }
        let differing = worlds[0].board()?.differences(&*worlds[1].board()?)?.bounding_box();
        let Some(core) = differing.map(Region::from).filter(pays) else { return Ok(None) };
        let mut apart = [cut(worlds[0], core, margin)?.world, cut(worlds[1], core, margin)?.world];
        let mut open = 0..most + 1;
        while open.end - open.start > 1 {
            let middle = open.start.midpoint(open.end);
            let later = [self.after(&apart[0], middle - open.start)?, self.after(&apart[1], middle - open.start)?];
            if later[0] == later[1] {
                open.end = middle;
            } else {
                apart = later;
                open.start = middle;
            }
        }
        Ok(Some(open.end).filter(|&met| met <= most))
    }

    /// Tries to prove, within about `budget`, that the last checkpoint's world has not come before.
    ///
    /// If it had, a checkpoint would lie inside the loop and no more than the widest gap after that earlier time, so
    /// the run would reach that checkpoint's world again within a gap. One busy spot can show that it does not.
    pub fn rule_out_a_repeat(&self, checkpoints: &Checkpoints, budget: Duration) -> Result<bool> {
        let gap = checkpoints.widest_gap();
        let size = checkpoints.size();
        let patch_side = u64::from(Thumbnail::BUSY_SIDE).saturating_add(self.light(gap).saturating_mul(2));
        // The patch shrinks as it goes.
        if !self.fits(patch_side.saturating_pow(2).min(size.cells()) / 2, gap, budget.min(LONGEST)) {
            return Ok(false);
        }
        let last = checkpoints.at_or_before(u64::MAX).1.world()?;
        let busiest = Thumbnail::busiest_cell(&*last.board()?);
        let witness = Region::around(busiest.into(), Size::square(Thumbnail::BUSY_SIDE));
        let witness = witness.within(size).unwrap_or(size.rect());
        let earlier: Vec<Board> =
            checkpoints.all().map(|checkpoint| checkpoint.read(witness)).collect::<Result<_>>()?;
        Ok(!self.reaches(&last, witness.into(), gap, &earlier)?)
    }

    /// Whether `core` looks like any of `wanted` at one of the next `generations`.
    fn reaches(&self, whole: &World, core: Region, generations: u64, wanted: &[Board]) -> Result<bool> {
        let Patch { world, core } = cut(whole, core, self.light(generations.max(2)))?;
        if generations > SHORT {
            let half = generations / 2;
            return Ok(self.reaches(&world, core, half, wanted)?
                || self.reaches(&self.after(&world, half)?, core, generations - half, wanted)?);
        }
        let mut engine = self.cpu.engine(&world, self.rule)?;
        for _ in 0..generations {
            engine.step(1)?;
            if wanted.contains(&engine.read(core)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn after(&self, patch: &World, generations: u64) -> Result<World> {
        let mut engine = self.cpu.engine(patch, self.rule)?;
        engine.step(generations)?;
        engine.capture()
    }
}

/// Where a patch lies. It keeps a dead edge that it meets, and goes on across a wrapping one.
fn frame(bounds: Bounds, core: Region, margin: u64) -> Region {
    let wanted = core.grown(margin.min(Size::MAX_SIDE.into()) as i64);
    let span = |start: i64, end: i64, side: i64| match bounds.edges {
        Edges::Wrap if end - start < side => start..end,
        Edges::Wrap => 0..side,
        Edges::Dead => start.max(0)..end.min(side),
    };
    let xs = span(wanted.corner.x, wanted.end.x, bounds.size.width.into());
    let ys = span(wanted.corner.y, wanted.end.y, bounds.size.height.into());
    Region { corner: Point::new(xs.start, ys.start), end: Point::new(xs.end, ys.end) }
}

fn cut(world: &World, core: Region, margin: u64) -> Result<Patch> {
    let frame = frame(world.bounds(), core, margin);
    let world = World::new(world.read(frame)?, world.edges()).in_phase(world.phase());
    Ok(Patch { world, core: core.moved(-frame.corner) })
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::{
        engine::testing::{BOTH_EDGES, GLIDER, rule, world, wrapping},
        world::{Rect, Soup, reference},
    };

    #[test]
    fn a_core_steps_as_on_the_whole_board_even_at_the_speed_of_light() {
        let board = Soup::half(8).board(Size::new(150, 70)).unwrap();
        let rules = ["B1357/S1357", "B026/S1", "1357/0246/4", "R2,C0,M1,S3..8,B3..8,NM"].map(rule);
        for (rule, edges) in rules.into_iter().flat_map(|rule| BOTH_EDGES.map(|edges| (rule, edges))) {
            let patches = Patches::new(rule).unwrap();
            for (x, y, generations) in [(0, 0, 1), (70, 30, 20), (138, 3, 17), (5, 60, 45)] {
                let core = Rect { x, y, width: 12, height: 10 };
                let wanted = [reference::after(&board, rule, edges, generations).cropped(core).unwrap()];
                let reaches = |most| patches.reaches(&world(&board, edges), core.into(), most, &wanted).unwrap();
                assert_eq!((reaches(generations - 1), reaches(generations)), (false, true), "{rule}, {core:?}");
            }
        }
    }

    #[test]
    fn diehard_meets_the_empty_board_at_130() {
        let empty = Board::new(Size::square(2000)).unwrap();
        let diehard = Board::drawn("......O./OO....../.O...OOO").reframed(empty.size(), Point::new(3, 1990)).unwrap();
        let meeting =
            |most| Patches::new(Rule::LIFE).unwrap().meeting([&wrapping(&diehard), &wrapping(&empty)], most).unwrap();
        assert_eq!([129, 130, 150, 1000].map(meeting), [None, Some(130), Some(130), None]);
    }

    #[test]
    fn a_repeat_is_ruled_out_only_until_there_is_one() {
        // The glider is back after 160 generations.
        let start = Board::drawn(GLIDER).centred_on(Size::square(40));
        let patches = Patches::new(Rule::LIFE).unwrap();
        for (steps, ruled_out) in [(&[30, 60, 90][..], true), (&[50, 111, 160], false), (&[7, 100, 130, 203], false)] {
            let mut checkpoints = Checkpoints::new(wrapping(&start), 1);
            steps.iter().for_each(|&at| checkpoints.add(at, wrapping(&reference::life_after(&start, at)).into()));
            assert_eq!(patches.rule_out_a_repeat(&checkpoints, LONGEST).unwrap(), ruled_out, "{steps:?}");
        }
    }
}
