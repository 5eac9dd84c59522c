//! The symmetries that a soup can have, under the names that apgsearch and Catagolue give them.

use std::{fmt, str::FromStr};

use super::Point;

/// C is for turns alone, and D for mirrors. The first digit counts the copies of each cell. The last says whether the
/// centre is in a cell (1), between two (2) or between four (4), and + or x how the mirrors lie.
const NAMES: [&str; 16] = [
    "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2", "D4_+4", "D4_x1",
    "D4_x4", "D8_1", "D8_4",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SoupSymmetry(usize);

impl SoupSymmetry {
    pub const NONE: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }

    /// Whether a mirror lies along the diagonal through (0, 0).
    pub fn has_diagonal_mirror(self) -> bool {
        self.name().contains('x') || self.name().starts_with("D8")
    }

    /// A cell and all its copies, some perhaps twice. The centre is at (0, 0), or on its left or upper side.
    pub fn copies(self, Point { x, y }: Point) -> Vec<Point> {
        let name = self.name();
        let (gap_x, gap_y) = match name {
            "D2_+2" => (0, 1),
            _ if name.ends_with('2') => (1, 0),
            _ if name.ends_with('4') => (1, 1),
            _ => (0, 0),
        };
        let flip_x = |x: i64| -gap_x - x;
        let flip_y = |y: i64| -gap_y - y;
        let mut copies = match &name[..name.len().min(4)] {
            "C1" | "D2_x" => vec![(x, y)],
            "C2_1" | "C2_2" | "C2_4" | "D4_x" => vec![(x, y), (flip_x(x), flip_y(y))],
            "C4_1" | "C4_4" => vec![(x, y), (y, flip_y(x)), (flip_x(x), flip_y(y)), (flip_x(y), x)],
            "D2_+" => vec![(x, y), (x, flip_y(y))],
            _ => vec![(x, y), (x, flip_y(y)), (flip_x(x), y), (flip_x(x), flip_y(y))],
        };
        if self.has_diagonal_mirror() {
            copies.extend(copies.clone().into_iter().map(|(x, y)| (y, x)));
        }
        copies.into_iter().map(|(x, y)| Point::new(x, y)).collect()
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for SoupSymmetry {
    type Err = String;

    /// A group alone, such as `D8`, stands for the first of its kinds.
    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |symmetry: &Self| {
            let name = symmetry.name();
            [name, &name[..2]].iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        Self::all().find(is_named).ok_or_else(|| format!("the symmetries are {}", NAMES.join(", ")))
    }
}
