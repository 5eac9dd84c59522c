//! Paints outlines of cells and of regions over the board, upright for squares and slanted for hexagons.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::{board_input::point, tokens::Tokens};
use crate::{
    app::Camera,
    world::{Point, Region, Tiling},
};

/// In points. No line that lies this far outside the view shows in it.
const OUT_OF_SIGHT: f32 = 8.0;

/// From this width in points, a region's edge goes round each hexagon, since a straight one would be seen to cut them.
const JAGGED_POINTS: f64 = 12.0;

pub struct Canvas<'a> {
    pub painter: Painter,
    pub camera: &'a Camera,
    pub tokens: &'a Tokens,
}

impl Canvas<'_> {
    /// A cell's top left corner, or for a hexagon the middle of its upper left side.
    pub fn at(&self, corner: Point) -> Pos2 {
        let point = self.camera.point_of(corner);
        pos2(point.x as f32, point.y as f32)
    }

    pub fn has_hexagons(&self) -> bool {
        self.camera.tiling() == Tiling::Hexagons
    }

    /// As wide as the cell, and about its middle.
    pub fn cell(&self, cell: Point) -> Rect {
        let square = self.squares(cell.into());
        if !self.has_hexagons() {
            return square;
        }
        Rect::from_center_size(square.center(), Vec2::splat(self.camera.points_per_cell() as f32))
    }

    pub fn squares(&self, Region { corner, end }: Region) -> Rect {
        Rect::from_min_max(self.at(corner), self.at(end))
    }

    /// Clockwise from the top left.
    pub fn corners(&self, Region { corner, end }: Region) -> [Pos2; 4] {
        [corner, Point::new(end.x, corner.y), end, Point::new(corner.x, end.y)].map(|corner| self.at(corner))
    }

    /// It holds all the cells in view, and some more.
    pub fn cells_in_view(&self) -> Region {
        let view = self.painter.clip_rect().expand(OUT_OF_SIGHT);
        Region::spanning(self.camera.place_at(point(view.min)), self.camera.place_at(point(view.max))).grown(1)
    }

    /// Zoomed far in, an outline is millions of points long, so only the part in view is drawn.
    fn near_view(&self, rect: Rect) -> Rect {
        rect.intersect(self.painter.clip_rect().expand(OUT_OF_SIGHT))
    }

    /// The corners of the outline that runs `gap` points outside a region, unless it is out of sight.
    fn outline(&self, region: Region, gap: f32) -> Option<[Pos2; 4]> {
        if !self.has_hexagons() {
            let rect = self.near_view(self.squares(region).expand(gap));
            let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
            return rect.is_positive().then_some(corners);
        }
        let tiling = self.camera.tiling();
        let (_, gap) = tiling.in_cells((0.0, gap.into()));
        let reach = tiling.overhang() * self.camera.points_per_cell() + gap;
        let outwards =
            [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)].map(|way| tiling.shown(way));
        let corners = self.corners(region.overlap(self.cells_in_view())?);
        Some(std::array::from_fn(|index| corners[index] + vec2(outwards[index].0 as f32, outwards[index].1 as f32)))
    }

    /// The part of a region that is near the view, if it is of hexagons that are large enough for a jagged edge.
    fn large_hexagons(&self, region: Region) -> Option<Region> {
        let are_large = self.has_hexagons() && self.camera.points_per_cell() >= JAGGED_POINTS;
        region.overlap(self.cells_in_view()).filter(|_| are_large)
    }

    /// Clockwise round the outermost hexagons, and back to the start.
    fn jagged_outline(&self, Region { corner, end }: Region) -> Vec<Pos2> {
        let top = (corner.x..end.x).map(|x| (Point::new(x, corner.y), [5, 0]));
        let right = (corner.y..end.y).map(|y| (Point::new(end.x - 1, y), [1, 2]));
        let bottom = (corner.x..end.x).rev().map(|x| (Point::new(x, end.y - 1), [2, 3]));
        let left = (corner.y..end.y).rev().map(|y| (Point::new(corner.x, y), [4, 5]));
        let sides = top.chain(right).chain(bottom).chain(left);
        let mut path: Vec<Pos2> =
            sides.flat_map(|(cell, corners)| corners.map(|index: usize| hexagon(self.cell(cell))[index])).collect();
        path.dedup();
        path
    }

    pub fn fill(&self, region: Region, colour: Color32) {
        if !self.has_hexagons() {
            self.painter.rect_filled(self.near_view(self.squares(region)), 0, colour);
        } else if let Some(Region { corner, end }) = self.large_hexagons(region) {
            let mut mesh = Mesh::default();
            for cell in (corner.y..end.y).flat_map(|y| (corner.x..end.x).map(move |x| Point::new(x, y))) {
                let first = mesh.vertices.len() as u32;
                hexagon(self.cell(cell)).into_iter().for_each(|place| mesh.colored_vertex(place, colour));
                (first + 1..first + 5).for_each(|second| mesh.add_triangle(first, second, second + 1));
            }
            self.painter.add(mesh);
        } else if let Some(corners) = self.outline(region, 0.0) {
            self.painter.add(Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE));
        }
    }

    pub fn surround(&self, region: Region, stroke: Stroke) {
        if !self.has_hexagons() {
            self.painter.rect_stroke(self.near_view(self.squares(region)), 0, stroke, StrokeKind::Outside);
        } else if let Some(corners) = self.outline(region, stroke.width / 2.0) {
            self.painter.add(Shape::closed_line(corners.to_vec(), stroke));
        }
    }

    pub fn dashed(&self, region: Region, gap: f32, colour: Color32) {
        let straight = || self.outline(region, gap).map(|corners| [&corners[..], &corners[..1]].concat());
        if let Some(path) = self.large_hexagons(region).map(|near| self.jagged_outline(near)).or_else(straight) {
            self.painter.extend(Shape::dashed_line(&path, Stroke::new(1.5, colour), 6.0, 4.0));
        }
    }

    /// The edge of a cell that is as wide as `rect`, and about its middle.
    pub fn ring(&self, rect: Rect, stroke: Stroke) {
        if !self.has_hexagons() {
            self.painter.rect_stroke(rect, 2, stroke, StrokeKind::Middle);
            return;
        }
        self.painter.add(Shape::closed_line(hexagon(rect).to_vec(), stroke));
    }

    /// The cell's face. A square's lies beside its grid lines, and a hexagon's between them.
    pub fn face(&self, cell: Point) -> Rect {
        self.cell(cell).translate(Vec2::splat(if self.has_hexagons() { 0.0 } else { 0.5 }))
    }

    pub fn hollow(&self, cell: Point, colour: Color32) {
        let face = self.face(cell);
        let stroke = Stroke::new((face.width() / 8.0).max(1.2), colour);
        let rect = face.shrink(face.width() / 12.0);
        if self.has_hexagons() {
            self.ring(rect.shrink(stroke.width / 2.0), stroke);
        } else {
            self.painter.rect_stroke(rect, face.width() / 6.0, stroke, StrokeKind::Inside);
        }
    }
}

/// The corners of one that is as wide as `rect` and about its middle, clockwise from the top.
fn hexagon(rect: Rect) -> [Pos2; 6] {
    let to_corner = rect.width() / 3.0_f32.sqrt();
    std::array::from_fn(|index| rect.center() + to_corner * Vec2::angled((60.0 * index as f32 - 90.0).to_radians()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{render::Theme, world::Size};

    #[test]
    fn the_edge_of_a_selection_of_hexagons_runs_along_their_sides() {
        let mut camera = Camera::default();
        camera.set_rule("B2/S34H".parse().unwrap());
        camera.fit(Size::square(12));
        let painter = Painter::new(egui::Context::default(), egui::LayerId::background(), Rect::EVERYTHING);
        let canvas = Canvas { painter, camera: &camera, tokens: Tokens::of(Theme::Dark) };
        let side = camera.points_per_cell() as f32 / 3.0_f32.sqrt();
        for (size, sides) in [(Size::square(1), 6), (Size::new(2, 1), 10), (Size::square(2), 14), (Size::new(5, 3), 30)]
        {
            let path = canvas.jagged_outline(Region::new(Point::new(3, 4), size));
            assert_eq!((path.len() - 1, path[0]), (sides, path[sides]));
            assert!(path.windows(2).all(|ends| (ends[0].distance(ends[1]) - side).abs() < 0.01), "{path:?}");
        }
    }
}
