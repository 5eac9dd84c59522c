//! What is painted over the board: its border, the cursor, the brush, the selection and the ghost.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2};

use super::{
    pictures::Silhouette,
    tokens::{GAP, SMALL_TEXT, Tokens},
};
use crate::{
    app::{App, Camera, Gesture, Panel, Placing, Tool},
    document::{Mirror, Piece, line},
    words::roughly,
    world::{Bounds, Edges, Point, Region, Space},
};

/// From this size in points, a cell has room for a hollow square.
const HOLLOW_POINTS: f64 = 6.0;

#[derive(Default)]
pub struct BoardMarks {
    ghost: Option<(Piece, Silhouette)>,
}

struct Canvas<'a> {
    painter: Painter,
    camera: &'a Camera,
    tokens: &'a Tokens,
}

impl Canvas<'_> {
    fn at(&self, corner: Point) -> Pos2 {
        let point = self.camera.point_of(corner);
        pos2(point.x as f32, point.y as f32)
    }

    fn cell(&self, cell: Point) -> Rect {
        self.cells(cell.into())
    }

    fn cells(&self, Region { corner, end }: Region) -> Rect {
        Rect::from_min_max(self.at(corner), self.at(end))
    }

    /// Zoomed far in, an outline is millions of points long, so only the part in view is drawn.
    fn near_view(&self, rect: Rect) -> Rect {
        rect.intersect(self.painter.clip_rect().expand(8.0))
    }

    fn dashed(&self, rect: Rect, colour: Color32) {
        let rect = self.near_view(rect);
        if rect.is_positive() {
            let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
            self.painter.extend(Shape::dashed_line(&corners, Stroke::new(1.5, colour), 6.0, 4.0));
        }
    }

    fn hollow(&self, place: Point) {
        let rect = self.cell(place);
        let stroke = Stroke::new((rect.width() / 8.0).max(1.2), self.tokens.marker);
        self.painter.rect_stroke(
            rect.shrink(rect.width() / 12.0).translate(egui::Vec2::splat(0.5)),
            rect.width() / 6.0,
            stroke,
            StrokeKind::Inside,
        );
    }
}

impl BoardMarks {
    pub fn paint(&mut self, ui: &Ui, area: Rect, app: &App) {
        let canvas = Canvas { painter: ui.painter_at(area), camera: &app.camera, tokens: Tokens::in_use(ui) };
        let Canvas { painter, tokens, .. } = &canvas;
        if app.status.duel.is_some() {
            painter.vline(area.center().x, area.y_range(), Stroke::new(4.0, tokens.border));
            return cursor(&canvas, app);
        }
        match app.status.space() {
            Space::Board(bounds) => border(&canvas, bounds, app.mirror),
            Space::Plane => plane_marks(&canvas, area, app.mirror),
        }
        if let Some(rect) = app.outline().map(|outline| canvas.cells(outline)) {
            painter.rect_filled(canvas.near_view(rect), 0, tokens.marker.gamma_multiply(0.1));
            canvas.dashed(rect, tokens.marker);
        }
        match &app.placing {
            Some(placing) => self.ghost(&canvas, placing),
            None => {
                self.ghost = None;
                brush(&canvas, app);
            }
        }
        cursor(&canvas, app);
        if let Some((place, size)) = app.visited().filter(|_| app.panel == Some(Panel::Census)) {
            let cell = canvas.cell(place);
            let radius = cell.width() * (size.width.max(size.height) as f32 * 0.75 + 1.5);
            painter.circle_stroke(cell.center(), radius.max(8.0), Stroke::new(2.0, tokens.marker));
        }
    }

    fn ghost(&mut self, canvas: &Canvas<'_>, placing: &Placing) {
        let Canvas { painter, camera, tokens } = canvas;
        if let Some(from) = placing.lifted_from {
            painter.rect_filled(canvas.near_view(canvas.cells(from)), 0, tokens.dead.gamma_multiply(0.8));
        }
        let rect = canvas.cells(placing.region);
        canvas.dashed(rect.expand(3.0), tokens.marker.gamma_multiply(0.6));
        if camera.points_per_cell() < HOLLOW_POINTS {
            let cached = self.ghost.take().filter(|(cells, _)| cells.is_same(&placing.cells));
            let fresh = || (placing.cells.clone(), Silhouette::new(painter.ctx(), &placing.cells));
            return self.ghost.insert(cached.unwrap_or_else(fresh)).1.paint(painter, rect, tokens.marker);
        }
        let corner = placing.region.corner;
        let [first, last] = [painter.clip_rect().min, painter.clip_rect().max]
            .map(|position| camera.place_at(super::board_input::point(position)));
        let in_view = Region::spanning(first, last).moved(-corner);
        let Some(visible) = in_view.overlap(placing.region.moved(-corner)) else { return };
        for cell in placing.cells.read(visible).unwrap_or_default().live_cells() {
            canvas.hollow(corner + visible.corner + cell.into());
        }
    }
}

fn border(canvas: &Canvas<'_>, bounds: Bounds, mirror: Mirror) {
    let Canvas { painter, tokens, .. } = canvas;
    let board = canvas.cells(Region::of(bounds.size));
    // Dead edges are a wall, and wrapping ones only a line.
    let border =
        if bounds.edges == Edges::Dead { Stroke::new(3.0, tokens.weak_text) } else { Stroke::new(1.0, tokens.border) };
    painter.rect_stroke(canvas.near_view(board), 0, border, StrokeKind::Outside);
    mirror_lines(canvas, board, mirror);
}

/// With no border to go by, the scale is written in a corner.
fn plane_marks(canvas: &Canvas<'_>, area: Rect, mirror: Mirror) {
    let Canvas { painter, camera, tokens } = canvas;
    let crossing = canvas.at(Point::ORIGIN);
    let reach = crossing.distance(area.center()) + area.size().length();
    mirror_lines(canvas, Rect::from_center_size(crossing, egui::Vec2::splat(2.0 * reach)), mirror);
    let across = format!("{} cells across", roughly(camera.cells_across()));
    let words = painter.layout_no_wrap(across, FontId::proportional(SMALL_TEXT), tokens.weak_text);
    let place = Align2::LEFT_BOTTOM.align_size_within_rect(words.size(), area.shrink(2.0 * GAP));
    painter.rect_filled(place.expand(GAP / 2.0), GAP, tokens.panel);
    painter.galley(place.min, words, tokens.weak_text);
}

fn cursor(canvas: &Canvas<'_>, app: &App) {
    if let Some(cell) = app.cursor {
        let rect = canvas.cell(cell);
        let rect = Rect::from_center_size(rect.center(), rect.size().max(egui::Vec2::splat(8.0)));
        canvas.painter.rect_stroke(rect, 2, Stroke::new(2.5, canvas.tokens.marker), StrokeKind::Middle);
    }
}

fn mirror_lines(canvas: &Canvas<'_>, board: Rect, mirror: Mirror) {
    let middle = board.center();
    let half = board.size() / 2.0;
    let diagonal = half.min_elem();
    let axes = [
        (Mirror::Two, (0.0, half.y)),
        (Mirror::Four, (half.x, 0.0)),
        (Mirror::Eight, (diagonal, diagonal)),
        (Mirror::Eight, (diagonal, -diagonal)),
    ];
    for (_, reach) in axes.into_iter().filter(|(least, _)| mirror >= *least) {
        let reach = egui::Vec2::from(reach);
        canvas.painter.line_segment(
            [middle - reach, middle + reach],
            Stroke::new(1.0, canvas.tokens.marker.gamma_multiply(0.45)),
        );
    }
}

/// Shows what a press, or the release of a line, would cover.
fn brush(canvas: &Canvas<'_>, app: &App) {
    let Canvas { painter, camera, tokens } = canvas;
    let cell_points = camera.points_per_cell();
    let wide = app.brush_size > 1;
    let width = (f64::from(app.brush_size) * cell_points) as f32;
    let middle = |place: Point| {
        if app.brush_size.is_multiple_of(2) { canvas.cell(place).max } else { canvas.cell(place).center() }
    };
    match (app.gesture, app.pointed) {
        (Some(Gesture::Line { from, to }), _) if cell_points >= HOLLOW_POINTS && !wide => {
            line(from, to)
                .filter(|&place| painter.clip_rect().intersects(canvas.cell(place)))
                .for_each(|place| canvas.hollow(place));
        }
        (Some(Gesture::Line { from, to }), _) => {
            painter.line_segment(
                [middle(from), middle(to)],
                Stroke::new(width.max(1.5), tokens.marker.gamma_multiply(0.6)),
            );
        }
        (_, Some(place)) if matches!(app.tool, Tool::Pen | Tool::Eraser | Tool::Line) && app.is_on_board(place) => {
            let stroke = Stroke::new(1.0, tokens.weak_text);
            if wide {
                painter.circle_stroke(middle(place), width / 2.0, stroke);
            } else if cell_points >= HOLLOW_POINTS {
                painter.rect_stroke(
                    canvas.cell(place).translate(egui::Vec2::splat(0.5)),
                    2,
                    stroke,
                    StrokeKind::Middle,
                );
            }
        }
        _ => {}
    }
}
