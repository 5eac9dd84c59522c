//! A quick check that a driver steps the rooms rightly.

use super::{GpuRooms, MARGIN};
use crate::{
    engine::{
        Result,
        rooms::{QUAD_ROWS, Swatch},
    },
    rule::{Phase, Rule},
    world::{Board, Edges, Point, Region, Size, Soup, reference},
};

/// More tiles than a workgroup steps at once.
const SIZE: Size = Size { width: 4 * GpuRooms::SWATCH_WIDTH, height: 56 };

impl GpuRooms {
    /// The second try also shows that the first has left its room empty.
    pub(super) fn passes_self_test(&mut self, rule: Rule) -> Result<bool> {
        Ok(self.agrees_with_reference(rule, Soup::half(1), 3)? && self.agrees_with_reference(rule, Soup::half(2), 1)?)
    }

    pub(super) fn agrees_with_reference(&mut self, rule: Rule, soup: Soup, most_passes: u32) -> Result<bool> {
        let soup = soup.board(SIZE)?;
        let corner = Point::new(Self::SWATCH_LEFT + 14 * i64::from(Self::SWATCH_WIDTH), -28);
        self.quads_per_job = self.most_quads_per_job();
        let underway = self.submit_for(&[&swatches_of(&soup, corner)], most_passes)?;
        let Some(Some(stay)) = self.finish(underway)?.pop() else { return Ok(false) };
        let margin = stay.generations as i64;
        if !(1..=i64::from(MARGIN * most_passes)).contains(&margin) {
            return Ok(false);
        }
        let around = Region::new(corner, SIZE).grown(margin);
        let mut expected = soup.reframed(around.size(), Point::new(margin, margin))?;
        for generation in 0..stay.generations {
            expected = reference::step(&expected, rule, Edges::Dead, rule.phase_after(Phase::Even, generation))?;
        }
        let mut cells: Vec<Point> = stay.cells.into_iter().flat_map(Swatch::cells).collect();
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        Ok(expected.live_cells().map(|cell| around.corner + cell.into()).eq(cells))
    }
}

fn swatches_of(board: &Board, corner: Point) -> Vec<Swatch> {
    let Size { width, height } = board.size();
    let swatch = |x: u32, y: u32| Swatch {
        corner: corner + Point::new(x.into(), y.into()),
        rows: std::array::from_fn(|row| board.bits(x.into(), y + row as u32) as u32 & u32::MAX >> (2 * MARGIN)),
    };
    let lefts = (0..width).step_by(GpuRooms::SWATCH_WIDTH as usize);
    lefts.flat_map(|x| (0..height).step_by(QUAD_ROWS).map(move |y| swatch(x, y))).collect()
}
