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
    io::{self, BufWriter, Read, Write},
    path::Path,
};

pub use canvas::Reach;
pub use clipping::{ClipError, Clipping};
pub use error::{Fault, ReadError};
pub use export::{Export, Format, PlaneExport};
pub use grid::{Setting, parse_setting};
pub use pattern_file::{check_writable, warning_for, write_file};
pub use placement::Reading;

use self::{canvas::Canvas, detect::Dialect, placement::Drawing, text::Text};
use crate::world::Pattern;

/// Reads a pattern that a board can hold.
pub fn read(input: impl Read) -> Result<Pattern, ReadError> {
    read_within(input, Reach::Board)?.boxed()
}

/// Reads a pattern in any format, which is told from the content.
pub fn read_within(input: impl Read, reach: Reach) -> Result<Reading, ReadError> {
    read_onto(input, Canvas::new(reach))
}

/// For a file that nobody has asked to open. A few bytes of RLE can stand for gigabytes of cells.
pub fn read_in_passing(input: impl Read, most_bytes_of_cells: usize) -> Result<Reading, ReadError> {
    read_onto(input, Canvas::new(Reach::Plane).limited_to(most_bytes_of_cells))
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
