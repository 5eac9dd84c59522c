//! Saves a pattern in the format that its file's name asks for.

use std::{ffi::OsStr, io, path::Path};

use flate2::{Compression, write::GzEncoder};

use super::{Format, Writable, write};
use crate::{
    atomic_file::{AtomicFile, CreateError},
    cancel::CancelToken,
    rule::{Family, Rule},
};

/// The messages leave the file's name to the caller.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(
        "the extension names no format that Petri writes; use .rle, .mc, .cells or .txt, with .gz after it to compress"
    )]
    UnknownExtension,
    #[error(transparent)]
    Create(#[from] CreateError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub format: Format,
    pub gzip: bool,
}

impl Target {
    pub fn from_path(path: &Path) -> Result<Target, WriteError> {
        let name = path.file_name().map(OsStr::to_string_lossy).unwrap_or_default().to_ascii_lowercase();
        let unzipped = name.strip_suffix(".gz");
        let format = match unzipped.unwrap_or(&name).rsplit_once('.') {
            Some((_, "rle")) => Format::Rle,
            Some((_, "mc")) => Format::Macrocell,
            Some((_, "cells" | "txt")) => Format::Plaintext,
            _ => return Err(WriteError::UnknownExtension),
        };
        Ok(Target { format, gzip: unzipped.is_some() })
    }
}

/// What to say of a file that Petri continues exactly, but that Golly would not.
pub fn warning_for(path: &Path, rule: Rule) -> Option<&'static str> {
    let is_macrocell = Target::from_path(path).is_ok_and(|target| target.format == Format::Macrocell);
    let is_same_upside_down = || rule.symmetries().iter().any(|symmetry| symmetry.apply(1, 2) == (1, -2));
    // Golly 3.3 runs such a table one way up from RLE, and the other from a macrocell.
    let is_turned_over = matches!(rule.family(), Family::Map | Family::VonNeumann) && !is_same_upside_down();
    (is_macrocell && (rule.family() == Family::LargerThanLife || rule.alternates() || is_turned_over))
        .then_some("Golly cannot continue a macrocell under this rule; for Golly, save it as .rle")
}

/// Saves in the format of the extension. An existing file is replaced only once the new one is complete.
/// Being cancelled is an error that leaves the disk as it was.
pub fn write_file(path: &Path, export: &impl Writable, token: &CancelToken) -> Result<(), WriteError> {
    let (target, mut file) = begin(path)?;
    let mut output = token.watch(&mut file);
    if target.gzip {
        // On a soup the default level is many times slower, for a file that is only a little smaller.
        let mut encoder = GzEncoder::new(&mut output, Compression::new(2));
        write(&mut encoder, target.format, export)?;
        encoder.finish()?;
    } else {
        write(&mut output, target.format, export)?;
    }
    Ok(file.commit()?)
}

/// Finds out whether [`write_file`] could start, and leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<(), WriteError> {
    begin(path).map(drop)
}

fn begin(path: &Path) -> Result<(Target, AtomicFile), WriteError> {
    let file = AtomicFile::create(path)?;
    Ok((Target::from_path(path)?, file))
}
