//! Lists of counts: `B3/S23`, `b3s23`, `23/3`, `B2-a/S12`, `B2/S34H`, `345/2/4`, `B2/S/C3` and `g3b2s`.

use super::cursor::{Cursor, Result};
use crate::rule::{
    Law, Neighbourhood, Notation, Rule, Table, letters,
    table::{MIDDLE, Square},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Birth,
    Survival,
    States,
}

/// For each count, nothing if it is not listed, and else its letters.
type List = [Option<String>; 9];

pub fn read(mut cursor: Cursor<'_>) -> Result<Rule> {
    let neighbourhood = take_neighbourhood(&mut cursor);
    let mut parts = split(cursor);
    // Some programs write the neighbourhood after the lists, and then the states.
    let neighbourhood = match &mut parts[..] {
        [_, (_, last_list), _] if neighbourhood == Neighbourhood::Moore => take_neighbourhood(last_list),
        _ => neighbourhood,
    };
    if matches!(&parts[..], [(None | Some(Role::States), _)]) {
        return Err(Cursor(&[]).slip("it needs counts for birth and for survival, as in B3/S23"));
    }
    let mut lists: [List; 2] = Default::default();
    let mut count_of_states = 2;
    let mut seen = Vec::new();
    for &(given, mut part) in &parts {
        // Without letters to tell them apart, survival comes first.
        let is_free = |role: &Role| !seen.contains(role) && parts.iter().all(|(other, _)| *other != Some(*role));
        let role = given.or([Role::Survival, Role::Birth, Role::States].into_iter().find(is_free));
        let role = role.filter(|role| !seen.contains(role)).ok_or_else(|| {
            part.slip("a rule has one list for birth, one for survival, and at most one number of states")
        })?;
        seen.push(role);
        if role == Role::States {
            count_of_states = states(&mut part)?;
            part.require_end()?;
        } else {
            part.skip(usize::from(given.is_some()));
            lists[role as usize] = list(part, neighbourhood)?;
        }
    }
    let table = Table::from_fn(|square: Square| {
        let count = (square & neighbourhood.cells()).count_ones() as usize;
        let listed = lists[usize::from(square & MIDDLE != 0)][count].as_ref();
        listed.is_some_and(|listed| letters::letter_of(neighbourhood, square).is_none_or(|own| listed.contains(own)))
    });
    // Golly has no letters for hexagons, but takes their table.
    let needs_map = neighbourhood == Neighbourhood::Hexagonal && table.counts(neighbourhood).is_none();
    let notation = if needs_map { Notation::Map } else { Notation::Lists };
    Ok(Rule { law: Law::Near { table, neighbourhood, notation }, states: count_of_states })
}

/// Their number, which may have C or G before it.
pub(super) fn states(cursor: &mut Cursor<'_>) -> Result<u16> {
    cursor.skip(usize::from(matches!(cursor.peek(), Some('c' | 'g'))));
    Ok(cursor.number("the number of states", 2..=Rule::MOST_STATES.into())? as u16)
}

fn take_neighbourhood(cursor: &mut Cursor<'_>) -> Neighbourhood {
    if cursor.take_ending("H") {
        Neighbourhood::Hexagonal
    } else if cursor.take_ending("V") {
        Neighbourhood::VonNeumann
    } else {
        Neighbourhood::Moore
    }
}

/// At each slash or underscore, and before each letter that names a part. Parts keep those letters.
fn split(cursor: Cursor<'_>) -> Vec<(Option<Role>, Cursor<'_>)> {
    let begins_part = |character: char| "bsg".contains(character.to_ascii_lowercase());
    let role_of = |part: Cursor<'_>| match part.peek() {
        Some('b') => Some(Role::Birth),
        Some('s') => Some(Role::Survival),
        Some('c' | 'g') => Some(Role::States),
        _ => None,
    };
    let mut parts = Vec::new();
    for piece in cursor.0.split(|&(_, character)| character == '/' || character == '_') {
        if piece.is_empty() {
            parts.push((None, Cursor(piece)));
        }
        let within = piece.chunk_by(|_, &(_, next)| !begins_part(next)).map(Cursor);
        parts.extend(within.map(|part| (role_of(part), part)));
    }
    parts
}

fn list(mut cursor: Cursor<'_>, neighbourhood: Neighbourhood) -> Result<List> {
    let mut list = List::default();
    // Such a count may be listed again only with the same meaning. Golly and others differ on what else would mean.
    let mut is_settled = [false; 9];
    while let Some(character) = cursor.peek() {
        let at_count = cursor;
        let most = neighbourhood.size();
        let count = match character.to_digit(10) {
            Some(count) if count <= most => count as usize,
            Some(count) => return Err(cursor.slip(format!("it counts {count} neighbours, but a cell has {most}"))),
            None if "hv".contains(character) => return Err(cursor.slip("H or V belongs at the very end")),
            None => return Err(cursor.slip(format!("a count of neighbours from 0 to {most} must come here"))),
        };
        cursor.skip(1);
        let is_inverted = cursor.take("-");
        let all: String = letters::arrangements(neighbourhood, count as u32).map(|(letter, _)| letter).collect();
        let named = letters_after(&mut cursor, count, &all)?;
        let is_meant = |letter: &char| named.is_empty() || named.contains(*letter) != is_inverted;
        let meant: String = all.chars().filter(is_meant).collect();
        is_settled[count] |= is_inverted || named.is_empty();
        if is_settled[count] && list[count].as_ref().is_some_and(|earlier| *earlier != meant) {
            return Err(at_count.slip("this count is listed twice, in different ways; list it once"));
        }
        let earlier = list[count].take().unwrap_or_default();
        list[count] = Some(all.chars().filter(|&letter| meant.contains(letter) || earlier.contains(letter)).collect());
    }
    Ok(list)
}

fn letters_after(cursor: &mut Cursor<'_>, count: usize, all: &str) -> Result<String> {
    let mut named = String::new();
    while let Some(letter) = cursor.peek().filter(|letter| letter.is_alphabetic() && !"hv".contains(*letter)) {
        if all.is_empty() {
            return Err(cursor.slip(format!("no letter can follow {count} here")));
        }
        if !all.contains(letter) {
            return Err(cursor.slip(format!("the letters that can follow {count} are {all}")));
        }
        named.push(letter);
        cursor.skip(1);
    }
    Ok(named)
}
