//! Saves a run as a PNG of its last generation, or as an animated GIF, drawn as the window draws it.

mod framing;
mod stride;
mod subject;

use std::{
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::{Context, Result, bail};

pub use framing::Framing;
pub use subject::{OnBoard, OnPlane, Subject};

use self::stride::Stride;
use crate::{
    atomic_file::{AtomicFile, cannot_write},
    cancel::CancelToken,
    picture::Placement,
    render::{Frame, Marks, Memory, Offscreen, Theme},
    world::Size,
};

const FRAME_CENTISECONDS: u16 = 6;
/// A picture's ages and trails come from this many generations before it, if the board is small enough to step them.
pub const RUN_UP_GENERATIONS: u64 = 60;

pub struct Film<'a> {
    pub offscreen: &'a Offscreen,
    pub path: &'a Path,
    pub framing: Framing,
    pub theme: Theme,
    pub generations: u64,
}

pub struct Drawn {
    pub steps: u64,
    pub frames: u64,
}

impl Film<'_> {
    pub fn is_animation(path: &Path) -> Result<bool> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gif" => Ok(true),
            Some(extension) if extension == "png" => Ok(false),
            _ => bail!("cannot write {}: a picture's name must end in .png or .gif", path.display()),
        }
    }

    /// Finds out whether a picture could be saved there, before any work is spent on it.
    pub fn check_writable(path: &Path) -> Result<()> {
        Self::is_animation(path)?;
        AtomicFile::check(path).with_context(|| cannot_write(path))
    }

    /// Steps the engine through the run, or until it is cancelled, and saves what there is by then.
    pub fn save(&self, subject: &mut dyn Subject, token: &CancelToken) -> Result<Drawn> {
        let (file, drawn) = self.draw(subject, token)?;
        file.commit().with_context(|| cannot_write(self.path))?;
        Ok(drawn)
    }

    /// As [`Film::save`], but cancelling leaves the disk as it was. Says whether the film was saved.
    pub fn save_unless_cancelled(&self, subject: &mut dyn Subject, token: &CancelToken) -> Result<bool> {
        let (file, drawn) = self.draw(subject, token)?;
        if !token.allows_more(drawn.steps) {
            return Ok(false);
        }
        file.commit().with_context(|| cannot_write(self.path))?;
        Ok(true)
    }

    /// The file has yet to be committed.
    fn draw(&self, subject: &mut dyn Subject, token: &CancelToken) -> Result<(AtomicFile, Drawn)> {
        let animated = Self::is_animation(self.path)?;
        let image = self.framing.image;
        let largest = self.offscreen.largest_image();
        if !largest.holds(image) {
            bail!("an image of {image} is too large; the most is {largest}");
        }
        let mut write = || -> Result<(AtomicFile, Drawn)> {
            let mut output = BufWriter::new(AtomicFile::create(self.path)?);
            let drawn =
                if animated { self.gif(subject, &mut output, token) } else { self.png(subject, &mut output, token) }?;
            Ok((output.into_inner().map_err(|error| error.into_error())?, drawn))
        };
        write().with_context(|| cannot_write(self.path))
    }

    fn png(&self, subject: &mut dyn Subject, output: impl Write, token: &CancelToken) -> Result<Drawn> {
        let has_memory = self.theme.palette().trail[3] > 0 && subject.states() == 2;
        let run_up = if has_memory && subject.is_small() { RUN_UP_GENERATIONS } else { 0 };
        let mut last = Vec::new();
        let first = self.generations.saturating_sub(run_up);
        let steps = self.frames(subject, first, Stride::EVERY_GENERATION, token, |pixels| {
            last = pixels;
            Ok(())
        })?;
        let mut encoder = png::Encoder::new(output, self.framing.image.width, self.framing.image.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&last)?;
        writer.finish()?;
        Ok(Drawn { steps, frames: 1 })
    }

    fn gif(&self, subject: &mut dyn Subject, output: impl Write, token: &CancelToken) -> Result<Drawn> {
        let width = self.framing.image.width as u16;
        let height = self.framing.image.height as u16;
        let mut encoder = gif::Encoder::new(output, width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut frames = 0;
        let steps = self.frames(subject, 0, Stride::for_run(self.generations), token, |pixels| {
            frames += 1;
            Ok(encoder.write_frame(&gif::Frame {
                delay: FRAME_CENTISECONDS,
                ..gif::Frame::from_rgb_speed(width, height, &pixels, 10)
            })?)
        })?;
        encoder.into_inner()?;
        Ok(Drawn { steps, frames })
    }

    /// Hands over RGB pixels for step `first`, then after every stride, and for the last step taken.
    fn frames(
        &self,
        subject: &mut dyn Subject,
        first: u64,
        mut stride: Stride,
        token: &CancelToken,
        mut take: impl FnMut(Vec<u8>) -> Result<()>,
    ) -> Result<u64> {
        let Framing { image, tiling, origin, corner, pixels_per_cell } = self.framing;
        let mut canvas = self.offscreen.canvas(image);
        let mut next = first;
        loop {
            let steps = subject.travel(next, token)?;
            let digest = subject.digest()?;
            let generations = stride.after(digest);
            let frame = Frame {
                viewport: image.rect(),
                board: Size::default(),
                placement: Placement { origin, shrink: 0 },
                tiling,
                states: subject.states(),
                corner,
                pixels_per_cell,
                density: 0.0,
                marks: Marks::None,
                counts: false,
                palette: self.theme.palette(),
                memory: Memory::After { generations, damped_seconds: None },
            };
            let (picture, frame) = subject.picture(frame, digest)?;
            let pixels = canvas.draw(&picture, &frame)?;
            take(pixels.into_iter().flat_map(|[red, green, blue, _]| [red, green, blue]).collect())?;
            if steps == self.generations || !token.allows_more(steps) {
                return Ok(steps);
            }
            next = steps.saturating_add(generations).min(self.generations);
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
            let film = Film { offscreen: &offscreen, path, framing, theme: Theme::Dark, generations: 4 };
            let mut engine = Cpu::new(Some(1)).unwrap().engine(&wrapping(&board), Rule::LIFE).unwrap();
            film.save_unless_cancelled(
                &mut OnBoard::new(engine.as_mut(), EdgeContact::Unwatched),
                &CancelToken::cancelling_at(cancel_at),
            )
            .unwrap()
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
