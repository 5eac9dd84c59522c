//! The letters that say how a cell's live neighbours stand: Alan Hensel's, and Paul Callahan's for hexagons.

use std::sync::LazyLock;

use super::{
    Symmetry,
    table::{FULL, Neighbourhood, Square},
};

/// Each letter with one of its arrangements, for up to half of the neighbours. More are named for their gaps.
const HENSEL: [&[(char, Square)]; 4] = [
    &[('c', 0o001), ('e', 0o002)],
    &[('a', 0o003), ('c', 0o005), ('e', 0o012), ('i', 0o050), ('k', 0o041), ('n', 0o104)],
    &[
        ('a', 0o013),
        ('c', 0o105),
        ('e', 0o052),
        ('i', 0o007),
        ('j', 0o016),
        ('k', 0o142),
        ('n', 0o015),
        ('q', 0o106),
        ('r', 0o051),
        ('y', 0o141),
    ],
    &[
        ('a', 0o017),
        ('c', 0o505),
        ('e', 0o252),
        ('i', 0o055),
        ('j', 0o152),
        ('k', 0o143),
        ('n', 0o107),
        ('q', 0o146),
        ('r', 0o053),
        ('t', 0o151),
        ('w', 0o116),
        ('y', 0o145),
        ('z', 0o154),
    ],
];
const CALLAHAN: [&[(char, Square)]; 3] =
    [&[], &[('m', 0o012), ('o', 0o003), ('p', 0o050)], &[('m', 0o051), ('o', 0o013), ('p', 0o412)]];

/// The letters for so many neighbours, in alphabetical order, each with one of its arrangements.
pub fn arrangements(neighbourhood: Neighbourhood, count: u32) -> impl Iterator<Item = (char, Square)> + Clone {
    let lists: &[&[(char, Square)]] = match neighbourhood {
        Neighbourhood::Moore => &HENSEL,
        Neighbourhood::Hexagonal => &CALLAHAN,
        Neighbourhood::VonNeumann => &[],
    };
    let gaps = neighbourhood.size().saturating_sub(count);
    let flipped = if gaps < count { neighbourhood.cells() } else { 0 };
    let list = count.min(gaps).checked_sub(1).and_then(|index| lists.get(index as usize)).copied().unwrap_or_default();
    list.iter().map(move |&(letter, square)| (letter, square ^ flipped))
}

/// The letter for the neighbours in a square, if their count has any.
pub fn letter_of(neighbourhood: Neighbourhood, square: Square) -> Option<char> {
    static LETTERS: LazyLock<[Vec<Option<char>>; 3]> = LazyLock::new(|| Neighbourhood::ALL.map(letters_by_square));
    LETTERS[neighbourhood as usize][usize::from(square & neighbourhood.cells())]
}

fn letters_by_square(neighbourhood: Neighbourhood) -> Vec<Option<char>> {
    let mut letters = vec![None; usize::from(FULL) + 1];
    let symmetries =
        if neighbourhood == Neighbourhood::Hexagonal { Symmetry::of_hexagons() } else { Symmetry::of_squares() };
    for (letter, square) in (0..=neighbourhood.size()).flat_map(|count| arrangements(neighbourhood, count)) {
        for symmetry in &symmetries {
            letters[usize::from(symmetry.of_square(square))] = Some(letter);
        }
    }
    letters
}
