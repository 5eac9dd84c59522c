//! Paints outlines of cells and of regions over the board, upright for squares and slanted for hexagons.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::{board_input::point, tokens::Tokens};
use crate::{
    app::Camera,
    world::{Point, Region, Tiling},
};

/// In points. No line that lies this far outside the view shows in it.
const OUT_OF_SIGHT: f32 = 8.0;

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

    pub fn fill(&self, region: Region, colour: Color32) {
        if !self.has_hexagons() {
            self.painter.rect_filled(self.near_view(self.squares(region)), 0, colour);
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
        if let Some(corners) = self.outline(region, gap) {
            let path = [&corners[..], &corners[..1]].concat();
            self.painter.extend(Shape::dashed_line(&path, Stroke::new(1.5, colour), 6.0, 4.0));
        }
    }

    /// The edge of a cell that is as wide as `rect`, and about its middle.
    pub fn ring(&self, rect: Rect, stroke: Stroke) {
        if !self.has_hexagons() {
            self.painter.rect_stroke(rect, 2, stroke, StrokeKind::Middle);
            return;
        }
        let to_corner = rect.width() / 3.0_f32.sqrt();
        let corner =
            |index: u8| rect.center() + to_corner * Vec2::angled((30.0 + 60.0 * f32::from(index)).to_radians());
        self.painter.add(Shape::closed_line((0..6).map(corner).collect(), stroke));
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
