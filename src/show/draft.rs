//! A show that is being edited. Its author's comments, and whatever else the window has no control for, stay as typed.

use std::{path::Path, sync::OnceLock};

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value};

use super::{
    Mistake, Show, View,
    file::{self, MOST_BYTES, MOST_CHARACTERS, MOST_SCENES, SECONDS, USUAL_SECONDS},
};
use crate::world::{Moment, Thumbnail};

const THUMBNAIL_SIDE: u32 = 64;
/// Of a scene that gets a thumbnail. Reading more, or any file, would stall the window.
const MOST_PICTURED_BYTES: usize = 1 << 18;

/// What the window can change of a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub title: String,
    pub caption: String,
    pub seconds: f64,
}

impl Heading {
    pub const SECONDS: [f64; 2] = SECONDS;
}

/// The files that its scenes name have their full paths.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// What comes before the scenes, and after them.
    opening: String,
    closing: String,
    scenes: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    table: Table,
    /// It is made when it is first shown.
    thumbnail: OnceLock<Option<Thumbnail>>,
}

impl From<Table> for Entry {
    fn from(table: Table) -> Self {
        Self { table, thumbnail: OnceLock::new() }
    }
}

fn as_a_show(scene: Table) -> String {
    let mut alone = DocumentMut::new();
    alone["scene"] = Item::ArrayOfTables(ArrayOfTables::from_iter([scene]));
    alone.to_string()
}

/// The comment after the old value stays.
fn set(scene: &mut Table, key: &str, new: impl Into<Value>) {
    let mut new = new.into();
    if let Some(old) = scene.get(key).and_then(Item::as_value) {
        *new.decor_mut() = old.decor().clone();
    }
    scene[key] = Item::Value(new);
}

fn move_file(scene: &mut Table, moved: impl FnOnce(&Path) -> Option<String>) {
    if let Some(path) = scene.get("file").and_then(Item::as_str).and_then(|path| moved(Path::new(path))) {
        set(scene, "file", path);
    }
}

fn typed(scene: &Table, key: &str) -> String {
    let as_typed =
        |value: &Value| value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned);
    scene.get(key).and_then(Item::as_value).map(as_typed).unwrap_or_default()
}

impl Draft {
    pub fn read(path: &Path) -> Result<Self, Mistake> {
        let path = std::path::absolute(path).map_err(Mistake::new)?;
        Self::parse(&file::read_text(&path)?, path.parent().unwrap_or(&path))
    }

    /// `folder` is the full path of the one that the text came from.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, Mistake> {
        let mut rest = file::document(text)?.into_mut();
        let tables = rest.remove("scene").and_then(|scenes| scenes.into_array_of_tables().ok());
        let mut scenes: Vec<Table> = tables.into_iter().flatten().collect();
        scenes.iter_mut().for_each(|scene| move_file(scene, |path| Some(folder.join(path).to_str()?.to_owned())));
        let closing = rest.trailing().as_str().unwrap_or_default().to_owned();
        rest.set_trailing("");
        let mut opening = rest.to_string();
        // Comments that a blank line parts from the first scene are about the whole show, and stay at its top.
        if let Some(first) = scenes.first_mut()
            && let Some(comments) = first.decor().prefix().and_then(|prefix| prefix.as_str()).map(str::to_owned)
            && let Some((general, own)) = comments.replace('\r', "").rsplit_once("\n\n")
        {
            opening += general;
            first.decor_mut().set_prefix(own);
        }
        Ok(Self { opening, closing, scenes: scenes.into_iter().map(Entry::from).collect() })
    }

    /// With the files within `folder` named from there, so that the folder can be moved whole.
    pub fn text(&self, folder: Option<&Path>) -> String {
        let written = |scene: &Entry| {
            let mut scene = scene.table.clone();
            move_file(&mut scene, |path| Some(path.strip_prefix(folder?).ok()?.to_str()?.to_owned()));
            as_a_show(scene)
        };
        let parts =
            [self.opening.clone()].into_iter().chain(self.scenes.iter().map(written)).chain([self.closing.clone()]);
        let paragraphs = parts.filter(|part| !part.trim().is_empty()).map(|part| format!("{}\n", part.trim()));
        paragraphs.collect::<Vec<_>>().join("\n")
    }

    /// Such a show does not play on another computer.
    pub fn names_files_outside(&self, folder: &Path) -> bool {
        let mut files = self.scenes.iter().filter_map(|scene| scene.table.get("file")?.as_str());
        files.any(|file: &str| !Path::new(file).starts_with(folder))
    }

    pub fn is_manual(&self) -> bool {
        self.opening.parse::<DocumentMut>().is_ok_and(|keys| typed(&keys, "manual") == "true")
    }

    pub fn set_manual(&mut self, is_manual: bool) {
        let Ok(mut keys) = self.opening.parse::<DocumentMut>() else { return };
        if keys.contains_key("manual") {
            set(&mut keys, "manual", is_manual);
            self.opening = keys.to_string();
        } else {
            self.opening = format!("{}\nmanual = {is_manual}\n", self.opening.trim_end());
        }
    }

    pub fn len(&self) -> usize {
        self.scenes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.scenes.is_empty()
    }

    pub fn heading(&self, index: usize) -> Option<Heading> {
        let scene = &self.scenes.get(index)?.table;
        let seconds = typed(scene, "seconds").parse().unwrap_or(USUAL_SECONDS);
        Some(Heading { title: typed(scene, "title"), caption: typed(scene, "caption"), seconds })
    }

    /// A few words on its cells, for a scene that has no title. There may be none.
    pub fn subject(&self, index: usize) -> String {
        let Some(Entry { table: scene, .. }) = self.scenes.get(index) else { return String::new() };
        match ["text", "pattern", "file", "soup"].into_iter().find(|key| scene.contains_key(key)) {
            Some("soup") => "a soup".to_owned(),
            Some("file") => Path::new(&typed(scene, "file")).file_name().unwrap_or_default().display().to_string(),
            Some(key) => typed(scene, key),
            None => String::new(),
        }
    }

    /// Of its first cells, unless they are a soup's.
    pub fn thumbnail(&self, index: usize) -> Option<&Thumbnail> {
        let Entry { table, thumbnail } = self.scenes.get(index)?;
        let make = || {
            let text = Some(as_a_show(table.clone()))
                .filter(|text| text.len() <= MOST_PICTURED_BYTES && !table.contains_key("file"))?;
            Show::parse(&text, Path::new("")).ok()?.scenes.first()?.thumbnail(THUMBNAIL_SIDE)
        };
        thumbnail.get_or_init(make).as_ref()
    }

    pub fn set_heading(&mut self, index: usize, new: &Heading) {
        let Some((old, Entry { table: scene, .. })) = self.heading(index).zip(self.scenes.get_mut(index)) else {
            return;
        };
        for (key, old, new) in [("title", &old.title, &new.title), ("caption", &old.caption, &new.caption)] {
            if old != new {
                set(scene, key, new.chars().take(MOST_CHARACTERS).collect::<String>());
            }
        }
        if old.seconds != new.seconds {
            let is_whole = new.seconds.fract() == 0.0;
            set(scene, "seconds", if is_whole { Value::from(new.seconds as i64) } else { new.seconds.into() });
        }
    }

    /// A show of this one scene.
    pub fn of_view(view: View, moment: &Moment) -> Result<Self, Mistake> {
        Ok(Self { scenes: vec![view.scene(moment)?.into()], ..Self::default() })
    }

    /// Puts the other's scenes before the one at `index`, unless the show could then not be opened again.
    pub fn insert(&mut self, index: usize, other: Self) -> Result<(), Mistake> {
        let bytes = self.text(None).len() + other.text(None).len();
        if self.len() + other.len() > MOST_SCENES || bytes as u64 >= MOST_BYTES {
            return Err(Mistake::new("the show is full; save it, and begin another"));
        }
        let index = index.min(self.len());
        self.scenes.splice(index..index, other.scenes);
        Ok(())
    }

    /// Gives it as a show of its own.
    pub fn remove(&mut self, index: usize) -> Option<Self> {
        (index < self.len()).then(|| Self { scenes: vec![self.scenes.remove(index)], ..Self::default() })
    }

    pub fn swap(&mut self, index: usize, other: usize) {
        if index.max(other) < self.len() {
            self.scenes.swap(index, other);
        }
    }
}
