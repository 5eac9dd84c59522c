//! The flags of `petri render`.

use std::path::PathBuf;

use clap::Args;

use super::{BOARD_FLAGS, BoardArgs};
use crate::{count::Count, film::Timing, render::Theme, world::Size};

#[derive(Debug, Args)]
pub struct RenderArgs {
    /// The steps to take [default: 0, or one for each frame of a video or of --seconds]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub gens: Option<Count>,
    /// A .png of the last generation, or a .gif, .mp4 or .webm of the whole run. Video needs ffmpeg
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The pixels [default: 1920x1080 for video, else the board's shape, at most 1024 a side for PNG and 640 for GIF]
    #[arg(long, value_name = "N|WxH")]
    pub image: Option<Size>,
    /// The colours [default: dark, or each scene's own]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub theme: Option<Theme>,
    /// Frames a second [default: 30 for video, and about 17 for GIF]
    #[arg(long, value_name = "N", value_parser = within(1.0, 240.0), allow_negative_numbers = true)]
    pub fps: Option<f64>,
    /// The film's length, over which the generations are spread. A show is cut off there
    #[arg(long, value_name = "SECONDS", value_parser = within(0.01, 86_400.0), allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Keep the first frame up for this much of the film
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0, 86_400.0), allow_negative_numbers = true)]
    pub hold: Option<f64>,
    /// Film this show, with its captions
    #[arg(long, value_name = "FILE", conflicts_with_all = BOARD_FLAGS, conflicts_with_all = ["gens", "hold"])]
    pub show: Option<PathBuf>,
    /// Film the built-in show
    #[arg(long, conflicts_with_all = BOARD_FLAGS, conflicts_with_all = ["gens", "hold", "show"])]
    pub demo: bool,
    #[command(flatten)]
    pub board: BoardArgs,
}

fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text: &str| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("write a number from {least} to {most}"))
    }
}

impl RenderArgs {
    pub fn timing(&self) -> Timing {
        Timing { frames_per_second: self.fps, seconds: self.seconds, hold_seconds: self.hold.unwrap_or(0.0) }
    }
}
