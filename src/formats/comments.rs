//! Names and comments, made safe to show and to write.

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
    let (mut rest, mut lines) = (text.as_str(), String::new());
    while lines.is_empty() || !rest.is_empty() {
        let prefix = if lines.is_empty() { first_prefix } else { prefix };
        let end = match rest.char_indices().nth(LINE_COLUMNS - prefix.len() - 1) {
            Some((limit, ' ')) => limit,
            Some((limit, _)) => rest[..limit].rfind(' ').unwrap_or(limit),
            None => rest.len(),
        };
        lines += format!("{prefix} {}", &rest[..end]).trim_end();
        lines.push('\n');
        rest = rest[end..].trim_start();
    }
    lines
}
