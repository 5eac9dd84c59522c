//! Gives an object the code that Catagolue knows it by.

use super::stepper::Stepper;
use crate::{
    rule::{Phase, Symmetry},
    world::{Board, Cell, OutOfMemory, Point, Size},
};

const STRIP_ROWS: u32 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The live cells of one phase, each with its state.
pub type States = Vec<(Point, u8)>;

/// The code, and the phase and orientation that it spells: the shortest, and of those the first in ASCII order.
///
/// Under a rule that alternates only even generations are spelled, so that a code can be run from generation 0.
pub fn canonical(phases: &[States], travels: bool, stepper: &Stepper) -> Result<(String, Board), OutOfMemory> {
    let is_even =
        |&(generations, _): &(u64, &States)| stepper.rule.phase_after(stepper.phase, generations) == Phase::Even;
    let mut best = (String::new(), Board::default());
    for (_, phase) in (0..).zip(phases).filter(is_even) {
        for &symmetry in &stepper.symmetries {
            let picture = picture(phase, symmetry)?;
            let text = spell(&picture, stepper.rule.states());
            if best.0.is_empty() || (text.len(), &text) < (best.0.len(), &best.0) {
                best = (text, picture);
            }
        }
    }
    let (text, picture) = best;
    let code = match phases.len() {
        period if travels => format!("xq{period}_{text}"),
        1 => format!("xs{}_{text}", picture.population()),
        period => format!("xp{period}_{text}"),
    };
    Ok((code, picture))
}

fn picture(phase: &States, symmetry: Symmetry) -> Result<Board, OutOfMemory> {
    let turned = |cell: Point| {
        let (x, y) = symmetry.apply(cell.x, cell.y);
        Point::new(x, y)
    };
    Ok(Board::boxed(|| phase.iter().map(|&(cell, state)| (turned(cell), state)))?.0)
}

/// Catagolue keeps cells in layers. The first has state 1, the second the dying states, and the others the binary
/// digits of how many more of those a cell has before it. Underscores join them, up to the last that has a cell.
fn spell(picture: &Board, states: u16) -> String {
    if picture.sheets() == 1 {
        return spell_layer(picture.size(), |cell| picture.get(cell));
    }
    let layers_of = |cell: Cell| match u16::from(picture.state(cell)) {
        state @ (0 | 1) => state,
        state => (states - 1 - state) << 2 | 0b10,
    };
    let used = picture.live_cells().fold(1, |used, cell| used | layers_of(cell));
    let layers = (0..=used.ilog2()).map(|layer| spell_layer(picture.size(), |cell| layers_of(cell) >> layer & 1 == 1));
    layers.collect::<Vec<String>>().join("_")
}

/// The extended Wechsler format: a digit for each column of each strip, with runs of blank ones shortened.
fn spell_layer(Size { width, height }: Size, has: impl Fn(Cell) -> bool) -> String {
    let mut text = String::new();
    for top in (0..height).step_by(STRIP_ROWS as usize) {
        if top > 0 {
            text.push('z');
        }
        let mut blanks = 0;
        for x in 0..width {
            let rows = (top..height.min(top + STRIP_ROWS)).rev();
            match rows.fold(0, |column, y| column << 1 | usize::from(has(Cell::new(x, y)))) {
                0 => blanks += 1,
                column => {
                    spell_blanks(&mut text, std::mem::take(&mut blanks));
                    text.push(DIGITS[column].into());
                }
            }
        }
    }
    text.truncate(text.trim_end_matches('z').len());
    if text.is_empty() { "0".to_owned() } else { text }
}

fn spell_blanks(text: &mut String, mut blanks: usize) {
    while blanks >= 4 {
        let extra = (blanks - 4).min(DIGITS.len() - 1);
        text.extend(['y', DIGITS[extra].into()]);
        blanks -= 4 + extra;
    }
    text.push_str(["", "0", "w", "x"][blanks]);
}
