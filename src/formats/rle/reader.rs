//! Reads RLE in pieces of any length.

use std::hint::select_unpredictable;

use super::header::Header;
use crate::{
    formats::{
        Fault, ReadError,
        canvas::{Canvas, Reach, ensure_memory},
        notes::{Notes, Statement},
        text::Text,
    },
    world::Size,
};

/// A six-digit count and its letter, with a share of the line's indent.
const MAX_RUN_BYTES: usize = 16;
/// From the first cell. One more digit of a count still fits a word.
const FURTHEST_ON_PLANE: u64 = 1 << 60;

/// Whether a line with no header above it is RLE. Any word is valid RLE, so this asks for more than that.
pub fn is_data(line: &str) -> bool {
    let (data, has_end) = line.split_once('!').map_or((line, false), |(data, _)| (data, true));
    let is_usual = |symbol: char| symbol.is_ascii_digit() || "bo$. \tBOAxyzXYZ".contains(symbol);
    let has_cells = data.contains(['b', 'o', 'B', 'O', 'A']);
    let has_rows = data.contains('$') && (has_cells || data.ends_with('$'));
    let is_wordlike = data.len() < 20 && !data.contains(|symbol: char| symbol.is_ascii_digit());
    let is_capitalised = data.starts_with(char::is_uppercase) && data.contains(char::is_lowercase);
    let is_one_row = has_cells && !data.contains(' ') && !is_capitalised && (has_end || !is_wordlike);
    data.chars().all(is_usual) && (has_rows || is_one_row)
}

pub fn read(text: &mut Text, notes: &mut Notes, canvas: Canvas) -> Result<Canvas, ReadError> {
    read_header(text, notes, canvas.reach)?;
    if canvas.reach == Reach::Board {
        ensure_memory(notes.header_size.unwrap_or_default())?;
    }
    let mut runs = Runs::new(notes.setting()?.is_some_and(|setting| setting.has_history), canvas);
    while let Some(line) = text.next_piece()? {
        if line.text.starts_with('#') {
            notes.read_comment(line.whole()?.text, line.number);
            continue;
        }
        let (data, has_end) = line.text.split_once('!').map_or((line.text, false), |(data, _)| (data, true));
        let run_count = runs.read(data).map_err(|fault| fault.at(line.number))?;
        text.count_as_cells(run_count * MAX_RUN_BYTES);
        if has_end {
            break;
        }
    }
    runs.end_row().map_err(|fault| fault.at(text.line_number()))?;
    if notes.header_size.is_none() && !notes.has_vast_header && runs.canvas.live_area().is_none() {
        return Err(ReadError::NoCells);
    }
    Ok(runs.canvas)
}

/// Reads up to the first cells. Mail may have wrapped the header onto a second line.
fn read_header(text: &mut Text, notes: &mut Notes, reach: Reach) -> Result<(), ReadError> {
    while let Some(line) = text.next_piece()? {
        let mut data = line.text;
        if line.text.starts_with('#') {
            notes.read_comment(line.whole()?.text, line.number);
            continue;
        }
        if let Some(header) = Header::parse(line.text) {
            if let Some(rule) = header.rule {
                notes.rule = Some(Statement::new(rule, line.number));
            }
            match header.size() {
                // The plane has no use for a size.
                Err(_) if reach == Reach::Plane => notes.has_vast_header = true,
                size => notes.header_size = size.map_err(|fault| fault.at(line.number))?.or(notes.header_size),
            }
            data = header.data;
        }
        if let bytes @ 1.. = data.len() {
            text.put_back(bytes);
            break;
        }
    }
    Ok(())
}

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
    fn of(byte: u8, has_history: bool) -> Self {
        match byte {
            b'0'..=b'9' => Symbol::Digit,
            b'b' | b'B' | b'.' => Symbol::Dead,
            b'd' | b'f' | b'D' | b'F'..=b'N' | b'P'..=b'X' if has_history => Symbol::Dead,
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

struct Runs {
    symbols: [Symbol; 256],
    cursor: Cursor,
    y: u64,
    /// Where `changes` begins. It moves on only in a row that is wider than any board.
    left: u64,
    longest_run: u64,
    /// A bit for each cell of this row that differs from its left neighbour, so that any run is one step.
    changes: Vec<u64>,
    canvas: Canvas,
}

impl Runs {
    fn new(has_history: bool, canvas: Canvas) -> Self {
        Self {
            symbols: std::array::from_fn(|byte| Symbol::of(byte as u8, has_history)),
            cursor: Cursor::default(),
            y: 0,
            left: 0,
            longest_run: if canvas.reach == Reach::Board { Size::MAX_SIDE.into() } else { FURTHEST_ON_PLANE },
            changes: vec![0; Size::MAX_SIDE as usize / 64 + 1],
            canvas,
        }
    }

    /// Reads some of the data, which may stop anywhere, and says how many runs it held.
    fn read(&mut self, data: &str) -> Result<usize, Fault> {
        if is_prose(data) {
            return Err(Fault::malformed(data, "RLE cells, or the ! that ends them"));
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

/// Words after a pattern that lacks its `!` would otherwise be drawn as cells.
fn is_prose(data: &str) -> bool {
    let is_unusual = |letter: u8| matches!(letter, b'g'..=b'n' | b'p'..=b'w');
    data.contains(' ') && !data.contains('$') && data.bytes().any(is_unusual)
}
