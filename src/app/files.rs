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
    /// These three are of the Lab.
    Chart,
    Findings,
    Table,
}

impl FileAction {
    /// The usual extension of what it writes.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Open | Self::OpenFolder => None,
            Self::Save | Self::SaveSelection => Some("rle"),
            Self::Picture | Self::Chart => Some("png"),
            Self::Findings => Some("json"),
            Self::Table => Some("csv"),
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
            Self::Chart => "Save the chart, as .png or .svg",
            Self::Findings => "Save the search's results",
            Self::Table => "Save the sweep's table",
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
