//! Objects by frequency, as level bars on a logarithmic scale.

use std::cmp::Reverse;

use plotters::prelude::*;

use super::{
    axis::{Axis, decades},
    font,
    page::{Drawn, LABEL_SIZE, Page, units},
};
use crate::words::grouped;

const MOST_BARS: usize = 25;
/// In points: from the top of one bar to the top of the next.
const LEAST_PITCH: f64 = 14.5;
const MOST_PITCH: f64 = 40.0;
/// The share of the pitch that a bar fills.
const THICKNESS: f64 = 0.66;
/// The share of the page's width that labels may take.
const MOST_LABEL_SHARE: f64 = 0.3;
/// In points, between a bar and its count.
const GAP: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Frequencies {
    commonest: Vec<(String, u64)>,
    kinds: usize,
}

impl Frequencies {
    pub fn new(counts: impl IntoIterator<Item = (String, u64)>) -> Self {
        let mut commonest: Vec<(String, u64)> = counts.into_iter().collect();
        let kinds = commonest.len();
        commonest.sort_by_key(|(_, count)| Reverse(*count));
        commonest.truncate(MOST_BARS);
        Self { commonest, kinds }
    }
}

pub(super) fn draw<B: DrawingBackend>(page: &Page<B>, Frequencies { commonest, kinds }: &Frequencies) -> Drawn<B> {
    let Some(&(_, most)) = commonest.first() else { return page.say("No objects were found") };
    let fitting = ((page.plot_height() / LEAST_PITCH) as usize).max(1);
    let bars = &commonest[..commonest.len().min(fitting)];
    // A few bars keep to the top, rather than swell to fill the page.
    let rows = (bars.len() as f64).max(page.plot_height() / MOST_PITCH);
    let middle_of = |index: usize| rows - index as f64 - 0.5;
    let label = |text: &str| font::fitted(text, LABEL_SIZE, MOST_LABEL_SHARE * page.width());
    let ticks = bars.iter().enumerate().rev().map(|(index, (text, _))| (middle_of(index), label(text))).collect();
    let upwards = Axis { title: String::new(), range: 0.0..rows, ticks };

    // The longest bar leaves room for its count.
    let length = page.width() - upwards.widest_label(LABEL_SIZE);
    let count_width = font::width(&grouped(most), LABEL_SIZE) + 2.0 * GAP;
    let reach = decades(most.max(10) as f64) / (1.0 - count_width / length).max(0.25);
    let mut across = Axis::logarithmic("Number found", reach, page.steps()[0]).ending_at(reach);
    if bars.len() < *kinds {
        across.title += &format!(" (the {} commonest of {} kinds)", bars.len(), grouped(kinds));
    }

    let mut frame = page.frame(across, upwards, false)?;
    for (index, (_, count)) in bars.iter().enumerate() {
        let end = decades(*count as f64);
        let middle = middle_of(index);
        let corners = [(0.0, middle + THICKNESS / 2.0), (end, middle - THICKNESS / 2.0)];
        frame.draw_series([Rectangle::new(corners, page.palette.of_series(0).filled())])?;
        let words = Text::new(grouped(count), (units(GAP), units(1.0)), page.label());
        frame.draw_series([EmptyElement::at((end, middle)) + words])?;
    }
    Ok(())
}
