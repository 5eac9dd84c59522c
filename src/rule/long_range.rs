//! Larger than Life: rules that count the live cells within some distance.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outline {
    Square,
    Diamond,
    /// The cells that are nearer than the range and a half.
    Circle,
}

impl Outline {
    pub const ALL: [Self; 3] = [Self::Square, Self::Diamond, Self::Circle];

    /// In a rule's spelling.
    pub fn letter(self) -> char {
        match self {
            Self::Square => 'M',
            Self::Diamond => 'N',
            Self::Circle => 'C',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LongRange {
    pub range: u32,
    pub outline: Outline,
    /// Whether a live cell counts itself.
    pub counts_middle: bool,
    /// The least and the most, as they are spelled.
    pub survival: [u32; 2],
    pub birth: [u32; 2],
}

impl LongRange {
    pub const MOST_RANGE: u32 = 500;

    /// How far the neighbourhood reaches to either side, so many rows from the middle. They must be within the range.
    pub fn half_width(&self, rows_away: u32) -> u32 {
        match self.outline {
            Outline::Square => self.range,
            Outline::Diamond => self.range - rows_away,
            Outline::Circle => (self.range * (self.range + 1) - rows_away * rows_away).isqrt(),
        }
    }

    /// In the neighbourhood, with the middle one.
    pub fn cells(&self) -> u32 {
        (0..=2 * self.range).map(|row| 2 * self.half_width(row.abs_diff(self.range)) + 1).sum()
    }

    /// The totals of the whole neighbourhood, the middle included, at which a live or a dead cell is alive next.
    pub fn totals(&self, is_alive: bool) -> RangeInclusive<u32> {
        let [least, most] = if is_alive { self.survival } else { self.birth };
        let uncounted = u32::from(is_alive && !self.counts_middle);
        least + uncounted..=most + uncounted
    }

    /// Of every cell in the neighbourhood, the middle included.
    pub(super) fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
        let range = self.range as i32;
        (-range..=range).flat_map(move |y| {
            let half = self.half_width(y.unsigned_abs()) as i32;
            (-half..=half).map(move |x| (x, y))
        })
    }
}
