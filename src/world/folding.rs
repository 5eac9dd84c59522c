//! Symmetric soups of any size and density.

use super::{Board, Cell, OutOfMemory, Pattern, Point, Provenance, Size, Soup};

/// How one part of a soup is copied to fill the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Folding {
    #[default]
    None,
    Mirror,
    HalfTurn,
    QuarterTurn,
    TwoMirrors,
    Kaleidoscope,
}

impl Folding {
    pub const ALL: [Self; 6] =
        [Self::None, Self::Mirror, Self::HalfTurn, Self::QuarterTurn, Self::TwoMirrors, Self::Kaleidoscope];

    pub fn title(self) -> &'static str {
        match self {
            Self::None => "No symmetry",
            Self::Mirror => "Mirror",
            Self::HalfTurn => "Half turn",
            Self::QuarterTurn => "Quarter turn",
            Self::TwoMirrors => "Two mirrors",
            Self::Kaleidoscope => "Kaleidoscope",
        }
    }

    /// One that exchanges rows and columns fills the largest square within the size.
    pub fn fills(self, size: Size) -> Size {
        let needs_a_square = matches!(self, Self::QuarterTurn | Self::Kaleidoscope);
        if needs_a_square { Size::square(size.width.min(size.height)) } else { size }
    }

    fn soup(self, soup: Soup, size: Size) -> Result<Board, OutOfMemory> {
        let size = self.fills(size);
        let half = |side: u32| side.div_ceil(2);
        let drawn = soup.board(match self {
            Self::None => return soup.board(size),
            Self::Mirror => Size::new(half(size.width), size.height),
            Self::HalfTurn => Size::new(size.width, half(size.height)),
            Self::QuarterTurn | Self::TwoMirrors | Self::Kaleidoscope => Size::new(half(size.width), half(size.height)),
        })?;
        let mut board = Board::new(size)?;
        for cell in drawn.live_cells() {
            let copies = self.copies(cell, size);
            // Of the drawn cells that are copies of each other, only one counts, or the soup would be denser there.
            let mut drawn_copies = copies.iter().filter(|&&copy| Point::from(copy).on(drawn.size()).is_some());
            if drawn_copies.all(|copy| (copy.y, copy.x) >= (cell.y, cell.x)) {
                copies.into_iter().for_each(|copy| board.set(copy, true));
            }
        }
        Ok(board)
    }

    /// With the cell itself, and some more than once.
    fn copies(self, Cell { x, y }: Cell, size: Size) -> [Cell; 8] {
        let far_x = size.width - 1 - x;
        let far_y = size.height - 1 - y;
        let mirrored = [(x, y), (far_x, y), (x, far_y), (far_x, far_y)];
        let (copies, more) = match self {
            Self::None => ([(x, y); 4], None),
            Self::Mirror => ([(x, y), (far_x, y), (x, y), (x, y)], None),
            Self::HalfTurn => ([(x, y), (far_x, far_y), (x, y), (x, y)], None),
            Self::QuarterTurn => ([(x, y), (far_y, x), (far_x, far_y), (y, far_x)], None),
            Self::TwoMirrors => (mirrored, None),
            Self::Kaleidoscope => (mirrored, Some(mirrored.map(|(x, y)| (y, x)))),
        };
        let both = [copies, more.unwrap_or(copies)];
        std::array::from_fn(|index| Cell::new(both[index / 4][index % 4].0, both[index / 4][index % 4].1))
    }

    /// Its name says how it was made, since a seed alone does not give it again.
    pub fn pattern(self, soup: Soup, size: Size) -> Result<Pattern, OutOfMemory> {
        let name = Some(format!("{} soup, {}, seed {}", self.title(), soup.density, soup.seed));
        Ok(Pattern { cells: self.soup(soup, size)?, name, provenance: Provenance::Preset, ..Pattern::default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Density;

    #[test]
    fn each_has_just_its_own_symmetries_and_the_density_asked_for() {
        let soup = Soup { density: Density::from_percent(25.0), seed: 3 };
        let expected = [
            [false, false, false, false],
            [true, false, false, false],
            [false, false, true, false],
            [false, false, true, true],
            [true, true, true, false],
            [true, true, true, true],
        ];
        for (folding, expected) in Folding::ALL.into_iter().zip(expected) {
            for size in [Size::new(200, 171), Size::new(131, 180), Size::square(150)] {
                let board = folding.soup(soup, size).unwrap();
                let turned = board.rotated().unwrap();
                let images = [board.mirrored().unwrap(), board.upturned().unwrap(), turned.rotated().unwrap(), turned];
                assert_eq!(images.map(|image| image == board), expected, "{folding:?} {size}");
                let percent = 100 * board.population() / board.size().cells();
                assert!((23..27).contains(&percent), "{folding:?} {size}: {percent}%");
            }
        }
    }
}
