//! The kinds of file that a film can be, and what each can hold.

use std::path::Path;

use anyhow::{Result, bail};

use crate::world::Size;

/// What players and H.264's common levels take.
const LONGEST_VIDEO_SIDE: u32 = 4096;
/// Browsers slow a quicker GIF right down.
const MOST_GIF_FRAMES_PER_SECOND: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Gif,
    Mp4,
    Webm,
}

impl Format {
    pub const VIDEO_IMAGE: Size = Size::new(1920, 1080);

    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        match [Self::Png, Self::Gif, Self::Mp4, Self::Webm]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
        {
            Some(format) => Ok(format),
            None => bail!("cannot write {}: the name must end in .png, .gif, .mp4 or .webm", path.display()),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
            Self::Webm => "webm",
        }
    }

    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm)
    }

    pub fn usual_frames_per_second(self) -> f64 {
        if self.is_video() { 30.0 } else { 100.0 / 6.0 }
    }

    /// A video keeps its colours for squares of four pixels, so its sides are even.
    pub fn rounded(self, image: Size) -> Size {
        if self.is_video() {
            Size::new(image.width.next_multiple_of(2), image.height.next_multiple_of(2))
        } else {
            image
        }
    }

    pub fn check(self, image: Size, frames_per_second: f64) -> Result<()> {
        if self.is_video() && !Size::square(LONGEST_VIDEO_SIDE).holds(image) {
            bail!("a video of {image} is too large; the most is {LONGEST_VIDEO_SIDE} pixels a side");
        }
        if self == Self::Gif && frames_per_second > MOST_GIF_FRAMES_PER_SECOND {
            bail!("a GIF has at most {MOST_GIF_FRAMES_PER_SECOND} frames a second; an .mp4 can have more");
        }
        Ok(())
    }
}
