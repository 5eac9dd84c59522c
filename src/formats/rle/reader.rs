//! Reads RLE: its header, its lines of runs, and what follows them.

use super::{
    MAX_RUN_BYTES,
    header::{Header, is_header},
    states::{Spelling, StateRuns},
    two_states::Runs,
};
use crate::{
    formats::{
        Fault, ReadError,
        canvas::{Canvas, Reach, ensure_memory},
        comments,
        notes::{Notes, Statement},
        plaintext,
        scan::coordinates,
        states::States,
        text::Text,
    },
    world::Size,
};

/// Whether a line with no header above it is RLE. Any word is valid RLE, so this asks for more than that.
pub fn is_data(line: &str) -> bool {
    let (data, has_end) = line.split_once('!').map_or((line, false), |(data, _)| (data, true));
    let is_usual = |symbol: char| symbol.is_ascii_digit() || "bo$. \tBOAxyzXYZ".contains(symbol);
    let has_cells = data.contains(['b', 'o', 'B', 'O', 'A']);
    let has_rows = data.contains('$') && (has_cells || data.ends_with('$'));
    let is_wordlike = data.len() < 20 && !data.contains(|symbol: char| symbol.is_ascii_digit());
    let is_capitalised = data.starts_with(char::is_uppercase) && data.contains(char::is_lowercase);
    let is_one_row = has_cells && !data.contains(' ') && !is_capitalised && (has_end || !is_wordlike);
    data.chars().all(is_usual) && (has_rows || is_one_row)
}

pub fn read(text: &mut Text, notes: &mut Notes, canvas: Canvas) -> Result<Canvas, ReadError> {
    read_header(text, notes, canvas.reach)?;
    if canvas.reach == Reach::Board {
        ensure_memory(notes.header_size.unwrap_or_default())?;
    }
    let at_end = |fault: Fault, text: &Text| fault.at(text.line_number());
    let states = notes.states()?;
    let (canvas, data, has_rows) = match states {
        States::Own(2) => {
            let mut runs = Runs::new(canvas);
            let data = read_data(text, notes, |data| runs.read(data))?;
            let has_rows = runs.has_ended_a_row();
            (runs.finish().map_err(|fault| at_end(fault, text))?, data, has_rows)
        }
        states => {
            let mut runs = StateRuns::new(Spelling::Golly, states, canvas);
            let data = read_data(text, notes, |data| runs.read(data))?;
            let has_rows = runs.has_ended_a_row();
            let (canvas, states) = runs.finish().map_err(|fault| at_end(fault, text))?;
            notes.warning = states.warning();
            (canvas, data, has_rows)
        }
    };
    notes.check_states(states)?;
    // Lines that were meant as rows must not be joined into one.
    let fits = |size: Size| canvas.live_area().is_some_and(|live| live.width() <= size.width.into());
    let is_one_row = data.has_end && notes.header_size.is_none_or(fits);
    if data.lines > 1 && !has_rows && !is_one_row && notes.header_size.is_none_or(|size| size.height > 1) {
        let doubt = "these lines have no $ to end a row, so they may not be RLE";
        return Err(at_end(
            Fault::Ambiguous { doubt, remedy: "add those and a last !, or give only rows of . and O" },
            text,
        ));
    }
    let rows = canvas.live_area().map_or(0, |live| live.end.y);
    if !data.has_end && notes.header_size.is_some_and(|size| rows < size.height.into()) {
        notes.warning =
            Some("the pattern has no ! at its end, and fewer rows than its header says, so it may be cut off");
    }
    if notes.header_size.is_none() && !notes.has_vast_header && canvas.live_area().is_none() {
        return Err(ReadError::NoCells);
    }
    Ok(canvas)
}

struct Data {
    lines: u64,
    has_end: bool,
}

/// `read_runs` says how many runs a piece held.
fn read_data(
    text: &mut Text,
    notes: &mut Notes,
    mut read_runs: impl FnMut(&str) -> Result<usize, Fault>,
) -> Result<Data, ReadError> {
    let mut lines = 0;
    while let Some(line) = text.next_piece()? {
        if line.text.starts_with('#') {
            notes.read_comment(line.whole()?.text, line.number);
            continue;
        }
        let (data, afterword) = line.text.split_once('!').map_or((line.text, None), |(data, rest)| (data, Some(rest)));
        notes.unfollowed.read_script(data, line.number);
        if is_prose(data) {
            return Err(Fault::malformed(data, "RLE cells, or the ! that ends them").at(line.number));
        }
        lines += u64::from(!data.is_empty() && !line.is_cut);
        let run_count = read_runs(data).map_err(|fault| fault.at(line.number))?;
        let afterword_bytes = afterword.map(str::len);
        text.count_as_cells(run_count * MAX_RUN_BYTES);
        if let Some(bytes) = afterword_bytes {
            text.put_back(bytes);
            read_afterword(text, notes)?;
            return Ok(Data { lines, has_end: true });
        }
    }
    Ok(Data { lines, has_end: false })
}

/// What follows the `!` is not cells, but it may say that there are more.
fn read_afterword(text: &mut Text, notes: &mut Notes) -> Result<(), ReadError> {
    let mut section = None;
    for line in text.ahead(comments::is_comment)?.lines.iter().take_while(|line| !is_header(line.text)) {
        notes.read_afterword(line.text, line.number);
        let is_cells = || is_data(line.text) || plaintext::is_row(line.text) || coordinates(line.text).is_ok();
        if let Some(start) = section.filter(|_| is_cells()) {
            notes.unfollowed.note_later_section(start);
        }
        section = Notes::starts_xlife_section(line.text).then_some(line.number);
    }
    Ok(())
}

/// Reads up to the first cells. Mail may have wrapped the header onto a second line.
fn read_header(text: &mut Text, notes: &mut Notes, reach: Reach) -> Result<(), ReadError> {
    while let Some(line) = text.next_piece()? {
        let mut data = line.text;
        if line.text.starts_with('#') {
            notes.read_comment(line.whole()?.text, line.number);
            continue;
        }
        if let Some(header) = Header::parse(line.text) {
            if let Some(rule) = header.rule {
                notes.rule = Some(Statement::new(rule, line.number));
            }
            match header.size() {
                // The plane has no use for a size.
                Err(_) if reach == Reach::Plane => notes.has_vast_header = true,
                Ok(Some(size)) if notes.header_size.is_some_and(|first| first != size) => {
                    return Err(Fault::malformed(line.text, "RLE cells after the first header").at(line.number));
                }
                size => notes.header_size = size.map_err(|fault| fault.at(line.number))?.or(notes.header_size),
            }
            data = header.data;
        }
        if let bytes @ 1.. = data.len() {
            text.put_back(bytes);
            break;
        }
    }
    Ok(())
}

/// Words after a pattern that lacks its `!` would otherwise be drawn as cells.
fn is_prose(data: &str) -> bool {
    let is_unusual = |letter: u8| matches!(letter, b'g'..=b'n' | b'p'..=b'w');
    data.contains(' ') && !data.contains('$') && data.bytes().any(is_unusual)
}
