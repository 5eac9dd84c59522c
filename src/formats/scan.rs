//! Takes keywords and numbers out of a line.

use super::Fault;
use crate::world::Point;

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

/// Two signed whole numbers, with white space or a comma between them.
pub fn coordinates(text: &str) -> Result<Point, Fault> {
    // Far enough from overflow that positions can be added and subtracted freely.
    const LIMIT: i64 = 1 << 61;
    let malformed = || Fault::malformed(text, "a pair of whole numbers, such as -3 12");
    let number = |word: &str| match word.parse() {
        Ok(number) if (-LIMIT..=LIMIT).contains(&number) => Ok(number),
        _ if is_digits(word.strip_prefix(['-', '+']).unwrap_or(word)) => Err(Fault::number_too_large(word, "position")),
        _ => Err(malformed()),
    };
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok(Point::new(number(x)?, number(y)?)),
        _ => Err(malformed()),
    }
}
