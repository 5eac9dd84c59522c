//! Reads which cells a scene starts with, and where they live.

use std::{fs::File, io::Read, path::Path, sync::Arc};

use super::keys::{Keys, Mistake, Result};
use crate::{
    catalog,
    engine::EngineError,
    formats::{self, Found, Lettering, Reach, ReadError, Reading, Tracing},
    rule::Rule,
    show::scene::{Cast, Recipe},
    world::{
        Bounds, EdgeChoice, Edges, Folding, Pattern, PlaceError, Plan, PlaneSnapshot, Point, Region, Size, SizeError,
        Soup, Source, Space, Start,
    },
};

pub const KEYS: [&str; 17] = [
    "text",
    "pattern",
    "file",
    "cells",
    "soup",
    "rule",
    "size",
    "edges",
    "seed",
    "patch",
    "symmetry",
    "weather",
    "letter_height",
    "across",
    "threshold",
    "dither",
    "invert",
];
const SOURCES: [&str; 5] = ["text", "pattern", "file", "cells", "soup"];
/// A soup on the plane is made cell by cell as its scene begins.
const MOST_PATCH_CELLS: u64 = 1 << 26;
/// Round a pattern on a board that has no size.
const MARGIN: u32 = 256;

/// What a scene says of its board, whatever is on it.
struct Wishes {
    rule: Option<Rule>,
    size: Option<Size>,
    edges: Option<Edges>,
    is_infinite: bool,
}

impl Wishes {
    fn read(keys: &Keys) -> Result<Self> {
        let setting = keys.read("rule", formats::parse_setting)?;
        let grid = setting.and_then(|setting| setting.grid);
        let choice = keys.parsed("edges")?;
        let edges = match choice {
            Some(EdgeChoice::Bounded(edges)) => Some(edges),
            Some(EdgeChoice::Infinite) | None => grid.map(|(_, edges)| edges),
        };
        let size = keys.parsed("size")?.or(grid.map(|(size, _)| size));
        Ok(Self {
            rule: setting.map(|setting| setting.rule),
            size,
            edges,
            is_infinite: choice == Some(EdgeChoice::Infinite),
        })
    }

    /// Cells are on the plane unless something asks for a board.
    fn want_a_board(&self, cells_need_one: bool) -> bool {
        let fills_the_plane = self.rule.is_some_and(|rule| !rule.keeps_vacuum());
        !self.is_infinite && (self.size.is_some() || self.edges.is_some() || fills_the_plane || cells_need_one)
    }
}

/// A scene's cells, and what its camera must know of them.
pub struct Casting {
    pub cast: Cast,
    pub rule: Rule,
    pub space: Space,
    /// Their box.
    pub cells: Region,
    /// A board that is to fill the screen.
    pub covering: Option<Size>,
    pub is_a_card: bool,
}

impl Casting {
    pub fn read(keys: &Keys, folder: &Path, warnings: &mut Vec<Mistake>) -> Result<Self> {
        let mut sources = SOURCES.into_iter().filter(|source| keys.has(source));
        let source =
            sources.next().ok_or_else(|| keys.blame("", format!("a scene needs one of {}", SOURCES.join(", "))))?;
        keys.forbid(&Vec::from_iter(sources), &format!("cannot share a scene with {source}; is a [[scene]] missing?"))?;
        for (owner, own_keys) in [
            ("soup", &["seed", "patch", "symmetry", "weather"][..]),
            ("text", &["letter_height"]),
            ("file", &["across", "threshold", "dither", "invert"]),
        ] {
            keys.forbid(
                if source == owner { &[] } else { own_keys },
                &format!("is only for a scene with {owner} = …"),
            )?;
        }
        let wishes = Wishes::read(keys)?;
        if wishes.is_infinite && source != "soup" {
            keys.forbid(&["size"], "is only for a soup when the edges are infinite")?;
        }
        let blame = |error: &dyn std::fmt::Display| keys.blame(source, error);
        let written = keys.text(source)?.unwrap_or_default();
        let casting = match source {
            "soup" => Self::of_soup(keys, &wishes)?,
            "text" => {
                let height = keys.parsed("letter_height")?;
                let words = Lettering::new(written).and_then(|lettering| lettering.pattern(height, wishes.size));
                let words = words.map_err(|error| blame(&error))?;
                Self {
                    is_a_card: true,
                    covering: None,
                    ..Self::of_pattern(words, &wishes).map_err(|error| blame(&error))?
                }
            }
            "pattern" => {
                let entry = catalog::find(written).map_err(|error| blame(&error))?;
                Self::of_pattern(entry.pattern(), &wishes).map_err(|error| blame(&error))?
            }
            "cells" => Self::of_stream(keys, (source, "the cells"), written.as_bytes(), &wishes, warnings)?,
            _ => {
                let path = folder.join(written);
                let name = path.display().to_string();
                // Opening a pipe would wait for ever.
                if !path.is_file() {
                    let advice =
                        if Path::new(written).is_relative() { "; its path starts from the show's folder" } else { "" };
                    return Err(blame(&format!("cannot read {name}: no such file{advice}")));
                }
                let file = File::open(&path).map_err(|error| blame(&format!("cannot read {name}: {error}")))?;
                Self::of_stream(keys, (source, &name), file, &wishes, warnings)?
            }
        };
        if casting.space == Space::Plane && !casting.rule.keeps_vacuum() {
            return Err(keys.blame("edges", EngineError::FillsThePlane(casting.rule.title())));
        }
        Ok(casting)
    }

    fn of_soup(keys: &Keys, wishes: &Wishes) -> Result<Self> {
        let whole = wishes.size.unwrap_or(Soup::USUAL_SIZE);
        let folding = keys.choice("symmetry")?.unwrap_or_default();
        let has_weather = keys.flag("weather")?.unwrap_or(false);
        let size = keys.read("patch", patch_size)?.unwrap_or(whole);
        let space = if wishes.is_infinite {
            Space::Plane
        } else {
            Space::Board(Bounds::new(whole, wishes.edges.unwrap_or_default()))
        };
        if has_weather && (wishes.is_infinite || size != whole || folding != Folding::None) {
            return Err(keys.blame("weather", "weather fills a whole board with edges, and has no patch or symmetry"));
        }
        if !space.holds(size) {
            return Err(keys.blame("patch", PlaceError::DoesNotFit { pattern: size, board: whole }));
        }
        if (wishes.is_infinite || size != whole) && size.cells() > MOST_PATCH_CELLS {
            return Err(
                keys.blame(if size == whole { "size" } else { "patch" }, "a patch of soup is at most 8192×8192")
            );
        }
        let recipe = Recipe {
            density: keys.parsed("soup")?.ok_or_else(|| keys.blame("", "a soup needs its percentage"))?,
            seed: keys
                .read("seed", |text: &str| text.parse().map_err(|_| "write a whole number from 0 to 4294967295"))?,
            folding,
            has_weather,
            size,
            space,
            rule: wishes.rule.unwrap_or_default(),
        };
        let filled = folding.fills(size);
        let cells = space.size().map_or(Region::of(filled), |board| Region::centred(filled, board));
        Ok(Self { cast: Cast::Soup(recipe), rule: recipe.rule, space, cells, covering: space.size(), is_a_card: false })
    }

    fn of_stream(
        keys: &Keys,
        (key, name): (&str, &str),
        input: impl Read,
        wishes: &Wishes,
        warnings: &mut Vec<Mistake>,
    ) -> Result<Self> {
        let tracing = Tracing {
            across: keys.parsed("across")?,
            threshold: keys.parsed("threshold")?.unwrap_or_default(),
            dither: keys.flag("dither")?.unwrap_or(false),
            invert: keys.flag("invert")?.unwrap_or(false),
        };
        let unreadable = |error: ReadError| keys.blame(key, format!("cannot read {name}: {error}"));
        let found = formats::find(input, if wishes.want_a_board(false) { Reach::Board } else { Reach::Plane })
            .map_err(unreadable)?;
        let is_a_card = matches!(found, Found::Image(_));
        let reading: Reading = found.traced(tracing).map_err(unreadable)?;
        if is_a_card && reading.live_size().is_ok_and(|size| size.cells() == 0) {
            return Err(keys.blame(key, format!("no part of {name} is dark; for a light logo, add threshold = 100")));
        }
        warnings.extend(reading.warning().map(|warning| keys.blame(key, warning)));
        let casting = if wishes.want_a_board(reading.needs_a_board()) {
            Self::on_board(reading.boxed().map_err(unreadable)?, wishes)
        } else {
            Self::on_plane(reading.on_plane().map_err(unreadable)?, wishes)
        };
        let casting = casting.map_err(|error| keys.blame(key, error))?;
        Ok(Self { is_a_card, covering: casting.covering.filter(|_| !is_a_card), ..casting })
    }

    fn of_pattern(pattern: Pattern, wishes: &Wishes) -> std::result::Result<Self, PlaceError> {
        if wishes.want_a_board(false) {
            Self::on_board(pattern, wishes)
        } else {
            Self::on_plane(pattern.on_plane()?, wishes)
        }
    }

    fn on_plane(snapshot: PlaneSnapshot, wishes: &Wishes) -> std::result::Result<Self, PlaceError> {
        let rule = wishes.rule.unwrap_or(snapshot.rule);
        let snapshot = snapshot.under(rule)?;
        let cells = snapshot.tree.box_within_reach()?.unwrap_or(Point::ORIGIN.into());
        let cast = Cast::Ready(Start::Plane(Box::new(snapshot)));
        Ok(Self { cast, rule, space: Space::Plane, cells, covering: None, is_a_card: false })
    }

    fn on_board(pattern: Pattern, wishes: &Wishes) -> std::result::Result<Self, PlaceError> {
        let size = wishes.size.unwrap_or(pattern.natural_size(MARGIN));
        let bounds = Bounds::new(size, wishes.edges.or(pattern.edges()).unwrap_or_default());
        let rule = wishes.rule.or(pattern.rule).unwrap_or_default();
        let corner = pattern.corner_on(size)?;
        if pattern.cells.try_clone()?.within_states(rule.states())?.population() < pattern.cells.population() {
            return Err(PlaceError::LacksStates(rule.title()));
        }
        let live = pattern.cells.bounding_box().map_or(Region::of(size), |live| Region::from(live).moved(corner));
        let spans = |cells: u64, side: u32| 10 * cells >= 9 * u64::from(side);
        let covering = (spans(live.width(), size.width) && spans(live.height(), size.height)).then_some(size);
        let cast = Cast::Ready(Start::Board(Plan { source: Source::Pattern(Arc::new(pattern)), bounds, rule }));
        let cells = covering.map_or(live, Region::of);
        Ok(Self { cast, rule, space: Space::Board(bounds), cells, covering, is_a_card: false })
    }
}

/// Unlike a board, it may be a single cell.
fn patch_size(text: &str) -> std::result::Result<Size, SizeError> {
    match text.trim().parse() {
        Ok(side @ 1..Size::MIN_SIDE) => Ok(Size::square(side)),
        _ => text.parse(),
    }
}
