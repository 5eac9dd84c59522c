//! Pattern files and pasted text, to and from [`Pattern`]s. `docs/formats.md` says what is accepted.
//!
//! Reading is one pass: `decode` turns bytes into text, `text` cuts that into lines, `detect` finds where the
//! pattern starts, its format's reader draws on a `canvas`, and `placement` puts the result in its box or on the plane.

mod apgcode;
mod canvas;
mod clipping;
mod code_marks;
mod comments;
mod decode;
mod detect;
mod error;
mod export;
mod grid;
mod image;
mod lettering;
mod life106;
mod limits;
mod macrocell;
mod mcell;
mod notes;
mod pattern_file;
mod placement;
mod plaintext;
mod rle;
pub mod save;
mod scan;
mod stack;
mod states;
#[cfg(test)]
mod tests;
mod text;
mod typed;
mod unfollowed;
mod unknown_bytes;
mod xlife;

use std::{
    io::{self, BufWriter, Cursor, Read, Write},
    path::Path,
};

pub use canvas::Reach;
pub use clipping::{ClipError, Clipping, as_text};
pub use error::{Fault, ReadError};
pub use export::{Export, Format, PlaneExport};
pub use grid::{Setting, parse_setting};
pub use image::{Across, Image, Threshold, Tracing};
pub use lettering::{LetterHeight, Lettering};
pub use pattern_file::{check_writable, warning_for, write_file};
pub use placement::Reading;

use self::{canvas::Canvas, detect::Dialect, notes::Notes, placement::Drawing, text::Text};
use crate::world::Pattern;

/// Reads a pattern that a board can hold.
pub fn read(input: impl Read) -> Result<Pattern, ReadError> {
    read_within(input, Reach::Board)?.boxed()
}

/// Reads a pattern or an image in any format, which is told from the content.
pub fn read_within(input: impl Read, reach: Reach) -> Result<Reading, ReadError> {
    find(input, reach)?.traced(Tracing::default())
}

/// What a file turned out to hold.
pub enum Found {
    Cells(Box<Reading>),
    Image(Image),
}

impl Found {
    pub fn traced(self, tracing: Tracing) -> Result<Reading, ReadError> {
        match self {
            Self::Cells(reading) if tracing == Tracing::default() => Ok(*reading),
            Self::Cells(_) => Err(ReadError::NotAnImage),
            Self::Image(image) => {
                let drawing = Drawing::Image(image.traced(tracing)?);
                Ok(Reading { drawing, notes: Notes::default(), last_line: 0 })
            }
        }
    }
}

/// As [`read_within`], but an image has yet to be traced.
pub fn find(input: impl Read, reach: Reach) -> Result<Found, ReadError> {
    find_within(input, Canvas::new(reach), limits::MAX_PIXELS)
}

fn find_within(mut input: impl Read, canvas: Canvas, most_pixels: u64) -> Result<Found, ReadError> {
    let start = decode::first_bytes(&mut input, image::SIGNATURE_BYTES)?;
    let format = image::format_of(&start);
    // A terminal tells of the end only once.
    let rest = input.take(if start.len() as u64 == image::SIGNATURE_BYTES { u64::MAX } else { 0 });
    let whole = Cursor::new(start).chain(rest);
    Ok(match format {
        Some(format) => Found::Image(Image::read(whole, format, most_pixels)?),
        None => Found::Cells(Box::new(read_onto(whole, canvas)?)),
    })
}

/// For a file that nobody has asked to open. A few bytes of RLE can stand for gigabytes of cells.
pub fn read_in_passing(input: impl Read, most_bytes_of_cells: usize) -> Result<Reading, ReadError> {
    let canvas = Canvas::new(Reach::Plane).limited_to(most_bytes_of_cells);
    find_within(input, canvas, (most_bytes_of_cells / size_of::<u32>()) as u64)?.traced(Tracing::default())
}

fn read_onto(input: impl Read, canvas: Canvas) -> Result<Reading, ReadError> {
    let mut text = Text::open(input)?;
    let (dialect, mut notes) = detect::find_pattern(&mut text)?;
    log::info!("reading a pattern as {dialect:?}");
    text.begin_cells();
    let drawing = match dialect {
        Dialect::Rle => rle::read(&mut text, &mut notes, canvas).map(Drawing::Canvas),
        Dialect::Typed(typed) => typed.read(&mut text, &mut notes, canvas).map(Drawing::Canvas),
        Dialect::MCell => mcell::read(&mut text, &mut notes, canvas).map(Drawing::Canvas),
        Dialect::XLife => xlife::read(&mut text, &mut notes, canvas).map(Drawing::Canvas),
        Dialect::Life106 => life106::read(&mut text, &mut notes, canvas).map(Drawing::Canvas),
        Dialect::Macrocell => macrocell::read(&mut text, &mut notes).map(Drawing::Tree),
        Dialect::Apgcode => apgcode::read(&mut text, &mut notes).map(Drawing::Canvas),
    }
    .map_err(|error| notes.blame(error))?;
    notes.check_followed()?;
    let last_line = text.line_number();
    text.finish()?;
    Ok(Reading { drawing, notes, last_line })
}

/// What to call a pattern whose file gives it no name.
pub fn name_after(path: &Path) -> Option<String> {
    Some(comments::cleaned(&path.file_name()?.to_string_lossy(), usize::MAX)).filter(|name| !name.is_empty())
}

/// Cells that can be written in any format.
pub trait Writable {
    fn write_as(&self, format: Format, output: &mut impl Write) -> io::Result<()>;
}

impl Writable for Export<'_> {
    fn write_as(&self, format: Format, output: &mut impl Write) -> io::Result<()> {
        format.check_holds(self.rule)?;
        self.setting().check_grid()?;
        match format {
            Format::Rle => rle::write(output, self),
            Format::Plaintext => plaintext::write(output, self),
            Format::Macrocell => macrocell::write(output, &self.as_tree().map_err(io::Error::other)?),
        }
    }
}

impl Writable for PlaneExport<'_> {
    fn write_as(&self, format: Format, output: &mut impl Write) -> io::Result<()> {
        format.check_holds(self.setting.rule)?;
        match format {
            Format::Rle => rle::write_plane(output, self),
            Format::Plaintext => plaintext::write_plane(output, self),
            Format::Macrocell => macrocell::write(output, self),
        }
    }
}

/// Writes UTF-8 with LF line ends. The output needs no buffer of its own.
pub fn write(output: impl Write, format: Format, export: &impl Writable) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, output);
    export.write_as(format, &mut output)?;
    output.flush()
}
