//! What a rule does with each of the 512 ways to fill a square of 3×3 cells.

/// Nine cells as bits: north-west is bit 8, and so on row by row to south-east, which is bit 0. It is Golly's order.
pub type Square = u16;

pub const MIDDLE: Square = 1 << 4;
pub const FULL: Square = 0x1FF;

/// Which of the eight cells around one are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    Moore,
    /// Without north-east and south-west.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    pub const fn cells(self) -> Square {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub const fn size(self) -> u32 {
        self.cells().count_ones()
    }
}

/// The places of a square's cells, counted from its middle.
pub fn offsets(square: Square) -> impl Iterator<Item = (i32, i32)> {
    (0..9).filter(move |place| square >> (8 - place) & 1 == 1).map(|place| (place % 3 - 1, place / 3 - 1))
}

/// The square with just this cell.
pub fn square_of((x, y): (i32, i32)) -> Square {
    1 << (4 - 3 * y - x)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

/// Bit n of each mask stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Table {
    pub fn from_fn(lives: impl Fn(Square) -> bool) -> Self {
        let mut words = [0; 8];
        for square in (0..=FULL).filter(|&square| lives(square)) {
            words[usize::from(square / 64)] |= 1 << (square % 64);
        }
        Self(words)
    }

    pub const fn of_counts(counts: Counts, neighbourhood: Neighbourhood) -> Self {
        let mut words = [0; 8];
        let mut square = 0;
        while square <= FULL {
            let mask = if square & MIDDLE == 0 { counts.birth } else { counts.survival };
            let lives = mask >> (square & neighbourhood.cells()).count_ones() & 1;
            words[square as usize / 64] |= (lives as u64) << (square % 64);
            square += 1;
        }
        Self(words)
    }

    /// Whether the middle cell is alive next.
    pub fn get(&self, square: Square) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }

    /// Bit n stands for square n.
    pub fn words(&self) -> [u64; 8] {
        self.0
    }

    /// Its counts, if it only counts the cells of that neighbourhood.
    pub fn counts(&self, neighbourhood: Neighbourhood) -> Option<Counts> {
        let mut counts = Counts { birth: 0, survival: 0 };
        let mut square = neighbourhood.cells();
        for count in (0..=neighbourhood.size()).rev() {
            counts.birth |= u16::from(self.get(square)) << count;
            counts.survival |= u16::from(self.get(square | MIDDLE)) << count;
            square &= square.wrapping_sub(1);
        }
        (Self::of_counts(counts, neighbourhood) == *self).then_some(counts)
    }

    /// With rows and columns exchanged.
    pub fn transposed(self) -> Self {
        Self::from_fn(|square| self.get(offsets(square).map(|(x, y)| square_of((y, x))).sum()))
    }

    /// With the opposite result for every square.
    pub fn with_output_inverted(self) -> Self {
        Self(self.0.map(|word| !word))
    }

    /// With the result of the opposite square for each.
    pub fn with_input_inverted(self) -> Self {
        Self(std::array::from_fn(|index| self.0[7 - index].reverse_bits()))
    }
}
