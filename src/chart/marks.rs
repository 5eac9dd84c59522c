//! The shapes that tell series apart without colour, and the key to them.

use plotters::{coord::Shift, prelude::*};

use super::{
    font,
    page::{Drawn, Frame, LABEL_SIZE, LINE_HEIGHT, Page, pen, units},
};

pub const LINE_WIDTH: f64 = 1.75;
/// In the key: the room for a mark, and the gap after its words.
const MARK_WIDTH: f64 = 16.0;
const GAP: f64 = 14.0;

#[derive(Clone, Copy)]
pub enum Shape {
    Dot,
    Disc,
    Square,
    /// Hollow, and pointing up: the true value is higher.
    Triangle,
    /// Stands for the bars of a spread in the key.
    Whiskers,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub shape: Shape,
    pub colour: RGBColor,
}

impl Mark {
    fn draw<B: DrawingBackend>(self, area: &DrawingArea<B, Shift>, (x, y): (i32, i32)) -> Drawn<B> {
        let near = |(right, down): (f64, f64)| (x + units(right), y + units(down));
        let outline = |corners: &[(f64, f64)]| {
            let corners: Vec<(i32, i32)> = corners.iter().copied().map(near).collect();
            area.draw(&PathElement::new(corners, pen(self.colour, 1.25)))
        };
        match self.shape {
            Shape::Dot => area.draw(&Circle::new((x, y), units(2.0), self.colour.filled())),
            Shape::Disc => area.draw(&Circle::new((x, y), units(3.5), self.colour.filled())),
            Shape::Square => area.draw(&Rectangle::new([(-3.5, -3.5), (3.5, 3.5)].map(near), self.colour.filled())),
            Shape::Triangle => outline(&[(0.0, 3.0), (-4.5, 3.0), (0.0, -5.0), (4.5, 3.0), (0.0, 3.0)]),
            Shape::Whiskers => whiskers(area, near((0.0, -5.0)), near((0.0, 5.0)), self.colour),
        }
    }
}

fn whiskers<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    top: (i32, i32),
    bottom: (i32, i32),
    colour: RGBColor,
) -> Drawn<B> {
    let cap = |(x, y): (i32, i32)| [(x - units(3.0), y), (x + units(3.0), y)];
    let lines = [[top, bottom], cap(top), cap(bottom)];
    lines.into_iter().try_for_each(|ends| area.draw(&PathElement::new(ends, pen(colour, 1.25))))
}

impl<B: DrawingBackend> Page<'_, B> {
    fn place_of(&self, frame: &Frame<'_, B>, point: (f64, f64)) -> (i32, i32) {
        let (x, y) = frame.backend_coord(&point);
        let (left, top) = self.area.get_base_pixel();
        (x - left, y - top)
    }

    /// A mark that would lie on top of another is left out, so that a file stays small however many there are.
    pub fn mark(&self, frame: &Frame<'_, B>, mark: Mark, points: impl IntoIterator<Item = (f64, f64)>) -> Drawn<B> {
        let mut places: Vec<(i32, i32)> = points.into_iter().map(|point| self.place_of(frame, point)).collect();
        places.sort_unstable();
        places.dedup_by_key(|(x, y)| (*x, *y / units(1.0)));
        places.into_iter().try_for_each(|place| mark.draw(&self.area, place))
    }

    pub fn whiskers(&self, frame: &Frame<'_, B>, across: f64, [low, high]: [f64; 2], colour: RGBColor) -> Drawn<B> {
        whiskers(&self.area, self.place_of(frame, (across, high)), self.place_of(frame, (across, low)), colour)
    }

    /// Above the plot, where it hides no data. Returns what is left of the page.
    pub fn key(&self, entries: &[(Mark, &str)]) -> Drawn<B, Self> {
        let mut left = 0.0;
        let mut middle = LINE_HEIGHT / 2.0 + 2.0;
        for (mark, words) in entries {
            let words = font::fitted(words, LABEL_SIZE, self.width() - MARK_WIDTH);
            let width = MARK_WIDTH + font::width(&words, LABEL_SIZE);
            if left > 0.0 && left + width > self.width() {
                left = 0.0;
                middle += LINE_HEIGHT;
            }
            mark.draw(&self.area, (units(left + 5.0), units(middle)))?;
            self.area.draw_text(&words, &self.label(), (units(left + MARK_WIDTH), units(middle + 1.0)))?;
            left += width + GAP;
        }
        Ok(self.below(middle + LINE_HEIGHT / 2.0 + 2.0))
    }
}
