//! Reads a picture of cells, a row at a time, in the style that its first rows showed.

use super::{
    outline::{Outline, is_row},
    row::{Row, rows_of},
    style::Style,
};
use crate::{
    formats::{
        Fault, ReadError,
        canvas::Canvas,
        code_marks, comments,
        error::checked_size,
        notes::Notes,
        plaintext,
        text::{Line, Text},
    },
    world::Point,
};

pub fn read(text: &mut Text, notes: &mut Notes, mut canvas: Canvas, outline: Outline) -> Result<Canvas, ReadError> {
    let Outline { mut style, last_line, last_line_seen, has_hash_rows, .. } = outline;
    let is_comment = if has_hash_rows { is_remark } else { comments::is_comment };
    text.tell_comments_by(is_comment);
    let mut y = 0;
    while let Some(line) = text.next_line()? {
        if is_comment(line.text) {
            notes.read_comment(line.text, line.number);
        } else if last_line.is_some_and(|last| line.number > last) {
            if is_row(&line)
                && line.text.contains(|symbol| style.marks.live == Some(symbol))
                && line.number > last_line_seen
            {
                return Err(Fault::SecondPicture.at(line.number));
            }
            notes.read_prose(line.text, line.number);
        } else if line.text.is_empty() {
            y += i64::from(!style.is_double_spaced);
        } else {
            let rows = rows_of(&line);
            // The brackets that close a long table add no cells.
            let bytes = if rows.is_empty() { 0 } else { line.indent.len() + line.text.len() + 1 };
            for row in rows {
                draw(&mut canvas, &mut style, row, y).map_err(|fault| fault.at(line.number))?;
                y += 1;
            }
            text.count_as_cells(bytes);
        }
    }
    if let Some(corner) = &notes.block_corner {
        return corner.parse(|_| Err(Fault::Unfollowed("a #P line, which places a block, after rows that had none")));
    }
    Ok(canvas)
}

/// A comment, in a picture whose rows may start with `#`.
pub fn is_remark(text: &str) -> bool {
    comments::is_comment(text) && !is_row(&Line::of(code_marks::before_closing(text).trim_end()))
}

fn draw(canvas: &mut Canvas, style: &mut Style, row: Row, y: i64) -> Result<(), Fault> {
    let start = Point::new(style.left_of(row)?, y);
    let translated;
    let cells = if style.is_plaintext() && plaintext::is_row(row.text) {
        row.text
    } else {
        translated = style.translate(row)?;
        &translated
    };
    plaintext::draw_row(canvas, start, cells)?;
    checked_size(cells.len() as u64, y as u64 + 1).map(drop)
}
