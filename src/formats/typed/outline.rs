//! Finds a picture's rows among comments, titles, sizes and prose. A line that may be one of them is never passed over.

use super::{
    marks::{Marks, is_bold, is_faint, stray},
    row::{Row, Separator, rows_of},
    style::Style,
};
use crate::formats::{
    Fault, ReadError, comments, plaintext,
    scan::is_digits,
    text::{Ahead, Line},
};

#[derive(Debug)]
pub struct Outline {
    pub style: Style,
    pub first_line: u64,
    /// None if the picture goes on to the end of the text.
    pub last_line: Option<u64>,
    /// Of the text that was looked over.
    pub last_line_seen: u64,
    /// Otherwise every line that starts with `#` is a comment.
    pub has_hash_rows: bool,
}

/// Rows with no prose between them.
struct Block<'a> {
    rows: Vec<Row<'a>>,
    follows_prose: bool,
    precedes_prose: bool,
}

pub fn is_row(line: &Line) -> bool {
    let rows = rows_of(line);
    !is_size(line.text) && !rows.is_empty() && rows.into_iter().all(Row::is_cells)
}

/// `follows_hash_comment` tells of the line just above these.
pub fn find(ahead: &Ahead, follows_hash_comment: bool) -> Result<Option<Outline>, ReadError> {
    let lines: Vec<&Line> = ahead.lines.iter().filter(|line| !line.text.is_empty()).collect();
    let has_hash_rows = has_hash_rows(&lines);
    let heading = if has_hash_rows { heading_length(&lines, follows_hash_comment)? } else { 0 };
    let is_comment = |line: &Line| comments::is_comment(line.text) && !(has_hash_rows && is_row(line));
    let blocks = blocks_of(lines[heading..].iter().copied().filter(|line| !is_comment(line)));

    let mut pictures = blocks.iter().filter(|block| block.is_convincing());
    // Plaintext with a fault in its second row deserves to be told of that fault.
    let Some(block) = pictures.next().or(blocks.first().filter(|block| block.starts_as_plaintext())) else {
        return Ok(None);
    };
    let rows = without_trimmings(block);
    let style = Style::of(rows)?;
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Ok(None) };
    let is_doubtful = |line: &&&Line| {
        let is_outside = line.number < first.line || line.number > last.line;
        if is_comment(line) {
            is_garbled_hash_row(line.text, style.marks)
        } else {
            is_outside && resembles(line, &style)
        }
    };
    if let Some(line) = lines[heading..].iter().find(is_doubtful).filter(|line| !is_row(line)) {
        let found = line.text.chars().find(|&symbol| !style.marks.has(symbol) && !" ,;\t".contains(symbol));
        return Err(found.map_or_else(|| Fault::malformed(line.text, "a row like the others"), stray).at(line.number));
    }
    let is_lost_row = |line: &&&Line| is_doubtful(line) && !is_number(line.text) && !is_rule_line(line.text);
    let other = pictures.next().map(|other| other.rows[0].line);
    if let Some(line) = other.or(lines[heading..].iter().find(is_lost_row).map(|line| line.number)) {
        return Err(Fault::SecondPicture.at(line));
    }
    if ahead.is_complete {
        style.check_spacing(rows)?;
        style.check_doubling(rows)?;
    }
    let is_ended = block.is_convincing() && (block.precedes_prose || ahead.is_complete);
    Ok(Some(Outline {
        style,
        first_line: first.line,
        last_line: is_ended.then_some(last.line),
        last_line_seen: lines.last().map_or(last.line, |line| line.number),
        has_hash_rows,
    }))
}

/// Above a picture in other marks, `#####` is a comment.
fn has_hash_rows(lines: &[&Line]) -> bool {
    let is_other_row = |line: &&&Line| !line.text.starts_with('#') && !is_number(line.text) && is_row(line);
    let others: Vec<&str> = lines.iter().filter(is_other_row).map(|line| line.text).collect();
    others.iter().any(|row| row.contains('#')) || !others.iter().any(|row| row.contains(is_bold))
}

/// How many lines are comments above a picture in `#`. A heading may have lines of nothing but that mark.
fn heading_length(lines: &[&Line], follows_hash_comment: bool) -> Result<usize, ReadError> {
    let is_hashes = |line: &Line| line.text.bytes().all(|symbol| symbol == b'#');
    let is_remark = |line: &Line| line.text.starts_with('#') && !is_row(line);
    let opening = lines.iter().take_while(|line| is_hashes(line) || is_remark(line)).count();
    let length = lines[..opening].iter().rposition(|line| is_remark(line)).map_or(0, |last| last + 1);
    let Some((next, below)) = lines[length..].split_first().filter(|_| length > 0 || follows_hash_comment) else {
        return Ok(0);
    };
    if lines[..length].iter().any(|banner| banner.text == next.text) && next.text != "#" {
        return Ok(length + 1);
    }
    if next.text != "#" {
        return Ok(length);
    }
    let rows: Vec<Row> = below.iter().filter(|line| is_row(line)).flat_map(|line| rows_of(line)).collect();
    if Style::of(&rows)?.width.is_some_and(|width| width > 1) {
        return Ok(length + 1);
    }
    let doubt = "this # may be a live cell or an empty comment";
    Err(Fault::Ambiguous { doubt, remedy: "remove the comments, or start them with !" }.at(next.number))
}

fn blocks_of<'a>(lines: impl Iterator<Item = &'a Line<'a>>) -> Vec<Block<'a>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut follows_prose = false;
    for line in lines {
        let open_block = blocks.last_mut().filter(|block| !block.precedes_prose);
        match (is_row(line).then(|| rows_of(line)), open_block) {
            (Some(rows), Some(block)) => block.rows.extend(rows),
            (Some(rows), None) => blocks.push(Block { rows, follows_prose, precedes_prose: false }),
            (None, Some(block)) => {
                block.precedes_prose = true;
                follows_prose = true;
            }
            (None, None) => follows_prose = true,
        }
    }
    blocks
}

impl Block<'_> {
    /// Among prose, a line such as `***` or `...` is not cells.
    fn is_convincing(&self) -> bool {
        let is_alone = !self.follows_prose && !self.precedes_prose;
        let has_live = |row: &Row| row.text.contains(|mark: char| !is_faint(mark) && !mark.is_whitespace());
        match self.rows[..] {
            [row] if is_number(row.text) => false,
            _ if is_alone => true,
            [row] => {
                let marks = Marks::of(row.text.chars());
                row.text.len() > 2 && marks.live.is_some() && (marks.dead.is_some() || row.indent.contains('\t'))
            }
            // A size may stand on two lines, above a title.
            [first, second] if is_number(first.text) && is_number(second.text) && self.precedes_prose => false,
            // Beyond the text that is looked at, the live cells may be still to come.
            _ => self.rows.iter().any(has_live) || !self.precedes_prose,
        }
    }

    fn starts_as_plaintext(&self) -> bool {
        !self.follows_prose && plaintext::is_row(self.rows[0].text)
    }
}

/// The rows, less a title's underline and the numbers that could pass for rows: a size of 10, or 100 generations.
fn without_trimmings<'a>(block: &'a Block<'a>) -> &'a [Row<'a>] {
    let mut rows = &block.rows[..];
    let is_foreign = |mark: char, others: &[Row]| {
        let symbols = || others.iter().flat_map(|row| row.text.chars());
        Marks::of(symbols()).live.is_some() && symbols().all(|symbol| symbol != mark)
    };
    if let [first, others @ ..] = rows
        && block.follows_prose
        && is_rule_line(first.text)
        && first.text.starts_with(|mark| is_foreign(mark, others))
    {
        rows = others;
    }
    let is_not_number = |row: &Row| !is_number(row.text);
    let (Some(first), Some(last)) = (rows.iter().position(is_not_number), rows.iter().rposition(is_not_number)) else {
        return rows;
    };
    let inner = &rows[first..=last];
    let is_wide_table = |style: Style| style.width.is_some_and(|width| width > 4) && inner.len() > 2;
    let has_numbers = inner.len() < rows.len();
    if has_numbers && (is_foreign('1', inner) || Style::of(inner).is_ok_and(is_wide_table)) { inner } else { rows }
}

/// As under a title, or between paragraphs.
fn is_rule_line(text: &str) -> bool {
    (3..200).contains(&text.len()) && ['-', '_'].into_iter().any(|mark| text.chars().all(|symbol| symbol == mark))
}

fn is_number(text: &str) -> bool {
    is_digits(text) && text.len() <= 4 && !text.starts_with('0')
}

/// Such as `10 10`, `80x25` or `20, 20, 100`.
fn is_size(text: &str) -> bool {
    let numbers: Vec<&str> =
        text.split([' ', '\t', ',', ';', 'x', 'X']).filter(|word| !word.is_empty()).take(5).collect();
    let is_side = |number: &&str| is_number(number) && *number != "1";
    let has_zero_or_more = text.contains(|digit: char| digit.is_ascii_digit() && digit != '1');
    (2..5).contains(&numbers.len()) && numbers.iter().all(is_side) && has_zero_or_more
}

/// Whether a line beside the picture may be one of its rows, with a slip or a remark in it.
fn resembles(line: &Line, style: &Style) -> bool {
    let Style { marks, separator, width, .. } = *style;
    let is_numbers = line.text.chars().all(|symbol| symbol.is_ascii_digit() || " \t,;".contains(symbol));
    if is_numbers && marks.has('1') {
        let row = Row { indent: "", text: line.text, line: line.number };
        let fields = line.text.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty()).count();
        let length = if separator == Separator::None { row.text.len() } else { fields };
        let has_their_shape = width == Some(length) && (separator != Separator::None || fields == 1);
        return has_their_shape || !(is_number(line.text) || is_size(line.text));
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
    let ends_sentence = line.text.strip_suffix('.').is_some_and(is_number) && !marks.has('1');
    !is_all_dead
        && !ends_sentence
        && !is_size(line.text)
        && (starts_as_row || ends_as_row && !is_number(last_word) || is_mostly_marks(line.text, marks))
}

fn is_mostly_marks(text: &str, marks: Marks) -> bool {
    let symbols = || text.chars().filter(|&symbol| !" \t,;".contains(symbol));
    let own = symbols().filter(|&symbol| marks.has(symbol)).count();
    let letters = symbols().filter(|&symbol| symbol.is_alphabetic() && !marks.has(symbol)).count();
    own > 0 && 2 * own >= symbols().count() && letters < 3
}

/// A comment such as `#..q#`, in a picture of `.` and `#`, or `#.O` in one of `.` and `O`.
fn is_garbled_hash_row(text: &str, marks: Marks) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return false };
    let has_live_cell = marks.has('#') || rest.contains(|symbol| marks.has(symbol) && Some(symbol) != marks.dead);
    let goes_on_as_row = rest.trim_start_matches('#').starts_with(|symbol| Some(symbol) == marks.dead);
    has_live_cell && goes_on_as_row && is_mostly_marks(text, marks)
}
