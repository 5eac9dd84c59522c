//! What can be told of all the cells in a room.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::{COLUMN_CELLS, COLUMN_PANELS, COLUMN_QUADS, MARGIN, PANEL_QUADS, Room, cell_at};
use crate::{
    engine::rooms::swatch::{QUAD_ROWS, Swatch, ones},
    world::{Point, Region},
};

/// A live cell on each side of the box that holds them all: left, top, right and bottom.
#[derive(Clone, Copy, Debug)]
pub struct Extremes(pub [Point; 4]);

impl Extremes {
    pub fn region(self) -> Region {
        let [left, top, right, bottom] = self.0;
        Region::spanning(Point::new(left.x, top.y), Point::new(right.x, bottom.y))
    }
}

impl Room {
    pub fn extremes(&mut self) -> Option<Extremes> {
        self.occupied();
        let in_column = |panel: usize| {
            let first = panel - panel % COLUMN_PANELS;
            let panels = (first..first + COLUMN_PANELS).map(|panel| (panel, self.occupied.quads[panel]));
            panels.flat_map(|(panel, quads)| ones(quads).map(move |quad| panel * PANEL_QUADS + quad))
        };
        let first_panel = self.occupied.each_panel().next()?.0;
        let last_panel = self.occupied.panels.ilog2() as usize;
        let left = in_column(first_panel).min_by_key(|&quad| self.quads[quad].merged().trailing_zeros())?;
        let right = in_column(last_panel).min_by_key(|&quad| self.quads[quad].merged().leading_zeros())?;
        let tops = self.occupied.each_panel().map(|(panel, quads)| {
            let quad = panel * PANEL_QUADS + quads.trailing_zeros() as usize;
            quad * QUAD_ROWS + self.live_rows(quad).trailing_zeros() as usize
        });
        let bottoms = self.occupied.each_panel().map(|(panel, quads)| {
            let quad = panel * PANEL_QUADS + quads.ilog2() as usize;
            quad * QUAD_ROWS + self.live_rows(quad).ilog2() as usize
        });
        let height = |&row: &usize| row % (COLUMN_QUADS * QUAD_ROWS);
        let in_row = |row: usize| cell_at(row, self.quads[row / QUAD_ROWS].0[row % QUAD_ROWS].trailing_zeros());
        Some(Extremes([
            self.cell_of(left, self.quads[left].merged().trailing_zeros()),
            in_row(tops.min_by_key(height)?),
            self.cell_of(right, self.quads[right].merged().ilog2()),
            in_row(bottoms.max_by_key(height)?),
        ]))
    }

    fn live_rows(&self, quad: usize) -> u32 {
        self.quads[quad].0.iter().rev().fold(0, |rows, &row| rows << 1 | u32::from(row != 0))
    }

    /// The first live cell of a quad that is at this bit.
    fn cell_of(&self, quad: usize, bit: u32) -> Point {
        let rows = self.quads[quad].0.iter().rev().fold(0, |rows, &row| rows << 1 | row >> bit & 1);
        cell_at(quad * QUAD_ROWS + rows.trailing_zeros() as usize, bit)
    }

    pub fn any_live_cell(&mut self) -> Option<Point> {
        let quad = self.occupied().each_quad().next()?;
        Some(self.cell_of(quad, self.quads[quad].merged().trailing_zeros()))
    }

    /// A hash of the cells, and how many there are.
    pub fn digest(&mut self) -> (u64, u64) {
        self.occupied();
        let mut hasher = FxHasher::default();
        let mut population = 0;
        for quad in self.occupied.each_quad() {
            (quad, self.quads[quad].merged()).hash(&mut hasher);
            for row in self.quads[quad].0 {
                hasher.write_u64(row ^ row >> 32);
                population += u64::from(row.count_ones());
            }
        }
        (hasher.finish(), population)
    }

    /// All the cells, in swatches of up to 32 columns whose corners are whole `width`s right of `left`.
    pub fn swatches(&mut self, left: i64, width: u32) -> Vec<Swatch> {
        self.occupied();
        let mut swatches = Vec::new();
        for quad in self.occupied.each_quad() {
            let Point { x: own_left, y } = cell_at(quad * QUAD_ROWS, MARGIN as u32);
            let mut x = own_left - (own_left - left).rem_euclid(width.into());
            // One that starts in the column before belongs to that, if it has cells.
            if x < own_left && self.quads[quad - COLUMN_QUADS].merged() != 0 {
                x += i64::from(width);
            }
            for x in (x..own_left + COLUMN_CELLS as i64).step_by(width as usize) {
                let corner = Point::new(x, y);
                let rows = self.read(corner).map(|row| row & u32::MAX >> (u32::BITS - width));
                swatches.extend((rows != [0; QUAD_ROWS]).then_some(Swatch { corner, rows }));
            }
        }
        swatches
    }

    pub fn live_cells(&mut self) -> Vec<Point> {
        self.swatches(0, u32::BITS).into_iter().flat_map(Swatch::cells).collect()
    }
}
