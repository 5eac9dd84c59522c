//! Life 1.06: the coordinates of one live cell on each line.

use super::{
    Fault, ReadError,
    canvas::Canvas,
    comments,
    notes::Notes,
    scan::{bracketed, coordinates, strip_keyword},
    text::{Line, Text},
};
use crate::world::Point;

const MAX_PAIR_BYTES: usize = 64;

pub fn read(text: &mut Text, notes: &mut Notes, mut canvas: Canvas) -> Result<Canvas, ReadError> {
    while let Some(line) = text.next_line()? {
        if !has_cells(&line, notes) {
            continue;
        }
        if draw(&mut canvas, Point::ORIGIN, line.text).map_err(|fault| fault.at(line.number))? {
            text.count_as_cells(MAX_PAIR_BYTES);
        }
    }
    Ok(canvas)
}

/// Not if the line is blank, the header or a comment. A comment goes into the notes.
pub fn has_cells(line: &Line, notes: &mut Notes) -> bool {
    if line.text.is_empty() || strip_keyword(line.text, "#Life").is_some() {
        return false;
    }
    let is_comment = comments::is_comment(line.text);
    if is_comment {
        notes.read_comment(line.text, line.number);
    }
    !is_comment
}

/// One pair, or any number of them in brackets. A remark may follow, as in a program.
pub fn pairs_of(line: &str) -> Result<Vec<Point>, Fault> {
    // Without words, it may be a row of a picture.
    let remark = line.find(['#', '/']).filter(|&start| line[start..].contains(char::is_alphabetic));
    bracketed(line)
        .unwrap_or_else(|| vec![&line[..remark.unwrap_or(line.len())]])
        .into_iter()
        .map(coordinates)
        .collect()
}

/// Says whether any of the line's cells is new.
pub fn draw(canvas: &mut Canvas, origin: Point, line: &str) -> Result<bool, Fault> {
    let mut is_new = false;
    for cell in pairs_of(line)? {
        is_new |= canvas.add_bits(origin.x + cell.x, origin.y + cell.y, 1)?;
    }
    Ok(is_new)
}
