//! One file of a collection.

use std::{io::Read, path::Path, sync::OnceLock};

use super::{CollectionError, Glance, place::Place};
use crate::formats;

/// Laying out a longer one would slow the window.
const MOST_NAME_CHARACTERS: usize = 200;
/// Numbers in names are sorted as if they had this many digits.
const SORTED_DIGITS: usize = 20;

pub struct Item {
    pub file_name: String,
    /// Within the collection, with `/` between folders. It is safe to show.
    pub folder: String,
    pub(super) place: Place,
    /// In lower case.
    searchable_path: String,
    glance: OnceLock<Glance>,
}

impl Item {
    pub(super) fn new(parts: Vec<impl AsRef<str>>, place: Place) -> Self {
        let shortened = |text: String| text.chars().take(MOST_NAME_CHARACTERS).collect::<String>();
        let mut names: Vec<String> =
            parts.iter().filter_map(|part| formats::name_after(Path::new(part.as_ref()))).collect();
        let file_name = shortened(names.pop().unwrap_or("A file with no name".to_owned()));
        let folder = shortened(names.join("/"));
        let searchable_path = format!("{folder}/{file_name}").to_lowercase();
        Self { file_name, folder, place, searchable_path, glance: OnceLock::new() }
    }

    /// The pattern's own name, once that is known.
    pub fn title(&self) -> &str {
        self.glance().and_then(Glance::facts).and_then(|facts| facts.name.as_deref()).unwrap_or(&self.file_name)
    }

    /// Within the collection.
    pub fn shown_path(&self) -> String {
        if self.folder.is_empty() { self.file_name.clone() } else { format!("{}/{}", self.folder, self.file_name) }
    }

    /// Unless it is in a zip.
    pub fn path_on_disk(&self) -> Option<&Path> {
        self.place.path()
    }

    /// Its contents, and their length in bytes.
    pub fn open(&self) -> Result<(impl Read, u64), CollectionError> {
        Ok((self.place.open()?, self.place.bytes()?))
    }

    /// Nothing, until the file has had its turn.
    pub fn glance(&self) -> Option<&Glance> {
        self.glance.get()
    }

    pub(super) fn keep(&self, glance: Glance) {
        self.glance.get_or_init(|| glance);
    }

    /// The word must be in lower case.
    pub(super) fn mentions(&self, word: &str) -> bool {
        self.searchable_path.contains(word)
            || self.glance().and_then(Glance::facts).is_some_and(|facts| facts.searchable.contains(word))
    }

    /// Folder by folder, in either case, and with p3 before p10.
    pub(super) fn sorting_key(&self) -> (Vec<String>, String, String) {
        (self.folder.split('/').map(sortable).collect(), sortable(&self.file_name), self.shown_path())
    }
}

fn sortable(name: &str) -> String {
    let characters: Vec<char> = name.to_lowercase().chars().collect();
    let runs = characters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let padded = |run: &[char]| {
        let text: String = run.iter().collect();
        if run[0].is_ascii_digit() { format!("{text:0>SORTED_DIGITS$}") } else { text }
    };
    runs.map(padded).collect()
}
