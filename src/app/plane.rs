//! What is particular to the plane: opening it, following its pattern, going to far cells, and leaving it.

use super::{App, Beginning, Notice, boards::with_margin};
use crate::{
    catalog,
    count::Count,
    document::{PlaneStatus, Request},
    engine::EngineError,
    world::{
        Bounds, Edges, FarPoint, Folding, OutOfMemory, Pattern, PlaneSnapshot, Point, Region, Size, Soup, Space, Spot,
        Tree,
    },
};

const SOUP_PATCH: Size = Size::square(256);
/// A board that is made for the plane's pattern is no larger, unless the user chooses a size.
const LARGEST_MADE_SIDE: u32 = 16_384;
/// Further out, a flick of the pen would be millions of cells long.
const LEAST_POINTS_PER_CELL_TO_DRAW: f64 = 1.0 / 256.0;
const VISITED_CELL_ROWS: f64 = 48.0;
const VISIT_RATE: f64 = 5.0;

impl App {
    pub fn is_on_the_plane(&self) -> bool {
        self.status.plane.is_some()
    }

    pub(super) fn begin_on_the_plane(&mut self, beginning: Beginning) {
        let named = |name: &str| catalog::find(name).map(catalog::Entry::pattern).unwrap_or_default().on_plane();
        let snapshot = match beginning {
            Beginning::Empty => Ok(PlaneSnapshot::new(Tree::default(), self.wanted_rule(), Count::ZERO)),
            Beginning::Random(soup) => PlaneSnapshot::of_soup(soup, SOUP_PATCH, self.wanted_rule()),
            Beginning::Gun => named("gosper-gun"),
            Beginning::Acorn => named("acorn"),
        };
        self.open_plane(snapshot);
    }

    pub(super) fn begin_patch(&mut self, soup: Soup, folding: Folding, size: Option<Size>) {
        let rule = self.wanted_rule();
        let size = size.unwrap_or(SOUP_PATCH);
        if !rule.keeps_vacuum() {
            self.notice = Some(Notice::Problem(EngineError::FillsThePlane(rule.title()).to_string()));
        } else if folding == Folding::None {
            self.open_plane(PlaneSnapshot::of_soup(soup, size, rule));
        } else {
            let pattern = folding.pattern(soup, size).map(|pattern| Pattern { rule: Some(rule), ..pattern });
            self.open_plane(pattern.and_then(|pattern| pattern.on_plane()));
        }
    }

    pub(super) fn open_plane(&mut self, snapshot: Result<PlaneSnapshot, OutOfMemory>) {
        match snapshot {
            Ok(snapshot) => self.ask_to_open(Request::OpenPlane(Box::new(snapshot))),
            Err(error) => self.notice = Some(Notice::Problem(error.to_string())),
        }
    }

    /// From the plane, the board is made to suit the pattern.
    pub(super) fn set_edges(&mut self, edges: Option<Edges>) {
        let made = |plane: &PlaneStatus| {
            let Size { width, height } = plane.within_reach.unwrap_or_default().size();
            let roomy = with_margin(Size::new(width.min(LARGEST_MADE_SIDE), height.min(LARGEST_MADE_SIDE)));
            Size::square(roomy.width.max(roomy.height).min(LARGEST_MADE_SIDE))
        };
        let size = self.status.plane.as_ref().map_or(self.status.size, made);
        let space = edges.map_or(Space::Plane, |edges| Space::Board(Bounds::new(size, edges)));
        self.reshape(space, self.wanted_rule(), false);
    }

    pub(super) fn fit(&mut self) {
        if let Some(plane) = &self.status.plane {
            self.camera.follow(plane.within_reach.unwrap_or(Point::ORIGIN.into()));
        }
        self.camera.fit(self.status.space().size());
        self.tell_of_cells_beyond("shown with the rest");
    }

    pub(super) fn tell_of_cells_beyond(&mut self, what_they_miss: &str) {
        if self.status.plane.as_ref().is_some_and(|plane| plane.has_cells_beyond && plane.within_reach.is_some()) {
            self.note(format!("Some cells are too far away to be {what_they_miss}."));
        }
    }

    pub(super) fn follow_the_pattern(&mut self) {
        match &self.status.plane {
            Some(PlaneStatus { within_reach: Some(live), .. }) => self.camera.follow(*live),
            Some(PlaneStatus { far_cell: Some(cell), .. }) if self.camera.is_following() && !self.is_waiting() => {
                self.send(Request::Anchor(cell.nearest_anchor()))
            }
            _ => {}
        }
    }

    /// The keyboard's cursor marks it.
    pub(super) fn go_to_cell(&mut self, cell: FarPoint) {
        self.cursor = self.fly_to_cell(cell, VISITED_CELL_ROWS);
        self.cursor_moved_last = true;
    }

    /// Returns its place, unless the anchor has to move first.
    pub(super) fn fly_to_cell(&mut self, cell: FarPoint, rows: f64) -> Option<Point> {
        // Near the end of the anchor's reach there would be no room to look around.
        let has_room = |place: &Point| Region::WITHIN_REACH.grown(-Region::REACH / 4).contains(*place);
        let place = cell.seen_from(&self.status.anchor()).filter(has_room);
        match place {
            Some(place) => self.camera.fly_to(Spot::middle_of(place.into()), rows, VISIT_RATE),
            None => {
                self.camera.stop_following();
                self.send(Request::Anchor(cell.nearest_anchor()));
                self.arriving_cell = Some(cell);
            }
        }
        place
    }

    pub(super) fn look_at_arrived_cell(&mut self) {
        if let Some(place) = self.arriving_cell.take().and_then(|cell| cell.seen_from(&self.status.anchor())) {
            self.camera.look_at(Spot::middle_of(place.into()), VISITED_CELL_ROWS);
            self.cursor = Some(place);
        }
    }

    pub(super) fn is_too_far_out_to_draw(&self) -> bool {
        self.is_on_the_plane() && self.camera.points_per_cell() < LEAST_POINTS_PER_CELL_TO_DRAW
    }
}
