//! What all charts share: the heading, the key, and the frame round a plot. Lengths are in points.

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    axis::Axis,
    font,
    palette::{Palette, colour},
};

/// Plotters places things at whole units, which would make a curve ragged if they were as large as points.
pub const UNITS_PER_POINT: f64 = 8.0;
/// Plotters measures a font by the height of its lines.
pub const SIZE_PER_EM: f64 = 1.24;
pub const LABEL_SIZE: f64 = 12.5;
pub const LINE_HEIGHT: f64 = 18.0;
const LEAST_LABEL_SIZE: f64 = 10.0;
const TITLE_SIZE: f64 = 18.0;
const MARGIN: f64 = 14.0;
const TICK: f64 = 3.5;
/// What the labels and the title of the lower axis take, and the room for half of the topmost label.
const FOOT: f64 = 42.0;
const HEAD: f64 = 10.0;
const NO_BREAK_SPACE: char = '\u{a0}';
/// Axes get a tick about this often.
const TICK_SPACING: [f64; 2] = [60.0, 36.0];

pub type Drawn<B, T = ()> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
pub type Frame<'a, B> = ChartContext<'a, B, Cartesian2d<Axis, Axis>>;

pub fn units(points: f64) -> i32 {
    (points * UNITS_PER_POINT).round() as i32
}

pub fn pen(colour: RGBColor, width: f64) -> ShapeStyle {
    colour.stroke_width(units(width) as u32)
}

fn text_style(size: f64, weight: FontStyle, colour: RGBColor) -> TextStyle<'static> {
    FontDesc::new(FontFamily::Name(font::FAMILIES), size * UNITS_PER_POINT * SIZE_PER_EM, weight).color(&colour)
}

/// The part of a chart that is still blank.
pub struct Page<'a, B: DrawingBackend> {
    pub area: DrawingArea<B, Shift>,
    pub palette: &'a Palette,
}

impl<'a, B: DrawingBackend> Page<'a, B> {
    pub fn headed(whole: DrawingArea<B, Shift>, palette: &'a Palette, title: &str, subtitle: &str) -> Drawn<B, Self> {
        whole.fill(&colour(palette.background))?;
        let margin = units(MARGIN);
        let mut page = Self { area: whole.margin(margin, margin / 2, margin, margin), palette };
        // Bold letters are wider than those that are measured.
        let title = font::fitted(title, TITLE_SIZE, 0.92 * page.width());
        page.area.draw_text(&title, &text_style(TITLE_SIZE, FontStyle::Bold, colour(palette.text)), (0, 0))?;
        page = page.below(TITLE_SIZE + 7.0);
        for line in font::on_two_lines(subtitle, LABEL_SIZE, page.width()) {
            page.area.draw_text(&line, &page.quiet_label(), (0, 0))?;
            page = page.below(LINE_HEIGHT);
        }
        Ok(page)
    }

    pub fn width(&self) -> f64 {
        f64::from(self.area.dim_in_pixel().0) / UNITS_PER_POINT
    }

    pub fn height(&self) -> f64 {
        f64::from(self.area.dim_in_pixel().1) / UNITS_PER_POINT
    }

    /// About what is left of it inside a frame.
    pub fn plot_height(&self) -> f64 {
        self.height() - FOOT - HEAD
    }

    /// How many ticks suit the axis across, and the one upwards.
    pub fn steps(&self) -> [f64; 2] {
        [(self.width() / TICK_SPACING[0]).max(5.0), self.plot_height() / TICK_SPACING[1]]
    }

    pub fn below(&self, height: f64) -> Self {
        Self { area: self.area.margin(units(height), 0, 0, 0), palette: self.palette }
    }

    pub fn halves(&self) -> [Self; 2] {
        let (left, right) = self.area.split_horizontally(units(self.width() / 2.0));
        let gap = units(MARGIN / 2.0);
        [left.margin(0, 0, 0, gap), right.margin(0, 0, gap, 0)].map(|area| Self { area, palette: self.palette })
    }

    /// Its anchor is the middle of its left end.
    pub fn label(&self) -> TextStyle<'static> {
        text_style(LABEL_SIZE, FontStyle::Normal, colour(self.palette.text)).pos(Pos::new(HPos::Left, VPos::Center))
    }

    fn quiet_label(&self) -> TextStyle<'static> {
        text_style(LABEL_SIZE, FontStyle::Normal, self.palette.quiet_text())
    }

    /// In place of a plot that would have nothing in it.
    pub fn say(&self, words: &str) -> Drawn<B> {
        let middle = (units(self.width() / 2.0), units(self.height() / 2.0));
        self.area.draw_text(words, &self.quiet_label().pos(Pos::new(HPos::Center, VPos::Center)), middle)
    }

    /// Draws the axes and the grid. Rows of bars are better off without level lines.
    pub fn frame(&self, across: Axis, mut upwards: Axis, has_level_lines: bool) -> Drawn<B, Frame<'_, B>> {
        // Plotters would set them hard against their ticks.
        upwards.ticks.iter_mut().for_each(|(_, label)| label.push(NO_BREAK_SPACE));
        let title_width = if upwards.title.is_empty() { 0.0 } else { LINE_HEIGHT + 2.0 };
        let left = title_width + upwards.widest_label(LABEL_SIZE) + 2.0 * TICK;
        let right = across.widest_label(LABEL_SIZE) / 2.0;
        let length = self.width() - left - right;
        let across = across.thinned(length, LABEL_SIZE);
        let height = self.plot_height() + 2.0 * HEAD;
        // A title ends with its unit or its scale, so it shrinks before it is cut.
        let title_ems = font::width(&upwards.title, 1.0).max(1.0);
        let title_size = (height / title_ems).floor().clamp(LEAST_LABEL_SIZE, LABEL_SIZE);
        let title_across = font::fitted(&across.title, title_size, length + 2.0 * right);
        let title_upwards = font::fitted(&upwards.title, title_size, height);

        let mut frame = ChartBuilder::on(&self.area)
            .margin_top(units(HEAD))
            .margin_right(units(right))
            .x_label_area_size(units(FOOT))
            .y_label_area_size(units(left))
            .build_cartesian_2d(across, upwards)?;
        let mut mesh = frame.configure_mesh();
        if !has_level_lines {
            mesh.disable_y_mesh();
        }
        mesh.bold_line_style(pen(colour(self.palette.grid), 1.0))
            .axis_style(pen(self.palette.quiet_text(), 1.0))
            .set_all_tick_mark_size(units(TICK))
            .label_style(self.label())
            .axis_desc_style(text_style(title_size, FontStyle::Normal, colour(self.palette.text)))
            .x_desc(title_across)
            .y_desc(title_upwards)
            .draw()?;
        Ok(frame)
    }
}
