//! The characters that people draw cells with, and which of them are live.

use crate::formats::Fault;

/// Always dead.
const FAINT: &str = ".-_·∙□▢◻▫⬜░";
/// Live beside a faint mark, and dead beside a bold one.
const MIDDLING: &str = "0○⚪⬛";
/// Always live.
const BOLD: &str = "Oo*#XxA1@+%&■█▓▪◼◆●•★⚫🟩🟥🟦🟨";

/// A space, or a spreadsheet's empty cell.
pub const BLANK: char = ' ';

pub fn is_faint(mark: char) -> bool {
    FAINT.contains(mark)
}

pub fn is_bold(mark: char) -> bool {
    BOLD.contains(mark)
}

pub fn is_mark(mark: char) -> bool {
    is_faint(mark) || is_bold(mark) || MIDDLING.contains(mark)
}

/// The two marks of one picture. A long picture may show one of them only late.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    pub dead: Option<char>,
    pub live: Option<char>,
}

impl Marks {
    pub fn of(cells: impl Iterator<Item = char>) -> Self {
        let mut seen = Vec::new();
        for mark in cells {
            if !seen.contains(&mark) && is_mark(mark) {
                seen.push(mark);
            }
        }
        let has_bold = seen.iter().copied().any(is_bold);
        let faint = seen.iter().copied().find(|&mark| is_faint(mark));
        let dead = faint.or(seen.iter().copied().find(|&mark| !is_bold(mark) && (has_bold || mark == '0')));
        Self { dead, live: seen.into_iter().find(|&mark| !is_faint(mark) && Some(mark) != dead) }
    }

    pub fn has(self, mark: char) -> bool {
        self.dead == Some(mark) || self.live.is_some_and(|live| self.are_alike(live, mark))
    }

    /// Plaintext has always mixed its live marks. Where nothing else is dead, one of two marks must be.
    fn are_alike(self, live: char, mark: char) -> bool {
        let are_both_in = |family: &str| family.contains(live) && family.contains(mark);
        live == mark || self.dead.is_some_and(is_faint) && (are_both_in("Oo*") || are_both_in("Xx"))
    }

    /// Whether a cell is live. Its mark becomes the picture's if that has none of the kind yet.
    pub fn read(&mut self, found: char) -> Result<bool, Fault> {
        if found == BLANK || self.dead == Some(found) {
            return Ok(false);
        }
        if self.has(found) {
            return Ok(true);
        }
        if !is_mark(found) {
            return Err(stray(found));
        }
        let is_live = !is_faint(found);
        match *if is_live { &mut self.live } else { &mut self.dead }.get_or_insert(found) {
            other if other == found => Ok(is_live),
            other if is_live => Err(Fault::RivalMarks { found, other }),
            _ => Err(stray(found)),
        }
    }
}

pub fn stray(found: char) -> Fault {
    Fault::Character { found, format: "a plaintext", expected: "one mark for dead cells and one for live ones" }
}
