//! What a list shows of one file.

use super::{
    CollectionError, archive,
    limits::{MAX_GLANCED_BYTES, MAX_GLANCED_CELL_BYTES},
    place::Place,
};
use crate::{
    count::Count,
    formats::{self, ReadError},
    rule::Rule,
    world::{OutOfMemory, Pattern, PlaneSnapshot, Size, Thumbnail, Tree},
};

const THUMBNAIL_SIDE: u32 = 56;
const SMALL_PATTERN: Size = Size::square(512);
const MOST_REMARK_CHARACTERS: usize = 400;

pub enum Glance {
    Pattern(Box<Facts>),
    /// A collection of its own.
    Zip,
    /// Too large to be read in passing.
    Large {
        bytes: u64,
    },
    /// Why it cannot be opened.
    Unreadable(String),
}

pub struct Facts {
    pub name: Option<String>,
    pub rule: Rule,
    pub population: Count,
    /// The start of its comments.
    pub remarks: String,
    pub thumbnail: Thumbnail,
    /// Its name and its rule's, in lower case.
    pub(super) searchable: String,
}

impl Glance {
    pub(super) fn at(place: &Place) -> Self {
        Self::read(place).unwrap_or_else(|error| Self::Unreadable(error.to_string()))
    }

    fn read(place: &Place) -> Result<Self, CollectionError> {
        let bytes = place.bytes()?;
        if place.path().is_some_and(archive::is_zip) {
            return Ok(Self::Zip);
        } else if bytes > MAX_GLANCED_BYTES {
            return Ok(Self::Large { bytes });
        }
        let reading = match formats::read_in_passing(place.open()?, MAX_GLANCED_CELL_BYTES) {
            Err(ReadError::OutOfMemory(_)) => return Ok(Self::Large { bytes }),
            reading => reading?,
        };
        let facts = if reading.needs_a_board() {
            let Pattern { cells, rule, name, comments, .. } = reading.boxed()?;
            let (thumbnail, population) = Thumbnail::with_population(&cells, THUMBNAIL_SIDE);
            Facts::new(name, rule.unwrap_or_default(), population.into(), &comments, thumbnail)
        } else {
            let PlaneSnapshot { tree, rule, name, comments, .. } = reading.on_plane()?;
            Facts::new(name, rule, tree.population(), &comments, thumbnail_of(&tree)?)
        };
        Ok(Self::Pattern(Box::new(facts)))
    }

    pub fn facts(&self) -> Option<&Facts> {
        if let Self::Pattern(facts) = self { Some(facts) } else { None }
    }
}

/// A small pattern is many times quicker to draw from a board.
fn thumbnail_of(tree: &Tree) -> Result<Thumbnail, OutOfMemory> {
    match tree.bounding_box().and_then(|live| live.near()).filter(|live| SMALL_PATTERN.holds(live.size())) {
        Some(live) => Ok(Thumbnail::with_population(&tree.read(live)?, THUMBNAIL_SIDE).0),
        None => Thumbnail::of_plane(tree, THUMBNAIL_SIDE),
    }
}

impl Facts {
    fn new(name: Option<String>, rule: Rule, population: Count, comments: &[String], thumbnail: Thumbnail) -> Self {
        let remarks = comments.join(" ").chars().take(MOST_REMARK_CHARACTERS).collect();
        let searchable = format!("{} {} {rule}", name.as_deref().unwrap_or_default(), rule.title()).to_lowercase();
        Self { name, rule, population, remarks, thumbnail, searchable }
    }
}
