//! `petri show`, and filming a show for `petri render`.

use std::{fmt, path::Path, time::Instant};

use anyhow::{Context, Result};
use serde::Serialize;

use super::{
    Answer,
    args::RenderArgs,
    bar::Bar,
    interrupts,
    output::{self, Output},
    printable,
};
use crate::{
    film::{self, Format, ShowFilm},
    show::{self, Show},
    words::{counted, grouped},
    world::Size,
};

const GIF_IMAGE: Size = Size::new(640, 360);

/// With no path, the built-in one.
pub fn read(path: Option<&Path>) -> Result<Show> {
    let Some(path) = path else { return Ok(Show::built_in()?) };
    let show = Show::read(path).with_context(|| path.display().to_string())?;
    show.warnings.iter().for_each(|warning| output::note(format_args!("warning: {}: {warning}", path.display())));
    Ok(show)
}

#[derive(Serialize)]
struct Listing {
    scenes: Vec<ListedScene>,
    seconds: f64,
    /// Of the built-in show.
    toml: Option<&'static str>,
}

#[derive(Serialize)]
struct ListedScene {
    title: String,
    caption: String,
    seconds: f64,
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(toml) = self.toml {
            return f.write_str(toml);
        }
        for (number, scene) in (1..).zip(&self.scenes) {
            writeln!(f, "{number:>3}  {:>6.1} s  {}", scene.seconds, printable::line(&scene.title))?;
        }
        write!(f, "{} in {:.1} s, with no mistakes", counted(self.scenes.len(), "scene"), self.seconds)
    }
}

pub fn run(file: Option<&Path>, output: Output) -> Result<Answer> {
    let show = read(file)?;
    let listed = |scene: &show::Scene| ListedScene {
        title: scene.title.clone(),
        caption: scene.caption.clone(),
        seconds: scene.seconds,
    };
    let scenes = show.scenes.iter().map(|scene| listed(scene)).collect();
    output.print(&Listing { scenes, seconds: show.seconds(), toml: file.is_none().then_some(show::BUILT_IN) })?;
    Ok(Answer::Yes)
}

#[derive(Serialize)]
struct Filmed {
    scenes: usize,
    image: Size,
    frames: u64,
    fps: f64,
    /// That the drawing took.
    seconds: f64,
    interrupted: bool,
}

impl fmt::Display for Filmed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Show        {}{}",
            counted(self.scenes, "scene"),
            if self.interrupted { ", interrupted" } else { "" }
        )?;
        write!(f, "Image       {}, {}", self.image, counted(self.frames, "frame"))?;
        if self.frames > 1 { write!(f, ", {:.1} s long", self.frames as f64 / self.fps) } else { Ok(()) }
    }
}

pub fn film(arguments: &RenderArgs, output: Output) -> Result<Answer> {
    let cpu = arguments.board.engine.cpu()?;
    let show = read(arguments.show.as_deref())?.in_theme(arguments.theme);
    let format = film::check_writable(&arguments.out)?;
    let image =
        format.rounded(arguments.image.unwrap_or(if format == Format::Gif { GIF_IMAGE } else { Format::VIDEO_IMAGE }));
    let (offscreen, devices) = arguments.board.engine.drawing_any_board(cpu)?;
    let film = ShowFilm { offscreen: &offscreen, path: &arguments.out, show: &show, image, timing: arguments.timing() };

    let started = Instant::now();
    let (token, total) = (interrupts::token(), film.frames());
    let bar =
        Bar::following(&token, Some(total), move |done: u64| format!("Frame {} of {}", grouped(done), grouped(total)))?;
    let drawn = film.draw(devices, &token)?;
    let interrupted = !drawn.is_whole;
    let frames = drawn.save()?;
    drop(bar);
    let (scenes, seconds) = (show.scenes.len(), started.elapsed().as_secs_f64());
    output.print(&Filmed { scenes, image, frames, fps: film.frames_per_second(), seconds, interrupted })?;
    Ok(Answer::Yes)
}
