//! Takes frames one by one, and makes a file of them in any format. A PNG keeps only the last.

use std::{io::BufWriter, path::Path};

use anyhow::{Context, Result, bail};

use super::{Format, ffmpeg};
use crate::{
    atomic_file::{AtomicFile, cannot_write},
    render::{Colour, Offscreen},
    world::Size,
};

type Output = BufWriter<AtomicFile>;

enum Sink {
    Png(Output, Vec<Colour>),
    Gif(gif::Encoder<Output>),
    Video(Output, ffmpeg::Encoder),
}

pub struct Reel {
    sink: Sink,
    image: Size,
    frames_per_second: f64,
    frames: u64,
}

/// Finds out whether a film could be saved there, before any work is spent on it.
pub fn check_writable(path: &Path) -> Result<Format> {
    let format = Format::of(path)?;
    AtomicFile::check(path).with_context(|| cannot_write(path))?;
    if format.is_video() {
        ffmpeg::check_installed().with_context(|| cannot_write(path))?;
    }
    Ok(format)
}

fn without_alpha(pixels: &[Colour]) -> Vec<u8> {
    pixels.iter().flat_map(|&[red, green, blue, _]: &Colour| [red, green, blue]).collect()
}

impl Reel {
    pub fn begin(offscreen: &Offscreen, path: &Path, image: Size, frames_per_second: f64) -> Result<Self> {
        let format = Format::of(path)?;
        format.check(image, frames_per_second)?;
        let largest = offscreen.largest_image();
        if !largest.holds(image) {
            bail!("an image of {image} is too large; the most is {largest}");
        }
        let output = BufWriter::new(AtomicFile::create(path)?);
        let sink = match format {
            Format::Png => Sink::Png(output, Vec::new()),
            Format::Gif => {
                let mut encoder = gif::Encoder::new(output, image.width as u16, image.height as u16, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                Sink::Gif(encoder)
            }
            Format::Mp4 | Format::Webm => {
                Sink::Video(output, ffmpeg::Encoder::start(format, image, frames_per_second)?)
            }
        };
        Ok(Self { sink, image, frames_per_second, frames: 0 })
    }

    pub fn frames(&self) -> u64 {
        if let Sink::Png(..) = self.sink { self.frames.min(1) } else { self.frames }
    }

    pub fn add(&mut self, pixels: Vec<Colour>) -> Result<()> {
        match &mut self.sink {
            Sink::Png(_, last) => *last = pixels,
            Sink::Gif(encoder) => {
                // Delays are whole hundredths of a second, so each is rounded to keep the total right.
                let centiseconds = |frames: u64| (100.0 * frames as f64 / self.frames_per_second).round();
                let delay = (centiseconds(self.frames + 1) - centiseconds(self.frames)) as u16;
                let (width, height) = (self.image.width as u16, self.image.height as u16);
                encoder.write_frame(&gif::Frame {
                    delay,
                    ..gif::Frame::from_rgb_speed(width, height, &without_alpha(&pixels), 10)
                })?;
            }
            Sink::Video(_, encoder) => encoder.add(pixels.as_flattened())?,
        }
        self.frames += 1;
        Ok(())
    }

    /// The file has yet to be committed.
    pub fn finish(self) -> Result<AtomicFile> {
        let output = match self.sink {
            Sink::Png(mut output, last) => {
                let mut encoder = png::Encoder::new(&mut output, self.image.width, self.image.height);
                encoder.set_color(png::ColorType::Rgb);
                let mut writer = encoder.write_header()?;
                writer.write_image_data(&without_alpha(&last))?;
                writer.finish()?;
                output
            }
            Sink::Gif(encoder) => encoder.into_inner()?,
            Sink::Video(mut output, encoder) => {
                encoder.finish(&mut output)?;
                output
            }
        };
        Ok(output.into_inner().map_err(|error| error.into_error())?)
    }
}
