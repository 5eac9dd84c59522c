//! The bytes of a save, read and written as a stream. `docs/saves.md` has the layout.

mod board;
mod plane;
mod stream;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Read, Write},
    time::{Duration, SystemTime},
};

#[cfg(test)]
pub use board::example;
pub use stream::{SaveError, Unusable};

use crate::{
    count::Count,
    rule::Rule,
    world::{Density, Moment, Provenance, Space, Thumbnail},
};

const FIRST_VERSION: u32 = 1;
const NEWEST_VERSION: u32 = 2;
const THUMBNAIL_SIDE: u32 = 48;

/// What a save says of its board before the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    pub space: Space,
    pub rule: Rule,
    pub generation: Count,
    pub population: Count,
    pub name: Option<String>,
    pub saved_at: SystemTime,
    pub thumbnail: Thumbnail,
    /// Neither the board nor its start has a live cell.
    pub blank: bool,
    pub provenance: Provenance,
}

/// In the oldest format that can hold it, so that earlier versions of Petri open what they can.
pub fn write(file: impl Write, moment: &Moment, since_1970: Duration) -> io::Result<()> {
    match moment {
        Moment::OnBoard(snapshot) => board::write(file, snapshot, since_1970),
        Moment::OnPlane(snapshot) => plane::write(file, snapshot, since_1970),
    }
}

/// A save whose header has been read and checked.
pub enum Opened<R> {
    Board(board::Opened<R>),
    Plane(plane::Opened<R>),
}

impl<R: Read> Opened<R> {
    pub fn new(file: R) -> Result<Self, SaveError> {
        let (mut file, version) = stream::begin_reading(file)?;
        if version > NEWEST_VERSION {
            return Err(SaveError::Flawed(Unusable::Newer));
        }
        let header = stream::read_block(&mut file)?;
        if version > FIRST_VERSION && plane::is_header(&header) {
            plane::Opened::new(file, &header).map(Self::Plane)
        } else {
            board::Opened::new(file, &header, version).map(Self::Board)
        }
    }

    pub fn contents(self) -> Contents {
        match self {
            Self::Board(opened) => opened.contents,
            Self::Plane(opened) => opened.contents,
        }
    }

    pub fn moment(self) -> Result<Moment, SaveError> {
        match self {
            Self::Board(opened) => opened.snapshot().map(Moment::OnBoard),
            Self::Plane(opened) => opened.snapshot().map(Moment::OnPlane),
        }
    }

    /// Checks the rest of the file without building its cells.
    pub fn verify(self) -> Result<(), SaveError> {
        match self {
            Self::Board(opened) => opened.verify(),
            Self::Plane(opened) => opened.verify(),
        }
    }
}

fn provenance_of(seed: Option<u32>, percent: Option<f64>, is_preset: bool) -> Provenance {
    match seed {
        Some(seed) => Provenance::Soup { seed, density: percent.map(Density::from_percent) },
        None if is_preset => Provenance::Preset,
        None => Provenance::Own,
    }
}

fn saved_at(seconds_since_1970: u64) -> Result<SystemTime, SaveError> {
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds_since_1970)).ok_or(stream::DAMAGED)
}
