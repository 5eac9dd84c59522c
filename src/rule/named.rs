//! The rules that have names.

use super::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    pub description: &'static str,
}

pub const NAMED_RULES: &[NamedRule] = &[
    named("Life", b"3", b"23", "Conway's rule: soups settle into blocks, blinkers and gliders."),
    named("HighLife", b"36", b"23", "Much like Life, with a small shape that copies itself."),
    named("Day & Night", b"3678", b"34678", "Dead shapes in a live field behave just like live ones in a dead field."),
    named("Seeds", b"2", b"", "No cell survives a step, yet almost anything explodes."),
    named("Maze", b"3", b"12345", "Spreads outwards and freezes into winding passages."),
    named("Mazectric", b"3", b"1234", "Grows mazes with longer, straighter corridors."),
    named("Life without Death", b"3", b"012345678", "Cells never die, so blots spread and send out ladders."),
    named("2x2", b"36", b"125", "Shapes made of 2×2 blocks stay made of blocks."),
    named("Morley", b"368", b"245", "Soups fade quickly and leave slow ships behind."),
    named("Diamoeba", b"35678", b"5678", "Dense soups form solid diamonds with restless borders."),
    named("Replicator", b"1357", b"1357", "Every shape turns into copies of itself."),
    named("Anneal", b"4678", b"35678", "Noise merges into blobs whose borders slowly smooth out."),
    named("Coral", b"3", b"45678", "Grows slowly into a dense, branching crust."),
];

/// Other names for B3/S23. LifeHistory's extra states only mark where cells have been.
const LIFE_ALIASES: [&str; 4] = ["Conway", "Conway's Life", "Game of Life", "LifeHistory"];

const fn named(name: &'static str, birth: &[u8], survival: &[u8], description: &'static str) -> NamedRule {
    NamedRule { name, rule: Rule::from_digits(birth, survival), description }
}

/// `spelling` is in lower case, without spaces.
pub fn by_name(spelling: &str) -> Option<Rule> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&symbol| !" &-_'’".contains(symbol)).map(|letter| letter.to_ascii_lowercase())
    }
    let wanted = spelling.replace("and", "&");
    let names = NAMED_RULES.iter().map(|named| (named.name, named.rule));
    let mut names = names.chain(LIFE_ALIASES.map(|name| (name, Rule::LIFE)));
    names.find(|(name, _)| letters(name).eq(letters(&wanted))).map(|(_, rule)| rule)
}
