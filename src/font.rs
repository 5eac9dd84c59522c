//! The outlines of letters, from the window's own fonts, so that none need be installed.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve, Point};
use epaint_default_fonts::{HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
use tiny_skia::{Path, PathBuilder};

/// A character comes from the first that has it.
static FONTS: LazyLock<Vec<FontRef<'static>>> = LazyLock::new(|| {
    let files = [UBUNTU_LIGHT, HACK_REGULAR, NOTO_EMOJI_REGULAR];
    files.into_iter().filter_map(|file| FontRef::try_from_slice(file).ok()).collect()
});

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
        self.font.h_advance_unscaled(self.id) * self.ems_per_unit()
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

pub fn has(character: char) -> bool {
    Glyph::of(character).is_some_and(|glyph| glyph.id != MISSING)
}

/// `tracking` is the extra room after each letter, in ems.
pub fn width_in_ems(text: &str, tracking: f32) -> f32 {
    text.chars().filter_map(Glyph::of).map(|glyph| glyph.advance_in_ems() + tracking).sum()
}

/// In ems from the left end of the baseline, with y downwards. Blank text has none.
pub fn outline(text: &str, tracking: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    let mut left = 0.0;
    for glyph in text.chars().filter_map(Glyph::of) {
        glyph.trace(left, &mut path);
        left += glyph.advance_in_ems() + tracking;
    }
    path.finish()
}
