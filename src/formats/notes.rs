//! What a file's comments and header say about its cells.

use super::{
    Fault, ReadError, comments,
    grid::{self, Setting},
    scan::{coordinates, far_coordinates, strip_keyword},
    states::States,
    unfollowed::Unfollowed,
};
use crate::{
    count::{Count, CountError},
    rule::RuleError,
    world::Size,
};

const MAX_NAME_CHARACTERS: usize = 200;
const MAX_COMMENT_CHARACTERS: usize = 1000;
const MAX_COMMENTS: usize = 1000;

/// A value that is judged only when it is needed: a comment may be prose, or be overruled by the header.
pub struct Statement {
    text: String,
    line: u64,
}

impl Statement {
    pub fn new(text: &str, line: u64) -> Self {
        Self { text: text.trim().to_owned(), line }
    }

    pub fn parse<T>(&self, parser: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, ReadError> {
        parser(&self.text).map_err(|fault| fault.at(self.line))
    }
}

#[derive(Default)]
pub struct Notes {
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub rule: Option<Statement>,
    pub generation: Option<Statement>,
    /// Where the file's cell (0, 0) lies, counted from the middle of its grid.
    pub position: Option<Statement>,
    /// The latest `#P` line, which starts a block in Life 1.05.
    pub block_corner: Option<Statement>,
    /// The latest `#R` or `#A` line that starts XLife's coordinates.
    pub pairs_origin: Option<Statement>,
    /// The box that an RLE header declares.
    pub header_size: Option<Size>,
    /// That box is larger than any board.
    pub has_vast_header: bool,
    /// Of something that may make the pattern run otherwise than its author saw it.
    pub warning: Option<&'static str>,
    pub unfollowed: Unfollowed,
}

impl Notes {
    /// Takes in a line that starts with `#` or `!`.
    pub fn read_comment(&mut self, comment: &str, line: u64) {
        self.unfollowed.read_script(comment, line);
        let (mark, body) = comment.split_at(1);
        if let Some(fields) = strip_keyword(body, "CXRLE") {
            self.read_extended_fields(fields, line);
        } else if let Some(rule) = stated_rule(body).filter(|_| self.rule.is_none()) {
            self.rule = Some(Statement::new(rule, line));
        } else if let Some(rule) = strip_keyword(body, "Rule:").filter(|rule| is_rule(rule)) {
            self.rule = Some(Statement::new(rule, line));
        } else if mark == "#" {
            self.read_tagged(body, line);
        } else if let Some(name) = strip_keyword(body, "Name:") {
            self.set_name(name);
        } else {
            self.add_comment(body);
        }
    }

    /// Takes in a line of the text around a picture. It is kept as a comment, unless it gives the name or the rule.
    pub fn read_prose(&mut self, prose: &str, line: u64) {
        self.unfollowed.read_script(prose, line);
        // As a field of JSON, too.
        let unquoted = prose.trim_end_matches(',').replace('"', "");
        let value = |key| Some(strip_keyword(&unquoted, key)?.trim_start().strip_prefix([':', '='])?.trim());
        let is_bare_rule = prose.contains(['B', 'b']) && prose.contains('/') && grid::parse_setting(prose).is_ok();
        if let Some(rule) =
            value("rule").filter(|rule| is_rule(rule)).or(stated_rule(prose)).or(is_bare_rule.then_some(prose))
        {
            self.rule = Some(Statement::new(rule, line));
        } else if let Some(name) = value("name") {
            self.set_name(name);
        } else if let Some((headword, definition)) = prose.strip_prefix(':').and_then(|entry| entry.split_once(':')) {
            // An entry of the Life Lexicon.
            self.set_name(headword);
            self.add_comment(definition);
        } else if prose.contains(char::is_alphabetic) {
            self.add_comment(prose);
        }
    }

    /// Refuses a pattern whose cells are not all where they were read.
    pub fn check_followed(&self) -> Result<(), ReadError> {
        self.unfollowed.check(self.header_size.is_some())
    }

    /// What is not followed explains more than the fault that comes of it.
    pub fn blame(&self, error: ReadError) -> ReadError {
        match error {
            ReadError::AtLine { .. } | ReadError::NotAPattern { .. } | ReadError::NoCells | ReadError::NoLiveCells => {
                self.check_followed().err().unwrap_or(error)
            }
            _ => error,
        }
    }

    /// Takes in a line after the end of the cells, which counts only if it adds to them.
    pub fn read_afterword(&mut self, text: &str, line: u64) {
        self.unfollowed.read_script(text, line);
        if let Some((tag, value)) = text.strip_prefix('#').and_then(split_tag) {
            self.unfollowed.read_xlife_command(tag, value, line);
        }
    }

    /// Whether a comment gives a rule, a position or a generation that makes sense.
    pub fn is_statement(comment: &str) -> bool {
        let mut notes = Self::default();
        notes.read_comment(comment, 0);
        let mut places = notes.position.iter().chain(&notes.block_corner);
        places.any(|place| place.parse(far_coordinates).is_ok())
            || notes.rule.as_ref().is_some_and(|rule| is_rule(&rule.text))
            || notes.generation().is_ok_and(|generation| !generation.is_zero())
    }

    pub fn starts_xlife_section(line: &str) -> bool {
        match line.strip_prefix('#').and_then(split_tag) {
            Some(('P' | 'R' | 'A', value)) => value.is_empty() || coordinates(value).is_ok(),
            _ => false,
        }
    }

    pub fn setting(&self) -> Result<Option<Setting>, ReadError> {
        self.rule.as_ref().map(|rule| rule.parse(grid::parse_setting)).transpose()
    }

    pub fn states(&self) -> Result<States, ReadError> {
        Ok(self.setting()?.map_or(States::Own(2), |setting| setting.states))
    }

    /// Refuses a rule that came after cells which were read under other states.
    pub fn check_states(&self, read_under: States) -> Result<(), ReadError> {
        match &self.rule {
            Some(rule) if self.states()? != read_under => {
                rule.parse(|text| Err(Fault::malformed(text, "the rule above the cells")))
            }
            _ => Ok(()),
        }
    }

    pub fn generation(&self) -> Result<Count, ReadError> {
        let parse = |text: &str| match Count::from_digits(&text.replace(',', "")) {
            Ok(generation) => Ok(generation),
            Err(CountError::TooLarge) => Err(Fault::number_too_large(text, "generation")),
            Err(CountError::Malformed) => Err(Fault::malformed(text, "a generation number, 0 or more")),
        };
        self.generation.as_ref().map_or(Ok(Count::ZERO), |generation| generation.parse(parse))
    }

    pub fn board_generation(&self) -> Result<u64, ReadError> {
        let generation = self.generation()?.to_u64();
        let narrow = |text: &str| generation.ok_or_else(|| Fault::number_too_large(text, "generation"));
        self.generation.as_ref().map_or(Ok(0), |statement| statement.parse(narrow))
    }

    fn read_extended_fields(&mut self, fields: &str, line: u64) {
        let fields = fields.to_ascii_lowercase();
        for (key, field) in [("pos", &mut self.position), ("gen", &mut self.generation)] {
            if let Some(rest) = fields.split_once(key).and_then(|(_, rest)| rest.trim_start().strip_prefix('=')) {
                let end = rest.match_indices(' ').find(|&(at, _)| rest[at + 1..].starts_with(char::is_alphabetic));
                *field = Some(Statement::new(end.map_or(rest, |(at, _)| &rest[..at]), line));
            }
        }
    }

    fn read_tagged(&mut self, body: &str, line: u64) {
        let Some((tag, value)) = split_tag(body) else { return self.add_comment(body) };
        self.unfollowed.read_xlife_command(tag, value, line);
        let or_origin = || Some(Statement::new(if value.is_empty() { "0 0" } else { value }, line));
        match tag {
            'N' if value.is_empty() => {}
            'N' => self.set_name(value),
            // In RLE, `#R` and two numbers is a position, which does not move the pattern.
            'R' if value.is_empty() || coordinates(value).is_ok() => self.pairs_origin = or_origin(),
            'A' if value.is_empty() => self.pairs_origin = or_origin(),
            // XLife's line for a rule.
            'U' if !value.is_empty() && !value.contains(' ') => self.rule = Some(Statement::new(value, line)),
            'R' => self.rule = Some(Statement::new(value, line)),
            'G' if value.starts_with(|first: char| first.is_ascii_digit()) => {
                self.generation = Some(Statement::new(value, line))
            }
            'P' => self.block_corner = or_origin(),
            'D' if let Some(name) = strip_keyword(value, "Name:") => self.set_name(name),
            'C' | 'D' | 'O' => self.add_comment(value),
            _ => self.add_comment(body),
        }
    }

    fn set_name(&mut self, name: &str) {
        match self.name {
            Some(_) => self.add_comment(name),
            None => self.name = Some(comments::cleaned(name, MAX_NAME_CHARACTERS)).filter(|name| !name.is_empty()),
        }
    }

    fn add_comment(&mut self, comment: &str) {
        if self.comments.len() < MAX_COMMENTS {
            let comment = comments::cleaned(comment, MAX_COMMENT_CHARACTERS);
            if !comment.is_empty() {
                self.comments.push(comment);
            }
        }
    }
}

/// A tag is one letter and then a space or a number, so `#R-pentomino` and `#Notes` are only comments.
fn split_tag(body: &str) -> Option<(char, &str)> {
    match body.as_bytes() {
        [tag]
        | [tag, b' ' | b'\t' | b'0'..=b'9', ..]
        | [tag, b'-' | b'B' | b'b', b'0'..=b'9', ..]
        | [tag @ b'I', b':', b'a'..=b'z' | b'A'..=b'Z', ..]
            if tag.is_ascii_alphabetic() =>
        {
            Some((char::from(tag.to_ascii_uppercase()), body[1..].trim_start()))
        }
        _ => None,
    }
}

/// As in `Rule 23/36` or `rule = HighLife`, if it can be read.
fn stated_rule(text: &str) -> Option<&str> {
    let rest = ["rules", "rule"].into_iter().find_map(|keyword| strip_keyword(text.trim_start(), keyword))?;
    let rule = rest.trim_start_matches([' ', '\t', ':', '=']);
    // In `Rule 2` the number is more likely a heading's than a list of counts.
    let is_spelled_out = rule.contains(|symbol: char| symbol == '/' || symbol.is_alphabetic());
    (rule.len() < rest.len() && is_spelled_out && grid::parse_setting(rule).is_ok()).then_some(rule)
}

/// Plaintext has no field for a rule, so a remark after `!Rule:` is no fault. One word is the name of a rule.
fn is_rule(text: &str) -> bool {
    let is_one_word = text.split_whitespace().count() == 1;
    match grid::parse_setting(text) {
        Err(Fault::Rule(RuleError::Unknown { .. })) => is_one_word,
        Err(Fault::Rule(RuleError::Mistake { .. })) => {
            is_one_word || text.contains(|digit: char| digit.is_ascii_digit())
        }
        _ => true,
    }
}
