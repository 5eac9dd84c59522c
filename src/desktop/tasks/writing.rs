//! Writing the patterns and pictures that the user asks for.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};

use super::{Finished, Task, Tasks, file_name, problem};
use crate::{
    app::{Command, Extent, Notice},
    engine::Device,
    film::{Film, Framing},
    formats::{self, Export},
    render::{Offscreen, Theme},
    world::{EdgeContact, Snapshot},
};

const ANIMATION_GENERATIONS: u64 = 119;

impl Tasks {
    /// `write` says whether it saved the file.
    fn write(&mut self, path: PathBuf, write: impl FnOnce(&Path, &Task) -> Result<bool> + Send + 'static) {
        let name = file_name(&path);
        let task = Arc::new(Task::new(name.clone()));
        let watched = task.clone();
        let thread = self.spawn(move |_| {
            Finished::Command(match write(&path, &task) {
                Ok(true) => Command::Notify(Notice::Note(format!("Saved as {name}"))),
                Err(error) if !task.token.is_cancelled() => problem(format!("{error:#}")),
                _ => Command::Notify(Notice::Note(format!("Cancelled, so nothing was written to {name}"))),
            })
        });
        self.writing.retain(|(_, thread)| !thread.is_finished());
        self.writing.extend(thread.map(|thread| (watched, thread)));
    }

    /// The oldest that is still going, which is the one on show.
    pub(super) fn write_in_hand(&self) -> Option<&Arc<Task>> {
        self.writing
            .iter()
            .find(|(task, thread)| !thread.is_finished() && !task.token.is_cancelled())
            .map(|(task, _)| task)
    }

    pub fn cancel_writing(&self) {
        self.write_in_hand().inspect(|task| task.token.cancel());
    }

    pub fn write_file(&mut self, path: PathBuf, snapshot: Snapshot, extent: Extent) {
        self.write(path, move |path, task| {
            let cells;
            let export = match extent {
                Extent::Board => Export::whole_board(&snapshot)?,
                Extent::Selection => {
                    cells = snapshot.world.board()?;
                    Export::part(&cells, snapshot.rule)
                }
            };
            let saved = formats::write_file(path, &export, &task.token);
            saved.map(|()| true).with_context(|| format!("cannot write {}", file_name(path)))
        });
    }

    /// An animation shows the generations that come next.
    pub fn write_picture(
        &mut self,
        path: PathBuf,
        Snapshot { world, rule, .. }: Snapshot,
        offscreen: Offscreen,
        cpu: Arc<dyn Device>,
        framing: Framing,
        theme: Theme,
    ) {
        self.write(path, move |path, task| {
            Film::check_writable(path)?;
            let generations = if Film::is_animation(path)? { ANIMATION_GENERATIONS } else { 0 };
            task.set_total(generations + 1);
            let film = Film { offscreen: &offscreen, path, framing, theme, generations, edge: EdgeContact::Unwatched };
            film.save_unless_cancelled(cpu.engine(&world, rule)?.as_mut(), &task.token)
        });
    }
}
