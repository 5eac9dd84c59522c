//! The notations that spell out a table: MAP, and Wolfram's numbers.

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

use super::cursor::{Cursor, Result};
use crate::rule::{Law, Neighbourhood, Notation, Rule, Table, spelling::mapped_squares, table::MIDDLE};

/// Golly does not mind what the last digit has beyond the table.
const BASE_64: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
const LENGTHS: &str = "MAP takes 86 digits, or 22 for hexagons, or 6 for four neighbours";

pub fn map(mut cursor: Cursor<'_>) -> Result<Rule> {
    cursor.skip("MAP".len());
    let is_digit = |character: char| alphabet::STANDARD.as_str().contains(character);
    let run = cursor.0.iter().take_while(|&&(_, character)| is_digit(character)).count();
    if let Some(stranger) = cursor.0.iter().position(|&(_, character)| !is_digit(character) && character != '=') {
        return Err(Cursor(&cursor.0[stranger..]).slip("the digits of MAP are letters, 0 to 9, + and /"));
    }
    let length_of = |neighbourhood: Neighbourhood| (2_usize << neighbourhood.size()).div_ceil(6);
    // A slash is a digit too, so only the length tells where the number of states begins.
    let fits = |&neighbourhood: &Neighbourhood| {
        let length = length_of(neighbourhood);
        run == length || (run > length && cursor.0[length].1 == '/' && run - length <= "/C256".len())
    };
    let wrong_length = || Cursor(&cursor.0[run.min(length_of(Neighbourhood::Moore))..]).slip(LENGTHS);
    let neighbourhood = Neighbourhood::ALL.into_iter().find(fits).ok_or_else(wrong_length)?;
    let bytes = BASE_64.decode(Cursor(&cursor.0[..length_of(neighbourhood)]).text()).map_err(|_| wrong_length())?;
    cursor.skip(length_of(neighbourhood));
    cursor.take("==");
    let has_states = cursor.take("/");
    let states = if has_states { super::lists::states(&mut cursor)? } else { 2 };
    cursor.require_end()?;

    let squares = mapped_squares(neighbourhood, has_states);
    let table = Table::from_fn(|square| {
        let index = squares.iter().position(|&other| other == square & (neighbourhood.cells() | MIDDLE));
        index.is_some_and(|index| bytes[index / 8] >> (7 - index % 8) & 1 == 1)
    });
    Ok(Rule { law: Law::Near { table, neighbourhood, notation: Notation::Map }, states })
}

/// A cell is born from the three above it, and never dies.
pub fn wolfram(mut cursor: Cursor<'_>) -> Result<Rule> {
    cursor.skip("W".len());
    let at_number = cursor;
    let number = cursor.number("Wolfram's number", 0..=254)? as u8;
    cursor.require_end()?;
    if number % 2 == 1 {
        return Err(at_number.slip("Wolfram's number must be even, since an odd one fills empty space"));
    }
    let table = Table::from_fn(|square| square & MIDDLE != 0 || number >> (square >> 6) & 1 == 1);
    let law = Law::Near { table, neighbourhood: Neighbourhood::Moore, notation: Notation::Wolfram(number) };
    Ok(Rule { law, states: 2 })
}
