//! Random boards. A seed gives the same soup on every machine, engine and release.

use std::{fmt, hash::BuildHasher, str::FromStr};

use super::{Board, OutOfMemory, Size, board::last_word_mask};

const NOT_A_DENSITY: &str = "write the share of live cells as a percentage from 0 to 100, such as 37.5";

/// The share of live cells. It keeps the percentage that was asked for, though a soup is drawn in 256ths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Density {
    percent: f64,
}

/// The percentage is never NaN.
impl Eq for Density {}

impl Density {
    pub fn from_percent(percent: f64) -> Self {
        Self { percent: if percent > 0.0 { percent.min(100.0) } else { 0.0 } }
    }

    /// Refuses what [`Density::from_percent`] would bring within range.
    pub fn checked(percent: f64) -> Result<Self, &'static str> {
        if (0.0..=100.0).contains(&percent) { Ok(Self::from_percent(percent)) } else { Err(NOT_A_DENSITY) }
    }

    pub fn percent(self) -> f64 {
        self.percent
    }

    pub fn in_256ths(self) -> u32 {
        (self.percent * 256.0 / 100.0 + 0.5) as u32
    }
}

impl fmt::Display for Density {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.percent)
    }
}

impl FromStr for Density {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::checked(text.trim().trim_end_matches('%').parse().map_err(|_| NOT_A_DENSITY)?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    pub density: Density,
    pub seed: u32,
}

/// A quick hash in which every bit affects every other.
#[inline(always)]
pub const fn mix(mut value: u32) -> u32 {
    value = (value ^ value >> 16).wrapping_mul(0x7FEB_352D);
    value = (value ^ value >> 15).wrapping_mul(0x846C_A68B);
    value ^ value >> 16
}

impl Soup {
    /// For a soup that is given no size.
    pub const USUAL_SIZE: Size = Size::square(1024);

    pub const fn half(seed: u32) -> Self {
        Self { density: Density { percent: 50.0 }, seed }
    }

    pub fn fresh_seed() -> u32 {
        std::hash::RandomState::new().hash_one(()) as u32
    }

    pub fn board(self, size: Size) -> Result<Board, OutOfMemory> {
        Board::from_rows(size, |y, row| self.fill_row(size.width, y, row))
    }

    /// Overwrites one plain row of `width.div_ceil(64)` words. `shaders/step/soup.wgsl` does the same.
    ///
    /// Each cell draws a byte, one bit from each of eight hashed planes, and lives if that is below the
    /// density. The comparison runs on 32 cells at once, from the lowest plane that can affect it.
    pub fn fill_row(self, width: u32, y: u32, row: &mut [u64]) {
        let threshold = self.density.in_256ths();
        let words: &mut [u32] = bytemuck::cast_slice_mut(row);
        words.fill(if threshold == 256 { u32::MAX } else { 0 });
        for plane in threshold.trailing_zeros()..8 {
            let key = mix(self.seed.wrapping_add(0x9E37_79B9_u32.wrapping_mul(plane + 1)));
            let row_key = mix(y.wrapping_add(key));
            for (index, below) in words.iter_mut().enumerate() {
                let zeros = !mix(mix(row_key.wrapping_add(index as u32)) ^ key);
                *below = if threshold >> plane & 1 == 1 { *below | zeros } else { *below & zeros };
            }
        }
        if let Some(last) = row.last_mut() {
            *last &= last_word_mask(width);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn densities_round_halves_up_and_reach_both_ends() {
        assert_eq!("0.1953125".parse().map(Density::in_256ths), Ok(1));
        assert_eq!("0.195".parse().map(Density::in_256ths), Ok(0));
        for text in ["-1", "100.1", "NaN", "half"] {
            assert!(text.parse::<Density>().is_err());
        }
        let population = |percent| {
            let soup = Soup { density: Density::from_percent(percent), seed: 1 };
            soup.board(Size::new(70, 3)).unwrap().population()
        };
        assert_eq!((population(0.0), population(100.0)), (0, 210));
    }
}
