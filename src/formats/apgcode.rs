//! Apgcodes, Catagolue's names for objects: `xq4_153` is the glider.

use super::{
    Fault, ReadError,
    canvas::{Canvas, Reach},
    comments,
    error::excerpt,
    notes::Notes,
    scan::{is_digits, split_while},
    text::Text,
};

const STRIP_ROWS: i64 = 5;

/// Also true of the codes that name an object without holding its cells, so that those get their own message.
pub fn is_code(line: &str) -> bool {
    line.split_once('_').is_some_and(|(prefix, _)| {
        let (kind, number) = split_while(prefix, |symbol| symbol.is_ascii_alphabetic());
        let has_no_number = ["ov", "zz"].iter().any(|known| prefix.eq_ignore_ascii_case(known));
        (kind.len() == 2 && is_digits(number) || has_no_number) && !line.contains(char::is_whitespace)
    })
}

pub fn read(text: &mut Text, notes: &mut Notes) -> Result<Canvas, ReadError> {
    let mut canvas = None;
    while let Some(line) = text.next_line()? {
        if comments::is_comment(line.text) {
            notes.read_comment(line.text, line.number);
        } else if canvas.is_none() {
            canvas = Some(draw(&line.text.to_ascii_lowercase()).map_err(|fault| fault.at(line.number))?);
        } else if !line.text.is_empty() {
            return Err(Fault::malformed(line.text, "one apgcode and nothing after it").at(line.number));
        }
    }
    canvas.ok_or(ReadError::NoCells)
}

fn draw(code: &str) -> Result<Canvas, Fault> {
    let (prefix, cells) = code.split_once('_').unwrap_or((code, ""));
    if !["xs", "xp", "xq"].iter().any(|known| prefix.starts_with(known)) {
        return Err(Fault::ApgcodePrefix { prefix: excerpt(prefix) });
    }
    let cut_short = || Fault::malformed(code, "more of the apgcode after its last character");
    if cells.is_empty() {
        return Err(cut_short());
    }
    let value = |found: char| {
        let fault = Fault::Character { found, format: "an apgcode", expected: "only digits and letters" };
        found.to_digit(36).ok_or(fault)
    };
    let mut canvas = Canvas::new(Reach::Board);
    let mut x = 0;
    let mut top = 0;
    let mut symbols = cells.chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + i64::from(value(symbols.next().ok_or_else(cut_short)?)?),
            'z' => {
                x = 0;
                top += STRIP_ROWS;
            }
            _ => {
                let column = u64::from(value(symbol)?);
                for row in 0..STRIP_ROWS {
                    canvas.add_bits(x, top + row, column >> row & 1)?;
                }
                x += 1;
            }
        }
    }
    Ok(canvas)
}
