//! Tells the lines beside a picture from its rows: underlines, sizes, and rows with a slip or a remark in them.

use super::{
    marks::{Marks, is_faint},
    row::{Row, Separator},
    style::Style,
};
use crate::formats::{Fault, ReadError, scan::is_digits, text::Line};

/// The rows, less a title's underline and the numbers that could pass for rows: a size of 10, or 100 generations.
pub fn without_trimmings<'a>(mut rows: &'a [Row<'a>], follows_prose: bool) -> Result<&'a [Row<'a>], ReadError> {
    if let [first, others @ ..] = rows
        && follows_prose
        && is_underline(first.text, others)
    {
        rows = others;
    }
    let is_not_number = |row: &Row| !is_number(row.text);
    let (Some(first), Some(last)) = (rows.iter().position(is_not_number), rows.iter().rposition(is_not_number)) else {
        return Ok(rows);
    };
    let inner = &rows[first..=last];
    if inner.len() == rows.len() || is_foreign('1', inner) {
        return Ok(inner);
    }
    let Ok(Style { width: Some(width), separator, .. }) = Style::of(inner) else { return Ok(rows) };
    let has_row_length = |row: &Row| row.text.len() == if separator == Separator::None { width } else { 1 };
    let height = inner.len() + rows.iter().filter(|row| is_number(row.text) && has_row_length(row)).count();
    let is_trimming = |row: &Row| match row.text.parse::<usize>() {
        _ if !is_number(row.text) || has_row_length(row) || row.text == "1" => Ok(false),
        Ok(number) if separator != Separator::None || number == width || number == height => Ok(true),
        Ok(10 | 100 | 1000) if width > 4 && height > 2 => Ok(true),
        Ok(10 | 100 | 1000) => {
            let remedy = "remove it, or make it as long as the other rows";
            Err(Fault::Ambiguous { doubt: "this may be a number, or a short row", remedy }.at(row.line))
        }
        _ => Ok(false),
    };
    while let [first, others @ ..] = rows
        && is_trimming(first)?
    {
        rows = others;
    }
    while let [others @ .., last] = rows
        && is_trimming(last)?
    {
        rows = others;
    }
    Ok(rows)
}

fn is_underline(text: &str, rows: &[Row]) -> bool {
    let overhangs =
        || Style::of(rows).ok().and_then(|style| style.padded_width()).is_some_and(|width| text.len() > width);
    is_rule_line(text) && text.starts_with(|mark| is_foreign(mark, rows))
        || text.len() > 2 && text.bytes().all(|mark| mark == b'*') && rows.len() > 1 && overhangs()
}

/// Whether a picture does without that mark.
fn is_foreign(mark: char, rows: &[Row]) -> bool {
    let symbols = || rows.iter().flat_map(|row| row.text.chars());
    Marks::of(symbols()).live.is_some() && symbols().all(|symbol| symbol != mark)
}

/// Some programs give a size, and then all the rows on one line.
pub fn is_size_of(text: &str, cells: usize) -> bool {
    let numbers = text.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|digits| digits.parse::<usize>().ok());
    is_size(text) && numbers.take(2).product::<usize>() == cells
}

/// As under a title, or between paragraphs.
pub fn is_rule_line(text: &str) -> bool {
    (3..200).contains(&text.len()) && ['-', '_'].into_iter().any(|mark| text.chars().all(|symbol| symbol == mark))
}

pub fn is_number(text: &str) -> bool {
    is_digits(text) && text.len() <= 4 && !text.starts_with('0')
}

/// Such as `10 10`, `80x25` or `20, 20, 100`.
pub fn is_size(text: &str) -> bool {
    let numbers: Vec<&str> =
        text.split([' ', '\t', ',', ';', 'x', 'X']).filter(|word| !word.is_empty()).take(5).collect();
    let is_side = |number: &&str| is_number(number) && *number != "1";
    let has_zero_or_more = text.contains(|digit: char| digit.is_ascii_digit() && digit != '1');
    (2..5).contains(&numbers.len()) && numbers.iter().all(is_side) && has_zero_or_more
}

/// Whether a line beside the picture may be one of its rows, with a slip or a remark in it.
pub fn resembles(line: &Line, style: &Style) -> bool {
    let Style { marks, separator, width, .. } = *style;
    let is_numbers = line.text.chars().all(|symbol| symbol.is_ascii_digit() || " \t,;".contains(symbol));
    if is_numbers && marks.has('1') {
        let row = Row { indent: "", text: line.text, line: line.number };
        let fields = line.text.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty()).count();
        let length = if separator == Separator::None { row.text.len() } else { fields };
        let has_their_shape = width == Some(length) && (separator != Separator::None || fields == 1);
        return has_their_shape || !(is_number(line.text) || is_size(line.text));
    }
    if holds_a_row(line.text, style) {
        return true;
    }
    let (first_word, rest) = line.text.split_at(line.text.find(char::is_whitespace).unwrap_or(line.text.len()));
    let stands_apart = first_word.chars().count() > 1 || rest.starts_with("  ");
    let starts_as_row = stands_apart && first_word.chars().all(|symbol| marks.has(symbol));
    let last_word =
        line.text.rsplit([' ', '\t', ':', '=', '[']).next().unwrap_or_default().trim_matches(['"', '\'', ',']);
    let has_both = [marks.dead, marks.live].into_iter().all(|mark| mark.is_some_and(|mark| last_word.contains(mark)));
    let ends_as_row =
        has_both && last_word.len() > 2 && last_word.chars().all(|symbol| marks.has(symbol) || symbol == ',');
    // A rule line or an ellipsis would be a dead row at most.
    let is_all_dead = line.text.chars().all(is_faint);
    let is_figure = is_number(line.text.strip_suffix('.').unwrap_or(line.text)) && !marks.has('1');
    !is_all_dead
        && !is_figure
        && !is_size(line.text)
        && (starts_as_row || ends_as_row && !is_number(last_word) || is_mostly_marks(line.text, marks))
}

/// Whether it has as many cells side by side as a row has, whatever stands round them.
fn holds_a_row(text: &str, style: &Style) -> bool {
    let Style { marks, separator, width, .. } = *style;
    if separator == Separator::None {
        let has_dead_cell = marks.dead.is_some_and(|dead| is_faint(dead) && text.starts_with(dead));
        return has_dead_cell && width == Some(text.chars().count()) && !text.chars().all(is_faint);
    }
    let fields: Vec<&str> =
        text.split(|symbol| " \t,;[](){}\"'".contains(symbol)).filter(|field| !field.is_empty()).collect();
    let is_cell = |field: &&str| field.parse().is_ok_and(|mark| marks.has(mark));
    fields.split(|field| !is_cell(field)).any(|cells| cells.len() >= width.unwrap_or(3).max(2))
}

fn is_mostly_marks(text: &str, marks: Marks) -> bool {
    let symbols = || text.chars().filter(|&symbol| !" \t,;".contains(symbol));
    let own = symbols().filter(|&symbol| marks.has(symbol)).count();
    let letters = symbols().filter(|&symbol| symbol.is_alphabetic() && !marks.has(symbol)).count();
    own > 0 && 2 * own >= symbols().count() && letters < 3
}

/// A comment such as `#..q#`, in a picture of `.` and `#`, or `#.O` in one of `.` and `O`.
pub fn is_garbled_hash_row(text: &str, marks: Marks) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return false };
    let has_live_cell = marks.has('#') || rest.contains(|symbol| marks.has(symbol) && Some(symbol) != marks.dead);
    let goes_on_as_row = rest.trim_start_matches('#').starts_with(|symbol| Some(symbol) == marks.dead);
    has_live_cell && goes_on_as_row && is_mostly_marks(text, marks)
}
