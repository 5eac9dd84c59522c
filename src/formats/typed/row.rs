//! Takes a line of a picture apart into cells.

use super::marks::{BLANK, is_mark};
use crate::formats::{Fault, scan::bracketed, text::Line};

/// Asks for an emoji's picture form, and is no cell of its own.
const EMOJI_SELECTOR: char = '\u{fe0f}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    None,
    Spaces,
    /// As in a spreadsheet, where a field may be empty.
    Fields(char),
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub indent: &'a str,
    pub text: &'a str,
    pub line: u64,
}

/// A line is one row, unless it comes from a program's source: that may have several in brackets, or one in quotes.
pub fn rows_of<'a>(line: &Line<'a>) -> Vec<Row<'a>> {
    let row = |indent, text: &'a str| match quoted(text) {
        Some(inner) => {
            let (indent, text) = inner.split_at(inner.len() - inner.trim_start().len());
            Row { indent, text: text.trim_end(), line: line.number }
        }
        None => Row { indent, text, line: line.number },
    };
    match bracketed(line.text) {
        Some(pieces) => pieces.into_iter().map(|text| row("", text)).collect(),
        None => vec![row(line.indent, line.text)],
    }
}

fn quoted(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|first| ['"', '\''].contains(first))?;
    text[1..].trim_end_matches([',', ';']).strip_suffix(quote).filter(|inner| !inner.contains(quote))
}

impl Row<'_> {
    pub fn field_separator(self) -> Option<Separator> {
        [',', ';', '\t'].into_iter().find(|&separator| self.text.contains(separator)).map(Separator::Fields)
    }

    /// Whether it could be a row of some picture.
    pub fn is_cells(self) -> bool {
        let is_cell = |mark| mark == BLANK || is_mark(mark);
        let fits = |separator| self.cells(separator).is_ok_and(|cells| cells.into_iter().all(is_cell));
        self.field_separator().map_or_else(|| fits(Separator::None) || fits(Separator::Spaces), fits)
    }

    pub fn cells(self, separator: Separator) -> Result<Vec<char>, Fault> {
        match separator {
            Separator::None => Ok(self.text.chars().filter(|&mark| mark != EMOJI_SELECTOR).collect()),
            Separator::Spaces => self.text.split_whitespace().map(mark_of).collect(),
            Separator::Fields(separator) => self.text.split(separator).map(mark_of).collect(),
        }
    }
}

fn mark_of(field: &str) -> Result<char, Fault> {
    let field = field.trim().trim_matches(['"', '\'']).trim_end_matches(EMOJI_SELECTOR);
    let mut characters = field.chars();
    if let (first, None) = (characters.next(), characters.next()) {
        return Ok(first.unwrap_or(BLANK));
    }
    let decimal =
        field.parse::<f64>().ok().filter(|_| field.starts_with(['0', '1']) && field[1..].starts_with(['.', 'e', 'E']));
    if decimal == Some(0.0) || field.eq_ignore_ascii_case("false") {
        Ok('0')
    } else if decimal == Some(1.0) || field.eq_ignore_ascii_case("true") {
        Ok('1')
    } else {
        Err(Fault::malformed(field, "a single mark for each cell, as in the other rows"))
    }
}
