//! David Bell's dblife: a row on each line, with counts before `.` and `O`.

use crate::{
    formats::{
        Fault, ReadError,
        canvas::Canvas,
        comments,
        error::checked_size,
        notes::Notes,
        scan::split_while,
        text::{Line, Text},
    },
    world::Size,
};

const LIVE: [char; 3] = ['O', 'o', '*'];
const ROW: &str = "a dblife row, of counts before . and O";

/// The line on which the rows start. `lines` has no comments or blank lines.
pub fn find(lines: &[&Line]) -> Result<Option<u64>, ReadError> {
    let is_row = |line: &Line| runs(line.text).is_some();
    let has_count = |line: &Line| line.text.contains(LIVE) && line.text.contains(|digit: char| digit.is_ascii_digit());
    if !lines.iter().any(|line| has_count(line) && is_row(line)) {
        return Ok(None);
    }
    let is_heading = |line: &Line| {
        let letters = line.text.chars().filter(|symbol| symbol.is_alphabetic() && !LIVE.contains(symbol));
        let starts_as_row = line.text.split(' ').next().is_some_and(|word| word.len() > 1 && runs(word).is_some());
        is_move(line.text) || letters.count() > 2 && !starts_as_row
    };
    match lines.iter().find(|line| !is_heading(line)) {
        Some(line) if is_row(line) => Ok(Some(line.number)),
        Some(line) => Err(Fault::malformed(line.text, ROW).at(line.number)),
        None => Ok(None),
    }
}

/// Such as `4k18h@!`, with which dblife moves its cursor to the first row.
fn is_move(line: &str) -> bool {
    let moves = line.trim_end_matches('!').strip_suffix('@');
    moves.is_some_and(|moves| moves.chars().all(|symbol| symbol.is_ascii_digit() || "hjklHJKL".contains(symbol)))
}

/// Each with its length, and whether it is live.
fn runs(mut row: &str) -> Option<Vec<(u64, bool)>> {
    let mut runs = Vec::new();
    while !row.is_empty() {
        let (digits, rest) = split_while(row, |digit| digit.is_ascii_digit());
        if digits.starts_with('0') {
            return None;
        }
        row = rest.strip_prefix('.').or_else(|| rest.strip_prefix(LIVE))?;
        let length = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u64::MAX) };
        runs.push((length, rest.starts_with(LIVE)));
    }
    Some(runs)
}

pub fn read(text: &mut Text, notes: &mut Notes, mut canvas: Canvas) -> Result<Canvas, ReadError> {
    let mut y = 0;
    while let Some(line) = text.next_line()? {
        if comments::is_comment(line.text) {
            notes.read_comment(line.text, line.number);
            continue;
        }
        let bytes = line.text.len();
        if bytes > 0 {
            draw(&mut canvas, line.text, y).map_err(|fault| fault.at(line.number))?;
            text.count_as_cells(bytes + 1);
        }
        y += 1;
    }
    Ok(canvas)
}

fn draw(canvas: &mut Canvas, row: &str, y: i64) -> Result<(), Fault> {
    let mut x = 0;
    for (length, is_live) in runs(row).ok_or_else(|| Fault::malformed(row, ROW))? {
        let end = length.saturating_add(x);
        let Size { width, .. } = checked_size(end, y as u64 + 1)?;
        if is_live {
            canvas.add_run(x as i64..width.into(), y)?;
        }
        x = end;
    }
    Ok(())
}
