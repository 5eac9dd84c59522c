//! Short cuts for the search for a loop, which step a small patch in place of a huge board.
//!
//! Nothing travels faster than a cell a generation. So a patch that is cut with a margin of n cells round a core
//! steps that core truly for n generations, whatever comes in from its own edges.

use std::{ops::Range, time::Duration};

use super::{Result, checkpoints::Checkpoints};
use crate::{
    engine::{Cpu, Device},
    world::{Board, Edges, Laws, Rect, Size, Thumbnail},
};

/// The most that a short cut may take, at about one core's speed.
const LONGEST: Duration = Duration::from_millis(40);
const UPDATES_PER_SECOND: f64 = 1e11;
/// Up to this many generations, cutting a smaller patch saves nothing.
const SHORT: u64 = 16;

fn fits(cells: u64, generations: u64, time: Duration) -> bool {
    cells as f64 * generations as f64 <= time.as_secs_f64() * UPDATES_PER_SECOND
}

pub struct Patches {
    cpu: Cpu,
    laws: Laws,
}

impl Patches {
    pub fn new(laws: Laws) -> Result<Self> {
        Ok(Self { cpu: Cpu::new(Some(1))?, laws })
    }

    /// The generations after which two boards that differ in a small area have become equal, if they have by `most`.
    pub fn meeting(&self, boards: [&Board; 2], most: u64) -> Result<Option<u64>> {
        // The difference spreads outwards while the patch's edges spoil it inwards.
        let (size, margin) = (boards[0].size(), 2 * most);
        let pays = |core: Rect| {
            let cells = self.frame(size, core, margin).1.cells();
            cells <= size.cells() / 8 && fits(cells, 4 * most, LONGEST)
        };
        if !pays(Size::square(1).rect()) {
            return Ok(None);
        }
        let Some(core) = boards[0].differences(boards[1])?.bounding_box().filter(|&core| pays(core)) else {
            return Ok(None);
        };
        let mut apart = [self.cut(boards[0], core, margin)?.0, self.cut(boards[1], core, margin)?.0];
        let mut open = 0..most + 1;
        while open.end - open.start > 1 {
            let middle = open.start.midpoint(open.end);
            let later = [self.after(&apart[0], middle - open.start)?, self.after(&apart[1], middle - open.start)?];
            if later[0] == later[1] {
                open.end = middle;
            } else {
                (apart, open.start) = (later, middle);
            }
        }
        Ok(Some(open.end).filter(|&met| met <= most))
    }

    /// Tries to prove, within about `budget`, that the last checkpoint's board has not come before.
    ///
    /// If it had, a checkpoint would lie inside the loop and no more than the widest gap after that earlier time, so
    /// the run would reach that checkpoint's board again within a gap. One busy spot can show that it does not.
    pub fn rule_out_a_repeat(&self, checkpoints: &Checkpoints, budget: Duration) -> Result<bool> {
        let gap = checkpoints.widest_gap();
        let (size, side) = (checkpoints.size(), Size::square(Thumbnail::BUSY_SIDE));
        let patch_side = u64::from(side.width).saturating_add(gap.saturating_mul(2));
        // The patch shrinks as it goes.
        if !fits(patch_side.saturating_pow(2).min(size.cells()) / 2, gap, budget.min(LONGEST)) {
            return Ok(false);
        }
        let board = &checkpoints.at_or_before(u64::MAX).1.board()?;
        let busiest = Thumbnail::busiest_cell(board);
        let corner = |middle: u32| i64::from(middle) - i64::from(Thumbnail::BUSY_SIDE / 2);
        let witness = size.clip((corner(busiest.x), corner(busiest.y)), side).unwrap_or(size.rect());
        let earlier: Vec<Board> =
            checkpoints.all().map(|checkpoint| checkpoint.cropped(witness)).collect::<Result<_>>()?;
        Ok(!self.reaches(board, witness, gap, &earlier)?)
    }

    /// Whether `core` looks like any of `wanted` at one of the next `generations`.
    fn reaches(&self, board: &Board, core: Rect, generations: u64, wanted: &[Board]) -> Result<bool> {
        let (patch, core) = self.cut(board, core, generations)?;
        if generations > SHORT {
            let half = generations / 2;
            return Ok(self.reaches(&patch, core, half, wanted)?
                || self.reaches(&self.after(&patch, half)?, core, generations - half, wanted)?);
        }
        let mut engine = self.cpu.engine(&patch, self.laws)?;
        for _ in 0..generations {
            engine.step(1)?;
            if wanted.contains(&engine.read(core)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn after(&self, patch: &Board, generations: u64) -> Result<Board> {
        let mut engine = self.cpu.engine(patch, self.laws)?;
        engine.step(generations)?;
        engine.board()
    }

    /// Where a patch starts on the board, and its size. It keeps a dead edge that it meets, and goes on across a
    /// wrapping one.
    fn frame(&self, board: Size, core: Rect, margin: u64) -> ([i64; 2], Size) {
        let margin = margin.clamp(2, Size::MAX_SIDE.into()) as i64;
        let span = |core: Range<u32>, side: i64| {
            let (start, end) = (i64::from(core.start) - margin, i64::from(core.end) + margin);
            match self.laws.edges {
                Edges::Wrap if end - start < side => (start, (end - start) as u32),
                Edges::Wrap => (0, side as u32),
                Edges::Dead => (start.max(0), (end.min(side) - start.max(0)) as u32),
            }
        };
        let ((left, width), (top, height)) =
            (span(core.columns(), board.width.into()), span(core.rows(), board.height.into()));
        ([left, top], Size::new(width, height))
    }

    /// The patch, and where the core lies in it.
    fn cut(&self, board: &Board, core: Rect, margin: u64) -> Result<(Board, Rect)> {
        let ([left, top], size) = self.frame(board.size(), core, margin);
        let [across, down] =
            [board.size().width, board.size().height].map(|side| [-1, 0, 1].map(|lap| lap * i64::from(side)));
        let mut patch = Board::new(size)?;
        for (x, y) in across.into_iter().flat_map(|x| down.map(|y| (x, y))) {
            patch.merge(board, (x - left, y - top), |_, new| new);
        }
        Ok((patch, Rect { x: (i64::from(core.x) - left) as u32, y: (i64::from(core.y) - top) as u32, ..core }))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        engine::testing::{BOTH_EDGES, GLIDER, laws},
        world::{Soup, reference},
    };

    #[test]
    fn a_core_steps_as_on_the_whole_board_even_at_the_speed_of_light() {
        let board = Soup::half(8).board(Size::new(150, 70)).unwrap();
        for laws in BOTH_EDGES.map(|edges| laws("B1357/S1357", edges)) {
            let patches = Patches::new(laws).unwrap();
            for (x, y, generations) in [(0, 0, 1), (70, 30, 20), (138, 3, 17), (5, 60, 45)] {
                let core = Rect { x, y, width: 12, height: 10 };
                let wanted = [reference::after(&board, laws, generations).cropped(core).unwrap()];
                let reaches = |most| patches.reaches(&board, core, most, &wanted).unwrap();
                assert_eq!((reaches(generations - 1), reaches(generations)), (false, true), "{core:?}");
            }
        }
    }

    #[test]
    fn diehard_meets_the_empty_board_at_130() {
        let empty = Board::new(Size::square(2000)).unwrap();
        let diehard = Board::drawn("......O./OO....../.O...OOO").reframed(empty.size(), (3, 1990)).unwrap();
        let meeting = |most| Patches::new(Laws::default()).unwrap().meeting([&diehard, &empty], most).unwrap();
        assert_eq!([129, 130, 150, 1000].map(meeting), [None, Some(130), Some(130), None]);
    }

    #[test]
    fn a_repeat_is_ruled_out_only_until_there_is_one() {
        // The glider is back after 160 generations.
        let start = Board::drawn(GLIDER).centred_on(Size::square(40));
        let patches = Patches::new(Laws::default()).unwrap();
        for (steps, ruled_out) in [(&[30, 60, 90][..], true), (&[50, 111, 160], false), (&[7, 100, 130, 203], false)] {
            let mut checkpoints = Checkpoints::new(start.clone().into());
            steps
                .iter()
                .for_each(|&at| checkpoints.add(at, Arc::new(reference::after(&start, Laws::default(), at)).into()));
            assert_eq!(patches.rule_out_a_repeat(&checkpoints, LONGEST).unwrap(), ruled_out, "{steps:?}");
        }
    }
}
