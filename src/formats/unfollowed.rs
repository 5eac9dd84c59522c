//! Watches comments for the commands of other programs that supply cells, without which the board would be wrong.

use super::{Fault, ReadError, scan::coordinates};

/// Of LifeViewer's scripts, which stand between `[[` and `]]`. All other commands only steer the view.
const CELL_COMMANDS: [&str; 2] = ["PASTE", "RANDOMIZE"];
const INCLUDE: &str = "XLife's #I lines, to place blocks or other files";
const BLOCKS: &str = "XLife's named blocks, between #B and #E";

/// A line, and what it uses.
type Finding = Option<(u64, &'static str)>;

#[derive(Default)]
pub struct Unfollowed {
    certain: Finding,
    /// In a file that has an RLE header, this is only a comment.
    xlife_only: Finding,
    has_rle_section: bool,
    has_named_block: bool,
    is_in_script: bool,
    is_in_quotes: bool,
}

impl Unfollowed {
    pub fn check(&self, has_rle_header: bool) -> Result<(), ReadError> {
        let finding = self.certain.or(self.xlife_only.filter(|_| !has_rle_header));
        finding.map_or(Ok(()), |(line, what)| Err(Fault::Unfollowed(what).at(line)))
    }

    /// Takes in any line, since a script may go on over several.
    pub fn read_script(&mut self, text: &str, line: u64) {
        if !self.is_in_script && !text.contains("[[") {
            return;
        }
        for word in text.split_whitespace() {
            let is_command = self.is_in_script && !self.is_in_quotes;
            if word.ends_with("[[") || word == "]]" {
                self.is_in_script = word != "]]";
                self.is_in_quotes = false;
            } else if is_command && CELL_COMMANDS.iter().any(|command| word.eq_ignore_ascii_case(command)) {
                self.certain.get_or_insert((line, "a LifeViewer script to supply cells"));
            }
            self.is_in_quotes ^= word.matches('"').count() % 2 == 1;
        }
    }

    /// The line starts one, after the `!` that ends the first.
    pub fn note_later_section(&mut self, line: u64) {
        self.certain.get_or_insert((line, "several of XLife's sections, with RLE among them"));
    }

    /// Takes in a line such as `#I gun 10 0`, as its letter and the rest.
    pub fn read_xlife_command(&mut self, tag: char, value: &str, line: u64) {
        let mut words = value.split_whitespace();
        let name = words.next().unwrap_or_default();
        let mut arguments = words.take_while(|word| !word.starts_with('#'));
        let is_command = !name.is_empty() && arguments.all(|word| word.parse::<i64>().is_ok());
        self.has_named_block |= tag == 'B';
        let (finding, what) = match tag {
            'I' if is_command && (name.contains(':') || value.len() > name.len()) => (&mut self.certain, INCLUDE),
            'I' if is_command => (&mut self.xlife_only, INCLUDE),
            'B' if is_command => (&mut self.xlife_only, BLOCKS),
            'E' if name.is_empty() && self.has_named_block => (&mut self.xlife_only, BLOCKS),
            'T' if value.starts_with(|first: char| first.is_ascii_digit()) => {
                (&mut self.xlife_only, "XLife's #T line, for a bounded grid")
            }
            'M' if value.is_empty() || coordinates(value).is_ok() => {
                if !std::mem::replace(&mut self.has_rle_section, true) {
                    return;
                }
                (&mut self.certain, "several of XLife's #M sections")
            }
            _ => return,
        };
        finding.get_or_insert((line, what));
    }
}
