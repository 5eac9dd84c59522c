//! Why a collection, or a file in it, cannot be read. The messages leave its name to the caller.

use std::io;

use super::limits::{MAX_ENTRIES, MAX_TOTAL_UNPACKED_BYTES, MAX_UNPACKED_BYTES, MAX_ZIP_BYTES};
use crate::{
    formats::ReadError,
    words::{counted, grouped},
    world::OutOfMemory,
};

const UNPACK: &str = "unpack it and open the folder";

#[derive(Debug, thiserror::Error)]
pub enum CollectionError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("there are no files in it")]
    NoFiles,
    #[error("the zip is too large, at over {} MiB; {UNPACK}", MAX_ZIP_BYTES >> 20)]
    ZipTooLarge,
    #[error("the zip is too large, with over {} files; {UNPACK}", grouped(MAX_ENTRIES))]
    TooManyFiles,
    #[error("the zip is too large: its files come to over {} GiB", MAX_TOTAL_UNPACKED_BYTES >> 30)]
    TooMuchInAll,
    #[error("it is too large to be read from a zip, at over {} MiB; unpack it first", MAX_UNPACKED_BYTES >> 20)]
    FileTooLarge,
    #[error("the zip is damaged or cut off; download or copy it again")]
    Damaged,
    #[error("it needs a password; unpack the zip first")]
    Encrypted,
    #[error("it is packed in a way that Petri does not read; unpack the zip first")]
    Unsupported,
    #[error("it is a zip inside a zip; unpack the outer one first")]
    Nested,
    #[error("it is only a link to another file")]
    Link,
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// The zip is in memory by then, so no disk is to blame.
impl From<rawzip::Error> for CollectionError {
    fn from(_: rawzip::Error) -> Self {
        Self::Damaged
    }
}

/// Why a collection's list is not complete.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Omission {
    #[error("the list stops at {} files and folders; open a smaller folder", grouped(MAX_ENTRIES))]
    TooManyEntries,
    #[error("{} in it could not be read", counted(*.0, "folder"))]
    UnreadableFolders(usize),
}
