//! Saves a run as a PNG of its last generation, or as an animated GIF, drawn as the window draws it.

mod stride;

use std::{
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::{Context, Result, bail};

use self::stride::Stride;
use crate::{
    atomic_file::AtomicFile,
    cancel::CancelToken,
    engine::Engine,
    gpu::Gpu,
    picture::Picture,
    render::{Frame, Marks, Memory, Offscreen, Theme, palette},
    run::leap::{self, Travelled},
    ui::Tokens,
    world::{EdgeContact, Laws, Size},
};

const FRAME_CENTISECONDS: u16 = 6;
/// A picture's ages and trails come from this many generations before it, if the board is small enough to step them.
const RUN_UP: (u64, u64) = (60, 1 << 24);
const LARGEST_SIDE: u32 = 8192;

/// Where the board lies in the image.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub image: Size,
    pub corner: [f64; 2],
    pub pixels_per_cell: f64,
}

impl Framing {
    /// The part of the board that a window shows.
    pub fn of(frame: &Frame, board: Size) -> Self {
        let shown = frame.covered(board).unwrap_or(Size::square(1).rect());
        let corner = [frame.corner[0] - f64::from(shown.x), frame.corner[1] - f64::from(shown.y)];
        Self { image: shown.size(), corner, pixels_per_cell: frame.pixels_per_cell }
    }

    /// The whole board in the middle of the image. Without an image size, one of at most `longest_side` is cut to fit.
    pub fn whole_board(board: Size, image: Option<Size>, longest_side: u32) -> Self {
        let room = image.unwrap_or(Size::square(longest_side));
        let scale =
            (f64::from(room.width) / f64::from(board.width)).min(f64::from(room.height) / f64::from(board.height));
        let pixels_per_cell = if image.is_none() && scale >= 1.0 { scale.floor().min(24.0) } else { scale };
        let pixels = |cells: u32| f64::from(cells) * pixels_per_cell;
        let image = image.unwrap_or(Size::new(pixels(board.width).ceil() as u32, pixels(board.height).ceil() as u32));
        let corner = [(image.width, board.width), (image.height, board.height)]
            .map(|(room, cells)| ((f64::from(room) - pixels(cells)) / 2.0).round());
        Self { image, corner, pixels_per_cell }
    }
}

pub struct Film<'a> {
    pub gpu: &'a Gpu,
    pub path: &'a Path,
    pub framing: Framing,
    pub theme: Theme,
    pub laws: Laws,
    pub generations: u64,
    /// Counted from the film's first generation.
    pub edge: EdgeContact,
}

pub struct Drawn {
    pub travelled: Travelled,
    pub frames: u64,
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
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
    pub fn save(&self, engine: &mut dyn Engine, token: &CancelToken) -> Result<Drawn> {
        let (file, drawn) = self.draw(engine, token)?;
        file.commit().with_context(|| cannot_write(self.path))?;
        Ok(drawn)
    }

    /// As [`Film::save`], but cancelling leaves the disk as it was. Says whether the film was saved.
    pub fn save_unless_cancelled(&self, engine: &mut dyn Engine, token: &CancelToken) -> Result<bool> {
        let (file, drawn) = self.draw(engine, token)?;
        if !token.allows_more(drawn.travelled.steps) {
            return Ok(false);
        }
        file.commit().with_context(|| cannot_write(self.path))?;
        Ok(true)
    }

    /// The file has yet to be committed.
    fn draw(&self, engine: &mut dyn Engine, token: &CancelToken) -> Result<(AtomicFile, Drawn)> {
        let (animated, image) = (Self::is_animation(self.path)?, self.framing.image);
        let largest = Size::square(LARGEST_SIDE.min(self.gpu.device.limits().max_texture_dimension_2d / 2));
        if !largest.holds(image) {
            bail!("an image of {image} is too large; the most is {largest}");
        }
        let mut write = || -> Result<(AtomicFile, Drawn)> {
            let mut output = BufWriter::new(AtomicFile::create(self.path)?);
            let drawn =
                if animated { self.gif(engine, &mut output, token) } else { self.png(engine, &mut output, token) }?;
            Ok((output.into_inner().map_err(|error| error.into_error())?, drawn))
        };
        write().with_context(|| cannot_write(self.path))
    }

    fn png(&self, engine: &mut dyn Engine, output: impl Write, token: &CancelToken) -> Result<Drawn> {
        let has_memory = palette(self.theme).trail[3] > 0;
        let run_up = if has_memory && engine.size().cells() <= RUN_UP.1 { RUN_UP.0 } else { 0 };
        let mut last = Vec::new();
        let first = self.generations.saturating_sub(run_up);
        let travelled = self.frames(engine, first, Stride::EVERY_GENERATION, token, |pixels| {
            last = pixels;
            Ok(())
        })?;
        let mut encoder = png::Encoder::new(output, self.framing.image.width, self.framing.image.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&last)?;
        writer.finish()?;
        Ok(Drawn { travelled, frames: 1 })
    }

    fn gif(&self, engine: &mut dyn Engine, output: impl Write, token: &CancelToken) -> Result<Drawn> {
        let (width, height) = (self.framing.image.width as u16, self.framing.image.height as u16);
        let mut encoder = gif::Encoder::new(output, width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut frames = 0;
        let travelled = self.frames(engine, 0, Stride::for_run(self.generations), token, |pixels| {
            frames += 1;
            Ok(encoder.write_frame(&gif::Frame {
                delay: FRAME_CENTISECONDS,
                ..gif::Frame::from_rgb_speed(width, height, &pixels, 10)
            })?)
        })?;
        encoder.into_inner()?;
        Ok(Drawn { travelled, frames })
    }

    /// Hands over RGB pixels for step `first`, then after every stride, and for the last step taken.
    fn frames(
        &self,
        engine: &mut dyn Engine,
        first: u64,
        mut stride: Stride,
        token: &CancelToken,
        mut take: impl FnMut(Vec<u8>) -> Result<()>,
    ) -> Result<Travelled> {
        let Framing { image, corner, pixels_per_cell } = self.framing;
        let (mut offscreen, mut picture) = (Offscreen::new(self.gpu, image), Picture::new(self.gpu.clone()));
        let mut travelled = Travelled::new(0, self.edge);
        let mut next = first;
        loop {
            travelled = leap::travel(engine, travelled, next, token)?;
            let steps = travelled.steps;
            let digest = engine.digest()?;
            let generations = stride.after(digest);
            let frame = Frame {
                viewport: image.rect(),
                corner,
                pixels_per_cell,
                laws: self.laws,
                population: digest.population,
                marks: Marks::None,
                counts: false,
                palette: palette(self.theme),
                memory: Memory::After { generations, damped_seconds: None },
            };
            let whole = engine.size().rect();
            let texture = picture.update(engine, &[whole])?;
            let pixels = offscreen.draw(&texture, &frame, Tokens::of(self.theme).backdrop.to_array())?;
            take(pixels.into_iter().flat_map(|[red, green, blue, _]| [red, green, blue]).collect())?;
            if steps == self.generations || !token.allows_more(steps) {
                return Ok(travelled);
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
        engine::{Cpu, Device, gpu::tests::test_gpu},
        world::Board,
    };

    #[test]
    fn a_cancelled_film_leaves_the_disk_as_it_was() {
        let (gpu, folder) = (test_gpu(), tempfile::tempdir().unwrap());
        let board = Board::drawn("OOO").centred_on(Size::square(5));
        let save = |name: &str, cancel_at: u64| {
            let (path, laws) = (&folder.path().join(name), Laws::default());
            let framing = Framing::whole_board(board.size(), None, 20);
            let film = Film {
                gpu: &gpu,
                path,
                framing,
                theme: Theme::Dark,
                laws,
                generations: 4,
                edge: EdgeContact::Unwatched,
            };
            let mut engine = Cpu::new(Some(1)).unwrap().engine(&board, laws).unwrap();
            film.save_unless_cancelled(engine.as_mut(), &CancelToken::cancelling_at(cancel_at)).unwrap()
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
