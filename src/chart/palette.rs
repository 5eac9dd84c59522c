//! The colours of a chart.

use plotters::style::RGBColor;

/// Each colour is red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub background: [u8; 3],
    pub text: [u8; 3],
    pub grid: [u8; 3],
    /// The main series, and the one that is set against it. Their marks differ too.
    pub series: [[u8; 3]; 2],
}

/// How much of the background is mixed into lesser words, and into lesser marks.
const QUIET_TEXT: f64 = 0.25;
const QUIET_MARKS: f64 = 0.45;

impl Palette {
    /// The two series differ in lightness, and in hue for those who confuse red and green.
    pub const PAPER: Self = Self {
        background: [255, 255, 255],
        text: [26, 30, 36],
        grid: [224, 227, 232],
        series: [[16, 78, 148], [217, 108, 6]],
    };

    pub(super) fn quiet_text(&self) -> RGBColor {
        self.faded(self.text, QUIET_TEXT)
    }

    pub(super) fn of_series(&self, index: usize) -> RGBColor {
        colour(self.series[index % self.series.len()])
    }

    pub(super) fn quiet_marks(&self) -> RGBColor {
        self.faded(self.series[0], QUIET_MARKS)
    }

    fn faded(&self, ink: [u8; 3], share: f64) -> RGBColor {
        let mixed = |part: usize| f64::from(ink[part]) * (1.0 - share) + f64::from(self.background[part]) * share;
        colour([0, 1, 2].map(|part| mixed(part).round() as u8))
    }
}

pub(super) fn colour([red, green, blue]: [u8; 3]) -> RGBColor {
    RGBColor(red, green, blue)
}
