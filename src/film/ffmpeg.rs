//! Has the `ffmpeg` on `PATH` encode a video. No shell starts it, and it is given none of the user's text.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, anyhow};
use tempfile::TempPath;

use super::Format;
use crate::world::Size;

const MISSING: &str = "a video needs the program ffmpeg, which is not on PATH; install it from your system's packages \
    or from ffmpeg.org, or save a .gif, which needs nothing";

/// Players assume these colours of a large video, and others of a small one, unless they are told.
const COLOURS: &str = "-vf scale=out_color_matrix=bt709:out_range=tv -pix_fmt yuv420p -color_range tv \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709";
const H264: &str = "-c:v libx264 -preset fast -crf 19 -movflags +faststart -f mp4";
const VP9: &str = "-c:v libvpx-vp9 -crf 30 -b:v 0 -cpu-used 5 -row-mt 1 -f webm";

fn start(command: &mut Command) -> Result<Child> {
    // Ctrl+C is for Petri, which then has ffmpeg finish the frames so far.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    }
    command.stdout(Stdio::null()).spawn().map_err(|error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!(MISSING),
        _ => anyhow!("ffmpeg would not start: {error}"),
    })
}

pub fn check_installed() -> Result<()> {
    start(Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).stderr(Stdio::null()))?.wait()?;
    Ok(())
}

pub struct Encoder {
    ffmpeg: Child,
    /// An MP4's index is written last and moved to its front, so it cannot come through a pipe.
    video: TempPath,
    complaints: File,
}

impl Encoder {
    pub fn start(format: Format, image: Size, frames_per_second: f64) -> Result<Self> {
        let no_room = "there is no temporary folder for ffmpeg to work in";
        let video = tempfile::Builder::new().prefix("petri-").tempfile().context(no_room)?.into_temp_path();
        let complaints = tempfile::tempfile().context(no_room)?;
        let Size { width, height } = image;
        let codec = if format == Format::Webm { VP9 } else { H264 };
        let options = format!(
            "-loglevel error -y -f rawvideo -pix_fmt rgb0 -video_size {width}x{height} -framerate {frames_per_second} \
             -i pipe:0 {COLOURS} -fflags +bitexact {codec}"
        );
        let mut target = OsString::from("file:");
        target.push(&video);
        let mut command = Command::new("ffmpeg");
        command.args(options.split_whitespace()).arg(target).stdin(Stdio::piped()).stderr(complaints.try_clone()?);
        Ok(Self { ffmpeg: start(&mut command)?, video, complaints })
    }

    pub fn add(&mut self, pixels: &[u8]) -> Result<()> {
        let written = self.ffmpeg.stdin.as_mut().is_some_and(|frames| frames.write_all(pixels).is_ok());
        if written { Ok(()) } else { self.wait().and(Err(anyhow!("ffmpeg stopped taking frames"))) }
    }

    pub fn finish(mut self, output: &mut impl Write) -> Result<()> {
        self.wait()?;
        let bytes = io::copy(&mut File::open(&self.video)?, output)?;
        if bytes > 0 { Ok(()) } else { Err(anyhow!("ffmpeg made no video")) }
    }

    /// Ends its input first.
    fn wait(&mut self) -> Result<()> {
        let status = self.ffmpeg.wait()?;
        if status.success() {
            return Ok(());
        }
        let mut words = Vec::new();
        self.complaints.rewind()?;
        (&self.complaints).take(400).read_to_end(&mut words)?;
        let words = String::from_utf8_lossy(&words);
        Err(anyhow!("ffmpeg failed: {}", words.lines().next().map_or(status.to_string(), str::to_owned)))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait()).ok();
    }
}
