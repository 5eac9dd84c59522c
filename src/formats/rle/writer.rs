//! Writes RLE as Golly does.

use std::io::{self, Write};

use super::{lines::Lines, pen::Pen};
use crate::{
    formats::{Export, comments},
    world::{Board, Cell, Rect, Size},
};

pub fn write(output: &mut impl Write, export: &Export) -> io::Result<()> {
    let size = export.cells.size();
    // A whole board's margins are implied by its grid and position, while a selection keeps its own.
    let frame = match export.whole_board {
        Some(_) => {
            let middle = Cell::new(size.width / 2, size.height / 2);
            export.cells.bounding_box().unwrap_or(Rect::new(middle, Size::default()))
        }
        None => size.rect(),
    };
    if let Some(fields) = export.extended_fields(frame.corner()) {
        writeln!(output, "#{fields}")?;
    }
    comments::write_tagged(output, export.name, &export.all_comments())?;
    writeln!(output, "x = {}, y = {}, rule = {}", frame.width, frame.height, export.setting())?;
    if export.has_many_states() {
        write_states(output, &export.cells, frame)
    } else {
        write_cells(output, &export.cells, frame)
    }
}

/// `frame` holds all the live cells.
fn write_states(output: &mut impl Write, board: &Board, frame: Rect) -> io::Result<()> {
    let mut pen = Pen::new(output, true);
    let sheets: Vec<&Board> = (0..board.sheets()).filter_map(|sheet| board.sheet(sheet)).collect();
    let mut words = Vec::new();
    for y in frame.rows() {
        for (index, _) in board.row(y).iter().enumerate().filter(|&(_, &word)| word != 0) {
            words.clear();
            words.extend(sheets.iter().map(|sheet| sheet.row(y)[index]));
            pen.cells(index as i64 * 64 - i64::from(frame.x), (y - frame.y).into(), &words)?;
        }
    }
    pen.finish()
}

/// As [`write_states`], and faster.
fn write_cells(output: &mut impl Write, board: &Board, frame: Rect) -> io::Result<()> {
    let mut lines = Lines::new(output);
    let mut written_y = frame.y;
    for y in frame.rows().filter(|&y| board.row(y).iter().any(|&word| word != 0)) {
        if y > written_y {
            lines.push((y - written_y).into(), [b'$'])?;
            written_y = y;
        }
        let mut run_start = frame.x;
        let mut is_alive = false;
        let mut left_neighbour = 0;
        // A dead word past the end closes a run that touches the right edge.
        for (index, &word) in board.row(y).iter().chain(&[0]).enumerate() {
            let mut changes = word ^ (word << 1 | left_neighbour);
            left_neighbour = word >> 63;
            while changes != 0 {
                let x = index as u32 * 64 + changes.trailing_zeros();
                if x > run_start {
                    lines.push((x - run_start).into(), [if is_alive { b'o' } else { b'b' }])?;
                }
                run_start = x;
                is_alive = !is_alive;
                changes &= changes - 1;
            }
        }
    }
    lines.finish()
}
