//! Picks a small group of cells out of a room, as a key to what is known about its shape.

use crate::{engine::rooms::Room, world::Point};

/// The rows that are read around a cell. Each is 32 cells wide.
const ROWS: usize = 20;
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
    /// Whether it is all that was read.
    pub is_remote: bool,
}

impl Island {
    /// The live cells that lead to `seed` in steps of up to `REACH` cells, if they fit a shape.
    #[inline]
    pub fn at<const REACH: usize>(room: &Room, seed: Point) -> Option<Self> {
        let all: Rows = room.read(seed - SEED);
        let mut cells: Rows = [0; ROWS];
        cells[SEED.y as usize] = 1 << SEED.x;
        loop {
            let near = (0..REACH).fold(cells, |cells, _| widened(&cells));
            let more: Rows = std::array::from_fn(|y| near[y] & all[y]);
            if more == cells {
                break;
            }
            cells = more;
        }
        // Whatever it reaches beyond the rows that were read makes it too large.
        let top = cells.iter().position(|&row| row != 0)?;
        let (rows, below) = cells[top..].split_first_chunk::<SHAPE_SIDE>()?;
        let left = cells.iter().fold(0, |any, row| any | row).trailing_zeros();
        let rows = rows.map(|row| row >> left);
        let fits = rows.iter().all(|&row| row < 1 << SHAPE_SIDE) && below.iter().all(|&row| row == 0);
        let corner = seed - SEED + Point::new(left.into(), top as i64);
        fits.then_some(Self { corner, rows, is_remote: cells == all })
    }

    pub fn shape(&self) -> Shape {
        u64::from_le_bytes(self.rows.map(|row| row as u8))
    }

    /// Those of its cells that are alive in another room.
    pub fn shape_in(&self, room: &Room) -> Shape {
        u64::from_le_bytes(room.read::<SHAPE_SIDE>(self.corner).map(|row| row as u8)) & self.shape()
    }

    pub fn remove_from(&self, room: &mut Room) {
        room.remove(self.corner, &self.rows);
    }
}

#[inline(always)]
fn widened(rows: &Rows) -> Rows {
    let mut padded = [0; ROWS + 2];
    padded[1..=ROWS].copy_from_slice(rows);
    std::array::from_fn(|y| {
        let column = padded[y] | padded[y + 1] | padded[y + 2];
        column << 1 | column | column >> 1
    })
}
