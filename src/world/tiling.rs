//! The shape that cells are shown in, and so where each of them lies.
//!
//! A hexagonal neighbourhood leaves out NE and SW. With each row half a cell further left than the one above, a cell
//! touches exactly the other six.

use super::Point;
use crate::rule::Rule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tiling {
    #[default]
    Squares,
    /// Regular ones, with a corner at the top.
    Hexagons,
}

impl Tiling {
    pub fn of(rule: Rule) -> Self {
        if rule.is_hexagonal() { Self::Hexagons } else { Self::Squares }
    }

    /// How much further left each row lies than the one above. All lengths are in widths of a cell.
    fn shear(self) -> f64 {
        if self == Self::Hexagons { 0.5 } else { 0.0 }
    }

    fn row_height(self) -> f64 {
        if self == Self::Hexagons { 0.75_f64.sqrt() } else { 1.0 }
    }

    /// How far the corners of cells stand out from the straight sides of a region, in columns or in rows.
    pub fn overhang(self) -> f64 {
        if self == Self::Hexagons { 1.0 / 6.0 } else { 0.0 }
    }

    /// How far to the right and down a way of so many columns and rows leads.
    pub fn shown(self, (columns, rows): (f64, f64)) -> (f64, f64) {
        (columns - rows * self.shear(), rows * self.row_height())
    }

    /// Undoes [`Tiling::shown`]. Of the cells under an upright box, the first column and row are at its top left
    /// corner, and the last at its bottom right.
    pub fn in_cells(self, (right, down): (f64, f64)) -> (f64, f64) {
        let rows = down / self.row_height();
        (right + rows * self.shear(), rows)
    }

    /// The width and height of the upright box round so many columns and rows.
    pub fn box_round(self, (columns, rows): (f64, f64)) -> (f64, f64) {
        let overhangs = 2.0 * self.overhang();
        self.shown((columns + overhangs + 2.0 * self.shear() * (rows + overhangs), rows + overhangs))
    }

    /// The cell whose face holds a spot that lies less than a column and a row from the corner of cell (0, 0).
    pub fn cell_at(self, (across, down): (f64, f64)) -> Point {
        if self == Self::Squares {
            return Point::ORIGIN;
        }
        let distance = |cell: &Point| {
            let (dx, dy) = self.shown((across - 0.5 - cell.x as f64, down - 0.5 - cell.y as f64));
            dx.hypot(dy)
        };
        let candidates = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| Point::new(x, y));
        candidates.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hexagon_touches_the_cells_that_its_rule_counts_and_no_others() {
        let rule: Rule = "B2/S34H".parse().unwrap();
        let fires_alone = |x: i32, y: i32| {
            "B1/SH".parse::<Rule>().unwrap().next_state(Default::default(), 0, |dx, dy| (dx, dy) == (x, y))
        };
        for (x, y) in (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y))) {
            let (dx, dy) = Tiling::of(rule).shown((x.into(), y.into()));
            assert_eq!((dx.hypot(dy) - 1.0).abs() < 1e-9, fires_alone(x, y) == 1, "({x}, {y})");
        }
    }
}
