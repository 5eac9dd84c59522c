//! Finds where the pattern starts, among comments, prose and code marks, and tells its format.

use super::{
    ReadError, apgcode, code_marks, comments,
    error::excerpt,
    life106,
    notes::Notes,
    rle,
    scan::strip_keyword,
    text::{Ahead, Line, Text},
    typed::{self, Typed},
};

#[derive(Debug)]
pub enum Dialect {
    Rle,
    XLife,
    Life106,
    Macrocell,
    MCell,
    Apgcode,
    Typed(Typed),
}

/// Leaves `text` at the pattern's first line, and gives what the comments above that line said.
pub fn find_pattern(text: &mut Text) -> Result<(Dialect, Notes), ReadError> {
    let mut search = Search { awaits_code_mark: has_code_block(text.upcoming()), ..Search::default() };
    // The line has been put back, to be looked at together with those below it.
    let mut is_again = false;
    loop {
        let line = match text.next_piece() {
            Ok(Some(line)) => line,
            Ok(None) => return Err(search.failure()),
            Err(limit @ ReadError::AtLine { .. }) => return Err(search.complaint.unwrap_or(limit)),
            Err(error) => return Err(error),
        };
        if line.text.is_empty() {
            continue;
        }
        let after_mark = if std::mem::take(&mut is_again) { None } else { opening_mark(line.text) };
        if after_mark.is_some() {
            search.begin_code_block();
        }
        let start = after_mark.unwrap_or(line.text);
        let bytes = start.len();
        // Any other text beside a mark is the block's language, as in "```rle".
        let is_content = after_mark.is_none() || !is_language(start);
        let mut dialect = search.certain_dialect(start, line.number);
        if dialect.is_none() && is_content && !line.is_cut && search.wants_a_look(start) {
            text.put_back(bytes);
            text.stop_at_code_mark(search.is_after_mark);
            search.look_over(&text.ahead(typed::is_remark)?)?;
            text.stop_at_code_mark(false);
            is_again = true;
            continue;
        }
        dialect = dialect.or_else(|| search.guessed_dialect(start));
        if let Some(dialect) = dialect {
            text.put_back(bytes);
            text.stop_at_code_mark(search.is_after_mark);
            return Ok((dialect, search.notes));
        }
        search.follows_hash_comment = start.starts_with('#');
        if comments::is_comment(start) {
            search.notes.read_comment(start, line.whole()?.number);
            search.has_comments = true;
            search.is_plaintext |= start.starts_with('!');
        } else if start.contains('\0') {
            return Err(ReadError::NotText { kind: "an image or other binary data" });
        } else if is_content {
            search.note_prose(start, line.number);
        }
    }
}

/// What is known of the text since the last code mark.
#[derive(Default)]
struct Search {
    notes: Notes,
    has_comments: bool,
    /// It has that format's comments.
    is_plaintext: bool,
    follows_hash_comment: bool,
    is_after_mark: bool,
    /// Among prose, a line such as `Bob!` is not cells. Only a header, a code mark or a picture starts a pattern.
    awaits_code_mark: bool,
    has_looked_ahead: bool,
    /// No line of it is a row, even if it could be, as `#` could.
    has_xlife_heading: bool,
    /// The cells that were seen ahead.
    typed: Option<Typed>,
    /// What to say if no pattern follows.
    complaint: Option<ReadError>,
}

impl Search {
    /// Comments from before the block are not its pattern's.
    fn begin_code_block(&mut self) {
        *self = Self { is_after_mark: true, complaint: self.complaint.take(), ..Self::default() };
    }

    fn note_prose(&mut self, text: &str, line: u64) {
        if self.typed.is_some() {
            self.notes.read_prose(text, line);
        } else {
            self.notes.unfollowed.read_script(text, line);
        }
        self.awaits_code_mark = true;
        self.complaint.get_or_insert_with(|| ReadError::NotAPattern { line, text: excerpt(text) });
    }

    fn within_block<'a>(&self, line: &'a str) -> &'a str {
        if self.is_after_mark { code_marks::before_closing(line).trim_end() } else { line }
    }

    fn certain_dialect(&mut self, line: &str, number: u64) -> Option<Dialect> {
        let line = self.within_block(line);
        // XLife writes the same blocks as Life 1.05, without the first line.
        let is_in_section = self.notes.block_corner.is_some() && line.starts_with(['.', '*']) && !line.contains('$')
            || self.notes.pairs_origin.is_some() && life106::pairs_of(line).is_ok();
        match self.typed.take_if(|typed| typed.first_line == number) {
            Some(_) if self.notes.block_corner.is_some() => Some(Dialect::XLife),
            Some(typed) => Some(Dialect::Typed(typed)),
            None => announced(line).or((is_in_section && !self.awaits_code_mark).then_some(Dialect::XLife)),
        }
    }

    fn wants_a_look(&self, line: &str) -> bool {
        let is_comment = if self.has_xlife_heading { comments::is_comment } else { typed::is_remark };
        !self.has_looked_ahead && !self.awaits_code_mark && !is_comment(line)
    }

    fn look_over(&mut self, ahead: &Ahead) -> Result<(), ReadError> {
        let lines = || ahead.lines.iter().map(|line| line.text);
        let mut heading = lines().take_while(|line| line.is_empty() || line.starts_with('#'));
        self.has_xlife_heading = heading.any(Notes::starts_xlife_section);
        self.has_looked_ahead = !self.has_xlife_heading;
        if self.has_xlife_heading {
            return Ok(());
        }
        let content = || lines().filter(|line| !line.is_empty() && !comments::is_comment(line));
        let is_ended_rle = |line: &str| line.contains(['$', '!']) && rle::is_data(line);
        let is_encoded = |first: &str| apgcode::is_code(first) || rle::is_data(first) && content().any(is_ended_rle);
        if content().next().is_some_and(is_encoded) || lines().any(|line| announced(line).is_some()) {
            return Ok(());
        }
        self.typed = Typed::find(ahead, self.follows_hash_comment).map_err(|error| self.notes.blame(error))?;
        // An empty board is meant only if plaintext's comments say that this is a pattern.
        if self.typed.take_if(|typed| typed.is_blank() && !self.is_plaintext).is_some() {
            self.complaint.get_or_insert(ReadError::NoLiveCells);
        }
        Ok(())
    }

    /// The format that a line of bare cells looks like.
    fn guessed_dialect(&self, line: &str) -> Option<Dialect> {
        let line = self.within_block(line);
        if self.awaits_code_mark || self.typed.is_some() {
            None
        } else if apgcode::is_code(line) {
            Some(Dialect::Apgcode)
        } else {
            rle::is_data(line).then_some(Dialect::Rle)
        }
    }

    fn failure(self) -> ReadError {
        let otherwise = if self.has_comments { ReadError::NoCells } else { ReadError::Empty };
        self.notes.blame(self.complaint.unwrap_or(otherwise))
    }
}

fn is_language(text: &str) -> bool {
    let is_word = text.starts_with(char::is_alphabetic) && !text.contains(['.', '=', '$', '[', '`']);
    text.is_empty() || is_word && !typed::is_row(&Line::of(text))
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
        Some(version) if version.starts_with("1.05") => Some(Dialect::XLife),
        Some(version) if version.starts_with("1.06") => Some(Dialect::Life106),
        _ if strip_keyword(line, "[M2]").is_some() => Some(Dialect::Macrocell),
        _ if is_mcell_header(line) => Some(Dialect::MCell),
        _ => rle::is_header(line).then_some(Dialect::Rle),
    }
}

fn is_mcell_header(line: &str) -> bool {
    let is_version = |text: &str| text.trim_start().chars().next().is_none_or(|first| first.is_ascii_digit());
    // The second is the program's first name.
    ["#MCell", "#MCLife"].into_iter().any(|keyword| strip_keyword(line, keyword).is_some_and(is_version))
}
