//! What the user can do with a file.

use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileAction {
    Open,
    OpenFolder,
    Save,
    SaveSelection,
    Picture,
    Animation,
}

impl FileAction {
    /// The usual extension of what it writes.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Open | Self::OpenFolder => None,
            Self::Save | Self::SaveSelection => Some("rle"),
            Self::Picture => Some("png"),
            Self::Animation => Some("gif"),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern or a zip",
            Self::OpenFolder => "Open a folder of patterns",
            Self::Save => "Save the board",
            Self::SaveSelection => "Save the selection",
            Self::Picture => "Save a picture",
            Self::Animation => "Save an animation",
        }
    }

    /// A name to save under gets the usual extension if it has none.
    pub fn completed(self, path: PathBuf) -> PathBuf {
        self.extension()
            .filter(|_| path.extension().is_none())
            .map_or(path.clone(), |extension| path.with_extension(extension))
    }
}

/// A whole board is saved with its grid and generation, and a selection as plain cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Board,
    Selection,
}
