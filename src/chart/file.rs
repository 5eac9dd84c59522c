//! A chart as an SVG or a PNG file.

use std::{io::Write, path::Path};

use super::{Chart, ChartError, Palette, Pixels};
use crate::atomic_file::AtomicFile;

/// In points. Across a printed page, the smallest type is then about 8 pt.
const SIZE: [f32; 2] = [760.0, 500.0];
/// About 300 dots an inch across such a page.
const PIXELS_PER_POINT: f32 = 2.5;

enum Format {
    Svg,
    Png,
}

fn format_of(path: &Path) -> Result<Format, ChartError> {
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Format::Svg),
        Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Format::Png),
        _ => Err(ChartError::Extension),
    }
}

/// Finds out whether a chart could be saved there, before any work is spent on it.
pub fn check_writable(path: &Path) -> Result<(), ChartError> {
    format_of(path)?;
    Ok(AtomicFile::check(path)?)
}

impl Chart {
    /// In the colours for paper, and in the format that the extension names.
    pub fn save(&self, path: &Path) -> Result<(), ChartError> {
        let bytes = match format_of(path)? {
            Format::Svg => self.svg(SIZE, &Palette::PAPER)?.into_bytes(),
            Format::Png => encoded(&self.pixels(SIZE, PIXELS_PER_POINT, &Palette::PAPER)?)?,
        };
        let mut file = AtomicFile::create(path)?;
        file.write_all(&bytes)?;
        Ok(file.commit()?)
    }
}

pub(super) fn encoded(pixels: &Pixels) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width, pixels.height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.rgba)?;
    writer.finish()?;
    Ok(bytes)
}
