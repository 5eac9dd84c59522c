//! The room that a chart's words take, and fitting them to what there is.

use crate::font::width_in_ems;

/// What an SVG file asks of its reader.
pub const FAMILIES: &str = "Ubuntu, Helvetica, Arial, 'Liberation Sans', sans-serif";
/// The reader of an SVG file may have only a wider font.
const SLACK: f64 = 1.06;
/// The font is light, and is drawn thicker, so its letters need this much more room, in ems.
pub const TRACKING: f32 = 0.012;

/// The room that the text needs, in the unit of its size.
pub fn width(text: &str, size: f64) -> f64 {
    f64::from(width_in_ems(text, TRACKING)) * size * SLACK
}

/// The text on one line, without what XML forbids, and cut short with an ellipsis if it needs more room.
pub fn fitted(text: &str, size: f64, room: f64) -> String {
    let is_forbidden = |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    let line = text.replace(is_forbidden, " ");
    if width(&line, size) <= room {
        return line;
    }
    let mut used = width("…", size);
    let fits = |character: &char| {
        used += width(character.encode_utf8(&mut [0; 4]), size);
        used <= room
    };
    let kept: String = line.chars().take_while(fits).collect();
    format!("{}…", kept.trim_end())
}

/// The text on a second line too, if it needs one.
pub fn on_two_lines(text: &str, size: f64, room: f64) -> Vec<String> {
    let first = fitted(text, size, room);
    let last_space = first.strip_suffix('…').and_then(|kept| kept.rfind(' '));
    let Some(space) = last_space else { return vec![first] };
    let first = &first[..space];
    let rest: String = text.chars().skip(first.chars().count() + 1).collect();
    vec![first.to_owned(), fitted(&rest, size, room)]
}
