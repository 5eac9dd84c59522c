//! Asks what kind of video or animation to save, and how large, long and fast.

use egui::Ui;

use super::{
    dialog::{Focus, buttons},
    widgets,
};
use crate::{
    app::{App, Command, FilmOrder},
    document::Speed,
    film::Format,
    world::Size,
};

const FORMATS: [(Format, &str); 3] = [(Format::Mp4, "MP4"), (Format::Webm, "WebM"), (Format::Gif, "GIF")];
const SIZES: [(&str, &str); 4] =
    [("640x360", "Small"), ("1280x720", "720p"), ("1920x1080", "1080p"), ("3840x2160", "4K")];
const SECONDS: [f64; 2] = [1.0, 3600.0];
const HOLD_SECONDS: f64 = 2.0;
/// In place of a speed that has no number.
const RACING_SPEED: f64 = 600.0;
const FIELD_WIDTH: f32 = 130.0;

pub struct FilmDialog {
    is_of_the_show: bool,
    format: Format,
    size: String,
    seconds: String,
    speed: String,
    holds: bool,
}

impl FilmDialog {
    /// It offers what was chosen last, at the speed in use.
    pub fn new(app: &App, is_of_the_show: bool) -> Self {
        let last = app.film_order;
        let Size { width, height } = last.map_or(Format::VIDEO_IMAGE, |order| order.image);
        Self {
            is_of_the_show,
            format: last.map_or(Format::Mp4, |order| order.format),
            size: format!("{width}x{height}"),
            seconds: last.map_or(10.0, |order| order.seconds).to_string(),
            speed: Option::from(app.settings.speed).unwrap_or(RACING_SPEED).to_string(),
            holds: last.is_some_and(|order| order.hold_seconds > 0.0),
        }
    }

    fn order(&self) -> Result<FilmOrder, String> {
        let image = self.size.trim().parse().map_err(|_| "write the size in pixels, such as 1920x1080")?;
        self.format.check(image, self.format.usual_frames_per_second()).map_err(|error| error.to_string())?;
        let seconds = self.seconds.trim().parse().ok().filter(|seconds| (SECONDS[0]..=SECONDS[1]).contains(seconds));
        let seconds: f64 = seconds.ok_or("write a length from 1 to 3600 seconds")?;
        let speed = self.speed.trim().parse::<Speed>().ok().and_then(Option::from);
        Ok(FilmOrder {
            format: self.format,
            image,
            is_of_the_show: self.is_of_the_show,
            seconds,
            generations_per_second: speed.ok_or("write the speed as a number from 0.01 up")?,
            hold_seconds: if self.holds { HOLD_SECONDS.min(seconds / 2.0) } else { 0.0 },
        })
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        if let Some(format) = widgets::choice(ui, self.format, &FORMATS) {
            // A large GIF is enormous.
            if format.is_video() != self.format.is_video() {
                self.size = SIZES[if format.is_video() { 2 } else { 0 }].0.to_owned();
            }
            self.format = format;
        }
        if let Some(size) = widgets::choice(ui, self.size.as_str(), &SIZES) {
            self.size = size.to_owned();
        }
        let mut entered = false;
        let fields = [
            ("Pixels", &mut self.size),
            ("Seconds long", &mut self.seconds),
            ("Generations a second", &mut self.speed),
        ];
        for (label, text) in fields.into_iter().take(if self.is_of_the_show { 1 } else { 3 }) {
            ui.horizontal(|ui| {
                entered |= widgets::field(ui, label, "", FIELD_WIDTH, text).1;
                ui.label(label.to_lowercase());
            });
        }
        if !self.is_of_the_show {
            ui.checkbox(&mut self.holds, "Hold the first frame for a moment");
        }
        let order = self.order();
        match &order {
            Err(problem) => widgets::problem(ui, problem),
            Ok(_) if self.format.is_video() => widgets::aside(ui, "Videos are encoded by ffmpeg, a free program."),
            Ok(_) => widgets::aside(ui, "A GIF plays anywhere, but is large and has few colours."),
        }
        if buttons(ui, "Save…", order.is_ok(), Focus::Yes, commands) || entered {
            commands.extend(order.map(Command::OrderFilm));
        }
    }
}
