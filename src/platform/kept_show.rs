//! The show that the user is working on, kept beside the settings so that quitting loses none of it.

use std::{io, path::Path};

use super::files;
use crate::formats::save::Unusable;

const FILE_NAME: &str = "show.toml";

pub fn write(folder: &Path, text: &str) -> io::Result<()> {
    files::write_in(folder, FILE_NAME, |file| file.write_all(text.as_bytes()))
}

/// A file that `read` makes nothing of is set aside, with a warning, so that it is not written over.
pub fn load_show<T: Default>(folder: &Path, read: impl FnOnce(&Path) -> Option<T>) -> (T, Option<String>) {
    let path = folder.join(FILE_NAME);
    match path.exists().then(|| read(&path)) {
        None => (T::default(), None),
        Some(Some(show)) => (show, None),
        Some(None) => (T::default(), Some(files::set_aside_with_message("Your show", &path, Unusable::Damaged))),
    }
}
