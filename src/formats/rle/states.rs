//! Reads runs whose letters are states: `.` is 0, `A` to `X` are 1 to 24, and a small letter before them adds 24s.

use super::FURTHEST_ON_PLANE;
use crate::{
    formats::{
        Fault,
        canvas::{Canvas, Reach},
        states::{LETTERS, States, is_on_sheet},
    },
    rule::MOST_SHEETS,
    world::Size,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// The prefixes are `p` to `y`, and `b` and `o` also stand for 0 and 1.
    Golly,
    /// The prefixes are `a` to `j`.
    MCell,
}

pub struct StateRuns {
    spelling: Spelling,
    pub states: States,
    x: u64,
    y: u64,
    /// The digits since the last letter.
    count: u64,
    prefix: Option<char>,
    /// The 64 cells that `x` is among, on each sheet. They go on the canvas together.
    words: [u64; MOST_SHEETS],
    canvas: Canvas,
}

impl StateRuns {
    pub fn new(spelling: Spelling, states: States, canvas: Canvas) -> Self {
        Self { spelling, states, x: 0, y: 0, count: 0, prefix: None, words: [0; _], canvas }
    }

    pub fn has_ended_a_row(&self) -> bool {
        self.y > 0
    }

    /// Reads some of the data, which may stop anywhere, and says how many runs of live cells it held.
    pub fn read(&mut self, data: &str) -> Result<usize, Fault> {
        let is_golly = self.spelling == Spelling::Golly;
        let prefixes = if is_golly { 'p'..='y' } else { 'a'..='j' };
        let mut live_runs = 0;
        for symbol in data.chars().filter(|symbol| !symbol.is_ascii_whitespace()) {
            let number_of = |letter: char, first: char| letter as u32 - first as u32 + 1;
            let state = match (self.prefix.take(), symbol) {
                (Some(prefix), 'A'..='X') => LETTERS * number_of(prefix, *prefixes.start()) + number_of(symbol, 'A'),
                (Some(prefix), _) => return Err(self.stray(prefix)),
                (None, 'A'..='X') => number_of(symbol, 'A'),
                (None, '.') => 0,
                (None, 'b') if is_golly => 0,
                (None, 'o') if is_golly => 1,
                // Here `b` is dead in either case, so a file in small letters is in no doubt.
                (None, 'a'..='n') if is_golly && self.states.are_markers() => number_of(symbol, 'a'),
                (None, _) => {
                    self.read_other(symbol, prefixes.contains(&symbol))?;
                    continue;
                }
            };
            let state = self.states.read(state)?;
            self.draw_run(state)?;
            live_runs += usize::from(state != 0);
        }
        Ok(live_runs)
    }

    pub fn finish(mut self) -> Result<(Canvas, States), Fault> {
        if let Some(prefix) = self.prefix {
            return Err(self.stray(prefix));
        }
        self.flush()?;
        Ok((self.canvas, self.states))
    }

    fn read_other(&mut self, symbol: char, is_prefix: bool) -> Result<(), Fault> {
        if let Some(digit) = symbol.to_digit(10) {
            self.count = self.within_reach(self.count * 10 + u64::from(digit))?;
        } else if symbol == '$' {
            self.flush()?;
            let rows = std::mem::take(&mut self.count).max(1);
            self.y = self.within_reach(self.y + rows - 1)? + 1;
            self.x = 0;
        } else if is_prefix {
            self.prefix = Some(symbol);
        } else {
            return Err(self.stray(symbol));
        }
        Ok(())
    }

    fn draw_run(&mut self, state: u8) -> Result<(), Fault> {
        let length = std::mem::take(&mut self.count).max(1);
        let end = self.within_reach(self.x + length)?;
        let in_word = end.min((self.x | 63) + 1);
        let bits = u64::MAX >> (64 - (in_word - self.x)) << (self.x % 64);
        for (sheet, word) in self.words.iter_mut().enumerate() {
            *word |= if is_on_sheet(state, sheet) { bits } else { 0 };
        }
        if in_word % 64 == 0 {
            self.flush()?;
            for sheet in (0..MOST_SHEETS).filter(|&sheet| in_word < end && is_on_sheet(state, sheet)) {
                self.canvas.sheet(sheet).add_run(in_word as i64..end as i64, self.y as i64)?;
            }
        }
        self.x = end;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Fault> {
        for (sheet, word) in std::mem::take(&mut self.words).into_iter().enumerate().filter(|&(_, word)| word != 0) {
            self.canvas.sheet(sheet).add_bits((self.x & !63) as i64, self.y as i64, word)?;
        }
        Ok(())
    }

    fn within_reach(&self, cells: u64) -> Result<u64, Fault> {
        match self.canvas.reach {
            Reach::Board if cells > Size::MAX_SIDE.into() => Err(Fault::CountTooLarge),
            Reach::Plane if cells > FURTHEST_ON_PLANE => Err(Fault::BeyondRle),
            _ => Ok(cells),
        }
    }

    fn stray(&self, found: char) -> Fault {
        let format = if self.spelling == Spelling::Golly { "a many-state RLE" } else { "an MCell" };
        Fault::Character { found, format, expected: "only counts, dots, $ and the capital letters of states" }
    }
}
