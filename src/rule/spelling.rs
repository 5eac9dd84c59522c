//! Writes a rule in Golly's canonical spelling.

use std::fmt;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use super::{
    Law, LongRange, Neighbourhood, Notation, Rule, Table, letters,
    table::{FULL, MIDDLE, Square},
};

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = if self.states > 2 { format!("/{}", self.states) } else { String::new() };
        let text = match self.law {
            Law::Near { notation: Notation::Wolfram(number), .. } => format!("W{number}"),
            Law::Near { table, neighbourhood, notation: Notation::Map } => {
                format!("MAP{}{states}", map_digits(&table, &mapped_squares(neighbourhood, self.states > 2)))
            }
            Law::Near { table, neighbourhood, notation: Notation::Lists } => {
                let [birth, survival] = [0, MIDDLE].map(|middle| list(&table, neighbourhood, middle));
                let ending = match neighbourhood {
                    Neighbourhood::Moore => "",
                    Neighbourhood::Hexagonal => "H",
                    Neighbourhood::VonNeumann => "V",
                };
                match self.states {
                    2 => format!("B{birth}/S{survival}{ending}"),
                    _ => format!("{survival}/{birth}{states}{ending}"),
                }
            }
            Law::Far(LongRange { range, outline, counts_middle, survival, birth }) => {
                let states = if self.states > 2 { self.states } else { 0 };
                let middle = u8::from(counts_middle);
                let [survival, birth] = [survival, birth].map(|[least, most]| format!("{least}..{most}"));
                format!("R{range},C{states},M{middle},S{survival},B{birth},N{}", outline.letter())
            }
        };
        f.pad(&text)
    }
}

/// Each count comes with its letters, or with a minus and those that it lacks if that is shorter.
fn list(table: &Table, neighbourhood: Neighbourhood, middle: Square) -> String {
    let mut list = String::new();
    for count in 0..=neighbourhood.size() {
        let letters = |lives: bool| -> String {
            let arrangements = letters::arrangements(neighbourhood, count);
            arrangements.filter(|&(_, square)| table.get(square | middle) == lives).map(|(letter, _)| letter).collect()
        };
        let [present, absent] = [true, false].map(letters);
        let has_count = |&square: &Square| square & !neighbourhood.cells() == 0 && square.count_ones() == count;
        if absent.is_empty() && (0..=FULL).find(has_count).is_some_and(|square| table.get(square | middle)) {
            list += &count.to_string();
        } else if absent.len() + 1 < present.len() {
            list += &format!("{count}-{absent}");
        } else if !present.is_empty() {
            list += &format!("{count}{present}");
        }
    }
    list
}

/// The squares that a MAP rule has a bit for, in its order. For hexagons, Golly's rows go from the bottom up unless the
/// rule is spelled with a number of states.
pub(super) fn mapped_squares(neighbourhood: Neighbourhood, has_states: bool) -> Vec<Square> {
    let mut squares: Vec<Square> =
        (0..=FULL).filter(|square| square & !(neighbourhood.cells() | MIDDLE) == 0).collect();
    if neighbourhood == Neighbourhood::Hexagonal && !has_states {
        squares.sort_by_key(|square| [square & 0o007, square & 0o070, square & 0o700]);
    }
    squares
}

fn map_digits(table: &Table, squares: &[Square]) -> String {
    let byte = |squares: &[Square]| squares.iter().fold(0, |byte, &square| byte << 1 | u8::from(table.get(square)));
    STANDARD_NO_PAD.encode(squares.chunks(8).map(byte).collect::<Vec<u8>>())
}
