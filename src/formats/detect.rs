//! Finds where the pattern starts, among comments, prose and code marks, and tells its format.

use super::{
    ReadError, apgcode, code_marks, comments, error::excerpt, notes::Notes, plaintext, rle, scan::strip_keyword,
    text::Text,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    Apgcode,
}

/// Leaves `text` at the pattern's first line, and gives what the comments above that line said.
pub fn find_pattern(text: &mut Text) -> Result<(Dialect, Notes), ReadError> {
    let mut search = Search { awaits_code_mark: has_code_block(text.upcoming()), ..Search::default() };
    loop {
        let line = match text.next_piece() {
            Ok(Some(line)) => line,
            Ok(None) => return Err(search.failure()),
            Err(limit @ ReadError::AtLine { .. }) => return Err(search.first_prose.unwrap_or(limit)),
            Err(error) => return Err(error),
        };
        if line.text.is_empty() {
            continue;
        }
        let after_mark = opening_mark(line.text);
        if after_mark.is_some() {
            search.begin_code_block();
        }
        let start = after_mark.unwrap_or(line.text);
        if let Some(dialect) = search.dialect(start) {
            let bytes = start.len();
            text.put_back(bytes);
            if search.is_after_mark {
                text.stop_at_code_mark();
            }
            return Ok((dialect, search.notes));
        }
        if comments::is_comment(start) {
            search.notes.read_comment(start, line.whole()?.number);
            search.has_comments = true;
        } else if start.contains('\0') {
            return Err(ReadError::NotText { kind: "an image or other binary data" });
        } else if after_mark.is_none() || start.contains(['=', '$']) {
            // Any other text beside a mark is the block's language, as in "```rle".
            search.note_prose(start, line.number);
        }
    }
}

/// What is known of the text since the last code mark.
#[derive(Default)]
struct Search {
    notes: Notes,
    has_comments: bool,
    is_after_mark: bool,
    /// Among prose, a line such as `...` or `Bob!` is not cells. Only a header or a code mark starts a pattern.
    awaits_code_mark: bool,
    /// What to complain of if no pattern follows.
    first_prose: Option<ReadError>,
}

impl Search {
    /// Comments from before the block are not its pattern's.
    fn begin_code_block(&mut self) {
        *self = Self { is_after_mark: true, first_prose: self.first_prose.take(), ..Self::default() };
    }

    fn note_prose(&mut self, text: &str, line: u64) {
        self.awaits_code_mark = true;
        self.first_prose.get_or_insert_with(|| ReadError::NotAPattern { line, text: excerpt(text) });
    }

    fn dialect(&self, line: &str) -> Option<Dialect> {
        let line = if self.is_after_mark { code_marks::before_closing(line).trim_end() } else { line };
        match announced(line).or_else(|| if self.awaits_code_mark { None } else { guessed(line) })? {
            // XLife writes the same blocks as Life 1.05, without the first line.
            Dialect::Plaintext if self.notes.block_corner.is_some() => Some(Dialect::Life105),
            dialect => Some(dialect),
        }
    }

    fn failure(self) -> ReadError {
        self.first_prose.unwrap_or(if self.has_comments { ReadError::NoCells } else { ReadError::Empty })
    }
}

fn opening_mark(line: &str) -> Option<&str> {
    if comments::is_comment(line) { None } else { code_marks::after_opening(line) }
}

fn has_code_block(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    lines.find_map(opening_mark).is_some_and(|code| !code.is_empty() || lines.any(|line| !line.is_empty()))
}

/// The format that a header line names.
fn announced(line: &str) -> Option<Dialect> {
    match strip_keyword(line, "#Life").map(str::trim_start) {
        Some(version) if version.starts_with("1.05") => Some(Dialect::Life105),
        Some(version) if version.starts_with("1.06") => Some(Dialect::Life106),
        _ if strip_keyword(line, "[M2]").is_some() => Some(Dialect::Macrocell),
        _ => rle::is_header(line).then_some(Dialect::Rle),
    }
}

/// The format that a line of bare cells looks like.
fn guessed(line: &str) -> Option<Dialect> {
    if plaintext::is_row(line) {
        Some(Dialect::Plaintext)
    } else if apgcode::is_code(line) {
        Some(Dialect::Apgcode)
    } else {
        rle::is_data(line).then_some(Dialect::Rle)
    }
}
