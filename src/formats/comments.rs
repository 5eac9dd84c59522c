//! Names and comments, made safe to show and to write.

use std::io::{self, Write};

use textwrap::{Options, WordSplitter};

use super::code_marks;

const LINE_COLUMNS: usize = 70;

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// At most `max_characters` of the text, on one line and without characters that steer a terminal.
pub fn cleaned(text: &str, max_characters: usize) -> String {
    let reorders_text = |character| matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let characters = text.trim().chars().map(|character| if character.is_whitespace() { ' ' } else { character });
    let shown = characters.filter(|&character| !character.is_control() && !reorders_text(character));
    shown.take(max_characters).collect::<String>().trim().to_owned()
}

/// Comment lines of at most 70 columns. The first starts with `first_prefix` and the others with `prefix`.
///
/// A space always follows the prefix, so that no text can pass for a keyword such as `#CXRLE`.
pub fn lines(first_prefix: &str, prefix: &str, text: &str) -> String {
    let text = code_marks::defused(&cleaned(text, usize::MAX));
    let first_indent = format!("{first_prefix} ");
    let indent = format!("{prefix} ");
    // textwrap counts a Chinese character twice, which would cut in two a name that fits.
    let fits = first_indent.len() + text.chars().count() <= LINE_COLUMNS;
    let options = Options::new(if fits { usize::MAX } else { LINE_COLUMNS })
        .initial_indent(&first_indent)
        .subsequent_indent(&indent)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options).iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// The `#N` and `#C` lines of RLE and macrocell.
pub fn write_tagged(output: &mut impl Write, name: Option<&str>, comments: &[String]) -> io::Result<()> {
    let name = name.map(|name| lines("#N", "#C", name));
    let mut all = name.into_iter().chain(comments.iter().map(|comment| lines("#C", "#C", comment)));
    all.try_for_each(|text| output.write_all(text.as_bytes()))
}
