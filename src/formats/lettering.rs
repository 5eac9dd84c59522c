//! Words drawn in cells.

use std::str::FromStr;

use tiny_skia::{FillRule, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};
use unicode_normalization::UnicodeNormalization;

use super::comments;
use crate::{
    font,
    words::grouped,
    world::{Board, Cell, OutOfMemory, Pattern, Provenance, Size},
};

const MOST_CHARACTERS: usize = 1000;
/// Letters are drawn a byte to a cell.
const MOST_CELLS: u64 = 1 << 26;
/// Out of 255. It is over half, since the letters and their thickening overlap.
const LEAST_COVERAGE: u8 = 150;
const LONGEST_NAME: usize = 60;
/// These are in ems. The font is light, so its outlines are thickened, and set further apart.
const CAPITAL_HEIGHT: f32 = 0.693;
const THICKENING: f32 = 0.07;
const TRACKING: f32 = 0.07;
const LINE_SPACING: f32 = 1.25;

#[derive(Debug, thiserror::Error)]
pub enum LetteringError {
    #[error("there is nothing to write; give some words")]
    Blank,
    #[error("the text is too long; the most is {} characters", grouped(MOST_CHARACTERS))]
    TooLong,
    #[error("Petri's fonts have no {0:?}; they have Latin, Greek and Cyrillic, and an image can have any letters")]
    NoSuchLetter(char),
    #[error("the text would be too large; shorten it, break it into lines, or make its letters lower")]
    TooLarge,
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// Of a capital, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LetterHeight(pub u32);

impl LetterHeight {
    pub const LEAST: Self = Self(7);
    pub const USUAL: Self = Self(24);
    const MOST: Self = Self(2000);

    fn cells_per_em(self) -> f32 {
        self.0 as f32 / (CAPITAL_HEIGHT + THICKENING)
    }
}

impl FromStr for LetterHeight {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cells = text.trim().parse().ok().filter(|cells| (Self::LEAST.0..=Self::MOST.0).contains(cells));
        cells.map(Self).ok_or("write the height of a capital in cells, from 7 to 2000")
    }
}

/// Centred lines of text, ready to be drawn at any height.
pub struct Lettering {
    name: String,
    letters: Path,
    thickening: Path,
}

impl Lettering {
    pub fn new(typed: &str) -> Result<Self, LetteringError> {
        if typed.chars().nth(MOST_CHARACTERS).is_some() {
            return Err(LetteringError::TooLong);
        }
        // An accent may be typed after its letter, and the fonts have only the two as one.
        let text: String = typed.nfc().filter(|&character| !is_unseen(character)).collect();
        let mut letters = PathBuilder::new();
        for (row, line) in text.lines().enumerate() {
            let line = line.trim().replace(char::is_whitespace, " ");
            if let Some(missing) = line.chars().find(|&character| character.is_control() || !font::has(character)) {
                return Err(LetteringError::NoSuchLetter(missing));
            }
            let place =
                Transform::from_translate(-font::width_in_ems(&line, TRACKING) / 2.0, row as f32 * LINE_SPACING);
            if let Some(outline) = font::outline(&line, TRACKING).and_then(|outline| outline.transform(place)) {
                letters.push_path(&outline);
            }
        }
        let letters = letters.finish().ok_or(LetteringError::Blank)?;
        let pen = Stroke { width: THICKENING, line_join: LineJoin::Round, ..Stroke::default() };
        let thickening = letters.stroke(&pen, LetterHeight::MOST.cells_per_em()).ok_or(LetteringError::Blank)?;
        let name = comments::cleaned(&text.split_whitespace().collect::<Vec<_>>().join(" "), LONGEST_NAME);
        Ok(Self { name, letters, thickening })
    }

    /// At the height that is asked for, or else at the usual one or as much lower as `room` needs.
    pub fn pattern(&self, height: Option<LetterHeight>, room: Option<Size>) -> Result<Pattern, LetteringError> {
        let mut heights = (LetterHeight::LEAST.0..=LetterHeight::USUAL.0).rev().map(LetterHeight);
        let fitting = heights.find(|&height| room.is_none_or(|room| room.holds(self.size(height))));
        let cells = self.cells(height.or(fitting).unwrap_or(LetterHeight::LEAST))?;
        Ok(Pattern { cells, name: Some(self.name.clone()), provenance: Provenance::Preset, ..Pattern::default() })
    }

    /// The top is rounded outwards, so that the first line stands on a row of cells.
    fn corner(&self, height: LetterHeight) -> (f32, f32) {
        let (bounds, scale) = (self.thickening.bounds(), height.cells_per_em());
        let foot = THICKENING / 2.0 * scale;
        (bounds.left() * scale, foot + (bounds.top() * scale - foot).floor())
    }

    fn size(&self, height: LetterHeight) -> Size {
        let (bounds, scale) = (self.thickening.bounds(), height.cells_per_em());
        let (left, top) = self.corner(height);
        Size::new((bounds.right() * scale - left).ceil() as u32, (bounds.bottom() * scale - top).ceil() as u32)
    }

    fn cells(&self, height: LetterHeight) -> Result<Board, LetteringError> {
        let size = self.size(height);
        if size.cells() > MOST_CELLS || !Size::square(Size::MAX_SIDE).holds(size) {
            return Err(LetteringError::TooLarge);
        }
        let mut mask = Mask::new(size.width, size.height).ok_or(LetteringError::Blank)?;
        let (left, top) = self.corner(height);
        let place = Transform::from_scale(height.cells_per_em(), height.cells_per_em()).post_translate(-left, -top);
        for path in [&self.letters, &self.thickening] {
            mask.fill_path(path, FillRule::Winding, true, place);
        }
        let is_inked =
            |Cell { x, y }: Cell| mask.data()[y as usize * size.width as usize + x as usize] >= LEAST_COVERAGE;
        let cells = Board::from_cells(size, is_inked)?;
        Ok(cells.cropped(cells.bounding_box().ok_or(LetteringError::Blank)?)?)
    }
}

/// Soft hyphens, joiners, marks of direction, choices of an emoji's style and the byte order mark.
fn is_unseen(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(text: &str, height: u32) -> Board {
        Lettering::new(text).unwrap().pattern(Some(LetterHeight(height)), None).unwrap().cells
    }

    #[test]
    fn a_capital_is_as_high_as_asked_and_has_its_shape() {
        for height in [7, 8, 12, 24, 101, 2000] {
            let letter = drawn("L", height);
            let Size { width, height: rows } = letter.size();
            assert_eq!(rows, height);
            let inset = height / 20;
            let corners = [(inset, rows / 2), (width / 2, rows - 1), (width - 1, 0), (width / 2, rows / 2)];
            assert_eq!(corners.map(|(x, y)| letter.get(Cell::new(x, y))), [true, true, false, false], "{letter:?}");
        }
    }

    #[test]
    fn accents_show_however_they_were_typed() {
        for (whole, in_parts, bare) in [("É", "E\u{301}", "E"), ("Й", "И\u{306}", "И"), ("ç", "c\u{327}", "c")] {
            assert_eq!(drawn(whole, 24), drawn(in_parts, 24));
            assert!(drawn(whole, 24).size().height > drawn(bare, 24).size().height);
        }
        assert_eq!(drawn("\u{feff}A\u{a0}B\r\n❤\u{fe0f}\r\n", 24), drawn("A B\n❤", 24));
    }

    #[test]
    fn it_shrinks_to_the_room_and_says_what_it_cannot_write() {
        let room = Size::new(64, 64);
        let fitted = Lettering::new("HELLO").unwrap().pattern(None, Some(room)).unwrap().cells.size();
        assert!(room.holds(fitted) && fitted.width > 54, "{fitted}");
        assert!(matches!(Lettering::new("A日本"), Err(LetteringError::NoSuchLetter('日'))));
        assert!(matches!(Lettering::new(" \n\t"), Err(LetteringError::Blank)));
        assert!(matches!(Lettering::new(&"A".repeat(1001)), Err(LetteringError::TooLong)));
        let vast = Lettering::new(&"W".repeat(1000)).unwrap().pattern(Some(LetterHeight::MOST), None);
        assert!(matches!(vast, Err(LetteringError::TooLarge)));
    }
}
