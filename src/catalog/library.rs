//! The library's patterns, and finding one by name.

use super::small;
use crate::world::{Board, Pattern, Provenance, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Methuselah,
}

impl Family {
    pub const ALL: [Family; 5] = [Self::StillLife, Self::Oscillator, Self::Spaceship, Self::Gun, Self::Methuselah];

    pub fn title(self) -> &'static str {
        match self {
            Self::StillLife => "Still lifes",
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Gun => "Guns",
            Self::Methuselah => "Methuselahs",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::StillLife => "Shapes that never change.",
            Self::Oscillator => "Shapes that go through the same steps again and again, on the spot.",
            Self::Spaceship => "Shapes that travel across the board.",
            Self::Gun => "Shapes that fire one spaceship after another.",
            Self::Methuselah => "Tiny shapes that take a very long time to calm down.",
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// What `--pattern` calls it.
    pub name: &'static str,
    pub title: &'static str,
    pub family: Family,
    /// The generations until it has its shape again. A methuselah never does.
    pub period: Option<u32>,
    pub facts: &'static str,
    /// For a methuselah, a board on which it calms down from the middle with nothing near an edge.
    pub roomy_board: Option<Size>,
    min_side: u32,
    picture: &'static str,
}

impl Entry {
    pub fn pattern(&self) -> Pattern {
        Pattern {
            cells: self.cells(),
            name: Some(self.title.to_owned()),
            provenance: Provenance::Preset,
            ..Pattern::default()
        }
    }

    /// The pattern's box.
    pub fn cells(&self) -> Board {
        small::drawn(self.picture)
    }

    /// The board that it needs to work. It is square, so the pattern may be turned.
    pub fn min_board(&self) -> Size {
        Size::square(self.min_side)
    }

    /// The warning that goes with a methuselah's facts.
    pub fn caveat(&self) -> Option<String> {
        let size = self.roomy_board?;
        Some(format!("These numbers hold with no edges, or from the middle of a {size} board."))
    }
}

pub const LIBRARY: [Entry; 16] = [
    Entry {
        name: "block",
        title: "Block",
        family: Family::StillLife,
        period: Some(1),
        facts: "Four cells in a square. Each has exactly three neighbours, so nothing ever changes. It is the \
                commonest still life of all.",
        roomy_board: None,
        min_side: 4,
        picture: include_str!("../../assets/patterns/block.cells"),
    },
    Entry {
        name: "beehive",
        title: "Beehive",
        family: Family::StillLife,
        period: Some(1),
        facts: "Six cells with six sides, like a piece of honeycomb. Each cell has two neighbours, just enough to \
                stay alive.",
        roomy_board: None,
        min_side: 6,
        picture: include_str!("../../assets/patterns/beehive.cells"),
    },
    Entry {
        name: "loaf",
        title: "Loaf",
        family: Family::StillLife,
        period: Some(1),
        facts: "Seven cells in the shape of a loaf of bread. It never changes, so it never goes stale.",
        roomy_board: None,
        min_side: 6,
        picture: include_str!("../../assets/patterns/loaf.cells"),
    },
    Entry {
        name: "boat",
        title: "Boat",
        family: Family::StillLife,
        period: Some(1),
        facts: "The only still life with five cells. Rub out the cell in its corner and you have a tub.",
        roomy_board: None,
        min_side: 5,
        picture: include_str!("../../assets/patterns/boat.cells"),
    },
    Entry {
        name: "tub",
        title: "Tub",
        family: Family::StillLife,
        period: Some(1),
        facts: "Four cells around a hole. The hole has four neighbours, one too many for a cell to be born there.",
        roomy_board: None,
        min_side: 5,
        picture: include_str!("../../assets/patterns/tub.cells"),
    },
    Entry {
        name: "blinker",
        title: "Blinker",
        family: Family::Oscillator,
        period: Some(2),
        facts: "The smallest oscillator: three cells that stand up, lie down and are back where they began every 2 \
                generations.",
        roomy_board: None,
        min_side: 5,
        picture: include_str!("../../assets/patterns/blinker.cells"),
    },
    Entry {
        name: "toad",
        title: "Toad",
        family: Family::Oscillator,
        period: Some(2),
        facts: "Six cells that puff out and in like a toad's throat. It is back every 2 generations.",
        roomy_board: None,
        min_side: 6,
        picture: include_str!("../../assets/patterns/toad.cells"),
    },
    Entry {
        name: "beacon",
        title: "Beacon",
        family: Family::Oscillator,
        period: Some(2),
        facts: "Two blocks that touch at their corners. The middle flashes off and on, so it has 8 cells, then 6, \
                and is back every 2 generations.",
        roomy_board: None,
        min_side: 6,
        picture: include_str!("../../assets/patterns/beacon.cells"),
    },
    Entry {
        name: "pulsar",
        title: "Pulsar",
        family: Family::Oscillator,
        period: Some(3),
        facts: "A big star that beats like a heart. It has 48 cells, then 56, then 72, and is back every 3 \
                generations.",
        roomy_board: None,
        min_side: 17,
        picture: include_str!("../../assets/patterns/pulsar.cells"),
    },
    Entry {
        name: "pentadecathlon",
        title: "Pentadecathlon",
        family: Family::Oscillator,
        period: Some(15),
        facts: "These 12 cells stretch and shrink, and take 15 generations to come back. The start of its name is \
                Greek for fifteen.",
        roomy_board: None,
        min_side: 18,
        picture: include_str!("../../assets/patterns/pentadecathlon.cells"),
    },
    Entry {
        name: "glider",
        title: "Glider",
        family: Family::Spaceship,
        period: Some(4),
        facts: "The smallest spaceship. Its five cells wriggle one cell along a diagonal every 4 generations.",
        roomy_board: None,
        min_side: 6,
        picture: include_str!("../../assets/patterns/glider.cells"),
    },
    Entry {
        name: "lwss",
        title: "Lightweight spaceship",
        family: Family::Spaceship,
        period: Some(4),
        facts: "Nine cells that fly in a straight line, two cells every 4 generations. That is twice as fast as a \
                glider.",
        roomy_board: None,
        min_side: 9,
        picture: include_str!("../../assets/patterns/lwss.cells"),
    },
    Entry {
        name: "gosper-gun",
        title: "Gosper glider gun",
        family: Family::Gun,
        period: Some(30),
        facts: "These 36 cells fire a new glider every 30 generations. Bill Gosper found the gun in 1970, and it \
                proved that a pattern can grow for ever.",
        roomy_board: None,
        min_side: 48,
        picture: include_str!("../../assets/patterns/gosper-gun.cells"),
    },
    Entry {
        name: "r-pentomino",
        title: "R-pentomino",
        family: Family::Methuselah,
        period: None,
        facts: "Only five cells, yet they boil and bubble until generation 1,103. By then there are 116 cells, and \
                six gliders are flying away.",
        roomy_board: Some(Size::square(1024)),
        min_side: 5,
        picture: include_str!("../../assets/patterns/r-pentomino.cells"),
    },
    Entry {
        name: "acorn",
        title: "Acorn",
        family: Family::Methuselah,
        period: None,
        facts: "From seven cells grows a whole oak tree. It calms down at generation 5,206, with 633 cells.",
        roomy_board: Some(Size::square(4096)),
        min_side: 9,
        picture: include_str!("../../assets/patterns/acorn.cells"),
    },
    Entry {
        name: "diehard",
        title: "Diehard",
        family: Family::Methuselah,
        period: None,
        facts: "Seven cells that put up a long fight. At generation 130 the last ones vanish and leave nothing \
                behind.",
        roomy_board: Some(Size::square(48)),
        min_side: 10,
        picture: include_str!("../../assets/patterns/diehard.cells"),
    },
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the library has no pattern called {name:?}; did you mean {}? `petri patterns` lists them all",
    .nearest.join(" or ")
)]
pub struct UnknownPattern {
    pub name: String,
    /// One to three library names, the most alike first.
    pub nearest: Vec<&'static str>,
}

/// Finds a pattern by its name or title, in any case, with or without hyphens, spaces or underscores.
pub fn find(name: &str) -> Result<&'static Entry, UnknownPattern> {
    let wanted = bare(name);
    let found = LIBRARY.iter().find(|entry| bare(entry.name) == wanted || bare(entry.title) == wanted);
    found.ok_or_else(|| UnknownPattern { name: name.to_owned(), nearest: nearest_names(&wanted) })
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}

fn nearest_names(wanted: &str) -> Vec<&'static str> {
    // Comparing with each word too lets "gun" find the gun.
    let likeness = |entry: &Entry| {
        let words = entry.title.split([' ', '-']).filter(|word| word.len() > 1);
        let spellings = [entry.name, entry.title].into_iter().chain(words);
        spellings.map(|spelling| strsim::jaro_winkler(wanted, &bare(spelling))).fold(0.0, f64::max)
    };
    let mut ranked = LIBRARY.each_ref().map(|entry| (likeness(entry), entry.name));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let nearly_best = ranked[0].0 - 0.1;
    ranked.iter().take(3).filter(|(likeness, _)| *likeness >= nearly_best).map(|(_, name)| *name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Edges, Point, Rect};

    fn run(name: &str, size: Size, edges: Edges, last_generation: usize) -> Vec<Board> {
        small::generations(find(name).unwrap().cells().centred_on(size), edges).take(last_generation + 1).collect()
    }

    #[test]
    fn each_pattern_has_its_cells_in_a_tight_box() {
        let populations = LIBRARY.each_ref().map(|entry| entry.cells().population());
        assert_eq!(populations, [4, 6, 7, 5, 4, 3, 6, 8, 48, 12, 5, 9, 36, 5, 7, 7]);
        for entry in &LIBRARY {
            let cells = entry.cells();
            assert_eq!(cells.bounding_box(), Some(cells.size().rect()), "{}", entry.name);
            assert!(entry.min_board().holds(cells.size()), "{}", entry.name);
        }
    }

    #[test]
    fn still_lifes_and_oscillators_keep_their_periods_on_their_smallest_boards() {
        for (entry, period) in LIBRARY.iter().zip([1, 1, 1, 1, 1, 2, 2, 2, 3, 15]) {
            assert_eq!(entry.period, Some(period as u32));
            for edges in [Edges::Wrap, Edges::Dead] {
                let boards = run(entry.name, entry.min_board(), edges, period);
                let first_return = (1..=period).find(|&generation| boards[generation] == boards[0]);
                assert_eq!(first_return, Some(period), "{} with {edges:?} edges", entry.name);
            }
        }
    }

    #[test]
    fn the_beacon_and_the_pulsar_change_their_populations() {
        let populations =
            |name| run(name, Size::square(24), Edges::Dead, 2).into_iter().map(|board| board.population());
        assert!(populations("beacon").eq([8, 6, 8]));
        assert!(populations("pulsar").eq([48, 56, 72]));
    }

    #[test]
    fn spaceships_move_as_stated_on_their_smallest_boards() {
        for (name, shift) in [("glider", Point::new(1, 1)), ("lwss", Point::new(2, 0))] {
            let size = find(name).unwrap().min_board();
            let boards = run(name, size, Edges::Wrap, 4);
            assert_eq!(boards[4], boards[0].reframed(size, shift).unwrap());
        }
    }

    #[test]
    fn the_gun_fires_one_glider_every_30_generations_on_48_by_48() {
        let gun = find("gosper-gun").unwrap();
        assert_eq!(gun.min_board(), Size::square(48));
        let boards = run(gun.name, gun.min_board(), Edges::Wrap, 60);
        let home: Rect = boards[0].bounding_box().unwrap();
        let at_home = |generation: &usize| boards[*generation].cropped(home).unwrap() == gun.cells();
        assert_eq!((0..=60).filter(at_home).collect::<Vec<_>>(), [0, 30, 60]);
        assert_eq!([boards[30].population(), boards[60].population()], [41, 46]);
    }

    #[test]
    fn diehard_is_gone_at_130_on_its_roomy_board() {
        let boards = run("diehard", find("diehard").unwrap().roomy_board.unwrap(), Edges::Dead, 130);
        assert_eq!(boards.iter().position(|board| board.population() == 0), Some(130));
    }

    #[test]
    fn exactly_the_methuselahs_have_a_caveat() {
        for entry in &LIBRARY {
            assert_eq!(entry.caveat().is_some(), entry.family == Family::Methuselah, "{}", entry.name);
        }
    }

    #[test]
    fn names_are_found_however_they_are_spaced() {
        for name in ["gosper-gun", "Gosper Gun", "GOSPER_GUN", "Gosper glider gun"] {
            assert_eq!(find(name).unwrap().name, "gosper-gun");
        }
    }

    #[test]
    fn a_mistyped_name_gets_the_nearest() {
        for (typed, meant) in
            [("glidr", "glider"), ("gun", "gosper-gun"), ("spaceship", "lwss"), ("pentomino", "r-pentomino")]
        {
            assert_eq!(find(typed).unwrap_err().nearest[0], meant);
        }
        assert!(find("plusar").unwrap_err().to_string().contains("did you mean pulsar?"));
        assert!(!find("").unwrap_err().nearest.is_empty());
    }
}
