//! What the user can do with a file.

use std::path::PathBuf;

use crate::{film::Format, world::Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileAction {
    Open,
    OpenFolder,
    Save,
    SaveSelection,
    Picture,
    Animation(Format),
    OpenShow,
    SaveShow,
    /// These three are of the Lab.
    Chart,
    Findings,
    Table,
}

impl FileAction {
    /// The usual extension of what it writes.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Open | Self::OpenFolder | Self::OpenShow => None,
            Self::Save | Self::SaveSelection => Some("rle"),
            Self::Picture | Self::Chart => Some("png"),
            Self::Findings => Some("json"),
            Self::Table => Some("csv"),
            Self::Animation(format) => Some(format.extension()),
            Self::SaveShow => Some("toml"),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern, an image or a zip",
            Self::OpenFolder => "Open a folder of patterns",
            Self::Save => "Save the board",
            Self::SaveSelection => "Save the selection",
            Self::Picture => "Save a picture",
            Self::Animation(Format::Gif) => "Save an animation",
            Self::Animation(_) => "Save a video",
            Self::OpenShow => "Open a show",
            Self::SaveShow => "Save the show",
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

/// What the user asks of a video or an animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilmOrder {
    pub format: Format,
    pub image: Size,
    /// A show has its own length and speeds, in place of the last three.
    pub is_of_the_show: bool,
    pub seconds: f64,
    pub generations_per_second: f64,
    /// Of the seconds, those for which the first frame stands still.
    pub hold_seconds: f64,
}

/// A whole board is saved with its grid and generation, and a selection as plain cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Board,
    Selection,
}
