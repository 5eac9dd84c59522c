//! Films a show. Its clock is the count of frames, so the film is the same on a slow machine as on a quick one.

use std::{ops::Range, path::Path};

use anyhow::{Context, Result, anyhow};

use super::{Drawn, Format, Framing, Timing, captions::Captioner, reel::Reel, rewinder::Rewinder};
use crate::{
    atomic_file::cannot_write,
    cancel::CancelToken,
    engine::Devices,
    render::{Canvas, Offscreen},
    show::{self, Exposure, Show, Take, captions::Captions},
    world::{Size, Soup, Tiling},
};

/// A picture's ages and trails come from the frames of this long before it.
const RUN_UP_SECONDS: f64 = 2.0;

pub struct ShowFilm<'a> {
    pub offscreen: &'a Offscreen,
    pub path: &'a Path,
    pub show: &'a Show,
    pub image: Size,
    /// Its length may cut the show short. A PNG is of the last frame.
    pub timing: Timing,
}

/// What all the scenes are drawn with.
struct Studio<'a> {
    devices: Devices,
    canvas: Canvas,
    captioner: Captioner<'a>,
    reel: Reel,
    /// The frames that end up in the file. Well before them, scenes are only stepped.
    kept: Range<u64>,
    token: &'a CancelToken,
}

impl<'a> ShowFilm<'a> {
    fn format(&self) -> Format {
        Format::of(self.path).unwrap_or(Format::Png)
    }

    pub fn frames_per_second(&self) -> f64 {
        self.timing.frames_per_second(self.format())
    }

    fn frame_at(&self, seconds: f64) -> u64 {
        (seconds * self.frames_per_second()).round() as u64
    }

    pub fn frames(&self) -> u64 {
        self.frame_at(self.show.seconds().min(self.timing.seconds.unwrap_or(f64::INFINITY))).max(1)
    }

    /// The token counts frames.
    pub fn draw(&self, devices: Devices, token: &'a CancelToken) -> Result<Drawn<'a>> {
        let drawn = self.offscreen.gpu.guarded(|| Ok(self.draw_scenes(devices, token)));
        drawn.map_err(Into::into).flatten().with_context(|| cannot_write(self.path))
    }

    fn draw_scenes(&self, devices: Devices, token: &'a CancelToken) -> Result<Drawn<'a>> {
        let frames = self.frames();
        let mut studio = Studio {
            devices,
            reel: Reel::begin(self.offscreen, self.path, self.image, self.frames_per_second())?,
            canvas: self.offscreen.canvas(self.image),
            captioner: Captioner::new(self.offscreen, self.image),
            kept: if self.format() == Format::Png { frames - 1 } else { 0 }..frames,
            token,
        };
        let mut seconds = 0.0;
        let mut own_frames = 0..0;
        for (index, scene) in self.show.scenes.iter().enumerate() {
            seconds += scene.seconds;
            own_frames = own_frames.end..self.frame_at(seconds).max(1);
            // The scene before is needed for as long as it shows through.
            let next_fade = self.show.scenes.get(index + 1).map_or(0.0, |next| next.fade_seconds);
            let is_seen = own_frames.start < frames
                && !own_frames.is_empty()
                && self.frame_at(seconds + next_fade).max(1) > studio.kept.start;
            if is_seen && !token.is_cancelled() {
                self.draw_scene(index, own_frames.clone(), &mut studio).with_context(|| scene.name(index))?;
            }
        }
        if studio.reel.frames() == 0 {
            return Err(anyhow!("interrupted before the first frame"));
        }
        Drawn::of(studio.reel, self.path, token.done() >= frames)
    }

    fn draw_scene(&self, index: usize, frames: Range<u64>, studio: &mut Studio) -> Result<()> {
        let scene = &self.show.scenes[index];
        let stepping = studio.token.for_another_job();
        let mut board = Rewinder::new(scene.start(Soup::fresh_seed())?, &mut studio.devices)?;
        let live_cells = |board: &mut Rewinder| if scene.watches_its_cells() { board.live_cells() } else { Ok(None) };
        board.go_to(Take::new(scene.clone(), None).steps(), &stepping)?;
        let mut take = Take::new(scene.clone(), live_cells(&mut board)?);
        let mut exposure = Exposure::default();
        studio.canvas.cut();
        for frame in frames.start..frames.end.min(studio.kept.end) {
            board.go_to(take.steps(), &stepping)?;
            if !studio.token.allows_more(frame) {
                return Ok(());
            }
            if frame + self.frame_at(RUN_UP_SECONDS) >= studio.kept.start.min(frames.end) {
                let captions_shown = take.captions_shown(index == 0, index + 1 < self.show.scenes.len());
                self.draw_frame(&take, &mut board, &mut exposure, captions_shown, studio)?;
            }
            studio.token.add_done(1);
            take.pass(self.frames_per_second().recip(), live_cells(&mut board)?);
        }
        Ok(())
    }

    fn draw_frame(
        &self,
        take: &Take,
        board: &mut Rewinder,
        exposure: &mut Exposure,
        captions_shown: f64,
        studio: &mut Studio,
    ) -> Result<()> {
        let scene = &take.scene;
        let (generation, population) = (board.generation(), board.population()?);
        studio.captioner.prepare(Captions::of(scene, &generation, &population), scene.theme, captions_shown);

        let pose = take.pose(f64::from(self.image.width) / f64::from(self.image.height));
        let framing = Framing::posed(pose, self.image, Tiling::of(board.rule), board.space);
        let frame = framing.frame(
            board.rule.states(),
            show::palette(scene.theme, pose.rows),
            exposure.next(take, board.steps()),
        );
        let mut subject = board.subject();
        let digest = subject.digest()?;
        let (picture, frame) = subject.picture(frame, digest)?;
        let pixels = studio.canvas.draw_with(&picture, &frame, take.finish(), |pass| studio.captioner.draw(pass))?;
        studio.reel.add(pixels)
    }
}
