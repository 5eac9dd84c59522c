//! Gives an object the code that Catagolue knows it by.

use super::{cycle::Cycle, patch::Patch};
use crate::world::{Board, Cell, OutOfMemory, Point, Size};

const STRIP_ROWS: u32 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The code, and the phase and orientation that it spells: the shortest, and of those the first in ASCII order.
pub fn canonical(cycle: &Cycle) -> Result<(String, Board), OutOfMemory> {
    let mut best = (String::new(), Board::default());
    for phase in &cycle.phases {
        for orientation in 0..8 {
            let picture = picture(phase, orientation)?;
            let text = spell(&picture);
            if best.0.is_empty() || (text.len(), &text) < (best.0.len(), &best.0) {
                best = (text, picture);
            }
        }
    }
    let (text, picture) = best;
    let code = match cycle.phases.len() {
        period if cycle.travels => format!("xq{period}_{text}"),
        1 => format!("xs{}_{text}", picture.population()),
        period => format!("xp{period}_{text}"),
    };
    Ok((code, picture))
}

/// The three bits of `orientation` mirror, upturn and transpose.
fn picture(phase: &Patch, orientation: u32) -> Result<Board, OutOfMemory> {
    let [mirrored, upturned, transposed] = [1, 2, 4].map(|bit| orientation & bit != 0);
    let region = phase.region();
    let Size { width, height } = region.size();
    let mut board = Board::new(if transposed { Size::new(height, width) } else { Size::new(width, height) })?;
    for Point { x, y } in phase.cells() {
        let x = if mirrored { region.end.x - 1 - x } else { x - region.corner.x } as u32;
        let y = if upturned { region.end.y - 1 - y } else { y - region.corner.y } as u32;
        board.set(if transposed { Cell::new(y, x) } else { Cell::new(x, y) }, true);
    }
    Ok(board)
}

/// The extended Wechsler format: a digit for each column of each strip, with runs of blank ones shortened.
fn spell(picture: &Board) -> String {
    let Size { width, height } = picture.size();
    let mut text = String::new();
    for top in (0..height).step_by(STRIP_ROWS as usize) {
        if top > 0 {
            text.push('z');
        }
        let mut blanks = 0;
        for x in 0..width {
            let rows = (top..height.min(top + STRIP_ROWS)).rev();
            match rows.fold(0, |column, y| column << 1 | usize::from(picture.get(Cell::new(x, y)))) {
                0 => blanks += 1,
                column => {
                    spell_blanks(&mut text, std::mem::take(&mut blanks));
                    text.push(DIGITS[column].into());
                }
            }
        }
    }
    text
}

fn spell_blanks(text: &mut String, mut blanks: usize) {
    while blanks >= 4 {
        let extra = (blanks - 4).min(DIGITS.len() - 1);
        text.extend(['y', DIGITS[extra].into()]);
        blanks -= 4 + extra;
    }
    text.push_str(["", "0", "w", "x"][blanks]);
}
