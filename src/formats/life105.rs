//! Life 1.05: blocks of `.` and `*` rows, each placed by a `#P X Y` line.

use super::{
    ReadError,
    canvas::Canvas,
    comments,
    notes::Notes,
    plaintext,
    scan::{coordinates, strip_keyword},
    text::Text,
};
use crate::world::Point;

pub fn read(text: &mut Text, notes: &mut Notes, mut canvas: Canvas) -> Result<Canvas, ReadError> {
    let mut row_start = Point::ORIGIN;
    while let Some(line) = text.next_line()? {
        if line.text.is_empty() || strip_keyword(line.text, "#Life").is_some() {
            continue;
        }
        if comments::is_comment(line.text) {
            notes.read_comment(line.text, line.number);
            continue;
        }
        if let Some(corner) = notes.block_corner.take() {
            row_start = corner.parse(coordinates)?;
        }
        let drawn = plaintext::draw_row(&mut canvas, row_start, line.text, "a Life 1.05");
        // Blocks may overlap, so a row proves its worth only by adding a cell. It may have a `#P` line to itself.
        if drawn.map_err(|fault| fault.at(line.number))? {
            let bytes = line.text.len() + 256;
            text.count_as_cells(bytes);
        }
        row_start.y += 1;
    }
    Ok(canvas)
}
