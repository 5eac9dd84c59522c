//! The line `x = 3, y = 3, rule = B3/S23`.

use crate::{
    formats::{
        Fault,
        error::checked_size,
        scan::{is_digits, split_while},
    },
    world::Size,
};

#[derive(Default)]
pub struct Header<'a> {
    width: Option<&'a str>,
    height: Option<&'a str>,
    pub rule: Option<&'a str>,
    /// Cells on the same line, as when a paste has lost its line breaks.
    pub data: &'a str,
}

pub fn is_header(line: &str) -> bool {
    Header::parse(line).is_some_and(|header| header.width.is_some() && header.height.is_some())
}

impl<'a> Header<'a> {
    /// Reads one or more `key = value` fields, in any order. Unknown keys are passed over.
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut header = Header::default();
        let mut rest = line;
        while let Some((key, after)) = split_key(rest) {
            let is_side = matches!(key, "x" | "X" | "y" | "Y");
            let (value, after) =
                if is_side { split_while(after, |digit| digit.is_ascii_digit()) } else { split_value(after) };
            match key {
                _ if is_side && !is_digits(value) => return None,
                "x" | "X" => header.width = Some(value),
                "y" | "Y" => header.height = Some(value),
                // MCell's reader takes the second too.
                _ if key.eq_ignore_ascii_case("rule") || key.eq_ignore_ascii_case("rules") => {
                    header.rule = Some(value).filter(|rule| !rule.is_empty())
                }
                _ => {}
            }
            rest = after.trim_start_matches(is_separator);
        }
        header.data = rest;
        (rest.len() < line.len() && (rest.is_empty() || starts_with_data(rest))).then_some(header)
    }

    pub fn size(&self) -> Result<Option<Size>, Fault> {
        let side = |digits: &str| digits.parse().map_err(|_| Fault::number_too_large(digits, "pattern's side"));
        self.width.zip(self.height).map(|(width, height)| checked_size(side(width)?, side(height)?)).transpose()
    }
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';') || symbol.is_whitespace()
}

/// A key, and what follows its `=`.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = split_while(text, |letter| letter.is_ascii_alphabetic());
    Some((key, rest.trim_start().strip_prefix('=')?.trim_start())).filter(|_| !key.is_empty())
}

/// A rule may hold commas and spaces, so it ends only where another field or the cells start.
fn split_value(text: &str) -> (&str, &str) {
    let mut rest = text;
    loop {
        rest = split_while(rest, |symbol| !is_separator(symbol)).1;
        let value = &text[..text.len() - rest.len()];
        rest = rest.trim_start_matches(is_separator);
        if rest.is_empty() || split_key(rest).is_some() || starts_with_data(rest) {
            return (value.trim_matches(['"', '\'']), rest);
        }
    }
}

fn starts_with_data(text: &str) -> bool {
    let (word, _) = split_while(text, |symbol| !is_separator(symbol));
    let is_runs =
        word.contains(['o', 'O']) && word.chars().all(|symbol| symbol.is_ascii_digit() || "boBO".contains(symbol));
    is_runs || word.contains(['$', '!'])
}
