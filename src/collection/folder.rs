//! Finds the files in a folder, and in the folders within it.

use std::{
    collections::{BTreeSet, VecDeque},
    fs, io,
    path::{Path, PathBuf},
};

use super::{CollectionError, Item, Listing, Omission, is_hidden, limits::MAX_ENTRIES, place::Place};
use crate::cancel::CancelToken;

/// Breadth first, so that a list that is cut short has the nearest files.
pub(super) fn list(root: &Path, token: &CancelToken) -> Result<Listing, CollectionError> {
    let mut walk = Walk { root, listing: Listing::default(), entries: 0, folders: VecDeque::new(), links: Vec::new() };
    // Each real folder is entered once, however many links lead to it, and so a loop of links ends.
    let mut entered = BTreeSet::from([root.canonicalize()?]);
    walk.enter(root)?;
    let mut unreadable = 0;
    while let Some(folder) = walk.next_folder() {
        if token.is_cancelled() {
            return Err(io::Error::other("cancelled").into());
        }
        // A link to a folder above would bring in all that lies beside this one.
        let is_above = |real: &Path| root.canonicalize().is_ok_and(|root| root.starts_with(real));
        let is_new = folder.canonicalize().map(|real| !is_above(&real) && entered.insert(real));
        let listed = is_new.and_then(|is_new| if is_new { walk.enter(&folder) } else { Ok(()) });
        unreadable += usize::from(listed.is_err());
    }
    let mut listing = walk.listing;
    listing.omissions.extend((walk.entries > MAX_ENTRIES).then_some(Omission::TooManyEntries));
    listing.omissions.extend((unreadable > 0).then_some(Omission::UnreadableFolders(unreadable)));
    Ok(listing)
}

struct Walk<'a> {
    root: &'a Path,
    listing: Listing,
    entries: usize,
    folders: VecDeque<PathBuf>,
    /// To folders. They come last, so that a file is listed by its real path if it has one here.
    links: Vec<PathBuf>,
}

impl Walk<'_> {
    fn next_folder(&mut self) -> Option<PathBuf> {
        self.folders.pop_front().or_else(|| self.links.pop()).filter(|_| self.entries <= MAX_ENTRIES)
    }

    fn enter(&mut self, folder: &Path) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if is_hidden(&entry.file_name().to_string_lossy()) {
                continue;
            }
            self.entries += 1;
            if self.entries > MAX_ENTRIES {
                break;
            }
            let path = entry.path();
            match path.metadata() {
                Ok(target) if target.is_dir() && path.is_symlink() => self.links.push(path),
                Ok(target) if target.is_dir() => self.folders.push_back(path),
                // Reading a pipe or a device might never end.
                Ok(target) if !target.is_file() => {}
                // A broken link is listed, and says what is wrong with it.
                _ => self.add(path),
            }
        }
        Ok(())
    }

    fn add(&mut self, path: PathBuf) {
        let within = path.strip_prefix(self.root).unwrap_or(&path);
        let parts: Vec<String> = within.iter().map(|part| part.to_string_lossy().into_owned()).collect();
        self.listing.items.push(Item::new(parts, Place::OnDisk(path)));
    }
}
