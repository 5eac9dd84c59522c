//! Life 1.06: the coordinates of one live cell on each line.

use super::{
    ReadError,
    canvas::Canvas,
    comments,
    notes::Notes,
    scan::{coordinates, strip_keyword},
    text::Text,
};

const MAX_PAIR_BYTES: usize = 64;

pub fn read(text: &mut Text, notes: &mut Notes, mut canvas: Canvas) -> Result<Canvas, ReadError> {
    while let Some(line) = text.next_line()? {
        if line.text.is_empty() || strip_keyword(line.text, "#Life").is_some() {
            continue;
        }
        if comments::is_comment(line.text) {
            notes.read_comment(line.text, line.number);
            continue;
        }
        let added = coordinates(line.text).and_then(|cell| canvas.add_bits(cell.x, cell.y, 1));
        if added.map_err(|fault| fault.at(line.number))? {
            text.count_as_cells(MAX_PAIR_BYTES);
        }
    }
    Ok(canvas)
}
