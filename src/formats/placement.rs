//! Puts the cells that were read in a box, on their grid, or on the plane. No live cell is ever left out.

use super::{
    ReadError,
    canvas::Canvas,
    error::checked_size,
    notes::Notes,
    scan::{coordinates, far_coordinates},
};
use crate::world::{Board, FarPoint, Grid, Pattern, PlaneSnapshot, Point, Provenance, Region, Size, Tree};

pub(super) enum Drawing {
    Canvas(Canvas),
    /// A macrocell's, whose cells have their places already.
    Tree(Tree),
    /// With its blank margins.
    Image(Board),
}

/// A file that has been read, and has yet to be put on a board or on the plane.
pub struct Reading {
    pub(super) drawing: Drawing,
    pub(super) notes: Notes,
    pub(super) last_line: u64,
}

impl Reading {
    pub fn has_grid(&self) -> bool {
        self.notes.setting().is_ok_and(|setting| setting.is_some_and(|setting| setting.grid.is_some()))
    }

    /// Whether it has a grid, or a rule that would fill the plane in one step.
    pub fn needs_a_board(&self) -> bool {
        let fills_plane =
            self.notes.setting().is_ok_and(|setting| setting.is_some_and(|setting| !setting.rule.keeps_vacuum()));
        self.has_grid() || fills_plane
    }

    /// Of something in the file that Petri does not follow, and that does not keep the cells from being read.
    pub fn warning(&self) -> Option<&'static str> {
        self.notes.warning
    }

    /// Whether no board could take it, however much memory there is.
    pub fn needs_the_plane(&self) -> bool {
        let is_too_late = self.notes.generation().is_ok_and(|generation| generation.to_u64().is_none());
        !self.has_grid() && (self.notes.has_vast_header || is_too_late || self.live_size().is_err())
    }

    /// Of the live cells' box, if a board can hold it.
    pub fn live_size(&self) -> Result<Size, ReadError> {
        let (width, height) = match &self.drawing {
            Drawing::Canvas(canvas) => canvas.live_area().map(|live| (live.width(), live.height())),
            Drawing::Tree(tree) => tree.bounding_box().map(|live| {
                (u64::try_from(live.width).unwrap_or(u64::MAX), u64::try_from(live.height).unwrap_or(u64::MAX))
            }),
            Drawing::Image(cells) => cells.bounding_box().map(|live| (live.width.into(), live.height.into())),
        }
        .unwrap_or_default();
        checked_size(width, height).map_err(|fault| fault.at(self.last_line))
    }

    /// For a pattern whose file gives it none.
    pub fn suggest_name(&mut self, name: Option<String>) {
        self.notes.name = self.notes.name.take().or(name);
    }

    pub fn on_plane(self) -> Result<PlaneSnapshot, ReadError> {
        let Self { drawing, notes, .. } = self;
        let rule = notes.setting()?.map(|setting| setting.rule).unwrap_or_default();
        let tree = match drawing {
            Drawing::Tree(tree) => tree,
            Drawing::Image(cells) => Tree::of_board(&cells, Point::ORIGIN)?,
            Drawing::Canvas(canvas) => {
                let position = notes.position.as_ref().map(|position| position.parse(far_coordinates)).transpose()?;
                let tree = canvas.to_tree()?;
                drop(canvas);
                tree.shifted(&(&position.unwrap_or_default() + &FarPoint::from(-Tree::CENTRE)))?
            }
        };
        let fresh = PlaneSnapshot::new(tree, rule, notes.generation()?);
        Ok(PlaneSnapshot { name: notes.name, comments: notes.comments, ..fresh })
    }

    pub fn boxed(self) -> Result<Pattern, ReadError> {
        let live_size = self.live_size()?;
        let Self { drawing, notes, .. } = self;
        let setting = notes.setting()?;
        let generation = notes.board_generation()?;
        let own_grid = setting.and_then(|setting| setting.grid);
        let (cells, position) = match drawing {
            Drawing::Canvas(canvas) => {
                let (frame, position) = frame_of(&canvas, &notes, own_grid.map(|(size, _)| size))?;
                (canvas.to_board(frame)?, position)
            }
            Drawing::Tree(tree) => {
                let corner = tree.bounding_box().map(|live| live.corner()).unwrap_or_default();
                let frame = Region::of(live_size);
                // A macrocell that lies off its grid is centred, since it cannot say that it has no position.
                let on_grid =
                    |(size, _)| fit(None, Some(frame), size, corner.near()).or(fit(None, Some(frame), size, None));
                let position = own_grid.map(on_grid).transpose()?.and_then(|(_, position)| position);
                (tree.shifted(&-&corner)?.read(frame)?, position)
            }
            Drawing::Image(cells) => (cells, None),
        };
        Ok(Pattern {
            cells,
            rule: setting.map(|setting| setting.rule),
            grid: own_grid.map(|(size, edges)| Grid { size, edges, position }),
            generation,
            name: notes.name,
            comments: notes.comments,
            provenance: Provenance::Own,
        })
    }
}

/// The pattern's box on the canvas, with its [`Grid::position`].
fn frame_of(canvas: &Canvas, notes: &Notes, grid: Option<Size>) -> Result<(Region, Option<Point>), ReadError> {
    let live = canvas.live_area();
    let declared = notes.header_size.map(Region::of);
    let declared = declared.filter(|declared| live.is_none_or(|live| declared.holds(live)));
    let Some(grid) = grid else { return Ok((declared.or(live).unwrap_or_default(), None)) };
    fit(declared, live, grid, notes.position.as_ref().map(|position| position.parse(coordinates)).transpose()?)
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
