//! Reads a rule as people spell it, and tells which family one that Petri cannot run is of.

use std::str::FromStr;

use super::{Rule, RuleError, named::by_name};

/// They say where the neighbours stand: Hensel's on a square grid, and then those of a hexagonal one.
const ARRANGEMENT_LETTERS: &str = "cekainyqjrtwzomp";

/// A [`RuleError`] that still lacks its text.
type Refusal = fn(String) -> RuleError;

/// Reads a name, `B3/S23`, `b3s23`, `S23/B3` or `23/3`, in any case and spacing.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        const QUOTED_CHARACTERS: usize = 48;
        let spelling = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let read = |spelling: &str| by_name(spelling).map_or_else(|| by_counts(spelling), Ok);
        let outcome = match spelling.split_once(':') {
            Some((rule, _)) => read(rule).and(Err(RuleError::NamesAGrid as Refusal)),
            None => read(&spelling),
        };
        outcome.map_err(|refusal| {
            let text = text.trim();
            refusal(match text.char_indices().nth(QUOTED_CHARACTERS) {
                Some((end, _)) => format!("{}…", &text[..end]),
                None => text.to_owned(),
            })
        })
    }
}

/// `spelling` is in lower case, without spaces.
fn by_counts(spelling: &str) -> Result<Rule, Refusal> {
    // The shortest table, for four neighbours, takes six base-64 digits.
    if spelling.strip_prefix("map").is_some_and(|table| table.len() >= 6) {
        return Err(RuleError::Map);
    }
    let range = spelling.split(',').next().unwrap_or_default();
    if is_number(range.trim_start_matches('r')) && spelling.matches(',').count() >= 3 {
        return Err(RuleError::LargerThanLife);
    }
    let (counts, neighbourhood) = spelling.split_at(spelling.trim_end_matches(['v', 'h']).len());
    let (counts, states) = split_states(counts);
    let (birth, survival) = split_lists(counts).ok_or(RuleError::Unknown as Refusal)?;
    if !is_list(birth) || !is_list(survival) {
        return Err(RuleError::Unknown);
    }
    if states.is_some_and(|states| states != "2") {
        return Err(RuleError::Generations);
    }
    match neighbourhood.chars().last() {
        None => by_plain_counts(birth, survival),
        Some('v') => Err(RuleError::VonNeumann),
        Some(_) => Err(RuleError::Hexagonal),
    }
}

/// For two states and eight neighbours.
fn by_plain_counts(birth: &str, survival: &str) -> Result<Rule, Refusal> {
    let lists = [birth, survival].concat();
    if birth.contains('0') {
        Err(RuleError::BirthFromNothing)
    } else if lists.contains(char::is_alphabetic) {
        Err(RuleError::NonTotalistic)
    } else if lists.contains('-') {
        Err(RuleError::Unknown)
    } else if lists.contains('9') {
        Err(RuleError::NineNeighbours)
    } else {
        Ok(Rule::from_digits(birth.as_bytes(), survival.as_bytes()))
    }
}

/// Counts, each of which may have letters after it, or a minus and letters.
fn is_list(list: &str) -> bool {
    let starts_with_count = list.bytes().next().is_none_or(|first| first.is_ascii_digit());
    let belongs = |symbol: char| symbol.is_ascii_digit() || symbol == '-' || ARRANGEMENT_LETTERS.contains(symbol);
    starts_with_count && list.chars().all(belongs)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Takes the number of states off `345/2/4`, `b2/s/c3` or `g3b2s`.
fn split_states(spelling: &str) -> (&str, Option<&str>) {
    let trailing = || {
        let (counts, states) = spelling.rsplit_once('/')?;
        let number = states.trim_start_matches(['c', 'g']);
        (is_number(number) && (counts.contains('/') || number != states)).then_some((counts, Some(number)))
    };
    let leading = || {
        let rest = spelling.strip_prefix('g')?;
        let (number, counts) = rest.split_at(rest.find('b')?);
        is_number(number).then_some((counts, Some(number)))
    };
    trailing().or_else(leading).unwrap_or((spelling, None))
}

/// The birth and survival lists. Without letters to tell them apart, survival comes first.
fn split_lists(counts: &str) -> Option<(&str, &str)> {
    let (first, second) = match counts.split_once(['/', '_']) {
        Some(lists) => lists,
        None if counts.starts_with('b') => counts.split_at(counts.find('s').unwrap_or(counts.len())),
        None if counts.starts_with('s') => counts.split_at(counts.find('b').unwrap_or(counts.len())),
        None => return None,
    };
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    Some((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::NAMED_RULES;

    #[test]
    fn every_usual_spelling_is_read() {
        let life =
            ["B3/S23", "b3s23", "s23/b3", "S32B3", "23/3", " B3 / S23 ", "B3/23", "23/3/2", "LIFE", "LifeHistory"];
        for text in life {
            assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
        }
        for (text, written) in [
            ("B2/S", "B2/S"),
            ("/2", "B2/S"),
            ("B234", "B234/S"),
            ("0/", "B/S0"),
            ("125/36", "B36/S125"),
            ("day and night", "B3678/S34678"),
            ("DayNight", "B3678/S34678"),
        ] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for (cause, spellings) in [
            ("B0", &["/0", "B013568/S01", "s8b0"][..]),
            ("non-totalistic", &["B2-a/S12", "B2c3c/S", "b2cek3i_s12cei", "b3s2-i34q"]),
            ("Generations", &["345/2/4", "/2/3", "B2/S/C3", "B2/S/3", "g3b2s", "b2s/c3"]),
            ("von Neumann", &["B2/S013V", "013/2v"]),
            ("hexagonal", &["B2/S34H", "B2o/S2m34H"]),
            ("MAP rule", &["MAPERYXfhZofugWaH7oaIDog/+A"]),
            ("Larger than Life", &["R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58"]),
            ("9 neighbours", &["B39/S23"]),
            ("names a grid", &["B3/S23:T9,9", "Life:P9"]),
            ("unknown rule", &["", "3", "tlife", "Banks-I", "Sand", "B3/B3", "B3/S23/", "B3/S2-3", "B3/S2é"]),
        ] {
            for text in spellings {
                let message = text.parse::<Rule>().unwrap_err().to_string();
                assert!(message.contains(cause) && message.contains(text), "{message}");
            }
        }
    }

    #[test]
    fn a_refused_rule_is_quoted_briefly_and_safely() {
        let message = "\u{1b}é".repeat(500).parse::<Rule>().unwrap_err().to_string();
        assert!(message.len() < 400 && !message.contains('\u{1b}'), "{message}");
    }

    #[test]
    fn named_rules_are_found_by_name_and_by_counts() {
        for named in NAMED_RULES {
            assert_eq!(named.name.parse(), Ok(named.rule));
            assert_eq!(named.rule.to_string().parse::<Rule>().unwrap().name(), Some(named.name));
        }
    }
}
