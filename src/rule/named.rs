//! The rules that have names.

use std::sync::LazyLock;

use super::Rule;

/// Names at least this alike are offered in place of an unknown one.
const LEAST_LIKENESS: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    pub description: &'static str,
    /// The share of live cells in a soup that shows it well.
    pub soup_percent: f64,
    /// For a rule that grows, the side of a patch of that soup in an empty board.
    pub soup_patch: Option<u32>,
}

/// A name, a spelling, a soup's percentage and patch, and a description.
type Entry = (&'static str, &'static str, f64, Option<u32>, &'static str);

#[rustfmt::skip]
const ENTRIES: &[Entry] = &[
    ("Life", "B3/S23", 37.5, None, "Conway's rule: soups settle into blocks, blinkers and gliders."),
    ("HighLife", "B36/S23", 37.5, None, "Much like Life, with a small shape that copies itself."),
    ("Day & Night", "B3678/S34678", 50.0, None,
        "Dead shapes in a live field behave just like live ones in a dead field."),
    ("Seeds", "B2/S", 37.5, Some(8), "No cell survives a step, yet almost anything explodes."),
    ("Maze", "B3/S12345", 37.5, Some(12), "Spreads outwards and freezes into winding passages."),
    ("Mazectric", "B3/S1234", 37.5, Some(12), "Grows mazes with longer, straighter corridors."),
    ("Life without Death", "B3/S012345678", 25.0, Some(12), "Cells never die, so blots spread and send out ladders."),
    ("2x2", "B36/S125", 37.5, None, "Shapes made of 2×2 blocks stay made of blocks."),
    ("Morley", "B368/S245", 50.0, None, "Soups fade quickly and leave slow ships behind."),
    ("Diamoeba", "B35678/S5678", 48.0, None, "Dense soups form solid diamonds with restless borders."),
    ("Replicator", "B1357/S1357", 50.0, Some(5), "Every shape turns into copies of itself."),
    ("Anneal", "B4678/S35678", 50.0, None, "Noise merges into blobs whose borders slowly smooth out."),
    ("Coral", "B3/S45678", 30.0, None, "Grows slowly into a dense, branching crust."),
    ("Serviettes", "B234/S", 100.0, Some(2), "One block unfolds into an endless series of Persian rugs."),
    ("LongLife", "B345/S5", 20.0, None, "Blobs churn inside their own outlines for a very long time."),

    ("tlife", "B3/S2-i34q", 37.5, None, "Life with two small changes, in which a T flies."),
    ("Just Friends", "B2-a/S12", 25.0, None, "Two cells make a third, unless they stand side by side."),
    ("LeapLife", "B2n3/S23-q", 37.5, None, "Close to Life, with a tiny ship that moves like a knight."),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", 25.0, None,
        "Soups leave specks behind, with small ships flying among them."),

    ("Brian's Brain", "/2/3", 25.0, None, "Cells fire, rest and fire again. Ships stream in all directions."),
    ("Star Wars", "345/2/4", 37.5, None, "Fleets of ships fly between the walls that they build."),
    ("Fireworks", "2/13/21", 1.0, Some(64), "Sparks burst into rings that slowly fade."),
    ("Frogs", "12/34/3", 37.5, None, "Small shapes hop about at many speeds."),
    ("Spirals", "2/234/5", 30.0, None, "Waves curl into turning spirals."),
    ("Lava", "12345/45678/8", 17.0, None, "Glowing pools swell inside their crusts, and run together."),
    ("Bloomerang", "234/34678/24", 50.0, Some(20), "Blooms open outwards and fold back on themselves."),
    ("Banners", "2367/3457/5", 25.0, None, "Rings and ribbons flare up, and leave blocks behind."),
    ("Caterpillars", "124567/378/4", 37.5, None, "Long, slow creatures crawl across the board."),
    ("Sticks", "3456/2/6", 10.0, None, "Builds a lattice of rods, with sparks running along them."),
    ("Transers", "345/26/5", 20.0, None, "Ships lay tracks for other ships to follow."),

    ("Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM", 50.0, None, "Hollow bugs wobble, glide and collide."),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", 46.0, None, "Larger, smoother bugs."),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM", 50.0, None, "Each cell joins the larger side, so noise becomes a map."),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM", 75.0, Some(24), "A growing disc with a honeycomb inside."),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM", 40.0, Some(64), "Grows into a planet with seas and continents."),
    ("Modern Art", "R10,C255,M1,S2..3,B3..3,NM", 30.0, Some(6), "Rectangles in every shade pile up on each other."),
    ("Gnarl", "R1,C0,M1,S1..1,B1..1,NN", 50.0, Some(4), "A few cells grow into a knotted fractal."),

    ("Hex Life", "B2o/S2m34H", 37.5, None, "Paul Callahan's Life for hexagons, with a glider of its own."),
    ("Hex Snowflake", "B1/S0123456H", 100.0, Some(1), "One cell freezes into a snowflake with six arms."),
    ("Hex Oscillators", "B2/S34H", 25.0, None, "Soups fade into small, flickering shapes."),

    ("Fredkin", "B13/S13V", 50.0, Some(5), "With four neighbours, every shape turns into copies of itself."),
    ("Diamonds", "B13/S012V", 100.0, Some(1), "One cell grows into a diamond of lace."),

    ("Rule 30", "W30", 100.0, Some(1), "Each row comes from the one above. One cell makes a triangle of chaos."),
    ("Rule 90", "W90", 100.0, Some(1), "One cell draws Sierpiński's triangle, row by row."),
    ("Rule 110", "W110", 100.0, Some(1), "Stripes and collisions, row by row, that can compute anything."),
];

/// Other names that people use, and the one that each stands for.
const ALIASES: [(&str, &str); 9] = [
    ("Conway", "Life"),
    ("Conway's Life", "Life"),
    ("Game of Life", "Life"),
    ("Move", "Morley"),
    ("Persian Rug", "Serviettes"),
    ("Brain", "Brian's Brain"),
    ("Bosco", "Bosco's rule"),
    ("Bosco's", "Bosco's rule"),
    ("Bugs", "Bosco's rule"),
];

pub static NAMED_RULES: LazyLock<Vec<NamedRule>> = LazyLock::new(|| {
    let named = |&(name, spelling, soup_percent, soup_patch, description): &Entry| {
        Some(NamedRule { name, rule: Rule::spelled(spelling)?, description, soup_percent, soup_patch })
    };
    ENTRIES.iter().filter_map(named).collect()
});

/// Without whatever people leave out or vary.
fn plain(name: &str) -> String {
    name.to_lowercase().replace("and", "&").replace(|symbol: char| " &-_'’".contains(symbol), "")
}

impl Rule {
    pub(super) fn named(text: &str) -> Option<Self> {
        let wanted = plain(text);
        let alias = ALIASES.iter().find(|(alias, _)| plain(alias) == wanted);
        let wanted = alias.map_or(wanted, |(_, name)| plain(name));
        ENTRIES.iter().find(|(name, ..)| plain(name) == wanted).and_then(|(_, spelling, ..)| Self::spelled(spelling))
    }

    /// The name that `text` may be a slip for.
    pub(super) fn name_like(text: &str) -> Option<&'static str> {
        let wanted = plain(text);
        let likenesses =
            ENTRIES.iter().map(|&(name, ..)| (strsim::normalized_damerau_levenshtein(&plain(name), &wanted), name));
        likenesses
            .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, name)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_and_alias_is_found_by_name_and_by_spelling() {
        assert_eq!(NAMED_RULES.len(), ENTRIES.len());
        for named in NAMED_RULES.iter() {
            assert_eq!(named.name.parse(), Ok(named.rule));
            assert_eq!(named.rule.to_string().parse::<Rule>().unwrap().name(), Some(named.name));
        }
        for (alias, name) in ALIASES {
            assert_eq!(alias.parse::<Rule>().unwrap().name(), Some(name));
        }
    }
}
