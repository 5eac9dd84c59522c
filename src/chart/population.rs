//! Population over time.

use plotters::prelude::*;

use super::{
    axis::{Axis, decades, from_decades},
    curve::PopulationCurve,
    marks::{Mark, Shape},
    page::{Drawn, Page, pen},
};
use crate::words::brief;

/// A run that thins out its samples is shown on a logarithmic scale if it is longer.
const MOST_EVEN_STEPS: f64 = 20_000.0;
/// In decades. Against such a scale, a population that varies by more gets one too.
const MOST_EVEN_GROWTH: f64 = 2.0;
/// In decades. No float holds much more.
const MOST_LINEAR: f64 = 300.0;
/// More marks than this would run into each other.
const MOST_MARKED: usize = 41;

/// The axis, and what takes a value in decades to its place there.
fn scale(title: &str, most: f64, steps: f64, is_logarithmic: bool) -> (Axis, fn(f64) -> f64) {
    if is_logarithmic || most > MOST_LINEAR {
        (Axis::logarithmic(title, most, steps), std::convert::identity)
    } else {
        (Axis::of_counts(title, from_decades(most), steps), from_decades)
    }
}

pub(super) fn draw<B: DrawingBackend>(page: &Page<B>, curve: &PopulationCurve) -> Drawn<B> {
    let samples = curve.samples();
    let Some(last) = samples.last() else { return page.say("No generation was counted") };
    let most = samples.iter().map(|sample| sample.population).fold(0.0, f64::max);
    let least = samples.iter().map(|sample| sample.population).fold(most, f64::min);
    let title = if curve.first_generation.is_zero() {
        "Time (generations)".to_owned()
    } else {
        format!("Time (generations after generation {})", brief(&curve.first_generation))
    };
    let [steps_across, steps_upwards] = page.steps();
    let is_long = curve.thins_out() && last.steps > decades(MOST_EVEN_STEPS);
    let varies_vastly = is_long && most - least > MOST_EVEN_GROWTH;
    let (across, place_across) = scale(&title, last.steps, steps_across, is_long);
    let (upwards, place_upwards) = scale("Population (live cells)", most, steps_upwards, varies_vastly);

    let mut frame = page.frame(across.ending_at(place_across(last.steps)), upwards, true)?;
    let points = samples.iter().map(|sample| (place_across(sample.steps), place_upwards(sample.population)));
    let points: Vec<(f64, f64)> = points.collect();
    let colour = page.palette.of_series(0);
    frame.draw_series([PathElement::new(points.clone(), pen(colour, 1.25))])?;
    if points.len() <= MOST_MARKED {
        page.mark(&frame, Mark { shape: Shape::Dot, colour }, points)?;
    }
    Ok(())
}
