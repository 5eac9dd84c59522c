//! Finds a picture's rows among comments, titles, sizes and prose. A line that may be one of them is never passed over.

use super::{
    marks::{Marks, is_bold, is_faint, stray},
    row::{Row, rows_of},
    style::Style,
    surroundings::{is_garbled_hash_row, is_number, is_rule_line, is_size, is_size_of, resembles, without_trimmings},
};
use crate::formats::{
    Fault, ReadError, comments, plaintext,
    scan::strip_keyword,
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
    let rows = without_trimmings(&block.rows, block.follows_prose)?;
    let style = Style::of(rows)?;
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Ok(None) };
    let block_lines = block.rows[0].line..=block.rows[block.rows.len() - 1].line;
    let is_doubtful = |line: &&&Line| {
        let is_outside = !block_lines.contains(&line.number);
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
    let is_later_name =
        |line: &&&Line| (first.line..last.line).contains(&line.number) && strip_keyword(line.text, "!Name:").is_some();
    let other =
        pictures.next().map(|other| other.rows[0].line).or(lines.iter().find(is_later_name).map(|line| line.number));
    if let Some(line) = other.or(lines[heading..].iter().find(is_lost_row).map(|line| line.number)) {
        return Err(Fault::SecondPicture.at(line));
    }
    if has_hash_rows {
        check_later_comments(&lines[heading..])?;
    }
    if let ([row], Some(width)) = (rows, style.width)
        && lines.iter().any(|line| is_size_of(line.text, width))
    {
        let doubt = "by the size beside it, this line may hold all the rows";
        return Err(Fault::Ambiguous { doubt, remedy: "give each row a line of its own" }.at(row.line));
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
    let opening = lines.iter().take_while(|line| is_hashes(line) || is_hash_remark(line)).count();
    let length = lines[..opening].iter().rposition(|line| is_hash_remark(line)).map_or(0, |last| last + 1);
    let Some((next, below)) = lines[length..].split_first().filter(|_| length > 0 || follows_hash_comment) else {
        return Ok(0);
    };
    if lines[..length].iter().any(|banner| banner.text == next.text) && next.text != "#" {
        return Ok(length + 1);
    }
    // No comment is indented further than the rows.
    if !is_hashes(next) || below.iter().any(|line| is_row(line) && line.indent.len() < next.indent.len()) {
        return Ok(length);
    }
    let rows: Vec<Row> = below.iter().filter(|line| is_row(line)).flat_map(|line| rows_of(line)).collect();
    match (next.text.len(), Style::of(&rows).ok().and_then(|style| style.padded_width())) {
        (1, Some(_)) => Ok(length + 1),
        (1, None) => Err(cell_or_comment(next)),
        (hashes, width) => Ok(length + usize::from(rows.len() > 1 && width.is_some_and(|width| hashes > width))),
    }
}

/// Among or below the rows, a line of `#` beside a comment may be part of that.
fn check_later_comments(lines: &[&Line]) -> Result<(), ReadError> {
    for pair in lines.windows(2) {
        if pair[0].text == "#" && is_hash_remark(pair[1]) {
            return Err(cell_or_comment(pair[0]));
        } else if is_hash_remark(pair[0]) && is_hashes(pair[1]) {
            return Err(cell_or_comment(pair[1]));
        }
    }
    Ok(())
}

fn is_hashes(line: &Line) -> bool {
    line.text.bytes().all(|symbol| symbol == b'#')
}

fn is_hash_remark(line: &Line) -> bool {
    line.text.starts_with('#') && !is_row(line)
}

fn cell_or_comment(line: &Line) -> ReadError {
    let doubt = "this # may be a live cell or an empty comment";
    Fault::Ambiguous { doubt, remedy: "remove the comments, or start them with !" }.at(line.number)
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
                let is_set_apart = row.indent.contains('\t') || row.indent.len() >= 4;
                row.text.len() > 2 && marks.live.is_some() && (marks.dead.is_some() || is_set_apart)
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
