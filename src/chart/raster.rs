//! Lets plotters draw to pixels through tiny-skia. Its own bitmaps have jagged lines and unevenly spaced letters.

use std::convert::Infallible;

use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
    FontTransform,
    text_anchor::{HPos, VPos},
};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::{font::TRACKING, page::SIZE_PER_EM};
use crate::font;

/// In ems: the outlines that make the light font a regular and a bold one.
const REGULAR_STROKE: f32 = 0.018;
const BOLD_STROKE: f32 = 0.05;
/// In ems below an anchor, as plotters places text in SVG.
const BASELINE_UNDER_TOP: f32 = 0.76;
const HALF_AN_EX: f32 = 0.26;

type Done = Result<(), DrawingErrorKind<Infallible>>;

pub struct Raster<'a> {
    pixmap: &'a mut Pixmap,
    pixels_per_unit: f32,
}

fn paint(BackendColor { rgb: (red, green, blue), alpha }: BackendColor) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (alpha * 255.0).round() as u8);
    paint
}

fn stroke(width: f32) -> Stroke {
    Stroke { width, line_join: LineJoin::Round, ..Stroke::default() }
}

impl<'a> Raster<'a> {
    pub fn new(pixmap: &'a mut Pixmap, pixels_per_unit: f32) -> Self {
        Self { pixmap, pixels_per_unit }
    }

    fn in_pixels(&self, (x, y): BackendCoord) -> (f32, f32) {
        (x as f32 * self.pixels_per_unit, y as f32 * self.pixels_per_unit)
    }

    fn through(&self, points: impl IntoIterator<Item = BackendCoord>) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (x, y) in points.into_iter().map(|point| self.in_pixels(point)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.finish()
    }

    fn put(&mut self, path: Option<Path>, style: &impl BackendStyle, filled: bool) -> Done {
        let Some(path) = path else { return Ok(()) };
        let paint = paint(style.color());
        if filled {
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        } else {
            let stroke = stroke(style.stroke_width() as f32 * self.pixels_per_unit);
            self.pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
        Ok(())
    }

    /// Covers whole pixels, so that an upright or level line is sharp.
    fn straight_line(&self, from: BackendCoord, to: BackendCoord, width: u32) -> Option<Path> {
        let thickness = (width as f32 * self.pixels_per_unit).round().max(1.0);
        let (left, top) = self.in_pixels((from.0.min(to.0), from.1.min(to.1)));
        let (right, bottom) = self.in_pixels((from.0.max(to.0), from.1.max(to.1)));
        let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| (edge - thickness / 2.0).round());
        Rect::from_ltrb(left, top, right + thickness, bottom + thickness).map(PathBuilder::from_rect)
    }
}

impl DrawingBackend for Raster<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let in_units = |pixels: u32| (pixels as f32 / self.pixels_per_unit).ceil() as u32;
        (in_units(self.pixmap.width()), in_units(self.pixmap.height()))
    }

    fn ensure_prepared(&mut self) -> Done {
        Ok(())
    }

    fn present(&mut self) -> Done {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Done {
        self.put(self.straight_line(point, point, 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Done {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, points: I, style: &S) -> Done {
        let points: Vec<BackendCoord> = points.into_iter().collect();
        match points[..] {
            [from, to] if from.0 == to.0 || from.1 == to.1 => {
                self.put(self.straight_line(from, to, style.stroke_width()), style, true)
            }
            _ => self.put(self.through(points), style, false),
        }
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, filled: bool) -> Done {
        let (left, top) = self.in_pixels(from);
        let (right, bottom) = self.in_pixels(to);
        let rect = Rect::from_ltrb(left.floor(), top.floor(), right.ceil(), bottom.ceil());
        self.put(rect.map(PathBuilder::from_rect), style, filled)
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, filled: bool) -> Done {
        let (x, y) = self.in_pixels(centre);
        self.put(PathBuilder::from_circle(x, y, radius as f32 * self.pixels_per_unit), style, filled)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, style: &S) -> Done {
        self.put(self.through(corners), style, true)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, anchor: BackendCoord) -> Done {
        let left = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -font::width_in_ems(text, TRACKING) / 2.0,
            HPos::Right => -font::width_in_ems(text, TRACKING),
        };
        let baseline = match style.anchor().v_pos {
            VPos::Top => BASELINE_UNDER_TOP,
            VPos::Center => HALF_AN_EX,
            VPos::Bottom => -HALF_AN_EX,
        };
        let degrees = match style.transform() {
            FontTransform::None => 0.0,
            FontTransform::Rotate90 => 90.0,
            FontTransform::Rotate180 => 180.0,
            FontTransform::Rotate270 => 270.0,
        };
        let em = (style.size() / SIZE_PER_EM) as f32 * self.pixels_per_unit;
        let (x, y) = self.in_pixels(anchor);
        // A baseline between two rows of pixels would blur every letter.
        let placed = Transform::from_scale(em, em).post_translate(left * em, (baseline * em).round());
        let placed = placed.post_rotate(degrees).post_translate(x.round(), y.round());
        let Some(letters) = font::outline(text, TRACKING).and_then(|outline| outline.transform(placed)) else {
            return Ok(());
        };

        let paint = paint(style.color());
        let weight = if matches!(style.style(), FontStyle::Bold) { BOLD_STROKE } else { REGULAR_STROKE };
        self.pixmap.fill_path(&letters, &paint, FillRule::Winding, Transform::identity(), None);
        self.pixmap.stroke_path(&letters, &paint, &stroke(weight * em), Transform::identity(), None);
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        let em = style.size() / SIZE_PER_EM;
        Ok((super::font::width(text, em) as u32, em as u32))
    }
}
