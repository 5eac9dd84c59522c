//! Chooses a pattern's box, and its place on a bounded grid. No live cell is ever left out.

use super::{ReadError, canvas::Canvas, notes::Notes, scan::coordinates};
use crate::world::{Grid, Pattern, Point, Provenance, Region, Size};

pub fn place(canvas: &Canvas, notes: Notes) -> Result<Pattern, ReadError> {
    let setting = notes.setting()?;
    let generation = notes.generation()?;
    let live = canvas.live_area();
    let declared = notes.header_size.map(Region::of);
    let declared = declared.filter(|declared| live.is_none_or(|live| declared.holds(live)));
    let (frame, grid) = match setting.and_then(|setting| setting.grid) {
        None => (declared.or(live).unwrap_or_default(), None),
        Some((size, edges)) => {
            let origin = notes.position.map(|position| position.parse(coordinates)).transpose()?;
            let (frame, position) = fit(declared, live, size, origin)?;
            (frame, Some(Grid { size, edges, position }))
        }
    };
    Ok(Pattern {
        cells: canvas.to_board(frame)?,
        rule: setting.map(|setting| setting.rule),
        grid,
        generation,
        name: notes.name,
        comments: notes.comments,
        provenance: Provenance::Own,
    })
}

/// The declared box if it lies on the grid, or else that of the live cells, with its [`Grid::position`].
fn fit(
    declared: Option<Region>,
    live: Option<Region>,
    grid: Size,
    origin: Option<Point>,
) -> Result<(Region, Option<Point>), ReadError> {
    let grid_area = Region::around(Point::ORIGIN, grid);
    let fits = |frame: &Region| origin.map_or(grid.holds(frame.size()), |origin| grid_area.holds(frame.moved(origin)));
    match [declared, live].into_iter().flatten().find(fits) {
        Some(frame) => Ok((frame, origin.map(|origin| origin + frame.corner))),
        None if live.is_none() => Ok((Region::default(), None)),
        None => Err(ReadError::OutsideGrid { grid }),
    }
}
