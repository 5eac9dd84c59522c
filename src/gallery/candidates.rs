//! Random rules of one family, drawn from the part of it where the lively ones are.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use crate::{
    rule::{Family, LongRange, Neighbourhood, Outline, Rule, arrangements},
    world::mix,
};

/// For each count of neighbours from 0, the chance in percent that a rule has it for birth, and for survival.
struct Odds {
    neighbourhood: Neighbourhood,
    /// Each way for the neighbours to stand is drawn by itself.
    by_letter: bool,
    birth: &'static [u32],
    survival: &'static [u32],
}

const LIFE_LIKE: Odds = Odds {
    neighbourhood: Neighbourhood::Moore,
    by_letter: false,
    birth: &[15, 0, 5, 85, 25, 35, 45, 50, 50],
    survival: &[40, 40, 55, 45, 45, 45, 45, 50, 50],
};
const GENERATIONS: Odds =
    Odds { birth: &[0, 0, 45, 60, 45, 40, 45, 50, 50], survival: &[30, 35, 45, 55, 55, 50, 45, 50, 50], ..LIFE_LIKE };
const ISOTROPIC: Odds = Odds {
    neighbourhood: Neighbourhood::Moore,
    by_letter: true,
    birth: &[0, 0, 15, 80, 10, 15, 20, 20, 20],
    survival: &[15, 15, 75, 80, 15, 15, 20, 20, 20],
};
const HEXAGONAL: Odds = Odds {
    neighbourhood: Neighbourhood::Hexagonal,
    by_letter: true,
    birth: &[0, 0, 60, 40, 35, 35, 35],
    survival: &[25, 30, 45, 45, 45, 40, 40],
};
/// With four neighbours, nothing spreads without B0 or B1.
const VON_NEUMANN: Odds = Odds {
    neighbourhood: Neighbourhood::VonNeumann,
    by_letter: false,
    birth: &[50, 50, 50, 50, 50],
    survival: &[50, 50, 50, 50, 50],
};

pub struct Candidates {
    family: Family,
    dice: u32,
}

impl Candidates {
    pub fn new(family: Family, seed: u32) -> Self {
        Self { family, dice: mix(seed) }
    }

    /// Nothing, if the dice gave one that has a name or belongs to another family.
    pub fn draw(&mut self) -> Option<Rule> {
        let spelling = match self.family {
            Family::LifeLike => self.lists(&LIFE_LIKE),
            Family::Isotropic => self.lists(&ISOTROPIC),
            Family::Generations => format!("{}/{}", self.lists(&GENERATIONS), 3 + self.roll(10)),
            Family::Hexagonal => self.lists(&HEXAGONAL) + "H",
            Family::VonNeumann => self.lists(&VON_NEUMANN) + "V",
            Family::LargerThanLife => self.long_range(),
            Family::Map => self.map(),
            // The odd ones would fill empty rows.
            Family::Elementary => format!("W{}", 2 * self.roll(128)),
        };
        spelling.parse().ok().filter(|rule: &Rule| rule.family() == self.family && rule.name().is_none())
    }

    fn roll(&mut self, sides: u32) -> u32 {
        self.dice = self.dice.wrapping_add(1);
        mix(self.dice) % sides
    }

    fn lists(&mut self, odds: &Odds) -> String {
        format!("B{}/S{}", self.list(odds, odds.birth), self.list(odds, odds.survival))
    }

    fn list(&mut self, odds: &Odds, chances: &[u32]) -> String {
        let mut list = String::new();
        for (count, &chance) in (0..).zip(chances) {
            let all = arrangements(odds.neighbourhood, count).map(|(letter, _)| letter).filter(|_| odds.by_letter);
            let letters: String = all.clone().filter(|_| self.roll(100) < chance).collect();
            if !letters.is_empty() || all.count() == 0 && self.roll(100) < chance {
                list += &format!("{count}{letters}");
            }
        }
        list
    }

    fn map(&mut self) -> String {
        const MIDDLE: u32 = 1 << 4;
        let mut bytes = [0_u8; 64];
        for square in 0..512_u32 {
            let chances = if square & MIDDLE == 0 { ISOTROPIC.birth } else { ISOTROPIC.survival };
            let lives = self.roll(100) < chances[(square & !MIDDLE).count_ones() as usize];
            bytes[square as usize / 8] |= u8::from(lives) << (7 - square % 8);
        }
        format!("MAP{}", STANDARD_NO_PAD.encode(bytes))
    }

    /// With spans near those of Bosco's rule, as shares of the neighbourhood.
    fn long_range(&mut self) -> String {
        let range = 3 + self.roll(4);
        let outline = Outline::ALL[self.roll(3) as usize];
        let cells = LongRange { range, outline, counts_middle: true, survival: [0; 2], birth: [0; 2] }.cells();
        let birth = 20 + self.roll(14);
        let survival = birth - 5 + self.roll(8);
        let [born_from, born_to, lives_from, lives_to] =
            [birth, birth + 6 + self.roll(8), survival, survival + 14 + self.roll(12)].map(|share| cells * share / 100);
        format!("R{range},C0,M1,S{lives_from}..{lives_to},B{born_from}..{born_to},N{}", outline.letter())
    }
}
