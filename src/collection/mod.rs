//! The pattern files in a folder or a zip. They are listed at once, and read one by one as they are looked at.

mod archive;
mod error;
mod folder;
mod glance;
mod golly;
mod item;
mod limits;
mod place;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::{
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError, Weak,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

pub use error::{CollectionError, Omission};
pub use glance::Glance;
pub use golly::golly_patterns;
pub use item::Item;

use self::place::Place;
use crate::{cancel::CancelToken, formats};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Folder,
    Zip,
}

impl Kind {
    /// A zip is told by its content. A pipe is left unread.
    pub fn of(path: &Path) -> Option<Self> {
        if path.is_dir() { Some(Self::Folder) } else { (path.is_file() && archive::is_zip(path)).then_some(Self::Zip) }
    }
}

pub struct Collection {
    pub path: PathBuf,
    pub title: String,
    /// In the order of their paths.
    pub items: Vec<Item>,
    pub omissions: Vec<Omission>,
    /// The items in view, which are read first.
    preferred: Mutex<Vec<usize>>,
    glanced: AtomicUsize,
}

/// What a walk through a folder or a zip finds.
#[derive(Default)]
struct Listing {
    items: Vec<Item>,
    omissions: Vec<Omission>,
}

impl Collection {
    pub fn open(path: &Path, token: &CancelToken) -> Result<Self, CollectionError> {
        let Listing { mut items, omissions } =
            if path.is_dir() { folder::list(path, token)? } else { list_zip(path, token)? };
        if items.is_empty() {
            return Err(CollectionError::NoFiles);
        }
        items.sort_by_cached_key(Item::sorting_key);
        // "." has a name only once it is spelt out.
        let title = formats::name_after(path).or_else(|| formats::name_after(&path.canonicalize().ok()?));
        let title = title.unwrap_or_else(|| path.display().to_string());
        Ok(Self { path: path.to_owned(), title, items, omissions, preferred: Mutex::default(), glanced: 0.into() })
    }

    /// The indices of the items whose path, name or rule has every word of the query.
    pub fn search(&self, query: &str) -> Vec<usize> {
        let query = query.to_lowercase();
        let words: Vec<&str> = query.split_whitespace().collect();
        (0..self.items.len()).filter(|&index| words.iter().all(|word| self.items[index].mentions(word))).collect()
    }

    pub fn prefer(&self, indices: &[usize]) {
        *self.preferred.lock().unwrap_or_else(PoisonError::into_inner) = indices.to_vec();
    }

    /// How many items have their [`Glance`].
    pub fn glanced(&self) -> usize {
        self.glanced.load(Relaxed)
    }

    /// Gives every item its [`Glance`], for as long as anyone else holds the collection.
    pub fn glance_through(collection: &Weak<Self>) {
        let mut in_turn = 0;
        while let Some(collection) = collection.upgrade() {
            let is_unread = |&index: &usize| collection.items.get(index).is_some_and(|item| item.glance().is_none());
            in_turn = (in_turn..collection.items.len()).find(is_unread).unwrap_or(collection.items.len());
            let preferred = collection.preferred.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let Some(index) = preferred.into_iter().chain([in_turn]).find(is_unread) else { return };
            let item = &collection.items[index];
            item.keep(Glance::at(&item.place));
            collection.glanced.fetch_add(1, Relaxed);
        }
    }
}

impl std::fmt::Debug for Collection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Collection").field(&self.path).finish()
    }
}

fn list_zip(path: &Path, token: &CancelToken) -> Result<Listing, CollectionError> {
    let mut listing = Listing::default();
    for (name, member) in archive::members(path, token)? {
        // Nothing is ever unpacked to the disk, so a name is only something to show.
        let parts: Vec<&str> = name.split(['/', '\\']).collect();
        if !parts.iter().any(|part| is_hidden(part)) {
            listing.items.push(Item::new(parts, Place::InZip(member)));
        }
    }
    Ok(listing)
}

/// Finder, Git and the like leave such files and folders about.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != "." && name != ".." || name == "__MACOSX"
}
