//! What is painted over the board: its border, the cursor, the brush, the selection and the ghost.

use egui::{Align2, FontId, Pos2, Rect, Stroke, Ui, Vec2};

use super::{
    board_canvas::Canvas,
    pictures::Silhouette,
    tokens::{GAP, SMALL_TEXT, Tokens},
};
use crate::{
    app::{App, Gesture, Panel, Placing, Tool},
    document::{Mirror, Piece, line},
    words::roughly,
    world::{Bounds, Edges, Point, Region, Space},
};

/// From this size in points, a cell has room to be drawn hollow.
const HOLLOW_POINTS: f64 = 6.0;
/// How strongly a ghost shows its cells that are in a dying state.
const DYING_STRENGTH: f32 = 0.45;

#[derive(Default)]
pub struct BoardMarks {
    ghost: Option<(Piece, Silhouette)>,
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
        if let Some(outline) = app.outline() {
            canvas.fill(outline, tokens.marker.gamma_multiply(0.1));
            canvas.dashed(outline, 0.0, tokens.marker);
        }
        match &app.placing {
            Some(placing) => self.ghost(&canvas, placing),
            None => {
                self.ghost = None;
                brush(&canvas, app);
            }
        }
        cursor(&canvas, app);
        if let Some((place, size)) = app.visited().filter(|_| app.panel == Some(Panel::Census)).or(app.pointed_out()) {
            let cell = canvas.cell(place);
            let radius = cell.width() * (size.width.max(size.height) as f32 * 0.75 + 1.5);
            painter.circle_stroke(cell.center(), radius.max(8.0), Stroke::new(2.0, tokens.marker));
        }
    }

    fn ghost(&mut self, canvas: &Canvas<'_>, placing: &Placing) {
        let Canvas { painter, camera, tokens } = canvas;
        if let Some(from) = placing.lifted_from {
            canvas.fill(from, tokens.dead.gamma_multiply(0.8));
        }
        canvas.dashed(placing.region, 3.0, tokens.marker.gamma_multiply(0.6));
        if camera.points_per_cell() < HOLLOW_POINTS {
            let cached = self.ghost.take().filter(|(cells, _)| cells.is_same(&placing.cells));
            let fresh = || (placing.cells.clone(), Silhouette::new(painter.ctx(), &placing.cells));
            let (_, silhouette) = self.ghost.insert(cached.unwrap_or_else(fresh));
            return silhouette.paint(painter, canvas.corners(placing.region), tokens.marker);
        }
        let Some(visible) = canvas.cells_in_view().overlap(placing.region) else { return };
        let cells = placing.cells.read(visible.moved(-placing.region.corner)).unwrap_or_default();
        for cell in cells.live_cells() {
            let strength = if cells.state(cell) == 1 { 1.0 } else { DYING_STRENGTH };
            canvas.hollow(visible.corner + cell.into(), tokens.marker.gamma_multiply(strength));
        }
    }
}

fn border(canvas: &Canvas<'_>, bounds: Bounds, mirror: Mirror) {
    let tokens = canvas.tokens;
    let board = Region::of(bounds.size);
    // Dead edges are a wall, and wrapping ones only a line.
    let border =
        if bounds.edges == Edges::Dead { Stroke::new(3.0, tokens.weak_text) } else { Stroke::new(1.0, tokens.border) };
    canvas.surround(board, border);
    if canvas.has_hexagons() {
        let inner_radius = canvas.cell(Point::ORIGIN).width() * bounds.size.width.min(bounds.size.height) as f32 / 2.0;
        hexagonal_mirror_lines(canvas, canvas.cell(board.middle()).center(), inner_radius * 0.75_f32.sqrt(), mirror);
    } else {
        mirror_lines(canvas, canvas.squares(board), mirror);
    }
}

/// With no border to go by, the scale is written in a corner.
fn plane_marks(canvas: &Canvas<'_>, area: Rect, mirror: Mirror) {
    let Canvas { painter, camera, tokens } = canvas;
    let crossing = canvas.at(Point::ORIGIN);
    let reach = crossing.distance(area.center()) + area.size().length();
    if canvas.has_hexagons() {
        hexagonal_mirror_lines(canvas, canvas.cell(Point::ORIGIN).center(), reach, mirror);
    } else {
        mirror_lines(canvas, Rect::from_center_size(crossing, Vec2::splat(2.0 * reach)), mirror);
    }
    let across = format!("{} cells across", roughly(camera.cells_across()));
    let words = painter.layout_no_wrap(across, FontId::proportional(SMALL_TEXT), tokens.weak_text);
    let place = Align2::LEFT_BOTTOM.align_size_within_rect(words.size(), area.shrink(2.0 * GAP));
    painter.rect_filled(place.expand(GAP / 2.0), GAP, tokens.panel);
    painter.galley(place.min, words, tokens.weak_text);
}

fn cursor(canvas: &Canvas<'_>, app: &App) {
    if let Some(cell) = app.cursor {
        let rect = canvas.cell(cell);
        let rect = Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(8.0)));
        canvas.ring(rect, Stroke::new(2.5, canvas.tokens.marker));
    }
}

fn mirror_lines(canvas: &Canvas<'_>, board: Rect, mirror: Mirror) {
    let half = board.size() / 2.0;
    let diagonal = half.min_elem();
    let axes = [
        (Mirror::Two, (0.0, half.y)),
        (Mirror::Four, (half.x, 0.0)),
        (Mirror::Eight, (diagonal, diagonal)),
        (Mirror::Eight, (diagonal, -diagonal)),
    ];
    for (_, reach) in axes.into_iter().filter(|(least, _)| mirror >= *least) {
        mirror_line(canvas, board.center(), reach.into());
    }
}

/// Among hexagons, the last mirror has all six axes of a snowflake.
fn hexagonal_mirror_lines(canvas: &Canvas<'_>, middle: Pos2, length: f32, mirror: Mirror) {
    let degrees: &[f32] = match mirror {
        Mirror::Off => &[],
        Mirror::Two => &[90.0],
        Mirror::Four => &[90.0, 0.0],
        Mirror::Eight => &[0.0, 30.0, 60.0, 90.0, 120.0, 150.0],
    };
    degrees.iter().for_each(|angle| mirror_line(canvas, middle, length * Vec2::angled(angle.to_radians())));
}

fn mirror_line(canvas: &Canvas<'_>, middle: Pos2, reach: Vec2) {
    let stroke = Stroke::new(1.0, canvas.tokens.marker.gamma_multiply(0.45));
    canvas.painter.line_segment([middle - reach, middle + reach], stroke);
}

/// Shows what a press, or the release of a line, would cover.
fn brush(canvas: &Canvas<'_>, app: &App) {
    let Canvas { painter, camera, tokens } = canvas;
    let cell_points = camera.points_per_cell();
    let wide = app.brush_size > 1;
    let width = (f64::from(app.brush_size) * cell_points) as f32;
    let middle = |place: Point| {
        if app.brush_size.is_multiple_of(2) { canvas.at(place + Point::new(1, 1)) } else { canvas.cell(place).center() }
    };
    match (app.gesture, app.pointed) {
        (Some(Gesture::Line { from, to }), _) if cell_points >= HOLLOW_POINTS && !wide => {
            line(from, to, camera.tiling())
                .filter(|&place| painter.clip_rect().intersects(canvas.cell(place)))
                .for_each(|place| canvas.hollow(place, tokens.marker));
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
                canvas.ring(canvas.face(place), stroke);
            }
        }
        _ => {}
    }
}
