//! A rule as files spell it, with Golly's suffix for a bounded grid: `B3/S23:T40,30`.

use std::{fmt, io};

use super::{Fault, error::excerpt, scan::is_digits, states::States};
use crate::{
    rule::{Family, Rule},
    world::{Edges, Size},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub rule: Rule,
    pub grid: Option<(Size, Edges)>,
    pub states: States,
}

impl Setting {
    pub fn new(rule: Rule, grid: Option<(Size, Edges)>) -> Self {
        Self { rule, grid, states: States::of(rule, None) }
    }

    /// Refuses a grid that would be read back as another.
    pub fn check_grid(self) -> io::Result<()> {
        let least = least_side(self.rule);
        match self.grid {
            Some((size, _)) if u64::from(size.width.min(size.height)) < least => Err(io::Error::other(format!(
                "under this rule a file's grid has sides of {least} or more, and the board is {size}; enlarge it"
            ))),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        match self.grid {
            Some((size, Edges::Wrap)) => write!(f, ":T{},{}", size.width, size.height),
            Some((size, Edges::Dead)) => write!(f, ":P{},{}", size.width, size.height),
            None => Ok(()),
        }
    }
}

pub fn parse_setting(text: &str) -> Result<Setting, Fault> {
    let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
    let (rule, markers) = Rule::with_markers(rule)?;
    Ok(Setting { rule, grid: parse_grid(suffix, least_side(rule))?, states: States::of(rule, markers) })
}

/// Golly enlarges a smaller grid under Larger than Life.
fn least_side(rule: Rule) -> u64 {
    if rule.family() == Family::LargerThanLife { 2 * u64::from(rule.range()) } else { 0 }
}

fn parse_grid(suffix: &str, least_side: u64) -> Result<Option<(Size, Edges)>, Fault> {
    let malformed = || Fault::GridSpelling(excerpt(suffix));
    let refuse = |shape| Err(Fault::GridShape { shape });
    let spelling = suffix.split_whitespace().collect::<String>().to_ascii_uppercase();
    let edges = match spelling.chars().next() {
        None => return Ok(None),
        Some('T') => Edges::Wrap,
        Some('P') => Edges::Dead,
        Some('K') => return refuse("a Klein bottle"),
        Some('C') => return refuse("a cross-surface"),
        Some('S') => return refuse("a sphere"),
        Some(_) => return Err(malformed()),
    };
    let side = |text: &str| {
        let (length, shift) = text.split_once(['+', '-']).unwrap_or((text, "0"));
        if !is_digits(length) || !is_digits(shift) {
            Err(malformed())
        } else if shift.bytes().any(|digit| digit != b'0') {
            Err(Fault::GridShape { shape: "a shifted torus" })
        } else {
            length.parse().map_err(|_| Fault::number_too_large(length, "grid"))
        }
    };
    // As in Golly, one side makes a square, and a side of 0 is endless.
    let sides = &spelling[1..];
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (side(width)?, side(height)?) {
        (0, 0) => Ok(None),
        (0, _) | (_, 0) => refuse("an endless tube or strip, with a side of 0"),
        (width, height) => {
            let size = Size::playable(least_side.max(width), least_side.max(height));
            Ok(Some((size.map_err(Fault::GridSize)?, edges)))
        }
    }
}
