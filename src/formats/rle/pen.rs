//! Turns words of cells, in reading order, into runs of states.

use std::io::{self, Write};

use super::lines::Lines;
use crate::formats::states::{LETTERS, state_at};

pub struct Pen<'a, W> {
    lines: Lines<'a, W>,
    /// Otherwise the letters are `b` and `o`.
    has_many_states: bool,
    /// Just past the last live cell.
    x: u64,
    y: u64,
    /// The cells up to there that have yet to be written, and their state.
    run: u64,
    state: u8,
}

impl<'a, W: Write> Pen<'a, W> {
    pub fn new(output: &'a mut W, has_many_states: bool) -> Self {
        Self { lines: Lines::new(output), has_many_states, x: 0, y: 0, run: 0, state: 0 }
    }

    /// Takes the 64 cells from `(left, y)` rightwards, as a word from each sheet.
    pub fn cells(&mut self, left: i64, y: u64, words: &[u64]) -> io::Result<()> {
        let mut unwritten = words[0];
        while unwritten != 0 {
            let start = unwritten.trailing_zeros();
            let agree = |alike: u64, &word: &u64| alike & if word >> start & 1 == 1 { word } else { !word };
            let length = (words.iter().fold(unwritten, agree) >> start).trailing_ones();
            self.add_run((left + i64::from(start)) as u64, y, length.into(), state_at(words, start))?;
            unwritten &= u64::MAX.unbounded_shl(start + length);
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.end_run()?;
        self.lines.finish()
    }

    fn add_run(&mut self, x: u64, y: u64, length: u64, state: u8) -> io::Result<()> {
        if (x, y, state) != (self.x, self.y, self.state) {
            self.end_run()?;
        }
        if y > self.y {
            self.lines.push(y - self.y, [b'$'])?;
            self.x = 0;
            self.y = y;
        }
        if x > self.x {
            self.lines.push(x - self.x, [if self.has_many_states { b'.' } else { b'b' }])?;
        }
        self.x = x + length;
        self.run += length;
        self.state = state;
        Ok(())
    }

    fn end_run(&mut self) -> io::Result<()> {
        let index = u32::from(self.state.saturating_sub(1));
        let letter = b'A' + (index % LETTERS) as u8;
        match (std::mem::take(&mut self.run), (index / LETTERS) as u8) {
            (0, _) => Ok(()),
            (cells, _) if !self.has_many_states => self.lines.push(cells, [b'o']),
            (cells, 0) => self.lines.push(cells, [letter]),
            (cells, page) => self.lines.push(cells, [b'o' + page, letter]),
        }
    }
}
