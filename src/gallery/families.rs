//! The families of rules, as people are told of them.

use crate::rule::{Family, NAMED_RULES, NamedRule};

pub struct Shelf {
    pub family: Family,
    pub description: &'static str,
}

pub static SHELVES: [Shelf; 8] = [
    Shelf {
        family: Family::LifeLike,
        description: "Like Life, with other numbers of neighbours for birth and for survival.",
    },
    Shelf {
        family: Family::Generations,
        description: "Cells fade through more states before they are gone. Fading cells do not count as neighbours.",
    },
    Shelf {
        family: Family::Isotropic,
        description: "It matters how the neighbours stand, and not only how many there are.",
    },
    Shelf {
        family: Family::LargerThanLife,
        description: "Each cell counts all the live cells for some way around, so shapes are soft and round.",
    },
    Shelf { family: Family::Hexagonal, description: "Each cell has six neighbours, as in a honeycomb." },
    Shelf { family: Family::VonNeumann, description: "Each cell has four neighbours: above, below, left and right." },
    Shelf {
        family: Family::Elementary,
        description: "Each row of cells makes the row below it, so time runs down the board.",
    },
    Shelf {
        family: Family::Map,
        description: "Any table of the nine cells at all, even one that can tell left from right. None has a name yet.",
    },
];

impl Shelf {
    pub fn of(family: Family) -> &'static Self {
        SHELVES.iter().find(|shelf| shelf.family == family).unwrap_or(&SHELVES[0])
    }

    pub fn rules(&self) -> impl Iterator<Item = &'static NamedRule> {
        NAMED_RULES.iter().filter(|named| named.rule.family() == self.family)
    }
}
