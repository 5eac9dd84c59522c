//! Writes down what the window has in view as a scene.

use clap::ValueEnum;
use toml_edit::{Table, value};

use super::{
    Mistake, Pose,
    file::{MOST_CHARACTERS, USUAL_SECONDS},
    shot::ROWS,
};
use crate::{
    document::Speed,
    formats::{self, Export, Format, PlaneExport},
    render::Theme,
    world::{Edges, Moment, PlaneSnapshot, Snapshot, Soup, World},
};

/// A soup is kept as its seed if stepping it this far takes no more cell updates, times the rule's range.
const MOST_UPDATES_FROM_A_SEED: u128 = 1 << 35;
/// Beyond this, a macrocell is likely the shorter.
const MOST_CELLS_IN_RLE: u64 = 100_000;
/// A drawing is seen before it starts to run.
const DRAWING_HOLD_SECONDS: i64 = 3;

#[derive(Clone, Copy, Debug)]
pub struct View {
    /// There is none while the camera follows the cells.
    pub pose: Option<Pose>,
    pub theme: Theme,
    pub speed: Speed,
}

impl View {
    /// It needs no other file: the cells are in it.
    pub(super) fn scene(self, moment: &Moment) -> Result<Table, Mistake> {
        let (Moment::OnBoard(Snapshot { name, .. }) | Moment::OnPlane(PlaneSnapshot { name, .. })) = moment;
        // A pattern that is only named after its file would put that on the wall.
        let name = name.as_ref().filter(|name| !name.rsplit_once('.').is_some_and(|(_, end)| is_an_extension(end)));
        let mut scene = Table::new();
        scene["title"] = value(name.map_or("", String::as_str).chars().take(MOST_CHARACTERS).collect::<String>());
        scene["caption"] = value("");
        scene["seconds"] = value(USUAL_SECONDS as i64);
        scene["theme"] = value(self.theme.to_possible_value().unwrap_or_default().get_name());
        scene["speed"] = Option::<f64>::from(self.speed).map_or(value("max"), value);
        match self.pose {
            Some(Pose { x, y, rows }) => {
                for (key, number) in [("x", x), ("y", y), ("rows", rows.clamp(ROWS[0], ROWS[1]))] {
                    scene[key] = value((number * 10.0).round() / 10.0);
                }
            }
            None => scene["camera"] = value("fit"),
        }
        if let Moment::OnBoard(board) = moment
            && let Some(soup) = soup_of(board)
        {
            scene["soup"] = value(soup.density.percent());
            scene["seed"] = value(i64::from(soup.seed));
            scene["size"] = value(format!("{}x{}", board.world.size().width, board.world.size().height));
            scene["edges"] = value(Edges::name_of(Some(board.world.edges())));
            scene["rule"] = value(board.rule.to_string());
            scene["start"] = value(board.steps() as i64);
            return Ok(scene);
        }
        if moment.steps().is_zero() {
            scene["hold"] = value(DRAWING_HOLD_SECONDS);
            scene["counters"] = value(false);
        }
        scene["cells"] = value(as_text(moment)?);
        Ok(scene)
    }
}

fn is_an_extension(end: &str) -> bool {
    (1..=5).contains(&end.len()) && end.bytes().all(|letter| letter.is_ascii_alphabetic())
}

fn soup_of(board: &Snapshot) -> Option<Soup> {
    let soup = Soup { density: board.provenance.density()?, seed: board.provenance.seed()? };
    let updates = u128::from(board.world.size().cells()) * u128::from(board.steps());
    let is_near = updates * u128::from(board.rule.range()) <= MOST_UPDATES_FROM_A_SEED;
    (is_near && board.start_generation == 0 && board.start == World::of_soup(soup, board.world.bounds()))
        .then_some(soup)
}

fn as_text(moment: &Moment) -> Result<String, Mistake> {
    if moment.population().is_zero() {
        return Err(Mistake::new("there are no live cells to make a scene of"));
    }
    let text = match moment {
        Moment::OnBoard(board) => formats::as_text(Format::Rle, &Export::whole_board(board).map_err(Mistake::new)?),
        Moment::OnPlane(plane) => {
            let written = |format: Format| formats::as_text(format, &PlaneExport::whole(plane));
            let is_small = plane.tree.population() <= MOST_CELLS_IN_RLE;
            is_small.then(|| written(Format::Rle)).flatten().or_else(|| written(Format::Macrocell))
        }
    };
    text.ok_or_else(|| {
        Mistake::new("the board is too large to keep in a show; save it, and name it there with file = \"…\"")
    })
}
