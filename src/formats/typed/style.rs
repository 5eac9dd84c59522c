//! How a picture is drawn: its marks, what parts them, and what its indents and blank lines mean.

use super::{
    marks::{BLANK, Marks, stray},
    row::{Row, Separator},
};
use crate::formats::{Fault, ReadError, unknown_bytes::UNKNOWN};

#[derive(Debug)]
pub struct Style {
    pub marks: Marks,
    pub separator: Separator,
    /// The indent of the leftmost cells, unless indents mean nothing.
    margin: Option<String>,
    /// The cells in each row, if all have as many and the dead ones are spelled out.
    pub width: Option<usize>,
    /// Some row ends in a dead mark, so its author would not have cut another short.
    is_padded: bool,
    /// There is a blank line after every row, which is then no dead row. In plaintext it always is one.
    pub is_double_spaced: bool,
}

impl Style {
    pub fn of(rows: &[Row]) -> Result<Self, ReadError> {
        let separator = separator_of(rows);
        let cells_of = |row: &Row| row.cells(separator).map_err(|fault| fault.at(row.line));
        let cells = rows.iter().map(cells_of).collect::<Result<Vec<_>, _>>()?;
        let marks = Marks::of(cells.iter().flatten().copied());
        let is_rectangle = marks.dead.is_some() && cells.windows(2).all(|pair| pair[0].len() == pair[1].len());
        let is_padded = cells.iter().any(|row| row.len() > 1 && row.last() == marks.dead.as_ref());
        let skips_lines = rows.len() > 1 && rows.windows(2).all(|pair| pair[1].line == pair[0].line + 2);
        let is_table = separator != Separator::None || marks.dead == Some('0');
        let mut style = Self {
            marks,
            separator,
            margin: None,
            width: cells.first().map(Vec::len).filter(|_| is_rectangle),
            is_padded,
            is_double_spaced: is_rectangle && is_table && skips_lines,
        };
        style.margin = style.margin_of(rows)?;
        if skips_lines && rows.len() > 2 && style.padded_width().is_some() && !is_table && !style.is_plaintext() {
            let doubt = "the blank lines may be dead rows, or may only keep the rows apart";
            return Err(
                Fault::Ambiguous { doubt, remedy: "remove them, or fill them with dead cells" }.at(rows[0].line + 1)
            );
        }
        Ok(style)
    }

    /// The width, if it is plain that every row is meant to have it.
    pub fn padded_width(&self) -> Option<usize> {
        self.width.filter(|_| self.is_padded)
    }

    /// What a dead cell looks like in an indent.
    fn blank(&self) -> Option<char> {
        match self.separator {
            Separator::None => Some(BLANK),
            Separator::Fields('\t') => Some('\t'),
            Separator::Spaces | Separator::Fields(_) => None,
        }
    }

    fn margin_of(&self, rows: &[Row]) -> Result<Option<String>, ReadError> {
        let has_commas = matches!(self.separator, Separator::Fields(',' | ';'));
        let rows: Vec<&Row> = rows.iter().filter(|row| !row.text.is_empty()).collect();
        let Some(margin) = rows.iter().map(|row| row.indent).min_by_key(|indent| indent.len()) else { return Ok(None) };
        // Whoever spells out dead cells does not also begin a row with blank ones.
        let is_astray = |row: &&&Row| {
            let starts_dead = self.marks.dead.is_some_and(|dead| row.text.starts_with(dead));
            row.indent != margin && (starts_dead || self.blanks_between(margin, row.indent).is_none())
        };
        // A copy often begins after the first line's indent.
        let only_first_differs = rows[1..].windows(2).all(|pair| pair[0].indent == pair[1].indent);
        match rows.iter().find(is_astray) {
            _ if self.width.is_some() || has_commas => Ok(None),
            None => Ok(Some(margin.to_owned())),
            Some(_) if self.marks.dead.is_some() && only_first_differs => Ok(None),
            Some(row) => Err(uneven(row.indent).at(row.line)),
        }
    }

    /// How many dead cells an indent is longer by, if the two differ in nothing else.
    fn blanks_between(&self, margin: &str, indent: &str) -> Option<i64> {
        let is_blank = |symbol| Some(symbol) == self.blank();
        let are_alike = margin.trim_end_matches(is_blank) == indent.trim_end_matches(is_blank);
        are_alike.then(|| indent.len() as i64 - margin.len() as i64)
    }

    /// The column of a row's first mark.
    pub fn left_of(&self, row: Row) -> Result<i64, Fault> {
        match &self.margin {
            Some(margin) if !row.text.is_empty() => {
                self.blanks_between(margin, row.indent).ok_or_else(|| uneven(row.indent))
            }
            _ => Ok(0),
        }
    }

    /// Whether its rows are plaintext as they stand.
    pub fn is_plaintext(&self) -> bool {
        self.separator == Separator::None && self.marks.dead == Some('.') && self.marks.has('O')
    }

    /// A row in `.` and `O`.
    pub fn translate(&mut self, row: Row) -> Result<String, Fault> {
        let cells = row.cells(self.separator)?;
        if self.separator == Separator::None && self.marks.dead.is_some() && cells.contains(&BLANK) {
            return Err(stray(BLANK));
        }
        cells.into_iter().map(|mark| Ok(if self.marks.read(mark)? { 'O' } else { '.' })).collect()
    }

    /// Terminals draw a cell as two blocks, so that it comes out square.
    pub fn check_doubling(&self, rows: &[Row]) -> Result<(), ReadError> {
        let is_doubled = |row: &Row| {
            let cells = row.cells(self.separator).unwrap_or_default();
            self.left_of(*row).is_ok_and(|left| left % 2 == 0) && cells.chunks(2).all(|pair| pair == [pair[0]; 2])
        };
        match rows {
            [first, _, _, ..] if self.marks.has('█') && rows.iter().all(is_doubled) => Err(Fault::Ambiguous {
                doubt: "each cell may be one character wide, or two",
                remedy: "write one . or O for each cell",
            }
            .at(first.line)),
            _ => Ok(()),
        }
    }

    /// Where spaces are the dead cells, `* * *` is three cells apart or three in a row.
    pub fn check_spacing(&self, rows: &[Row]) -> Result<(), ReadError> {
        if self.separator != Separator::None || self.marks.dead.is_some() {
            return Ok(());
        }
        let mut has_parity = [false; 2];
        let mut gapped_row = None;
        for row in rows {
            let cells = row.cells(self.separator).unwrap_or_default();
            for (x, _) in cells.iter().enumerate().filter(|&(_, &mark)| mark != BLANK) {
                has_parity[(row.indent.len() + x) % 2] = true;
                if cells.get(x + 2).is_some_and(|&mark| mark != BLANK) {
                    gapped_row.get_or_insert(row.line);
                }
            }
        }
        match gapped_row {
            Some(line) if has_parity != [true; 2] => Err(Fault::Ambiguous {
                doubt: "the spaces may be dead cells, or may only keep the cells apart",
                remedy: "write . for each dead cell",
            }
            .at(line)),
            _ => Ok(()),
        }
    }
}

fn separator_of(rows: &[Row]) -> Separator {
    if let Some(separator) = rows.iter().find_map(|row| row.field_separator()) {
        return separator;
    }
    let spaced = rows.iter().map(|row| row.cells(Separator::Spaces)).collect::<Result<Vec<_>, _>>().unwrap_or_default();
    let has_dead_mark = Marks::of(spaced.iter().flatten().copied()).dead.is_some();
    if has_dead_mark && spaced.iter().any(|cells| cells.len() > 1) { Separator::Spaces } else { Separator::None }
}

fn uneven(indent: &str) -> Fault {
    if indent.contains(UNKNOWN) { Fault::NotUtf8 } else { Fault::UnevenIndent }
}
