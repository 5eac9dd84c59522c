//! Reads a show file. Every mistake is found here, before anything plays. `docs/shows.md` has the format.

mod camera;
mod cast;
mod keys;

use std::{fs::File, io::Read, path::Path, sync::Arc};

use encoding_rs_io::DecodeReaderBytesBuilder;
use toml_edit::Document;
use unicode_normalization::UnicodeNormalization;

pub use keys::Mistake;

use self::{
    cast::Casting,
    keys::{Keys, Result},
};
use super::{
    Scene, Show,
    pace::{Direction, Pace},
};
use crate::{count::Count, document::Speed, font, render::Theme, words::byte_count};

pub const BUILT_IN: &str = include_str!("../../../assets/show.toml");

pub(super) const MOST_BYTES: u64 = 64 << 20;
pub(super) const MOST_SCENES: usize = 1000;
pub(super) const MOST_CHARACTERS: usize = 300;
pub(super) const SECONDS: [f64; 2] = [0.1, 86_400.0];
pub(super) const USUAL_SECONDS: f64 = 12.0;
const USUAL_SPEED: Speed = Speed::PerSecond(20.0);
/// These two are shorter in a short scene.
const USUAL_FADE_SECONDS: f64 = 1.4;
const USUAL_CARD_HOLD_SECONDS: f64 = 4.0;
const MOST_GLOW: f64 = 3.0;

const SHOW_KEYS: [&str; 2] = ["manual", "invitation"];
const KEYS: [&str; 12] = [
    "title",
    "caption",
    "seconds",
    "theme",
    "glow",
    "fade",
    "counters",
    "speed",
    "start",
    "hold",
    "play",
    "speed_follows_zoom",
];

pub fn read_text(path: &Path) -> Result<String> {
    if !path.is_file() {
        return Err(Mistake::new("there is no such file; check the path"));
    }
    let file = File::open(path).map_err(Mistake::new)?;
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    let mut bytes = Vec::new();
    decoder.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(Mistake::new)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Mistake::new(format!("it is too large; the most for a show is {}", byte_count(MOST_BYTES))));
    }
    let text = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().split('\0').next()).unwrap_or_default();
    if text.len() < bytes.len() {
        return Err(Mistake::at(text, Some(text.len()..bytes.len()), "this is not UTF-8 text; save the show as UTF-8"));
    }
    Ok(text.to_owned())
}

pub(super) fn document(text: &str) -> Result<Document<&str>> {
    Document::parse(text).map_err(|error| {
        let mistake = Mistake::at(text, error.span(), error.message().trim());
        let line = mistake.line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
        let advice = if line.contains('\\') {
            "write / between a path's folders"
        } else if line.contains('\u{a0}') {
            "the line has a no-break space, as from a web page; type its spaces again"
        } else if line.starts_with("```") {
            "take out the lines of backticks"
        } else if mistake.words.contains("duplicate") {
            "is a [[scene]] missing above it?"
        } else if line.contains(['“', '”', '„', '‘', '’']) {
            "a word processor may have curled the quotes, which must be straight"
        } else {
            "a line reads like title = \"Hello\" or seconds = 10, under a [[scene]]"
        };
        Mistake { words: format!("{}; {advice}", mistake.words), ..mistake }
    })
}

impl Show {
    pub fn built_in() -> Result<Self> {
        Self::parse(BUILT_IN, Path::new(""))
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?, path.parent().unwrap_or(path))
    }

    /// The files that it names are read too, from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self> {
        let document = document(text)?;
        let keys = Keys::of_file(text, document.as_table());
        keys.forbid(&all_keys(), "belongs to a scene, so it needs a line with [[scene]] above it, in each scene")?;
        keys.allow_only(&[&["scene"], &SHOW_KEYS[..]].concat(), "a show")?;
        let tables = keys.tables("scene", "[[scene]], with two brackets, above each scene")?;
        if tables.is_empty() {
            return Err(Mistake::new("it has no scenes; begin each with [[scene]], as `petri show` does"));
        }
        if let Some(one_too_many) = tables.get(MOST_SCENES) {
            return Err(one_too_many.blame("", format!("a show has at most {MOST_SCENES} scenes")));
        }
        let mut warnings = Vec::new();
        let scenes =
            tables.iter().map(|keys| scene(keys, folder, &mut warnings).map(Arc::new)).collect::<Result<_>>()?;
        let invitation = keys.has("invitation").then(|| words(&keys, "invitation", &mut warnings)).transpose()?;
        Ok(Self { scenes, invitation, is_manual: keys.flag("manual")?.unwrap_or(false), warnings })
    }
}

fn all_keys() -> Vec<&'static str> {
    [&KEYS[..], &cast::KEYS, &camera::KEYS].concat()
}

fn scene(keys: &Keys, folder: &Path, warnings: &mut Vec<Mistake>) -> Result<Scene> {
    keys.forbid(&SHOW_KEYS, "is for the whole show, so put it above the first [[scene]]")?;
    keys.allow_only(&all_keys(), "a scene")?;
    let seconds = keys.number("seconds", SECONDS)?.unwrap_or(USUAL_SECONDS);
    let casting = Casting::read(keys, folder, warnings)?;
    Ok(Scene {
        title: words(keys, "title", warnings)?,
        caption: words(keys, "caption", warnings)?,
        seconds,
        fade_seconds: keys
            .number("fade", [0.0, SECONDS[1]])?
            .unwrap_or(USUAL_FADE_SECONDS.min(seconds / 4.0))
            .min(seconds),
        theme: keys.choice("theme")?.unwrap_or(Theme::Aurora),
        glow: keys.number("glow", [0.0, MOST_GLOW])?.unwrap_or(1.0),
        has_counters: keys.flag("counters")?.unwrap_or(!casting.is_a_card),
        is_a_card: casting.is_a_card,
        pace: pace(keys, seconds, casting.is_a_card)?,
        shot: camera::shot(keys, seconds, &casting)?,
        cast: casting.cast,
    })
}

fn words(keys: &Keys, key: &str, warnings: &mut Vec<Mistake>) -> Result<String> {
    let typed = keys.text(key)?.unwrap_or_default().trim();
    if typed.chars().nth(MOST_CHARACTERS).is_some() || typed.lines().count() > 4 {
        return Err(
            keys.blame(key, format!("the {key} is too long; the most is 4 lines or {MOST_CHARACTERS} characters"))
        );
    }
    let text: String =
        typed.replace('\t', " ").nfc().filter(|&letter| letter == '\n' || !letter.is_control()).collect();
    if let Some(missing) = text.chars().find(|&letter| letter.is_alphanumeric() && !font::has(letter)) {
        warnings.push(keys.blame(key, format!("Petri's fonts have no {missing:?}, so it will show as a box")));
    }
    Ok(text)
}

fn pace(keys: &Keys, seconds: f64, is_a_card: bool) -> Result<Pace> {
    let direction = keys.choice("play")?.unwrap_or_default();
    let longest_hold = if direction == Direction::Both { seconds / 2.0 } else { seconds };
    let usual_hold = if is_a_card { USUAL_CARD_HOLD_SECONDS.min(longest_hold / 2.0) } else { 0.0 };
    let head_start = keys.parsed::<Count>("start")?.unwrap_or_default();
    let pace = Pace {
        speed: keys.parsed("speed")?.unwrap_or(USUAL_SPEED),
        head_start: head_start.to_u64().ok_or_else(|| keys.blame("start", "start must be below 2^64"))?,
        hold_seconds: keys.number("hold", [0.0, SECONDS[1]])?.unwrap_or(usual_hold),
        direction,
        follows_zoom: keys.flag("speed_follows_zoom")?.unwrap_or(false),
    };
    if direction != Direction::Forwards && (pace.follows_zoom || pace.speed == Speed::Max) {
        return Err(keys.blame("play", "a scene that plays backwards needs a fixed speed, such as speed = 20"));
    }
    if pace.follows_zoom && pace.speed == Speed::Max {
        return Err(keys.blame("speed", "a speed that follows the zoom must be a number, such as speed = 20"));
    }
    Ok(pace)
}
