//! Reading patterns and saves, one at a time.

use std::{
    fs::File,
    path::PathBuf,
    sync::{Arc, Weak},
};

use anyhow::Result;

use super::{Finished, Task, Tasks, file_name, problem};
use crate::{
    app::{Command, ShowCommand},
    collection::{Collection, Kind},
    formats,
    platform::{Slot, SlotId, Store},
    show::{Draft, Show},
    world::Space,
};

impl Tasks {
    pub(super) fn load(
        &mut self,
        name: String,
        read: impl FnOnce(&Task, &dyn Fn(Command)) -> Result<(Command, Option<Slot>)> + Send + 'static,
    ) {
        self.cancel_loading();
        let task = self.loading.insert(Arc::new(Task::new(name.clone()))).clone();
        self.spawn(move |tell| {
            let (command, slot) =
                read(&task, tell).unwrap_or_else(|error| (problem(format!("cannot read {name}: {error}")), None));
            Finished::Loaded(task, command, slot)
        });
    }

    pub fn cancel_loading(&mut self) {
        if let Some(task) = self.loading.take() {
            task.token.cancel();
        }
    }

    /// Says whether a load that has ended was still wanted.
    pub fn accept(&mut self, ended: &Arc<Task>) -> bool {
        self.loading.take_if(|task| Arc::ptr_eq(task, ended)).is_some()
    }

    pub fn read_file(&mut self, path: PathBuf) {
        self.load(file_name(&path), move |task, _| {
            if Kind::of(&path).is_some() {
                return Ok((Command::Browse(Arc::new(Collection::open(&path, &task.token)?)), None));
            }
            if Show::is_named_like_one(&path) {
                // Its mistakes are found now, while their lines are still those of the file.
                Show::read(&path)?;
                return Ok((Command::Show(ShowCommand::Replace(Box::new(Draft::read(&path)?))), None));
            }
            let file = File::open(&path)?;
            task.set_total(file.metadata()?.len());
            Ok((Command::opening(task.token.watch(file), formats::name_after(&path))?, None))
        });
    }

    pub fn read_item(&mut self, collection: Arc<Collection>, index: usize) {
        self.load(collection.items[index].file_name.clone(), move |task, _| {
            let item = &collection.items[index];
            if let Some(zip) = item.path_on_disk().filter(|path| Kind::of(path).is_some()) {
                return Ok((Command::Browse(Arc::new(Collection::open(zip, &task.token)?)), None));
            }
            let (contents, bytes) = item.open()?;
            task.set_total(bytes);
            let mut opening = Command::opening(task.token.watch(contents), Some(item.file_name.clone()))?;
            opening.mark_ready_made();
            Ok((opening, None))
        });
    }

    pub fn glance_through(&self, collection: Weak<Collection>) {
        self.spawn(move |_| {
            Collection::glance_through(&collection);
            Finished::Nothing
        });
    }

    /// As [`Command::pasting`].
    pub fn read_text(&mut self, text: String, into: Option<Space>) {
        self.load("the pasted text".to_owned(), move |task, _| {
            task.set_total(text.len() as u64);
            Ok((Command::pasting(task.token.watch(text.as_bytes()), into)?, None))
        });
    }

    pub fn load_save(&mut self, id: SlotId) {
        let Some(store) = self.saves.clone().map(Store::new) else { return };
        self.load("the saved board".to_owned(), move |_, tell| {
            let loaded = store.load(id);
            store.take_warning().into_iter().for_each(|warning| tell(problem(warning)));
            let (slot, snapshot) = loaded?;
            Ok((Command::Resumed(Box::new(snapshot)), Some(slot)))
        });
    }
}
