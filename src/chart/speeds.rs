//! Speed against board size, both on logarithmic scales.

use plotters::{element::DashedPathElement, prelude::*};

use super::{
    axis::Axis,
    marks::{LINE_WIDTH, Mark, Shape},
    page::{Drawn, Page, pen, units},
};
use crate::words::{grouped, raised};

const PREFIXES: [&str; 7] = ["", " k", " M", " G", " T", " P", " E"];

/// One engine's timings.
#[derive(Clone, Debug, PartialEq)]
pub struct Speeds {
    pub engine: String,
    /// A board's width and height, and the cell updates a second on it.
    pub rates: Vec<([u32; 2], f64)>,
}

fn place_of([width, height]: [u32; 2]) -> f64 {
    (f64::from(width) * f64::from(height)).max(1.0).log10()
}

impl Speeds {
    fn points(&self) -> Vec<(f64, f64)> {
        let timed = self.rates.iter().filter(|(_, rate)| rate.is_finite() && *rate >= 1.0);
        let mut points: Vec<(f64, f64)> = timed.map(|&(size, rate)| (place_of(size), rate.log10())).collect();
        points.sort_by(|one, other| one.0.total_cmp(&other.0));
        points
    }
}

/// It has a tick at each size that was timed.
fn size_axis(engines: &[Speeds]) -> Axis {
    let label = |[width, height]: [u32; 2]| {
        if width == height {
            format!("{}²", grouped(width))
        } else {
            format!("{}×{}", grouped(width), grouped(height))
        }
    };
    let sizes = engines.iter().flat_map(|engine| &engine.rates).map(|&(size, _)| (place_of(size), label(size)));
    let mut ticks: Vec<(f64, String)> = sizes.collect();
    ticks.sort_by(|one, other| one.0.total_cmp(&other.0));
    ticks.dedup_by_key(|(place, _)| *place);
    let smallest = ticks.first().map_or(0.0, |(place, _)| *place);
    let largest = ticks.last().map_or(0.0, |(place, _)| *place);
    Axis { title: "Board size (cells), log scale".to_owned(), range: smallest - 0.25..largest + 0.25, ticks }
}

/// Between whole powers of ten, with ticks at twice and five times those if there is room.
fn rate_axis(lowest: f64, highest: f64, steps: f64) -> Axis {
    let first = lowest.floor() as u32;
    let last = highest.floor() as u32 + 1;
    let span = f64::from(last - first);
    let factors: &[u32] = if 3.0 * span <= 1.5 * steps { &[1, 2, 5] } else { &[1] };
    let stride = (span / (1.5 * steps).max(1.0)).ceil() as usize;
    let tick = |exponent: u32, factor: u32| {
        let label = match PREFIXES.get(exponent as usize / 3) {
            Some(prefix) => format!("{}{prefix}", factor * 10_u32.pow(exponent % 3)),
            None => format!("{factor}×10{}", raised(exponent)),
        };
        (f64::from(exponent) + f64::from(factor).log10(), label)
    };
    let exponents = (first..=last).step_by(stride.max(1));
    let ticks = exponents.flat_map(|exponent| factors.iter().map(move |&factor| tick(exponent, factor))).collect();
    let title = "Cell updates a second, log scale".to_owned();
    Axis { title, range: first.into()..last.into(), ticks }.ending_at(last.into())
}

pub(super) fn draw<B: DrawingBackend>(page: &Page<B>, engines: &[Speeds]) -> Drawn<B> {
    let rates: Vec<f64> = engines.iter().flat_map(Speeds::points).map(|(_, rate)| rate).collect();
    let Some(lowest) = rates.iter().copied().reduce(f64::min) else { return page.say("No timing has finished") };
    let highest = rates.iter().copied().fold(lowest, f64::max);
    let mark_of = |index: usize| {
        let shape = if index.is_multiple_of(2) { Shape::Disc } else { Shape::Square };
        Mark { shape, colour: page.palette.of_series(index) }
    };
    let key: Vec<(Mark, &str)> =
        engines.iter().enumerate().map(|(index, line)| (mark_of(index), &*line.engine)).collect();
    let page = page.key(&key)?;

    let mut frame = page.frame(size_axis(engines), rate_axis(lowest, highest, page.steps()[1]), true)?;
    for (index, engine) in engines.iter().enumerate() {
        let mark = mark_of(index);
        let line = pen(mark.colour, LINE_WIDTH);
        if index.is_multiple_of(2) {
            frame.draw_series([PathElement::new(engine.points(), line)])?;
        } else {
            frame.draw_series([DashedPathElement::new(engine.points(), units(6.0), units(4.0), line)])?;
        }
        page.mark(&frame, mark, engine.points())?;
    }
    Ok(())
}
