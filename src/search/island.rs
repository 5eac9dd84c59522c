//! Picks a small group of cells out of a room, as a key to what is known about its shape.

use crate::{engine::rooms::Room, world::Point};

/// The rows that are read around a cell: as far as a shape can go, and two reaches beyond. Each is 32 cells wide.
const ROWS: usize = 24;
const SEED: Point = Point::new(16, ROWS as i64 / 2);
const SHAPE_SIDE: usize = 8;

type Rows = [u32; ROWS];

/// Up to 8×8 cells, a byte for each row.
pub type Shape = u64;

pub fn cells_of(shape: Shape) -> Vec<Point> {
    (0..64).filter(|bit| shape >> bit & 1 == 1).map(|bit| Point::new(bit % 8, bit / 8)).collect()
}

pub struct Island {
    /// The top left cell of its box.
    pub corner: Point,
    rows: [u32; SHAPE_SIDE],
}

impl Island {
    /// The live cells that lead to `seed` in steps of up to `REACH` cells, 1 or 2, if they fit a shape.
    #[inline]
    pub fn at<const REACH: usize>(room: &Room, seed: Point) -> Option<Self> {
        let all: Rows = room.read(seed - SEED);
        let mut cells: Rows = [0; ROWS];
        cells[SEED.y as usize] = 1 << SEED.x;
        let mut top = SEED.y as usize;
        let mut bottom = top;
        let mut columns = cells[top];
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for y in top - REACH..=bottom + REACH {
                let above_and_below = cells[y - REACH..=y + REACH].iter().fold(0, |any, row| any | row);
                let near = (0..REACH).fold(above_and_below, |near, _| near << 1 | near | near >> 1);
                if near & all[y] != cells[y] {
                    cells[y] = near & all[y];
                    top = top.min(y);
                    bottom = bottom.max(y);
                    columns |= cells[y];
                    has_grown = true;
                }
            }
            if bottom - top >= SHAPE_SIDE || columns >> columns.trailing_zeros() >= 1 << SHAPE_SIDE {
                return None;
            }
        }
        let left = columns.trailing_zeros();
        let mut rows = *cells[top..].first_chunk()?;
        rows.iter_mut().for_each(|row| *row >>= left);
        Some(Self { corner: seed - SEED + Point::new(left.into(), top as i64), rows })
    }

    pub fn shape(&self) -> Shape {
        shape_of(self.rows)
    }

    /// Those of its cells that are alive in another room.
    pub fn shape_in(&self, room: &Room) -> Shape {
        shape_of(room.read(self.corner)) & self.shape()
    }

    pub fn remove_from(&self, room: &mut Room) {
        room.remove(self.corner, &self.rows);
    }
}

fn shape_of(rows: [u32; SHAPE_SIDE]) -> Shape {
    rows.iter().rev().fold(0, |shape, &row| shape << SHAPE_SIDE | Shape::from(row as u8))
}
