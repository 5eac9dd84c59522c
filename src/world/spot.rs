//! A place between cells that stays exact however far out it is, which an `f64` alone would not.

use super::{Point, Region, Tiling};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub cell: Point,
    /// Across and down that cell, from 0 to 1.
    within: (f64, f64),
}

impl Spot {
    pub fn middle_of(region: Region) -> Self {
        let half_if_odd = |side: u64| (side % 2) as f64 / 2.0;
        Self { cell: region.middle(), within: (half_if_odd(region.width()), half_if_odd(region.height())) }
    }

    /// It stops at the end of a [`Point`]'s reach.
    pub fn moved(self, (dx, dy): (f64, f64)) -> Self {
        let along = |cell: i64, within: f64| {
            let cell = cell.saturating_add(within.floor() as i64).clamp(-Region::REACH, Region::REACH - 1);
            (cell, within - within.floor())
        };
        let (x, across) = along(self.cell.x, self.within.0 + dx);
        let (y, down) = along(self.cell.y, self.within.1 + dy);
        Self { cell: Point::new(x, y), within: (across, down) }
    }

    /// The cell whose face it lies on, which for hexagons may be one beside its own.
    pub fn cell_under(self, tiling: Tiling) -> Point {
        Region::from(self.cell + tiling.cell_at(self.within)).kept_in(Region::WITHIN_REACH).corner
    }

    pub fn way_from(self, other: Self) -> (f64, f64) {
        let Point { x, y } = self.cell - other.cell;
        (x as f64 + self.within.0 - other.within.0, y as f64 + self.within.1 - other.within.1)
    }

    pub fn kept_in(self, Region { corner, end }: Region) -> Self {
        let kept = |cell: i64, within: f64, first: i64, end: i64| {
            if (first..end).contains(&cell) { (cell, within) } else { (cell.clamp(first, end), 0.0) }
        };
        let (x, across) = kept(self.cell.x, self.within.0, corner.x, end.x);
        let (y, down) = kept(self.cell.y, self.within.1, corner.y, end.y);
        Self { cell: Point::new(x, y), within: (across, down) }
    }
}

/// The cell's top left corner.
impl From<Point> for Spot {
    fn from(cell: Point) -> Self {
        Self { cell, within: (0.0, 0.0) }
    }
}

impl From<(f64, f64)> for Spot {
    fn from(place: (f64, f64)) -> Self {
        Self::default().moved(place)
    }
}
