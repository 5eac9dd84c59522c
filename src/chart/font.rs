//! The letters of a chart: the window's own fonts, so that none need be installed.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve, Point};
use tiny_skia::{Path, PathBuilder};

/// A character comes from the first that has it.
static FONTS: LazyLock<Vec<FontRef<'static>>> = LazyLock::new(|| {
    let files = [epaint_default_fonts::UBUNTU_LIGHT, epaint_default_fonts::HACK_REGULAR];
    files.into_iter().filter_map(|file| FontRef::try_from_slice(file).ok()).collect()
});

/// What an SVG file asks of its reader.
pub const FAMILIES: &str = "Ubuntu, Helvetica, Arial, 'Liberation Sans', sans-serif";
/// The reader of an SVG file may have only a wider font.
const SLACK: f64 = 1.06;
/// The font is light, and is drawn thicker, so its letters need this much more room, in ems.
const TRACKING: f32 = 0.012;
const MISSING: GlyphId = GlyphId(0);

struct Glyph {
    font: &'static FontRef<'static>,
    id: GlyphId,
}

impl Glyph {
    fn of(character: char) -> Option<Self> {
        let mut glyphs = FONTS.iter().map(|font| Self { font, id: font.glyph_id(character) });
        glyphs.find(|glyph| glyph.id != MISSING).or_else(|| Some(Self { font: FONTS.first()?, id: MISSING }))
    }

    fn ems_per_unit(&self) -> f32 {
        self.font.units_per_em().map_or(0.0, f32::recip)
    }

    fn advance_in_ems(&self) -> f32 {
        self.font.h_advance_unscaled(self.id) * self.ems_per_unit() + TRACKING
    }

    fn trace(&self, left: f32, path: &mut PathBuilder) {
        let scale = self.ems_per_unit();
        let placed = |point: Point| (left + point.x * scale, -point.y * scale);
        let mut pen = None;
        for curve in self.font.outline(self.id).map(|outline| outline.curves).unwrap_or_default() {
            let (start, first_control, second_control, end) = match curve {
                OutlineCurve::Line(start, end) => (start, None, None, end),
                OutlineCurve::Quad(start, control, end) => (start, Some(control), None, end),
                OutlineCurve::Cubic(start, first, second, end) => (start, Some(first), Some(second), end),
            };
            if pen != Some(start) {
                let (x, y) = placed(start);
                path.close();
                path.move_to(x, y);
            }
            let (x, y) = placed(end);
            match (first_control.map(placed), second_control.map(placed)) {
                (Some((x1, y1)), Some((x2, y2))) => path.cubic_to(x1, y1, x2, y2, x, y),
                (Some((x1, y1)), None) => path.quad_to(x1, y1, x, y),
                (None, _) => path.line_to(x, y),
            }
            pen = Some(end);
        }
        path.close();
    }
}

pub fn width_in_ems(text: &str) -> f32 {
    text.chars().filter_map(Glyph::of).map(|glyph| glyph.advance_in_ems()).sum()
}

/// In ems from the left end of the baseline, with y downwards. Blank text has none.
pub fn outline(text: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    let mut left = 0.0;
    for glyph in text.chars().filter_map(Glyph::of) {
        glyph.trace(left, &mut path);
        left += glyph.advance_in_ems();
    }
    path.finish()
}

/// The room that the text needs, in the unit of its size.
pub fn width(text: &str, size: f64) -> f64 {
    f64::from(width_in_ems(text)) * size * SLACK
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
