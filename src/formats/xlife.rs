//! XLife, of which Life 1.05 is a part: blocks of `.` and `*` rows after `#P X Y`, and coordinates after `#R` or `#A`.

use super::{
    Fault, ReadError,
    canvas::Canvas,
    life106,
    notes::Notes,
    plaintext,
    scan::coordinates,
    text::{Line, Text},
};
use crate::world::Point;

pub fn read(text: &mut Text, notes: &mut Notes, mut canvas: Canvas) -> Result<Canvas, ReadError> {
    let mut rows = Rows::default();
    let mut origin = Point::ORIGIN;
    // Among coordinates, a row needs a `#P` line of its own.
    let mut expects_pairs = false;
    while let Some(line) = text.next_line()? {
        if !life106::has_cells(&line, notes) {
            continue;
        }
        if let Some(corner) = notes.block_corner.take() {
            rows.next_start = corner.parse(coordinates)?;
            expects_pairs = false;
        }
        if let Some(offset) = notes.pairs_origin.take() {
            origin = offset.parse(coordinates)?;
        }
        expects_pairs = expects_pairs || life106::pairs_of(line.text).is_ok();
        let drawn =
            if expects_pairs { life106::draw(&mut canvas, origin, line.text) } else { rows.draw(&mut canvas, line) };
        // Blocks may overlap, so a line proves its worth only by adding a cell. It may have a `#P` line to itself.
        if drawn.map_err(|fault| fault.at(line.number))? {
            let bytes = line.text.len() + 256;
            text.count_as_cells(bytes);
        }
    }
    Ok(canvas)
}

#[derive(Default)]
struct Rows {
    next_start: Point,
    first_indent: Option<String>,
    has_dots: bool,
    has_blanks: bool,
}

impl Rows {
    /// Says whether any live cell is new. XLife takes spaces for dead cells too.
    fn draw(&mut self, canvas: &mut Canvas, line: Line) -> Result<bool, Fault> {
        let first_indent = self.first_indent.get_or_insert_with(|| line.indent.to_owned());
        self.has_dots |= line.text.contains('.');
        self.has_blanks |= line.indent != first_indent || line.text.contains(' ');
        let row = line.text.replace(' ', ".");
        if let Some(found) = row.chars().find(|&symbol| !plaintext::is_cell(symbol)) {
            let expected = "only . for a dead cell and O or * for a live one";
            return Err(Fault::Character { found, format: "a Life 1.05", expected });
        }
        if self.has_dots && self.has_blanks || line.indent.trim_end_matches(' ') != first_indent.trim_end_matches(' ') {
            return Err(Fault::UnevenIndent);
        }
        let start = self.next_start + Point::new(line.indent.len() as i64 - first_indent.len() as i64, 0);
        self.next_start.y += 1;
        plaintext::draw_row(canvas, start, &row)
    }
}
