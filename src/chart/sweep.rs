//! Settling time and final density against starting density, side by side.

use plotters::prelude::*;

use super::{
    axis::{Axis, decades},
    marks::{LINE_WIDTH, Mark, Shape},
    page::{Drawn, Frame, Page, pen},
    spread::Spread,
};
use crate::words::counted;

/// Means would lie flat on the axis if anything were this many times as high as the middle one.
const MOST_LINEAR_RATIO: f64 = 30.0;
/// Beyond this a round number above the value, or its spread, may not fit a float.
const MOST_VALUE: f64 = 1e300;

/// All the runs from one starting density. Densities are in percent, and times in generations.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DensityRuns {
    pub starting_density: f64,
    pub settling_times: Vec<f64>,
    /// Where each run that had not settled was given up.
    pub given_up_at: Vec<f64>,
    pub final_densities: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SweepRuns {
    /// Runs of a fixed length have no settling time, so only their final density is drawn.
    pub were_watched: bool,
    /// What a final density is a percentage of, such as "cells".
    pub whole: String,
    pub densities: Vec<DensityRuns>,
}

impl SweepRuns {
    pub(super) fn title(&self) -> &'static str {
        if self.were_watched {
            "Settling time and final density by starting density"
        } else {
            "Final density by starting density"
        }
    }
}

/// What one panel shows above one starting density.
struct Column {
    across: f64,
    values: Vec<f64>,
    given_up_at: Vec<f64>,
    spread: Option<Spread>,
}

impl Column {
    fn new(across: f64, values: &[f64], given_up_at: &[f64]) -> Self {
        let drawable = |values: &[f64]| values.iter().map(|value| value.min(MOST_VALUE)).collect::<Vec<_>>();
        let values = drawable(values);
        Self { across, spread: Spread::of(&values), values, given_up_at: drawable(given_up_at) }
    }

    fn whiskers(&self) -> Option<[f64; 2]> {
        let Spread { mean, standard_deviation, .. } = self.spread?;
        standard_deviation.map(|deviation| [mean - deviation, mean + deviation])
    }

    fn top(&self) -> f64 {
        let values = self.values.iter().chain(&self.given_up_at).copied();
        values.chain(self.whiskers().map(|[_, high]| high)).fold(0.0, f64::max)
    }
}

struct Marks {
    run: Mark,
    mean: Mark,
    unsettled: Mark,
}

pub(super) fn draw<B: DrawingBackend>(page: &Page<B>, runs: &SweepRuns) -> Drawn<B> {
    let mut densities: Vec<&DensityRuns> = runs.densities.iter().collect();
    if densities.is_empty() {
        return page.say("No run has finished");
    }
    densities.sort_by(|one, other| one.starting_density.total_cmp(&other.starting_density));
    let marks = Marks {
        run: Mark { shape: Shape::Dot, colour: page.palette.quiet_marks() },
        mean: Mark { shape: Shape::Disc, colour: page.palette.of_series(0) },
        unsettled: Mark { shape: Shape::Triangle, colour: page.palette.of_series(1) },
    };
    let mut key = vec![(marks.run, "One run"), (marks.mean, "Mean")];
    if densities.iter().any(|runs| runs.final_densities.len() > 1) {
        key.push((Mark { shape: Shape::Whiskers, ..marks.mean }, "± 1 standard deviation"));
    }
    let unsettled: usize = densities.iter().map(|runs| runs.given_up_at.len()).sum();
    let unsettled_words = format!("Not settled by then ({}, left out of the mean time)", counted(unsettled, "run"));
    if runs.were_watched && unsettled > 0 {
        key.push((marks.unsettled, &unsettled_words));
    }
    let page = page.key(&key)?;

    let finals = densities.iter().map(|runs| Column::new(runs.starting_density, &runs.final_densities, &[]));
    let finals: Vec<Column> = finals.collect();
    let finals_title = format!("Final density (% of {})", runs.whole);
    if !runs.were_watched {
        return panel(&page, &finals, &finals_title, 0.0, &marks);
    }
    let times =
        densities.iter().map(|runs| Column::new(runs.starting_density, &runs.settling_times, &runs.given_up_at));
    let [left, right] = page.halves();
    panel(&left, &times.collect::<Vec<_>>(), "Settling time (generations)", 1.0, &marks)?;
    panel(&right, &finals, &finals_title, 0.0, &marks)
}

fn needs_log_scale(columns: &[Column], top: f64) -> bool {
    let mut means: Vec<f64> = columns.iter().filter_map(|column| Some(column.spread?.mean)).collect();
    means.retain(|&mean| mean >= 1.0);
    means.sort_by(f64::total_cmp);
    means.get(means.len() / 2).is_some_and(|middle| top > MOST_LINEAR_RATIO * middle)
}

fn panel<B: DrawingBackend>(
    page: &Page<B>,
    columns: &[Column],
    title: &str,
    least_step: f64,
    marks: &Marks,
) -> Drawn<B> {
    let [steps_across, steps_upwards] = page.steps();
    let lowest = columns.first().map_or(0.0, |column| column.across);
    let highest = columns.last().map_or(0.0, |column| column.across);
    let densities = if highest > lowest { lowest..highest } else { 0.0..100.0 };
    let across = Axis::linear("Starting density (%)", densities, steps_across, 0.0).padded(0.04);

    let top = columns.iter().map(Column::top).fold(0.0, f64::max);
    let (upwards, height): (Axis, fn(f64) -> f64) = if needs_log_scale(columns, top) {
        (Axis::logarithmic(title, decades(top), steps_upwards), decades)
    } else {
        (Axis::linear(title, 0.0..top, steps_upwards, least_step), std::convert::identity)
    };
    let mut frame: Frame<B> = page.frame(across, upwards, true)?;

    for column in columns {
        let placed = |value: &f64| (column.across, height(*value));
        page.mark(&frame, marks.run, column.values.iter().map(placed))?;
        page.mark(&frame, marks.unsettled, column.given_up_at.iter().map(placed))?;
        if let Some(ends) = column.whiskers() {
            page.whiskers(&frame, column.across, ends.map(height), marks.mean.colour)?;
        }
    }
    // The line breaks where there is no mean, rather than make one up.
    for stretch in columns.split(|column| column.spread.is_none()) {
        let means = stretch.iter().filter_map(|column| Some((column.across, height(column.spread?.mean))));
        let means: Vec<(f64, f64)> = means.collect();
        frame.draw_series([PathElement::new(means.clone(), pen(marks.mean.colour, LINE_WIDTH))])?;
        page.mark(&frame, marks.mean, means)?;
    }
    Ok(())
}
