//! Mirek Wójtowicz's MCell: a keyword on each line, and the cells as runs on those that start with `#L`.

use super::{
    Fault, ReadError,
    canvas::Canvas,
    comments,
    error::excerpt,
    notes::{Notes, Statement},
    rle::{MAX_RUN_BYTES, Spelling, StateRuns},
    scan::{is_digits, split_while, strip_keyword},
    states::States,
    text::Text,
};
use crate::world::{Point, Region, Size};

const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
const MAX_RULE_BYTES: usize = 1000;

pub fn read(text: &mut Text, notes: &mut Notes, canvas: Canvas) -> Result<Canvas, ReadError> {
    text.tell_comments_by(|line| comments::is_comment(line) && split_keyword(line).0 != "#L");
    read_heading(text, notes)?;
    let setting = notes.setting()?;
    let states = match notes.states()? {
        States::Own(2) => States::Colours,
        states => states,
    };
    let mut runs = StateRuns::new(Spelling::MCell, states, canvas);
    while let Some(line) = text.next_line()? {
        let number = line.number;
        match split_keyword(line.text) {
            (keyword, data) if keyword == "#L" => {
                let live_runs = runs.read(data).map_err(|fault| fault.at(number))?;
                text.count_as_cells(live_runs * MAX_RUN_BYTES);
            }
            (keyword, _) if keyword == "#MCELL" => {
                return Err(Fault::malformed(line.text, "one pattern in a file").at(number));
            }
            (keyword, _) if ["#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP"].contains(&keyword.as_str()) => {
                return Err(Fault::malformed(line.text, "it above the #L lines").at(number));
            }
            (keyword, value) => read_other(notes, &keyword, value, number)?,
        }
    }
    let (canvas, states) = runs.finish().map_err(|fault| fault.at(text.line_number()))?;
    notes.warning = states.warning();
    let live = canvas.live_area().ok_or(ReadError::NoLiveCells)?;
    if let Some(Point { x, y }) = setting.and_then(|setting| position(live, setting.grid?.0)) {
        notes.position = Some(Statement::new(&format!("{x},{y}"), text.line_number()));
    }
    Ok(canvas)
}

/// The keyword is in capitals.
fn split_keyword(line: &str) -> (String, &str) {
    // The cells may start without a space, and no other keyword starts with that letter.
    if let Some(cells) = strip_keyword(line, "#L").filter(|_| strip_keyword(line, "#Life").is_none()) {
        return ("#L".to_owned(), cells.trim());
    }
    let (keyword, value) = split_while(line, |symbol| symbol == '#' || symbol.is_ascii_alphabetic());
    (keyword.to_ascii_uppercase(), value.trim())
}

/// Reads up to the first cells, and gives the notes the rule with its grid.
fn read_heading(text: &mut Text, notes: &mut Notes) -> Result<(), ReadError> {
    let mut other_game = None;
    let mut needs_a_rule = false;
    let mut rule = String::new();
    let mut golly_rule = None;
    let mut rule_line = text.line_number();
    let mut board = None;
    let mut edges = 'P';
    while let Some(line) = text.next_line()? {
        let (keyword, value) = split_keyword(line.text);
        let malformed = |expected| Fault::malformed(line.text, expected).at(line.number);
        match keyword.as_str() {
            "#L" => {
                let bytes = line.text.len();
                text.put_back(bytes);
                break;
            }
            "#GAME" if GAMES.iter().any(|game| game.eq_ignore_ascii_case(value)) => {
                needs_a_rule = !value.eq_ignore_ascii_case("Life")
            }
            "#GAME" => other_game = Some(Fault::MCellGame { game: excerpt(value) }.at(line.number)),
            // A long rule goes on over several lines.
            "#RULE" if rule.len() < MAX_RULE_BYTES => {
                rule.push_str(value);
                rule_line = line.number;
            }
            "#GOLLY" => golly_rule = Some((value.to_owned(), line.number)),
            "#BOARD" => {
                let sides = value.split_once(['x', 'X']).map(|(width, height)| (width.trim(), height.trim()));
                let sides = sides.filter(|(width, height)| is_digits(width) && is_digits(height));
                let (width, height) = sides.ok_or_else(|| malformed("a size such as #BOARD 100x80"))?;
                board = Some(format!("{width},{height}"));
            }
            "#WRAP" if value == "0" || value == "1" => edges = if value == "1" { 'T' } else { 'P' },
            "#WRAP" => return Err(malformed("#WRAP 0 or #WRAP 1")),
            _ => read_other(notes, &keyword, value, line.number)?,
        }
    }
    let has_golly_rule = golly_rule.is_some();
    let (rule, line) = golly_rule.unwrap_or((rule, rule_line));
    if rule.is_empty() && needs_a_rule {
        return Err(Fault::malformed("#GAME", "a #RULE line with it").at(line));
    }
    let rule = if rule.is_empty() { "B3/S23" } else { &rule };
    let grid = board.filter(|_| !rule.contains(':')).map(|sides| format!(":{edges}{sides}")).unwrap_or_default();
    notes.rule = Some(Statement::new(&format!("{rule}{grid}"), line));
    other_game.filter(|_| !has_golly_rule || notes.setting().is_err()).map_or(Ok(()), Err)
}

/// Colours, speeds and the like do not change the cells, and are passed over.
fn read_other(notes: &mut Notes, keyword: &str, value: &str, line: u64) -> Result<(), ReadError> {
    match keyword {
        "#D" | "#C" | "#N" => notes.read_comment(&format!("{keyword} {value}"), line),
        "#DIV" if value.to_ascii_lowercase().contains("act=1") => {
            return Err(Fault::Unfollowed("MCell's diversities, which add or remove cells as it runs").at(line));
        }
        _ if keyword.starts_with('#') || keyword.is_empty() && value.is_empty() => {}
        _ => return Err(Fault::malformed(&format!("{keyword}{value}"), "an MCell line, which starts with #").at(line)),
    }
    Ok(())
}

/// Where Golly puts the file's first cell, unless that leaves cells off the grid. Half a cell goes to the left margin.
fn position(live: Region, grid: Size) -> Option<Point> {
    let start = |side: u32, cells: u64| (i64::from(side) + 1 - cells as i64) / 2 - i64::from(side / 2);
    let position = Point::new(start(grid.width, live.width()), start(grid.height, live.height()));
    Region::around(Point::ORIGIN, grid).holds(live.moved(position)).then_some(position)
}
