//! Everything that the app asks of the window and the computer.

use std::{
    path::PathBuf,
    sync::{Arc, Weak},
};

use super::{Extent, FileAction, FilmOrder, LabEffect, ShowEffect};
use crate::{
    collection::Collection,
    document::{Request, Ticket},
    platform::{SlotId, Sound},
    rule::{Family, Rule},
    world::Moment,
};

#[derive(Clone, Debug)]
pub enum Effect {
    Send(Request),
    Play(Sound),
    SaveSettings,
    ChooseFile(FileAction),
    /// A pattern, an image, a show, a folder or a zip.
    ReadFile(PathBuf),
    /// Of a collection, by its index there.
    ReadItem(Arc<Collection>, usize),
    /// Reads the names and thumbnails of its files.
    GlanceThrough(Weak<Collection>),
    WriteFile(PathBuf, Moment, Extent),
    /// To place it, or with `as_board` to open it.
    ReadClipboard {
        as_board: bool,
    },
    ReadPasted(String),
    WriteClipboard(String),
    LoadSave(SlotId),
    /// Saves the board now, and then lists the recent ones.
    SaveAndList,
    /// And then lists those that are left.
    DeleteSave(SlotId),
    CancelLoading,
    CancelWriting,
    CancelCensus,
    FilmRules(Vec<Rule>),
    /// With a seed, which comes back with the rule.
    FindSurprise(Family, u32),
    CancelSurprise,
    /// With a ticket, which comes back with the count.
    TakeCensus(Ticket, Moment),
    /// An animation comes with its order.
    WritePicture(PathBuf, Moment, Option<FilmOrder>),
    Lab(LabEffect),
    Show(ShowEffect),
    /// Fills the window's own monitor or another, or leaves full screen.
    FullScreen {
        on: bool,
        monitor: Option<usize>,
    },
    Quit,
}
