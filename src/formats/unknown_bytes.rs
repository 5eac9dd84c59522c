//! Bytes that were not UTF-8. The decoder does not say which they were: a no-break space, a dash for a minus and a
//! mark for a cell all look alike. So they pass only in prose and as an even indent.

use super::{Fault, notes::Notes};

pub const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

pub fn is_indent(character: char) -> bool {
    character.is_whitespace() || character == UNKNOWN
}

/// A line without its indent, and how many unknown bytes that had.
pub fn split_indent(line: &str) -> (&str, usize) {
    let text = line.trim_start_matches(is_indent);
    (text, line[..line.len() - text.len()].matches(UNKNOWN).count())
}

/// A comment that gives a rule, a position or a generation is no prose.
pub fn check_comment(comment: &str) -> Result<(), Fault> {
    if comment.contains(UNKNOWN) && Notes::is_statement(&comment.replace(UNKNOWN, " ")) {
        return Err(Fault::NotUtf8);
    }
    Ok(())
}

/// Holds all lines of cells to one count of unknown bytes in their indent.
#[derive(Default)]
pub struct EvenIndent {
    usual: Option<usize>,
}

impl EvenIndent {
    pub fn check(&mut self, text: &str, line: u64, unknown_bytes: usize) -> Result<(), Fault> {
        // A copy often begins after the first line's indent.
        let needs_none = text.is_empty() || line == 1;
        if needs_none && unknown_bytes == 0 {
            return Ok(());
        }
        if unknown_bytes == *self.usual.get_or_insert(unknown_bytes) { Ok(()) } else { Err(Fault::NotUtf8) }
    }
}
