//! Writes a pattern file whole or not at all.

use std::{
    ffi::OsStr,
    fs,
    io::{self, ErrorKind},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use flate2::{Compression, write::GzEncoder};

use super::{Export, Format, write};

/// The messages leave the file's name to the caller.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("the extension names no format that Petri writes; use .rle, .cells or .txt, with .gz after it to compress")]
    UnknownExtension,
    #[error("its folder does not exist; create the folder or choose another")]
    MissingFolder,
    #[error("it is a folder or a device, not a file; choose another name")]
    NotAFile,
    #[error("the file is read-only; choose another name")]
    ReadOnly,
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
            Some((_, "cells" | "txt")) => Format::Plaintext,
            _ => return Err(WriteError::UnknownExtension),
        };
        Ok(Target { format, gzip: unzipped.is_some() })
    }
}

/// Saves in the format of the extension. An existing file is replaced only once the new one is complete.
pub fn save(path: &Path, export: &Export) -> Result<(), WriteError> {
    let (target, mut file) = begin(path)?;
    if target.gzip {
        // On a soup the default level is many times slower, for a file that is only a little smaller.
        let mut encoder = GzEncoder::new(&mut file, Compression::new(2));
        write(&mut encoder, target.format, export)?;
        encoder.finish()?;
    } else {
        write(&mut file, target.format, export)?;
    }
    Ok(file.commit()?)
}

/// Finds out whether [`save`] could start, and leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<(), WriteError> {
    let (_, file) = begin(path)?;
    Ok(file.discard()?)
}

fn begin(path: &Path) -> Result<(Target, AtomicWriteFile), WriteError> {
    // Renaming over a link would replace the link instead of the file that it names.
    let real_path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match fs::metadata(&real_path) {
        Ok(existing) if !existing.is_file() => return Err(WriteError::NotAFile),
        Ok(existing) if existing.permissions().readonly() => return Err(WriteError::ReadOnly),
        _ if names_a_folder => return Err(WriteError::NotAFile),
        _ => {}
    }
    let target = Target::from_path(path)?;
    match AtomicWriteFile::open(real_path) {
        Ok(file) => Ok((target, file)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Err(WriteError::MissingFolder)
        }
        Err(error) => Err(error.into()),
    }
}
