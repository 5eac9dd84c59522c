//! The unattended show's playlist.

use std::sync::Arc;

use crate::{
    catalog,
    render::Theme,
    world::{Board, Bounds, Density, Edges, OutOfMemory, Pattern, Plan, Point, Size, Soup, Source, mix},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cast {
    /// At the largest size that the machine runs well.
    HugeSoup,
    /// Goes on with the board of the scene before.
    Same,
    /// Percent alive, on a board of this height.
    Soup(f64, u32),
    /// A patch of soup of this side in the middle of an empty board, mirrored both ways.
    MirrorSoup(u32),
    Pattern(&'static str, Size),
    GliderAmongOthers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shot {
    /// Fills the screen with the board.
    Wide,
    /// Pulls back from so many rows in view to so many.
    PullBack(f64, f64),
    DiveToBusiest,
    FollowGlider,
}

pub struct Scene {
    pub title: &'static str,
    pub caption: &'static str,
    pub cast: Cast,
    pub rule: &'static str,
    pub edges: Edges,
    pub shot: Shot,
    pub theme: Theme,
    pub generations_per_second: f64,
    /// It ends sooner if the board calms down.
    pub seconds: f64,
}

const LIFE: Scene = Scene {
    title: "",
    caption: "",
    cast: Cast::Same,
    rule: "B3/S23",
    edges: Edges::Wrap,
    shot: Shot::Wide,
    theme: Theme::Aurora,
    generations_per_second: 30.0,
    seconds: 18.0,
};

pub const PLAYLIST: [Scene; 8] = [
    Scene {
        title: "A sea of cells",
        caption: "Millions of cells, scattered at random. The bright patches are still boiling.",
        cast: Cast::HugeSoup,
        theme: Theme::Ember,
        generations_per_second: 60.0,
        ..LIFE
    },
    Scene {
        title: "Closer",
        caption: "Each cell knows only its eight neighbours. Three bring it to life, and two or three keep it alive.",
        shot: Shot::DiveToBusiest,
        theme: Theme::Ember,
        generations_per_second: 12.0,
        ..LIFE
    },
    Scene {
        title: "The glider",
        caption: "No cell ever moves, and yet this shape walks.",
        cast: Cast::GliderAmongOthers,
        shot: Shot::FollowGlider,
        generations_per_second: 4.0,
        seconds: 14.0,
        ..LIFE
    },
    Scene {
        title: "Gosper's glider gun",
        caption: "A new glider every 30 generations, for ever.",
        cast: Cast::Pattern("gosper-gun", Size::new(400, 240)),
        edges: Edges::Dead,
        shot: Shot::PullBack(36.0, 110.0),
        theme: Theme::Meadow,
        generations_per_second: 15.0,
        ..LIFE
    },
    Scene {
        title: "Kaleidoscope",
        caption: "What starts symmetrical stays symmetrical.",
        cast: Cast::MirrorSoup(48),
        shot: Shot::PullBack(110.0, 144.0),
        generations_per_second: 15.0,
        ..LIFE
    },
    Scene {
        title: "The R-pentomino",
        caption: "Five cells that take 1,103 generations to calm down.",
        cast: Cast::Pattern("r-pentomino", Size::square(1024)),
        shot: Shot::PullBack(40.0, 170.0),
        theme: Theme::Ember,
        generations_per_second: 60.0,
        seconds: 40.0,
        ..LIFE
    },
    Scene {
        title: "Another rule: Day & Night",
        caption: "Change the numbers, and land and sea sort themselves out.",
        cast: Cast::Soup(50.0, 270),
        rule: "B3678/S34678",
        theme: Theme::Meadow,
        seconds: 14.0,
        ..LIFE
    },
    Scene {
        title: "Another rule: Maze",
        caption: "Let crowded cells survive, and they build corridors.",
        cast: Cast::Soup(3.1, 135),
        rule: "B3/S12345",
        generations_per_second: 12.0,
        seconds: 14.0,
        ..LIFE
    },
];

const GLIDER_BOARD: Size = Size::square(240);

fn wide(height: u32) -> Size {
    Size::new(height * 16 / 9, height)
}

fn library(name: &str) -> Board {
    catalog::find(name).map(catalog::Entry::cells).unwrap_or_default()
}

impl Scene {
    pub(super) fn plan(&self, huge: Size, seed: u32) -> Result<Option<Plan>, OutOfMemory> {
        let soup = |percent: f64| Soup { density: Density::from_percent(percent), seed };
        let drawn = |cells: Board| Source::Pattern(Arc::new(Pattern { cells, ..Pattern::default() }));
        let (source, size) = match self.cast {
            Cast::Same => return Ok(None),
            Cast::HugeSoup => (Source::Soup(soup(50.0)), Size::new(huge.width, huge.width * 9 / 16)),
            Cast::Soup(percent, height) => (Source::Soup(soup(percent)), wide(height)),
            Cast::Pattern(name, size) => (drawn(library(name)), size),
            Cast::MirrorSoup(side) => {
                let mut cells =
                    soup(40.0).board(Size::square(side))?.reframed(Size::square(2 * side), Point::ORIGIN)?;
                cells.merge(&cells.mirrored()?, Point::ORIGIN, |a, b| a | b);
                cells.merge(&cells.upturned()?, Point::ORIGIN, |a, b| a | b);
                (drawn(cells), wide(144))
            }
            Cast::GliderAmongOthers => (drawn(glider_among_others(seed)?), GLIDER_BOARD),
        };
        Ok(Some(Plan { source, bounds: Bounds::new(size, self.edges), rule: self.rule.parse().unwrap_or_default() }))
    }
}

/// Where the glider's middle is. It flies down the diagonal.
pub fn glider_at(generation: u64) -> (f64, f64) {
    let along = 61.5 + generation as f64 / 4.0;
    (along, along)
}

/// Scenery on both sides of its path shows that it moves.
fn glider_among_others(seed: u32) -> Result<Board, OutOfMemory> {
    const PLOT: i64 = 20;
    let scenery = ["block", "beehive", "loaf", "boat", "tub", "blinker", "toad", "beacon", "pulsar"].map(library);
    let mut board = Board::new(GLIDER_BOARD)?;
    let plots = i64::from(GLIDER_BOARD.width) / PLOT;
    for (index, (column, row)) in (0..).zip((0..plots).flat_map(|column| (0..plots).map(move |row| (column, row)))) {
        let random = mix(seed.wrapping_add(index));
        let shape = &scenery[random as usize % scenery.len()];
        let slack = |bits: u32| i64::from(bits) % (PLOT - 4 - i64::from(shape.size().width));
        let x = column * PLOT + slack(random >> 8);
        let y = row * PLOT + slack(random >> 20);
        if x.abs_diff(y) > u64::from(shape.size().width) + 7 {
            board.merge(shape, Point::new(x, y), |old, new| old | new);
        }
    }
    board.merge(&library("glider"), Point::new(60, 60), |old, new| old | new);
    Ok(board)
}
