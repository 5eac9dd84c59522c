//! Writing the patterns and pictures that the user asks for.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};

use super::{Finished, Task, Tasks, file_name, problem};
use crate::{
    app::{Command, Extent, FilmOrder, Notice},
    engine::Devices,
    film::{self, Film, Format, Framing, OnBoard, OnPlane, Timing},
    formats::{self, Export, PlaneExport},
    render::{Offscreen, Theme},
    world::{EdgeContact, Moment, PlaneSnapshot, Snapshot},
};

impl Tasks {
    /// `write` says whether it saved the file.
    pub(super) fn write(
        &mut self,
        path: PathBuf,
        warning: Option<&'static str>,
        write: impl FnOnce(&Path, &Task) -> Result<bool> + Send + 'static,
    ) {
        let name = file_name(&path);
        let task = Arc::new(Task::new(name.clone()));
        let watched = task.clone();
        let thread = self.spawn(move |_| {
            Finished::Command(match write(&path, &task) {
                Ok(true) if let Some(warning) = warning => problem(format!("saved as {name}, but {warning}")),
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

    pub fn write_file(&mut self, path: PathBuf, moment: Moment, extent: Extent) {
        let warning = formats::warning_for(&path, moment.rule());
        self.write(path, warning, move |path, task| {
            let token = &task.token;
            let saved = match (&moment, extent) {
                (Moment::OnBoard(board), Extent::Board) => {
                    formats::write_file(path, &Export::whole_board(board)?, token)
                }
                (Moment::OnBoard(part), Extent::Selection) => formats::write_file(
                    path,
                    &Export::part(&*part.world.board()?, part.rule).in_phase(part.world.phase()),
                    token,
                ),
                (Moment::OnPlane(plane), Extent::Board) => formats::write_file(path, &PlaneExport::whole(plane), token),
                (Moment::OnPlane(part), Extent::Selection) => {
                    formats::write_file(path, &PlaneExport::part(&part.tree, part.rule), token)
                }
            };
            saved.map(|()| true).with_context(|| format!("cannot write {}", file_name(path)))
        });
    }

    /// An animation shows the generations that come next.
    pub fn write_picture(
        &mut self,
        path: PathBuf,
        moment: Moment,
        (offscreen, devices): (Offscreen, Devices),
        (framing, theme): (Framing, Theme),
        order: Option<FilmOrder>,
    ) {
        self.write(path, None, move |path, task| {
            task.set_total(u64::MAX);
            let format = film::check_writable(path)?;
            let mut film =
                Film { offscreen: &offscreen, path, framing, theme, generations: 0, timing: Timing::default() };
            if let Some(FilmOrder { image, seconds, generations_per_second, hold_seconds, .. }) = order {
                film.framing = framing.scaled_to(format.rounded(image));
                film.generations = (generations_per_second * (seconds - hold_seconds)).round() as u64;
                film.timing = Timing { frames_per_second: None, seconds: Some(seconds), hold_seconds };
            } else if format != Format::Png {
                bail!("a picture's name must end in .png; for anything else, use \"Save a video\"");
            }
            task.set_total(film.generations.saturating_add(1));
            let drawn = match moment {
                Moment::OnBoard(Snapshot { world, rule, .. }) => {
                    let mut engine = devices.cpu.engine(&world, rule)?;
                    film.draw(&mut OnBoard::new(engine.as_mut(), EdgeContact::Unwatched), &task.token)
                }
                Moment::OnPlane(PlaneSnapshot { tree, rule, .. }) => {
                    film.draw(&mut OnPlane::new(&mut devices.plane.engine(&tree, rule)), &task.token)
                }
            };
            drawn?.save_unless_cancelled(&task.token)
        });
    }
}
