//! Reads runs of dead and live cells, in pieces of any length.

use std::hint::select_unpredictable;

use super::FURTHEST_ON_PLANE;
use crate::{
    formats::{
        Fault,
        canvas::{Canvas, Reach},
    },
    world::Size,
};

/// The order matters: the first three are read without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Symbol {
    Dead,
    Live,
    Digit,
    RowEnd,
    Space,
    Other,
}

impl Symbol {
    fn of(byte: u8) -> Self {
        match byte {
            b'0'..=b'9' => Symbol::Digit,
            b'b' | b'B' | b'.' => Symbol::Dead,
            // Niemiec's files have x, y and z for live cells. These others can only be further states.
            b'C'..=b'N' | b'P'..=b'W' => Symbol::Other,
            b'a'..=b'z' | b'A'..=b'Z' => Symbol::Live,
            b'$' => Symbol::RowEnd,
            _ if byte.is_ascii_whitespace() => Symbol::Space,
            _ => Symbol::Other,
        }
    }
}

/// Where the reader stands in its row.
#[derive(Clone, Copy, Default)]
struct Cursor {
    /// Counted from the left of `changes`.
    x: u64,
    /// The digits since the last letter.
    count: u64,
    is_alive: bool,
}

pub struct Runs {
    symbols: [Symbol; 256],
    cursor: Cursor,
    y: u64,
    /// Where `changes` begins. It moves on only in a row that is wider than any board.
    left: u64,
    longest_run: u64,
    /// A bit for each cell of this row that differs from its left neighbour, so that any run is one step.
    changes: Vec<u64>,
    /// `B` is a dead cell in a file that is all in capitals, but beside `A` it is state 2.
    has_capital_a: bool,
    has_capital_b: bool,
    canvas: Canvas,
}

impl Runs {
    pub fn new(canvas: Canvas) -> Self {
        Self {
            symbols: std::array::from_fn(|byte| Symbol::of(byte as u8)),
            cursor: Cursor::default(),
            y: 0,
            left: 0,
            longest_run: if canvas.reach == Reach::Board { Size::MAX_SIDE.into() } else { FURTHEST_ON_PLANE },
            changes: vec![0; Size::MAX_SIDE as usize / 64 + 1],
            has_capital_a: false,
            has_capital_b: false,
            canvas,
        }
    }

    pub fn has_ended_a_row(&self) -> bool {
        self.y > 0
    }

    pub fn finish(mut self) -> Result<Canvas, Fault> {
        self.end_row()?;
        Ok(self.canvas)
    }

    /// Reads some of the data, which may stop anywhere, and says how many runs it held.
    pub fn read(&mut self, data: &str) -> Result<usize, Fault> {
        self.has_capital_a |= data.contains('A');
        self.has_capital_b |= data.contains('B');
        if self.has_capital_a && self.has_capital_b {
            return Err(Fault::NoSuchState { state: 2, count: 2 });
        }
        let mut cursor = self.cursor;
        let mut run_count = 0;
        for (index, byte) in data.bytes().enumerate() {
            let symbol = self.symbols[usize::from(byte)];
            if symbol <= Symbol::Digit {
                // In a soup, whether a digit or a letter comes next is a coin toss, and a branch would often miss.
                let is_digit = symbol == Symbol::Digit;
                let is_alive = select_unpredictable(is_digit, cursor.is_alive, symbol == Symbol::Live);
                self.changes[cursor.x as usize / 64] ^= u64::from(is_alive != cursor.is_alive) << (cursor.x % 64);
                let run_start = cursor.x;
                cursor = Cursor {
                    x: cursor.x + select_unpredictable(is_digit, 0, cursor.count.max(1)),
                    count: select_unpredictable(is_digit, cursor.count * 10 + u64::from(byte & 15), 0),
                    is_alive,
                };
                run_count += usize::from(!is_digit);
                if cursor.count > self.longest_run {
                    return Err(self.count_too_large());
                }
                if cursor.x > Size::MAX_SIDE.into() {
                    self.move_on(run_start, std::mem::take(&mut cursor))?;
                }
            } else if symbol == Symbol::RowEnd {
                self.cursor = cursor;
                self.end_row()?;
                cursor = Cursor::default();
            } else if symbol == Symbol::Other && byte.is_ascii_uppercase() {
                return Err(Fault::NoSuchState { state: u32::from(byte - b'A') + 1, count: 2 });
            } else if symbol == Symbol::Other {
                let found = data[index..].chars().next().unwrap_or_default();
                return Err(Fault::Character { found, format: "an RLE", expected: "only counts, letters, $ and !" });
            }
        }
        self.cursor = cursor;
        // Beyond any board, dead cells could go on for ever, so only the live ones vouch for their text.
        if self.left > 0 || self.y > Size::MAX_SIDE.into() {
            return Ok(4 * data.bytes().filter(|&byte| self.symbols[usize::from(byte)] == Symbol::Live).count());
        }
        Ok(run_count)
    }

    /// Draws the row so far, whose last run goes past the end of `changes`.
    #[cold]
    fn move_on(&mut self, run_start: u64, Cursor { x, is_alive, .. }: Cursor) -> Result<(), Fault> {
        let end = self.left + x;
        if end > self.longest_run || self.y > self.longest_run {
            return Err(self.too_large(end));
        }
        self.draw(run_start, is_alive)?;
        if is_alive {
            self.canvas.add_run((self.left + run_start) as i64..end as i64, self.y as i64)?;
        }
        self.left = end;
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Fault> {
        let Cursor { x, count, is_alive } = std::mem::take(&mut self.cursor);
        if self.y > self.longest_run {
            return Err(self.too_large(x.max(1)));
        }
        self.draw(x, is_alive)?;
        self.left = 0;
        self.y += count.max(1);
        Ok(())
    }

    /// Empties `changes`, which ends at `x` in a live run or a dead one.
    fn draw(&mut self, x: u64, is_alive: bool) -> Result<(), Fault> {
        self.changes[x as usize / 64] ^= u64::from(is_alive) << (x % 64);
        // All ones while a live run carries over from the word before.
        let mut carried = 0;
        for (index, changes) in self.changes[..=x as usize / 64].iter_mut().enumerate() {
            let toggled = [1, 2, 4, 8, 16, 32].iter().fold(std::mem::take(changes), |bits, by| bits ^ bits << by);
            let cells = toggled ^ carried;
            carried = (cells >> 63).wrapping_neg();
            self.canvas.add_bits(self.left as i64 + index as i64 * 64, self.y as i64, cells)?;
        }
        Ok(())
    }

    fn count_too_large(&self) -> Fault {
        if self.canvas.reach == Reach::Board { Fault::CountTooLarge } else { Fault::BeyondRle }
    }

    fn too_large(&self, width: u64) -> Fault {
        match self.canvas.reach {
            Reach::Board => Fault::BoxTooLarge { width, height: self.y + 1 },
            Reach::Plane => Fault::BeyondRle,
        }
    }
}
