//! Chooses a pattern's box, and its place on a bounded grid. No live cell is ever left out.

use super::{
    ReadError,
    canvas::{Area, Canvas},
    notes::Notes,
    scan::coordinates,
};
use crate::world::{Grid, Pattern, Provenance, Size};

pub fn place(canvas: &Canvas, notes: Notes) -> Result<Pattern, ReadError> {
    let (setting, generation) = (notes.setting()?, notes.generation()?);
    let live = canvas.live_area();
    let declared = notes.header_size.map(|size| Area { size, ..Area::default() });
    let declared = declared.filter(|declared| live.is_none_or(|live| declared.holds(live)));
    let (frame, grid) = match setting.and_then(|setting| setting.grid) {
        None => (declared.or(live).unwrap_or_default(), None),
        Some((size, edges)) => {
            let origin = notes.position.map(|position| position.parse(coordinates)).transpose()?;
            let (frame, position) = fit(declared, live, size, origin)?;
            (frame, Some(Grid { size, edges, position }))
        }
    };
    let (cells, rule) = (canvas.to_board(frame)?, setting.map(|setting| setting.rule));
    Ok(Pattern {
        cells,
        rule,
        grid,
        generation,
        name: notes.name,
        comments: notes.comments,
        provenance: Provenance::Own,
    })
}

/// The declared box if it lies on the grid, or else that of the live cells, with its [`Grid::position`].
fn fit(
    declared: Option<Area>,
    live: Option<Area>,
    grid: Size,
    origin: Option<(i64, i64)>,
) -> Result<(Area, Option<(i64, i64)>), ReadError> {
    let grid_area = Area { left: -i64::from(grid.width / 2), top: -i64::from(grid.height / 2), size: grid };
    let fits = |frame: &Area| origin.map_or(grid.holds(frame.size), |origin| grid_area.holds(frame.moved(origin)));
    match [declared, live].into_iter().flatten().find(fits) {
        Some(frame) => Ok((frame, origin.map(|(x, y)| (x + frame.left, y + frame.top)))),
        None if live.is_none() => Ok((Area::default(), None)),
        None => Err(ReadError::OutsideGrid { grid }),
    }
}
