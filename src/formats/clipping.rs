//! Cells as text for the clipboard.

use std::io::{self, Write};

use super::{Export, Format, PlaneExport, Writable, write};
use crate::{
    rule::{Phase, Rule},
    world::{Board, OutOfMemory, Tree},
};

/// X11 hands text over in one request of at most 16 MiB, and drops a longer one without a word.
const MOST_BYTES: usize = 16_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clipping {
    pub rle: String,
    pub cells: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum ClipError {
    #[error("that is over 16 MB of text, too much for the clipboard; select less, or use \"Save the selection\"")]
    TooLarge,
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

struct Limited(Vec<u8>);

impl Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_BYTES {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Clipping {
    /// Of the live cells in their own box, if there are any.
    pub fn of(board: &Board, rule: Rule, phase: Phase) -> Result<Option<Self>, ClipError> {
        let Some(live) = board.bounding_box() else { return Ok(None) };
        let cropped = (live != board.size().rect()).then(|| board.cropped(live)).transpose()?;
        Self::written(&Export::part(cropped.as_ref().unwrap_or(board), rule).in_phase(phase), board.population())
            .map(Some)
    }

    pub fn of_plane(tree: &Tree, rule: Rule) -> Result<Option<Self>, ClipError> {
        let write = || Self::written(&PlaneExport::part(tree, rule), tree.population().saturating_u64());
        (!tree.is_empty()).then(write).transpose()
    }

    fn written(export: &impl Writable, cells: u64) -> Result<Self, ClipError> {
        Ok(Self { rle: as_text(Format::Rle, export).ok_or(ClipError::TooLarge)?, cells })
    }
}

/// Unless it is over 16 MB.
pub fn as_text(format: Format, export: &impl Writable) -> Option<String> {
    let mut text = Limited(Vec::new());
    write(&mut text, format, export).ok()?;
    Some(String::from_utf8_lossy(&text.0).into_owned())
}
