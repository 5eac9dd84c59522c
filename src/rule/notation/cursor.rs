//! Reads a rule's text a character at a time, and remembers where each stood.

use std::ops::RangeInclusive;

/// Something wrong in a text that is meant as a rule.
#[derive(Debug)]
pub struct Slip {
    /// Among the characters that were given. Nothing, if they ran out.
    pub position: Option<usize>,
    pub cause: String,
}

pub type Result<T> = std::result::Result<T, Slip>;

/// What is left of the characters that are not spaces, each with its position.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [(usize, char)]);

impl Cursor<'_> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn text(self) -> String {
        self.0.iter().map(|&(_, character)| character).collect()
    }

    /// In lower case.
    pub fn peek(self) -> Option<char> {
        self.0.first().map(|(_, character)| character.to_ascii_lowercase())
    }

    pub fn is_at_digit(self) -> bool {
        self.peek().is_some_and(|character| character.is_ascii_digit())
    }

    pub fn skip(&mut self, count: usize) {
        self.0 = self.0.get(count..).unwrap_or_default();
    }

    /// Takes `word`, in any case, if it comes next.
    pub fn take(&mut self, word: &str) -> bool {
        let is_next = self.0.get(..word.len()).is_some_and(|next| Cursor(next).text().eq_ignore_ascii_case(word));
        self.skip(if is_next { word.len() } else { 0 });
        is_next
    }

    /// Takes `word`, in any case, if it comes last.
    pub fn take_ending(&mut self, word: &str) -> bool {
        let (rest, ending) = self.0.split_at(self.0.len().saturating_sub(word.len()));
        let is_last = Cursor(ending).take(word);
        if is_last {
            self.0 = rest;
        }
        is_last
    }

    /// Each character of `word` must come next. `what` says what it begins.
    pub fn require(&mut self, word: &str, what: &str) -> Result<()> {
        for (index, character) in word.char_indices() {
            if !self.take(&character.to_string()) {
                return Err(self.slip(format!("{:?} and {what} must come here", &word[index..])));
            }
        }
        Ok(())
    }

    pub fn number(&mut self, what: &str, allowed: RangeInclusive<u32>) -> Result<u32> {
        let digits = self.0.iter().take_while(|(_, character)| character.is_ascii_digit()).count();
        let number = Cursor(&self.0[..digits]).text().parse().ok().filter(|number| allowed.contains(number));
        let number =
            number.ok_or_else(|| self.slip(format!("{what} must be from {} to {}", allowed.start(), allowed.end())))?;
        self.skip(digits);
        Ok(number)
    }

    pub fn require_end(self) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.slip("the rule should end before it")) }
    }

    /// At the next character.
    pub fn slip(self, cause: impl Into<String>) -> Slip {
        Slip { position: self.0.first().map(|&(position, _)| position), cause: cause.into() }
    }
}
