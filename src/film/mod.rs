//! Saves a run or a show as a PNG, a GIF or a video, drawn as the window draws it, one frame after another.

mod captions;
mod ffmpeg;
mod format;
mod framing;
mod reel;
mod rewinder;
mod show;
mod stride;
mod subject;
mod timing;

use std::path::Path;

use anyhow::{Context, Result};

pub use format::Format;
pub use framing::Framing;
pub use reel::check_writable;
pub use show::ShowFilm;
pub use subject::{OnBoard, OnPlane, Subject};
pub use timing::Timing;

use self::{reel::Reel, timing::Schedule};
use crate::{
    atomic_file::{AtomicFile, cannot_write},
    cancel::CancelToken,
    render::{Memory, Offscreen, Theme},
};

/// A picture's ages and trails come from this many generations before it, if the board is small enough to step them.
pub const RUN_UP_GENERATIONS: u64 = 60;

pub struct Film<'a> {
    pub offscreen: &'a Offscreen,
    pub path: &'a Path,
    pub framing: Framing,
    pub theme: Theme,
    pub generations: u64,
    pub timing: Timing,
}

/// A film that is whole, or as long as it got before it was cancelled. Unless it is saved, it leaves no trace.
pub struct Drawn<'a> {
    path: &'a Path,
    file: AtomicFile,
    pub frames: u64,
    pub is_whole: bool,
}

impl<'a> Drawn<'a> {
    fn of(reel: Reel, path: &'a Path, is_whole: bool) -> Result<Self> {
        let frames = reel.frames();
        Ok(Self { path, file: reel.finish()?, frames, is_whole })
    }

    /// Returns its frames.
    pub fn save(self) -> Result<u64> {
        self.file.commit().with_context(|| cannot_write(self.path))?;
        Ok(self.frames)
    }

    /// Says whether it was saved.
    pub fn save_unless_cancelled(self, token: &CancelToken) -> Result<bool> {
        if token.is_cancelled() { Ok(false) } else { self.save().map(|_| true) }
    }
}

impl<'a> Film<'a> {
    /// Steps the subject through the run, or until it is cancelled. The token counts steps.
    pub fn draw(&self, subject: &mut dyn Subject, token: &CancelToken) -> Result<Drawn<'a>> {
        let format = Format::of(self.path)?;
        self.draw_as(format, subject, token).with_context(|| cannot_write(self.path))
    }

    fn draw_as(&self, format: Format, subject: &mut dyn Subject, token: &CancelToken) -> Result<Drawn<'a>> {
        let (mut next, mut schedule) = if format == Format::Png {
            let has_memory = self.theme.palette().trail[3] > 0 && subject.states() == 2;
            let run_up = if has_memory && subject.is_small() { RUN_UP_GENERATIONS } else { 0 };
            (self.generations.saturating_sub(run_up), Schedule::of_every_step(self.generations))
        } else {
            (0, Schedule::new(self.generations, self.timing, format))
        };
        let mut reel =
            Reel::begin(self.offscreen, self.path, self.framing.image, self.timing.frames_per_second(format))?;
        let mut canvas = self.offscreen.canvas(self.framing.image);
        let mut before = 0;
        loop {
            let steps = subject.travel(next, token)?;
            let digest = subject.digest()?;
            let memory = Memory::After { generations: steps - before, damped_seconds: None };
            let (picture, frame) =
                subject.picture(self.framing.frame(subject.states(), self.theme.palette(), memory), digest)?;
            reel.add(canvas.draw(&picture, &frame)?)?;
            let goes_on = token.allows_more(steps);
            match schedule.after(steps, digest) {
                Some(step) if goes_on => next = step,
                rest => return Drawn::of(reel, self.path, rest.is_none() && steps == next),
            }
            before = steps;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{
        cancel::CancelToken,
        engine::{Cpu, Device, gpu::tests::test_gpu, testing::wrapping},
        rule::Rule,
        world::{Board, EdgeContact, Region, Size, Tiling},
    };

    #[test]
    fn a_cancelled_film_leaves_the_disk_as_it_was() {
        let offscreen = Offscreen::new(&test_gpu().gpu);
        let folder = tempfile::tempdir().unwrap();
        let board = Board::drawn("OOO").centred_on(Size::square(5));
        let save = |name: &str, cancel_at: u64| {
            let path = &folder.path().join(name);
            let framing = Framing::whole(Region::of(board.size()), Tiling::Squares, None, 20);
            let film = Film {
                offscreen: &offscreen,
                path,
                framing,
                theme: Theme::Dark,
                generations: 4,
                timing: Timing::default(),
            };
            let mut engine = Cpu::new(Some(1)).unwrap().engine(&wrapping(&board), Rule::LIFE).unwrap();
            let token = CancelToken::cancelling_at(cancel_at);
            let drawn = film.draw(&mut OnBoard::new(engine.as_mut(), EdgeContact::Unwatched), &token).unwrap();
            drawn.save_unless_cancelled(&token).unwrap()
        };
        let old = folder.path().join("old.gif");
        fs::write(&old, "old").unwrap();
        for (name, cancel_at) in [("old.gif", 2), ("old.gif", 4), ("new.gif", 0), ("new.png", 4)] {
            assert!(!save(name, cancel_at));
            assert_eq!(fs::read(&old).unwrap(), b"old");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
        assert!(save("old.gif", 5));
        assert!(fs::read(&old).unwrap().starts_with(b"GIF"));
    }
}
