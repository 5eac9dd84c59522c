//! Writes RLE as Golly does.

use std::io::{self, Write};

use crate::{
    formats::{Export, comments},
    world::{Board, Cell, Rect, Size},
};

const LINE_COLUMNS: usize = 70;

pub fn write(output: &mut impl Write, export: &Export) -> io::Result<()> {
    let size = export.cells.size();
    // A whole board's margins are implied by its grid and position, while a selection keeps its own.
    let frame = match export.whole_board {
        Some(_) => {
            let middle = Cell::new(size.width / 2, size.height / 2);
            export.cells.bounding_box().unwrap_or(Rect::new(middle, Size::default()))
        }
        None => size.rect(),
    };
    if let Some(fields) = export.extended_fields(frame.corner()) {
        writeln!(output, "#{fields}")?;
    }
    comments::write_tagged(output, export.name, &export.all_comments())?;
    writeln!(output, "x = {}, y = {}, rule = {}", frame.width, frame.height, export.setting())?;
    write_cells(output, &export.cells, frame)
}

/// `frame` holds all the live cells.
fn write_cells(output: &mut impl Write, board: &Board, frame: Rect) -> io::Result<()> {
    let mut lines = Lines::new(output);
    let mut written_y = frame.y;
    for y in frame.rows().filter(|&y| board.row(y).iter().any(|&word| word != 0)) {
        if y > written_y {
            lines.push((y - written_y).into(), b'$')?;
            written_y = y;
        }
        let mut run_start = frame.x;
        let mut is_alive = false;
        let mut left_neighbour = 0;
        // A dead word past the end closes a run that touches the right edge.
        for (index, &word) in board.row(y).iter().chain(&[0]).enumerate() {
            let mut changes = word ^ (word << 1 | left_neighbour);
            left_neighbour = word >> 63;
            while changes != 0 {
                let x = index as u32 * 64 + changes.trailing_zeros();
                if x > run_start {
                    lines.push((x - run_start).into(), if is_alive { b'o' } else { b'b' })?;
                }
                run_start = x;
                is_alive = !is_alive;
                changes &= changes - 1;
            }
        }
    }
    lines.finish()
}

/// Fills lines with runs, and never breaks one.
pub(super) struct Lines<'a, W> {
    output: &'a mut W,
    /// Has room for one run past the limit.
    line: [u8; LINE_COLUMNS + 24],
    length: usize,
}

impl<'a, W: Write> Lines<'a, W> {
    pub fn new(output: &'a mut W) -> Self {
        Self { output, line: [0; _], length: 0 }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.push(1, b'!')?;
        self.end_line(self.length)
    }

    #[inline]
    pub fn push(&mut self, count: u64, symbol: u8) -> io::Result<()> {
        let start = self.length;
        let digits = if count < 10 {
            // A count of 1 is overwritten by its symbol, which spares a branch that a soup would often miss.
            self.line[start] = b'0' + count as u8;
            usize::from(count > 1)
        } else {
            let digits = count.ilog10() as usize + 1;
            let mut rest = count;
            for digit in self.line[start..start + digits].iter_mut().rev() {
                *digit = b'0' + (rest % 10) as u8;
                rest /= 10;
            }
            digits
        };
        self.line[start + digits] = symbol;
        self.length = start + digits + 1;
        if self.length > LINE_COLUMNS { self.end_line(start) } else { Ok(()) }
    }

    /// Writes the first `columns` of the line, and keeps the rest for the next.
    fn end_line(&mut self, columns: usize) -> io::Result<()> {
        self.output.write_all(&self.line[..columns])?;
        self.line.copy_within(columns..self.length, 0);
        self.length -= columns;
        self.output.write_all(b"\n")
    }
}
