//! The range of an axis, and its ticks. A logarithmic one is laid out in [`decades`].

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::font;
use crate::words::{grouped, raised};

pub const PLACE_OF_ONE: f64 = 0.5;
/// Larger numbers are written with a power of ten.
const MOST_PLAIN_EXPONENT: i32 = 9;
const MOST_PLAIN_EXPONENT_IN_DECADES: i32 = 6;

#[derive(Clone, Debug)]
pub struct Axis {
    pub title: String,
    pub range: Range<f64>,
    /// Places and their labels, in order.
    pub ticks: Vec<(f64, String)>,
}

/// A logarithm that has a place for zero, half a decade below one.
pub fn decades(value: f64) -> f64 {
    if value < 1.0 { value.max(0.0) * PLACE_OF_ONE } else { value.log10() + PLACE_OF_ONE }
}

pub fn from_decades(decades: f64) -> f64 {
    if decades < PLACE_OF_ONE { decades / PLACE_OF_ONE } else { 10_f64.powf(decades - PLACE_OF_ONE) }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn linear_label(value: f64, step: f64, high: f64) -> String {
    let exponent = high.log10().floor() as i32;
    let decimals = |step: f64| (-step.log10()).ceil().max(0.0) as usize;
    if exponent >= MOST_PLAIN_EXPONENT && value > 0.0 {
        let power = 10_f64.powi(exponent);
        format!("{:.*}×10{}", decimals(step / power), value / power, raised(exponent))
    } else if step >= 1.0 {
        grouped(format!("{value:.0}"))
    } else {
        format!("{value:.*}", decimals(step))
    }
}

impl Axis {
    /// From zero to a round number, in about so many steps, with ticks only at whole numbers.
    pub fn of_counts(title: &str, most: f64, steps: f64) -> Self {
        Self::linear(title, 0.0..most, steps, 1.0)
    }

    /// Reaches a round number on either side of the values.
    pub fn linear(title: &str, values: Range<f64>, steps: f64, least_step: f64) -> Self {
        let span = if values.end > values.start { values.end - values.start } else { 1.0 };
        let step = round_step((span / steps.max(2.0)).max(least_step));
        let first = (values.start / step).floor();
        // A value may lie a rounding error beyond a tick.
        let count = (values.end / step - first - 1e-9).ceil().max(1.0);
        let high = (first + count) * step;
        let places = (0..=count as u32).map(|index| (first + f64::from(index)) * step);
        let ticks = places.map(|place| (place, linear_label(place, step, high))).collect();
        Self { title: title.to_owned(), range: first * step..high, ticks }
    }

    /// From zero to a power of ten that is at least `most`, which is in decades.
    pub fn logarithmic(title: &str, most: f64, steps: f64) -> Self {
        let place = |exponent: f64| exponent + PLACE_OF_ONE;
        let stride = round_step(((most - PLACE_OF_ONE) / steps.max(2.0)).max(1.0));
        let count = ((most - PLACE_OF_ONE) / stride).ceil().max(1.0);
        let label = |exponent: f64| {
            if count * stride <= f64::from(MOST_PLAIN_EXPONENT_IN_DECADES) || exponent <= 1.0 {
                grouped(10_u64.pow(exponent as u32))
            } else {
                format!("10{}", raised(exponent))
            }
        };
        let exponents = (0..=count as u32).map(|index| f64::from(index) * stride);
        let ticks = exponents.map(|exponent| (place(exponent), label(exponent))).collect();
        Self { title: format!("{title}, log scale"), range: 0.0..place(count * stride), ticks }
    }

    /// Ends at `high`, in place of the round number beyond it.
    pub fn ending_at(mut self, high: f64) -> Self {
        if high > self.range.start {
            self.range.end = high;
            self.ticks.retain(|(place, _)| *place <= high * (1.0 + 1e-9));
        }
        self
    }

    /// Keeps marks at either end clear of the frame.
    pub fn padded(self, share: f64) -> Self {
        let padding = (self.range.end - self.range.start) * share;
        Self { range: self.range.start - padding..self.range.end + padding, ..self }
    }

    pub fn share_at(&self, place: f64) -> f64 {
        (place - self.range.start) / (self.range.end - self.range.start)
    }

    pub fn widest_label(&self, size: f64) -> f64 {
        self.ticks.iter().map(|(_, label)| font::width(label, size)).fold(0.0, f64::max)
    }

    /// Keeps the first tick and every so many after it, so that no labels touch on an axis of this length.
    pub fn thinned(mut self, length: f64, size: f64) -> Self {
        let room = self.widest_label(size) + size;
        let places: Vec<f64> = self.ticks.iter().map(|(place, _)| self.share_at(*place) * length).collect();
        let is_clear = |stride: &usize| {
            let kept: Vec<&f64> = places.iter().step_by(*stride).collect();
            kept.windows(2).all(|pair| pair[1] - pair[0] >= room)
        };
        let stride = (1..places.len()).find(is_clear).unwrap_or(places.len().max(1));
        self.ticks = self.ticks.into_iter().step_by(stride).collect();
        self
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, place: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.share_at(*place).clamp(0.0, 1.0) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let wants_minor_ticks = hint.weight().allow_light_points();
        if wants_minor_ticks { Vec::new() } else { self.ticks.iter().map(|(place, _)| *place).collect() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, place: &f64) -> String {
        self.ticks.iter().find(|(tick, _)| tick == place).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}
