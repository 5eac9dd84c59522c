//! Icons, drawn from lines on a 24×24 grid so that they are sharp at any scale.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use self::Part::{Arc, Dot, Line, Solid};

#[derive(Clone, Copy, Debug)]
enum Part {
    /// Through points given as x, y, x, y…
    Line(&'static [u8]),
    /// A convex shape.
    Solid(&'static [u8]),
    /// A middle and radius, and the angles of its ends, in degrees clockwise from the right.
    Arc(u8, u8, u8, i16, i16),
    Dot(u8, u8, u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Icon(&'static [Part]);

const CIRCLE: Part = Arc(12, 12, 10, 0, 360);
const SPEAKER: Part = Line(&[3, 9, 7, 9, 12, 5, 12, 19, 7, 15, 3, 15, 3, 9]);
const LENS: [Part; 3] = [Arc(10, 10, 7, 0, 360), Line(&[15, 15, 21, 21]), Line(&[7, 10, 13, 10])];

impl Icon {
    pub const PLAY: Self = Self(&[Solid(&[6, 3, 21, 12, 6, 21])]);
    pub const PAUSE: Self = Self(&[Solid(&[5, 4, 10, 4, 10, 20, 5, 20]), Solid(&[14, 4, 19, 4, 19, 20, 14, 20])]);
    pub const STEP: Self = Self(&[Solid(&[5, 5, 16, 12, 5, 19]), Line(&[18, 5, 18, 19])]);
    pub const STEP_BACK: Self = Self(&[Solid(&[19, 5, 19, 19, 8, 12]), Line(&[6, 5, 6, 19])]);
    pub const REWIND: Self = Self(&[Arc(12, 12, 9, -150, 160), Line(&[3, 2, 3, 8, 9, 8]), Arc(12, 12, 3, 0, 360)]);
    pub const SPEED: Self = Self(&[Arc(12, 14, 10, 150, 390), Line(&[12, 15, 17, 9]), Dot(12, 15, 2)]);
    pub const MAX: Self = Self(&[Solid(&[14, 1, 12, 14, 4, 14]), Solid(&[12, 10, 20, 10, 10, 23])]);
    pub const DOUBLING: Self = Self(&[Solid(&[2, 5, 12, 12, 2, 19]), Solid(&[12, 5, 22, 12, 12, 19])]);
    pub const PREVIEW: Self = Self(&[Arc(12, 18, 12, 210, 330), Arc(12, 6, 12, 30, 150), Dot(12, 12, 3)]);
    pub const LIBRARY: Self = Self(&[Dot(12, 5, 3), Dot(19, 12, 3), Dot(5, 19, 3), Dot(12, 19, 3), Dot(19, 19, 3)]);
    pub const CENSUS: Self = Self(&[
        Solid(&[3, 4, 8, 4, 8, 21, 3, 21]),
        Solid(&[10, 10, 15, 10, 15, 21, 10, 21]),
        Solid(&[17, 15, 22, 15, 22, 21, 17, 21]),
    ]);
    pub const SETTINGS: Self = Self(&[Line(&[3, 7, 21, 7]), Line(&[3, 17, 21, 17]), Dot(9, 7, 3), Dot(16, 17, 3)]);
    pub const SOUND_ON: Self = Self(&[SPEAKER, Arc(12, 12, 5, -45, 45), Arc(12, 12, 9, -45, 45)]);
    pub const SOUND_OFF: Self = Self(&[SPEAKER, Line(&[16, 9, 22, 15]), Line(&[22, 9, 16, 15])]);
    pub const HELP: Self = Self(&[CIRCLE, Arc(12, 9, 3, 180, 450), Line(&[12, 12, 12, 14]), Dot(12, 17, 1)]);
    pub const MENU: Self = Self(&[Line(&[4, 6, 20, 6]), Line(&[4, 12, 20, 12]), Line(&[4, 18, 20, 18])]);
    pub const CLOSE: Self = Self(&[Line(&[6, 6, 18, 18]), Line(&[18, 6, 6, 18])]);
    pub const TICK: Self = Self(&[Line(&[4, 13, 10, 19, 20, 6])]);
    pub const WARNING: Self = Self(&[CIRCLE, Line(&[12, 6, 12, 14]), Dot(12, 17, 1)]);
    pub const LOOP: Self = Self(&[Arc(12, 12, 8, 20, 330), Line(&[20, 3, 20, 9, 14, 9])]);
    pub const HINT: Self =
        Self(&[Arc(12, 9, 7, 120, 420), Line(&[9, 15, 9, 18, 15, 18, 15, 15]), Line(&[10, 22, 14, 22])]);
    pub const TEXT: Self = Self(&[Line(&[5, 8, 5, 4, 19, 4, 19, 8]), Line(&[12, 4, 12, 20]), Line(&[9, 20, 15, 20])]);
    pub const SHOW: Self =
        Self(&[Line(&[2, 3, 22, 3, 22, 17, 2, 17, 2, 3]), Line(&[7, 21, 17, 21]), Solid(&[10, 7, 16, 10, 10, 13])]);
    pub const ADD: Self = Self(&[Line(&[12, 5, 12, 19]), Line(&[5, 12, 19, 12])]);
    pub const UP: Self = Self(&[Line(&[5, 15, 12, 8, 19, 15])]);
    pub const DOWN: Self = Self(&[Line(&[5, 9, 12, 16, 19, 9])]);
    pub const PEN: Self = Self(&[Line(&[4, 20, 5, 15, 16, 4, 20, 8, 9, 19, 4, 20]), Line(&[13, 7, 17, 11])]);
    pub const ERASER: Self = Self(&[Line(&[21, 20, 8, 20, 3, 15, 14, 4, 21, 11, 12, 20]), Line(&[8, 10, 15, 17])]);
    pub const LINE: Self = Self(&[Line(&[5, 19, 19, 5]), Dot(5, 19, 2), Dot(19, 5, 2)]);
    pub const SELECT: Self = Self(&[
        Line(&[4, 7, 4, 4, 7, 4]),
        Line(&[17, 4, 20, 4, 20, 7]),
        Line(&[20, 17, 20, 20, 17, 20]),
        Line(&[7, 20, 4, 20, 4, 17]),
        Line(&[10, 4, 14, 4]),
        Line(&[10, 20, 14, 20]),
        Line(&[4, 10, 4, 14]),
        Line(&[20, 10, 20, 14]),
    ]);
    pub const MOVE: Self = Self(&[
        Line(&[12, 2, 12, 22]),
        Line(&[2, 12, 22, 12]),
        Line(&[9, 5, 12, 2, 15, 5]),
        Line(&[9, 19, 12, 22, 15, 19]),
        Line(&[5, 9, 2, 12, 5, 15]),
        Line(&[19, 9, 22, 12, 19, 15]),
    ]);
    pub const BRUSH: Self = Self(&[Dot(5, 18, 2), Dot(15, 10, 6)]);
    pub const MIRROR: Self =
        Self(&[Line(&[12, 2, 12, 22]), Line(&[8, 7, 8, 17, 2, 17, 8, 7]), Solid(&[16, 6, 23, 18, 16, 18])]);
    pub const FLIP_DOWN: Self =
        Self(&[Line(&[2, 12, 22, 12]), Line(&[7, 8, 17, 8, 17, 2, 7, 8]), Solid(&[6, 16, 18, 16, 18, 23])]);
    pub const UNDO: Self =
        Self(&[Line(&[9, 4, 4, 9, 9, 14]), Line(&[4, 9, 15, 9]), Arc(15, 14, 5, -90, 90), Line(&[15, 19, 10, 19])]);
    pub const REDO: Self =
        Self(&[Line(&[15, 4, 20, 9, 15, 14]), Line(&[20, 9, 9, 9]), Arc(9, 14, 5, 90, 270), Line(&[9, 19, 14, 19])]);
    pub const ZOOM_IN: Self = Self(&[LENS[0], LENS[1], LENS[2], Line(&[10, 7, 10, 13])]);
    pub const ZOOM_OUT: Self = Self(&LENS);
    pub const FIT: Self = Self(&[
        Line(&[3, 8, 3, 3, 8, 3]),
        Line(&[16, 3, 21, 3, 21, 8]),
        Line(&[21, 16, 21, 21, 16, 21]),
        Line(&[8, 21, 3, 21, 3, 16]),
        Solid(&[8, 8, 16, 8, 16, 16, 8, 16]),
    ]);
    pub const COPY: Self =
        Self(&[Line(&[9, 9, 21, 9, 21, 21, 9, 21, 9, 9]), Line(&[5, 15, 3, 15, 3, 3, 15, 3, 15, 5])]);
    pub const CUT: Self =
        Self(&[Arc(6, 6, 3, 0, 360), Arc(6, 18, 3, 0, 360), Line(&[8, 8, 21, 19]), Line(&[8, 16, 21, 5])]);
    pub const CLEAR: Self =
        Self(&[Line(&[3, 6, 21, 6]), Line(&[9, 6, 9, 3, 15, 3, 15, 6]), Line(&[5, 6, 6, 21, 18, 21, 19, 6])]);
    pub const SAVE: Self =
        Self(&[Line(&[12, 3, 12, 15]), Line(&[7, 10, 12, 15, 17, 10]), Line(&[4, 16, 4, 21, 20, 21, 20, 16])]);
    pub const RULES: Self = Self(&[Line(&[12, 2, 21, 7, 21, 17, 12, 22, 3, 17, 3, 7, 12, 2]), Dot(12, 12, 3)]);
    pub const LAB: Self =
        Self(&[Line(&[8, 3, 16, 3]), Line(&[10, 3, 10, 9, 4, 21, 20, 21, 14, 9, 14, 3]), Line(&[7, 15, 17, 15])]);
    pub const BACK: Self = Self(&[Line(&[11, 5, 4, 12, 11, 19]), Line(&[4, 12, 20, 12])]);
    pub const SWATCH: Self = Self(&[Line(&[2, 2, 22, 2, 22, 22, 2, 22, 2, 2])]);
    pub const FOLDER: Self = Self(&[Line(&[3, 5, 9, 5, 12, 8, 21, 8, 21, 19, 3, 19, 3, 5])]);
    pub const DICE: Self =
        Self(&[Line(&[3, 3, 21, 3, 21, 21, 3, 21, 3, 3]), Dot(8, 8, 2), Dot(12, 12, 2), Dot(16, 16, 2)]);

    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let unit = rect.width() / 24.0;
        let at = |x: u8, y: u8| rect.min + vec2(x.into(), y.into()) * unit;
        let points = |numbers: &[u8]| numbers.chunks(2).map(|pair| at(pair[0], pair[1])).collect::<Vec<Pos2>>();
        let stroke = Stroke::new(2.0 * unit, colour);
        painter.extend(self.0.iter().map(|&part| match part {
            Line(numbers) if numbers.ends_with(&numbers[..2]) => Shape::closed_line(points(&numbers[2..]), stroke),
            Line(numbers) => Shape::line(points(numbers), stroke),
            Solid(numbers) => Shape::convex_polygon(points(numbers), colour, Stroke::NONE),
            Dot(x, y, radius) => Shape::circle_filled(at(x, y), (f32::from(radius) + 0.2) * unit, colour),
            Arc(x, y, radius, from, to) => {
                let angles = (from..to).step_by(15).chain([to]).map(|degrees| f32::from(degrees).to_radians());
                Shape::line(
                    angles.map(|angle| at(x, y) + egui::Vec2::angled(angle) * f32::from(radius) * unit).collect(),
                    stroke,
                )
            }
        }));
    }
}
