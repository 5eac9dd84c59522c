//! Reads a rule as people spell it, in any case and spacing.

mod cursor;
mod larger;
mod lists;
mod tables;

use std::str::FromStr;

use self::cursor::{Cursor, Slip};
use super::{Rule, RuleError};

/// The longest rule has under 200, however it is spelled.
const MOST_CHARACTERS: usize = 1000;
const QUOTED_CHARACTERS: usize = 48;

/// An ending that adds states which only mark cells. The odd ones are live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markers {
    History,
    Super,
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::with_markers(text).map(|(rule, _)| rule)
    }
}

impl Rule {
    /// Reads a name or any notation, and says if it has an ending.
    pub fn with_markers(text: &str) -> Result<(Self, Option<Markers>), RuleError> {
        let characters = significant(text);
        let colon = characters.iter().position(|&(_, character)| character == ':');
        let whole = Cursor(&characters[..colon.unwrap_or(characters.len())]);
        let mut bare = whole;
        let endings = [("History", Markers::History), ("Super", Markers::Super)];
        let markers = endings.into_iter().find(|(ending, _)| bare.take_ending(ending)).map(|(_, markers)| markers);
        let outcome = match by_name_or_notation(bare) {
            Ok(rule) => Ok((rule, markers)),
            // The digits of a MAP rule may happen to spell an ending.
            Err(slip) => by_name_or_notation(whole).map(|rule| (rule, None)).map_err(|_| slip),
        };
        match outcome {
            Ok(_) if colon.is_some() => Err(RuleError::NamesAGrid(quoted(text))),
            Ok(read) => Ok(read),
            Err(None) => Err(RuleError::Unknown { text: quoted(text), likely: Self::name_like(&bare.text()) }),
            Err(Some(Slip { position, cause })) => {
                let position = position.or(characters.get(bare.0.len()).map(|&(position, _)| position));
                let character = position.and_then(|position| text.chars().nth(position));
                let position = position.unwrap_or_else(|| text.chars().count());
                Err(RuleError::Mistake { text: quoted(text), position, character, cause })
            }
        }
    }

    /// Reads a notation, and no name.
    pub(super) fn spelled(text: &str) -> Option<Self> {
        by_notation(Cursor(&significant(text))).ok()
    }
}

fn significant(text: &str) -> Vec<(usize, char)> {
    text.chars().enumerate().filter(|(_, character)| !character.is_whitespace()).take(MOST_CHARACTERS).collect()
}

fn quoted(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn by_name_or_notation(cursor: Cursor<'_>) -> Result<Rule, Option<Slip>> {
    Rule::named(&cursor.text()).map_or_else(|| by_notation(cursor), Ok)
}

/// The error has no slip if the text does not even begin like a rule.
fn by_notation(cursor: Cursor<'_>) -> Result<Rule, Option<Slip>> {
    if let Some(&(position, _)) = cursor.0.get(MOST_CHARACTERS - 1) {
        return Err(Some(Slip { position: Some(position), cause: "no rule is as long as this".to_owned() }));
    }
    let text = cursor.text().to_ascii_lowercase();
    // Golly's rule table for trying out patterns goes by this ending.
    if text.ends_with("investigator") {
        return Err(None);
    }
    let is_digit = |character: char| character.is_ascii_digit();
    let has_number_after = |letter: char| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(is_digit));
    if text.starts_with("map") {
        // Anything shorter than the shortest table is a word, such as "maple".
        tables::map(cursor).map_err(|slip| (text.len() >= "MAP".len() + 6).then_some(slip))
    } else if has_number_after('w') {
        Ok(tables::wolfram(cursor)?)
    } else if has_number_after('r') {
        Ok(larger::by_letters(cursor)?)
    } else if text.trim_start_matches(is_digit).starts_with(',') && !text.contains('/') {
        Ok(larger::by_five_numbers(cursor)?)
    } else {
        let is_meant = text.contains('/') || ['b', 's'].into_iter().any(has_number_after);
        lists::read(cursor).map_err(|slip| is_meant.then_some(slip))
    }
}
