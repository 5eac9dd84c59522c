//! Charts for reports and for the window. A [`Chart`] is only data, until it is saved or drawn to pixels.

mod axis;
mod curve;
mod file;
mod font;
mod frequencies;
mod marks;
mod page;
mod palette;
mod population;
mod raster;
mod speeds;
mod spread;
mod sweep;
#[cfg(test)]
mod tests;

use std::io;

use plotters::prelude::{DrawingBackend, IntoDrawingArea, SVGBackend};
use tiny_skia::Pixmap;

pub use self::{
    curve::PopulationCurve,
    file::check_writable,
    palette::Palette,
    speeds::Speeds,
    spread::Spread,
    sweep::{DensityRuns, SweepRuns},
};
use self::{
    frequencies::Frequencies,
    page::{Drawn, Page, UNITS_PER_POINT, units},
    raster::Raster,
};
use crate::atomic_file::CreateError;

/// In points. With less room the words would leave none for the data.
const LEAST_SIZE: [f32; 2] = [320.0, 240.0];
const MOST_PIXELS_A_SIDE: f32 = 8192.0;

/// The messages leave the file's name to the caller.
#[derive(Debug, thiserror::Error)]
pub enum ChartError {
    #[error("a chart is saved as .svg or .png; end the name with one of those")]
    Extension,
    #[error("a chart cannot be drawn at that size")]
    Size,
    #[error("the chart could not be drawn: {0}")]
    Drawing(String),
    #[error(transparent)]
    Create(#[from] CreateError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    title: String,
    subtitle: String,
    plot: Plot,
}

#[derive(Clone, Debug, PartialEq)]
enum Plot {
    Sweep(SweepRuns),
    Population(PopulationCurve),
    Frequencies(Frequencies),
    Speeds(Vec<Speeds>),
}

/// Opaque pixels, row by row from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Chart {
    fn new(title: &str, subtitle: &str, plot: Plot) -> Self {
        Self { title: title.to_owned(), subtitle: subtitle.to_owned(), plot }
    }

    /// Settling time and final density against starting density.
    pub fn sweep(subtitle: &str, runs: SweepRuns) -> Self {
        Self::new(runs.title(), subtitle, Plot::Sweep(runs))
    }

    pub fn population(subtitle: &str, curve: PopulationCurve) -> Self {
        Self::new("Population over time", subtitle, Plot::Population(curve))
    }

    /// Bars for the commonest of these labels and counts, which may come in any order.
    pub fn frequencies(title: &str, subtitle: &str, counts: impl IntoIterator<Item = (String, u64)>) -> Self {
        Self::new(title, subtitle, Plot::Frequencies(Frequencies::new(counts)))
    }

    /// A line for each engine.
    pub fn speeds(subtitle: &str, engines: Vec<Speeds>) -> Self {
        Self::new("Speed against board size", subtitle, Plot::Speeds(engines))
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// The size is in points, each of which takes `scale` pixels. A very small chart is a larger one, shrunk.
    pub fn pixels(&self, size: [f32; 2], scale: f32, palette: &Palette) -> Result<Pixels, ChartError> {
        let [width, height] = size.map(|points| (points * scale).round());
        if !(scale > 0.0 && [width, height].iter().all(|side| (1.0..=MOST_PIXELS_A_SIDE).contains(side))) {
            return Err(ChartError::Size);
        }
        let scale = scale.min(width / LEAST_SIZE[0]).min(height / LEAST_SIZE[1]);
        let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or(ChartError::Size)?;
        self.draw_on(Raster::new(&mut pixmap, scale / UNITS_PER_POINT as f32), palette)?;
        Ok(Pixels { width: pixmap.width(), height: pixmap.height(), rgba: pixmap.take() })
    }

    fn svg(&self, size: [f32; 2], palette: &Palette) -> Result<String, ChartError> {
        let [width, height] = size.map(|points| units(points.into()) as u32);
        let mut svg = String::new();
        self.draw_on(SVGBackend::with_string(&mut svg, (width, height)), palette)?;
        // The view box stays in units, and the picture is shown at its size in points.
        let in_units = format!(r#"width="{width}" height="{height}""#);
        let in_points = format!(r#"width="{}" height="{}" stroke-linejoin="round""#, size[0], size[1]);
        Ok(svg.replacen(&in_units, &in_points, 1))
    }

    fn draw_on<B: DrawingBackend>(&self, backend: B, palette: &Palette) -> Result<(), ChartError> {
        let draw = || -> Drawn<B> {
            let page = Page::headed(backend.into_drawing_area(), palette, &self.title, &self.subtitle)?;
            match &self.plot {
                Plot::Sweep(runs) => sweep::draw(&page, runs)?,
                Plot::Population(curve) => population::draw(&page, curve)?,
                Plot::Frequencies(frequencies) => frequencies::draw(&page, frequencies)?,
                Plot::Speeds(engines) => speeds::draw(&page, engines)?,
            }
            page.area.present()
        };
        draw().map_err(|error| ChartError::Drawing(error.to_string()))
    }
}
