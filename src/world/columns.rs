//! How both engines cut a board into columns that can be stepped apart for a few generations.
//!
//! A row of a column sits in a window with a margin of ghost cells on each side. Ghosts are copied from the
//! neighbouring columns before a pass, and go stale from the outside in by one cell a generation.

use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Columns {
    width: u32,
    /// The cells in a full column.
    pub cells: u32,
    pub ghosts: u32,
    /// Unused places before the first cell. They shift the cut, so that the last column is never too narrow
    /// to supply its neighbours' ghosts.
    pub lead: u32,
    pub count: u32,
}

impl Columns {
    pub fn new(width: u32, window: u32, ghosts: u32) -> Self {
        let cells = window - 2 * ghosts;
        let lead = if width > cells && (1..ghosts).contains(&(width % cells)) { ghosts } else { 0 };
        Self { width, cells, ghosts, lead, count: width.div_ceil(cells) }
    }

    /// The x of place 0 in a column's window.
    pub fn window_x(self, column: u32) -> i64 {
        i64::from(column * self.cells) - i64::from(self.lead + self.ghosts)
    }

    /// The places in a column's window that lie on the board, ghosts included.
    pub fn on_board(self, column: u32) -> Range<u32> {
        let place =
            |x: u32| (i64::from(x) - self.window_x(column)).clamp(0, (self.cells + 2 * self.ghosts).into()) as u32;
        place(0)..place(self.width)
    }

    /// The places in a column's window that hold its own cells.
    pub fn own(self, column: u32) -> Range<u32> {
        let on_board = self.on_board(column);
        on_board.start.max(self.ghosts)..on_board.end.min(self.ghosts + self.cells)
    }

    /// The columns that hold some x in a range that is not empty.
    pub fn covering(self, xs: Range<u32>) -> Range<u32> {
        (xs.start + self.lead) / self.cells..(xs.end + self.lead).div_ceil(self.cells)
    }

    /// How many generations a pass can take: a board narrower than the margin fills only part of it.
    pub fn reach(self) -> u32 {
        self.ghosts.min(self.width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_share_out_every_cell_and_none_is_narrower_than_a_margin() {
        for width in 3..700 {
            let columns = Columns::new(width, 128, 8);
            let widths: Vec<u32> = (0..columns.count).map(|column| columns.own(column).len() as u32).collect();
            assert_eq!(widths.iter().sum::<u32>(), width);
            assert!(widths.iter().all(|&own| own >= columns.reach()), "{widths:?}");
            assert_eq!(columns.covering(0..width), 0..columns.count);
        }
    }
}
