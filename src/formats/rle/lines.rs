//! Fills lines with runs, and never breaks one.

use std::io::{self, Write};

const LINE_COLUMNS: usize = 70;

pub struct Lines<'a, W> {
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
        self.push(1, [b'!'])?;
        self.end_line(self.length)
    }

    #[inline]
    pub fn push<const N: usize>(&mut self, count: u64, symbol: [u8; N]) -> io::Result<()> {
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
        self.length = start + digits + N;
        self.line[start + digits..self.length].copy_from_slice(&symbol);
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
