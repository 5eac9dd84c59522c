//! Reading, saving and filming the user's show.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, anyhow};

use super::{Finished, Tasks, problem};
use crate::{
    app::{Command, ShowCommand},
    atomic_file::{AtomicFile, cannot_write},
    desktop::Wake,
    engine::Devices,
    film::{self, ShowFilm, Timing},
    render::Offscreen,
    show::{Draft, Show, View},
    world::{Moment, Size},
};

/// The user never sees this text, so a mistake is placed by its scene and not by its line.
fn parsed(text: &str) -> Result<Show> {
    Show::parse(text, Path::new("")).map_err(|mistake| {
        let lines_so_far = text.lines().take(mistake.line.unwrap_or(0));
        anyhow!("scene {}: {}", lines_so_far.filter(|line| line.starts_with("[[scene]]")).count().max(1), mistake.words)
    })
}

impl Tasks {
    pub fn prepare_show(&mut self, text: String, index: usize) {
        self.load("the show".to_owned(), move |_, _| {
            Ok((Command::Show(ShowCommand::Ready(Arc::new(parsed(&text)?), index)), None))
        });
    }

    pub fn describe_view(&self, view: View, moment: Moment) {
        self.spawn(move |_| {
            let described =
                Draft::of_view(view, &moment).map(|scene| Command::Show(ShowCommand::Described(Box::new(scene))));
            Finished::Command(described.unwrap_or_else(|mistake| problem(mistake.words)))
        });
    }

    pub fn write_show(&mut self, path: PathBuf, draft: Draft, edition: u64) {
        let proxy = self.proxy.clone();
        let folder = std::path::absolute(&path).ok().and_then(|path| path.parent().map(Path::to_owned));
        let is_scattered = folder.as_ref().is_some_and(|folder| draft.names_files_outside(folder));
        let warning = is_scattered.then_some("it names files in other folders, which another computer will not have");
        self.write(path, warning, move |path, _| {
            let write = || -> Result<()> {
                let mut file = AtomicFile::create(path)?;
                file.write_all(draft.text(folder.as_deref()).as_bytes())?;
                Ok(file.commit()?)
            };
            write().with_context(|| cannot_write(path))?;
            proxy.send_event(Wake::Command(Command::Show(ShowCommand::Saved(edition)))).ok();
            Ok(true)
        });
    }

    pub fn film_show(&mut self, path: PathBuf, text: String, (offscreen, devices): (Offscreen, Devices), image: Size) {
        self.write(path, None, move |path, task| {
            task.set_total(u64::MAX);
            let image = film::check_writable(path)?.rounded(image);
            let film =
                ShowFilm { offscreen: &offscreen, path, show: &parsed(&text)?, image, timing: Timing::default() };
            task.set_total(film.frames());
            film.draw(devices, &task.token)?.save_unless_cancelled(&task.token)
        });
    }
}
