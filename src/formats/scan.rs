//! Takes keywords and numbers out of a line.

use num_bigint::BigInt;

use super::Fault;
use crate::world::{FarPoint, Point, Region, Tree};

/// [`str::strip_prefix`], in any letter case.
pub fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    text.split_at_checked(keyword.len()).filter(|(start, _)| start.eq_ignore_ascii_case(keyword)).map(|(_, rest)| rest)
}

/// Splits off the longest start of `text` whose characters all belong.
pub fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !belongs(character)).unwrap_or(text.len()))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The innermost lists of a line such as `[[0, 1], [1, 1]],` or `(3, 4)`, if it is nothing but lists.
/// They may be given a name first, as in `glider = [[0, 1],`.
pub fn bracketed(line: &str) -> Option<Vec<&str>> {
    const OPENING: [char; 3] = ['[', '{', '('];
    const CLOSING: [char; 3] = [']', '}', ')'];
    let is_between = |symbol: char| symbol.is_whitespace() || ",;".contains(symbol) || CLOSING.contains(&symbol);
    let mut lists = Vec::new();
    let is_bare = line.starts_with(OPENING) || line.starts_with(CLOSING);
    let mut rest = if is_bare {
        line
    } else {
        let (name, value) = line.split_once(['=', ':']).unwrap_or(("", line));
        let value = value.trim_start_matches(|symbol: char| symbol.is_alphabetic() || " .!".contains(symbol));
        let is_nested = value.strip_prefix(OPENING)?.trim_start().starts_with(OPENING);
        (is_nested && !name.contains(',')).then_some(value)?
    };
    loop {
        rest = rest.trim_start_matches(is_between);
        if rest.is_empty() || rest.starts_with('#') || rest.starts_with("//") {
            return Some(lists);
        }
        rest =
            rest.strip_prefix(OPENING)?.trim_start_matches(|symbol: char| symbol == ' ' || OPENING.contains(&symbol));
        if !rest.is_empty() {
            // In `[ ][X][ ]` the brackets hold cells, and are not lists.
            let (list, after) = rest.split_once(CLOSING).filter(|(list, _)| list.trim().chars().count() > 1)?;
            lists.push(list.trim());
            rest = after;
        }
    }
}

/// Two signed whole numbers, with white space or a comma between them.
pub fn coordinates(text: &str) -> Result<Point, Fault> {
    let within_reach =
        |word: &str| word.parse().ok().filter(|number| (-Region::REACH..=Region::REACH).contains(number));
    pair(text, within_reach).map(|[x, y]| Point::new(x, y))
}

/// As [`coordinates`], anywhere on the plane.
pub fn far_coordinates(text: &str) -> Result<FarPoint, Fault> {
    // Parsing a megabyte of digits would take seconds.
    let short = |word: &str| word.len() < Tree::MOST_LEVEL as usize;
    let on_plane = |number: &BigInt| number.bits() < (Tree::MOST_LEVEL - 4).into();
    pair(text, |word| short(word).then(|| word.parse().ok().filter(on_plane))?).map(|[x, y]| FarPoint { x, y })
}

fn pair<T>(text: &str, parse: impl Fn(&str) -> Option<T>) -> Result<[T; 2], Fault> {
    let malformed = || Fault::malformed(text, "a pair of whole numbers, such as -3 12");
    let number = |word: &str| {
        if !is_digits(word.strip_prefix(['-', '+']).unwrap_or(word)) {
            return Err(malformed());
        }
        parse(word).ok_or_else(|| Fault::number_too_large(word, "position"))
    };
    let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok([number(x)?, number(y)?]),
        _ => Err(malformed()),
    }
}
