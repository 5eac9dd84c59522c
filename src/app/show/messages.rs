//! What the user can ask of shows, and what that takes from the computer.

use std::{path::PathBuf, sync::Arc};

use crate::{
    app::FilmOrder,
    show::{Draft, Heading, Show, View},
    world::Moment,
};

#[derive(Clone, Debug)]
pub enum ShowCommand {
    /// The user's show from the scene with this index, or the built-in one if theirs is empty.
    Play(usize),
    PlayBuiltIn,
    /// A show that has been read, and the scene to begin with.
    Ready(Arc<Show>, usize),
    /// To the next scene with 1, and to the one before with -1.
    Turn(isize),
    AddView,
    /// The view, written down as a show of one scene.
    Described(Box<Draft>),
    /// Takes the place of the user's show. It asks first if that has unsaved changes.
    Replace(Box<Draft>),
    CopyBuiltIn,
    SetHeading(usize, Heading),
    SetManual(bool),
    Swap(usize, usize),
    Remove(usize),
    PutBack,
    /// A file has this edition of the user's show.
    Saved(u64),
}

#[derive(Clone, Debug)]
pub enum ShowEffect {
    /// Reads the text of a show and its files, to be played from the scene with this index.
    Prepare(String, usize),
    Describe(View, Box<Moment>),
    /// Keeps the user's show for another day.
    KeepDraft,
    /// With its edition.
    Write(PathBuf, Box<Draft>, u64),
    Film(PathBuf, String, FilmOrder),
    /// A line for standard error.
    Log(String),
}
