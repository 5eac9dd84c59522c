//! Plaintext (`.cells`): a row of `.` and `O` on each line. It is read as any other picture is, in `typed`.

use std::io::{self, Write};

use num_bigint::BigInt;

use super::{Export, Fault, PlaneExport, canvas::Canvas, comments, grid::Setting};
use crate::{
    rule::Rule,
    world::{Board, Cell, Point, Region, Size},
};

pub fn is_cell(symbol: char) -> bool {
    matches!(symbol, '.' | 'O' | 'o' | '*')
}

pub fn is_row(line: &str) -> bool {
    // Checking the whole row without stopping early is faster, since it has no branches to mispredict.
    line.bytes().fold(!line.is_empty(), |are_cells, symbol| are_cells & is_cell(symbol.into()))
}

/// Draws a row of cells that starts at `start`, and says whether any of its live cells is new.
pub fn draw_row(canvas: &mut Canvas, start: Point, row: &str) -> Result<bool, Fault> {
    let mut is_new = false;
    for (index, symbols) in row.as_bytes().chunks(64).enumerate() {
        let bits = symbols.iter().rfold(0, |bits, &symbol| bits << 1 | u64::from(symbol != b'.'));
        is_new |= canvas.add_bits(start.x + index as i64 * 64, start.y, bits)?;
    }
    Ok(is_new)
}

/// The format has no fields for a rule, a grid or a generation, so they go in comments that the reader knows.
pub fn write(output: &mut impl Write, export: &Export) -> io::Result<()> {
    let setting = (export.whole_board.is_some() || export.rule != Rule::LIFE).then(|| export.setting());
    write_heading(output, export.name, setting, export.extended_fields(Cell::default()), &export.all_comments())?;
    write_rows(output, &export.cells)
}

pub fn write_plane(output: &mut impl Write, export: &PlaneExport) -> io::Result<()> {
    let live = export.tree.bounding_box().unwrap_or_default();
    let side = |cells: &BigInt| u32::try_from(cells).ok().filter(|&cells| cells <= Size::MAX_SIDE);
    let Some((width, height)) = side(&live.width).zip(side(&live.height)) else {
        return Err(io::Error::other("the pattern is too large for plaintext, which spells out dead cells; use .mc"));
    };
    let cells = export.tree.shifted(&-&live.corner()).and_then(|tree| tree.read(Region::of(Size::new(width, height))));
    let fields = export.extended_fields(&live.corner());
    write_heading(output, export.name, Some(export.setting), fields, &export.comments)?;
    write_rows(output, &cells.map_err(io::Error::other)?)
}

fn write_heading(
    output: &mut impl Write,
    name: Option<&str>,
    setting: Option<Setting>,
    fields: Option<String>,
    comments: &[String],
) -> io::Result<()> {
    output.write_all(comments::lines("!Name:", "!", name.unwrap_or_default()).as_bytes())?;
    if let Some(setting) = setting {
        writeln!(output, "!Rule: {setting}")?;
    }
    if let Some(fields) = fields {
        writeln!(output, "!{fields}")?;
    }
    comments.iter().try_for_each(|comment| output.write_all(comments::lines("!", "!", comment).as_bytes()))
}

fn write_rows(output: &mut impl Write, cells: &Board) -> io::Result<()> {
    let size = cells.size();
    if size.cells() == 0 {
        // Comments alone are not a pattern.
        return writeln!(output, ".");
    }
    let mut row = Vec::new();
    for y in 0..size.height {
        let symbols = |&byte: &u8| std::array::from_fn::<u8, 8, _>(|bit| b".O"[usize::from(byte >> bit & 1)]);
        row.clear();
        row.extend(cells.row_bytes(y).iter().flat_map(symbols));
        row.truncate(size.width as usize);
        row.push(b'\n');
        output.write_all(&row)?;
    }
    Ok(())
}
