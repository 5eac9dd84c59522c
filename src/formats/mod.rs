//! Pattern files and pasted text, to and from [`Pattern`]s. `docs/formats.md` says what is accepted.
//!
//! Reading is one pass: `decode` turns bytes into text, `text` cuts that into lines, `detect` finds where the
//! pattern starts, its format's reader draws on a `canvas`, and `placement` puts the result in its box.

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
mod life105;
mod life106;
mod limits;
mod macrocell;
mod notes;
mod pattern_file;
mod placement;
mod plaintext;
mod rle;
pub mod save;
mod scan;
#[cfg(test)]
mod tests;
mod text;
mod unknown_bytes;

use std::{
    io::{self, BufWriter, Read, Write},
    path::Path,
};

pub use clipping::{ClipError, Clipping};
pub use error::{Fault, ReadError};
pub use export::{Export, Format};
pub use pattern_file::{check_writable, write_file};

use self::{detect::Dialect, text::Text};
use crate::world::Pattern;

/// Reads a pattern in any format, which is told from the content.
pub fn read(input: impl Read) -> Result<Pattern, ReadError> {
    let mut text = Text::open(input)?;
    let (dialect, mut notes) = detect::find_pattern(&mut text)?;
    log::info!("reading a pattern as {dialect:?}");
    text.begin_cells();
    let canvas = match dialect {
        Dialect::Rle => rle::read(&mut text, &mut notes),
        Dialect::Plaintext => plaintext::read(&mut text, &mut notes),
        Dialect::Life105 => life105::read(&mut text, &mut notes),
        Dialect::Life106 => life106::read(&mut text, &mut notes),
        Dialect::Macrocell => macrocell::read(&mut text, &mut notes),
        Dialect::Apgcode => apgcode::read(&mut text, &mut notes),
    }?;
    text.finish()?;
    placement::place(&canvas, notes)
}

/// What to call a pattern whose file gives it no name.
pub fn name_after(path: &Path) -> Option<String> {
    Some(comments::cleaned(&path.file_name()?.to_string_lossy(), usize::MAX)).filter(|name| !name.is_empty())
}

/// Writes UTF-8 with LF line ends. The output needs no buffer of its own.
pub fn write(output: impl Write, format: Format, export: &Export) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, output);
    match format {
        Format::Rle => rle::write(&mut output, export),
        Format::Plaintext => plaintext::write(&mut output, export),
    }?;
    output.flush()
}
