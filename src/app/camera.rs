//! Which part of the board is in view. Screen positions are in points, and board positions in cells.

use crate::world::{Point, Size};

const MOST_POINTS_PER_CELL: f64 = 160.0;
/// Fitting stops here, so that a tiny board does not become a wall of tiles.
const MOST_FITTED_POINTS_PER_CELL: f64 = 64.0;
/// How quickly the view follows the wheel.
const ZOOM_RATE: f64 = 22.0;
/// A motion ends when no more than this is left: of its way on screen, and of the logarithm of its zoom.
const UNSEEN_POINTS: f64 = 0.3;
const UNSEEN_ZOOM: f64 = 0.004;
const FIT_MARGIN: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenPoint {
    pub x: f64,
    pub y: f64,
}

impl ScreenPoint {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// The part of the window that shows the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub middle: ScreenPoint,
    pub width: f64,
    pub height: f64,
    pub pixels_per_point: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    viewport: Viewport,
    board: Size,
    /// The spot on the board that is in the middle of the view.
    focus: (f64, f64),
    points_per_cell: f64,
    /// Until the user moves it, the camera keeps the whole board in view as the window changes.
    fitted: bool,
    motion: Option<Motion>,
}

#[derive(Clone, Copy, Debug)]
enum Motion {
    /// The logarithm of the zoom that is still to come, and the point that it is about.
    Zooming(f64, ScreenPoint),
    /// To a focus and a scale. In one second the distance left shrinks by e to the power `rate`.
    Flying { focus: (f64, f64), points_per_cell: f64, rate: f64 },
}

impl Default for Camera {
    fn default() -> Self {
        let viewport =
            Viewport { middle: ScreenPoint::new(400.0, 300.0), width: 800.0, height: 600.0, pixels_per_point: 1.0 };
        Self { viewport, board: Size::square(1), focus: (0.0, 0.0), points_per_cell: 1.0, fitted: true, motion: None }
    }
}

impl Camera {
    pub fn points_per_cell(&self) -> f64 {
        self.points_per_cell
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        if self.fitted {
            self.fit(self.board);
        }
    }

    fn scale_to_hold(&self, size: Size) -> f64 {
        let room = |side: f64, cells: u32| (side - 2.0 * FIT_MARGIN).max(64.0) / f64::from(cells.max(1));
        room(self.viewport.width, size.width)
            .min(room(self.viewport.height, size.height))
            .min(MOST_FITTED_POINTS_PER_CELL)
    }

    pub fn fit(&mut self, board: Size) {
        let pixels = self.scale_to_hold(board) * self.viewport.pixels_per_point;
        // Whole pixels make every cell the same size.
        let points_per_cell = if pixels >= 5.0 { pixels.floor() } else { pixels } / self.viewport.pixels_per_point;
        let focus = (f64::from(board.width) / 2.0, f64::from(board.height) / 2.0);
        *self = Self { board, focus, points_per_cell, fitted: true, motion: None, ..*self };
    }

    /// Covers the view with the board, which may be cropped.
    pub fn fill(&mut self) {
        let width = f64::from(self.board.width);
        let height = f64::from(self.board.height);
        self.look_at((width / 2.0, height / 2.0), height.min(width * self.viewport.height / self.viewport.width));
    }

    /// With `rows` cells from the top of the view to the bottom.
    pub fn look_at(&mut self, focus: (f64, f64), rows: f64) {
        *self = Self { focus, points_per_cell: self.viewport.height / rows, fitted: false, motion: None, ..*self };
    }

    pub fn fly_to(&mut self, focus: (f64, f64), rows: f64, rate: f64) {
        self.motion = Some(Motion::Flying { focus, points_per_cell: self.viewport.height / rows, rate });
        self.fitted = false;
    }

    pub fn zoom_smoothly(&mut self, factor: f64, about: ScreenPoint) {
        let pending = if let Some(Motion::Zooming(pending, _)) = self.motion { pending } else { 0.0 };
        self.motion = Some(Motion::Zooming(pending + factor.ln(), about)).filter(|_| factor.ln().is_finite());
    }

    pub fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    /// A zoom that is under way is finished, and a flight ends where it is.
    pub fn halt(&mut self) {
        if let Some(Motion::Zooming(pending, about)) = self.motion.take() {
            self.zoom(pending.exp(), about);
        }
    }

    pub fn animate(&mut self, seconds: f64) {
        match self.motion {
            Some(Motion::Zooming(pending, about)) => self.go_on_zooming(pending, about, seconds),
            Some(Motion::Flying { focus, points_per_cell, rate }) => {
                self.go_on_flying(focus, points_per_cell, (-rate * seconds).exp())
            }
            None => {}
        }
    }

    fn go_on_zooming(&mut self, pending: f64, about: ScreenPoint, seconds: f64) {
        let left = pending * (-ZOOM_RATE * seconds).exp();
        let is_over = left.abs() <= UNSEEN_ZOOM;
        self.zoom(if is_over { pending } else { pending - left }.exp(), about);
        self.motion = (!is_over).then_some(Motion::Zooming(left, about));
    }

    /// `share_left` is how much of the way there remains after this move.
    fn go_on_flying(&mut self, goal: (f64, f64), goal_scale: f64, share_left: f64) {
        let dx = self.focus.0 - goal.0;
        let dy = self.focus.1 - goal.1;
        let distance = dx.hypot(dy);
        // For a long way it pulls back, so that the journey can be followed.
        let scale_that_shows_goal = (self.viewport.width / distance).max(self.scale_to_hold(self.board));
        let wanted = goal_scale.min(scale_that_shows_goal);
        let scale = wanted * (self.points_per_cell / wanted).powf(share_left);
        // The goal draws nearer on screen even while the zoom would push it away.
        let way_left = share_left * (self.points_per_cell / scale).min(1.0);
        self.focus = (goal.0 + dx * way_left, goal.1 + dy * way_left);
        self.points_per_cell = scale;
        if distance * scale < UNSEEN_POINTS && (scale / goal_scale).ln().abs() < UNSEEN_ZOOM / 2.0 {
            self.focus = goal;
            self.points_per_cell = goal_scale;
            self.motion = None;
        }
    }

    /// Zooms in, if need be, until a box of this size takes up a fair share of the view.
    pub fn close_in_on(&mut self, size: Size) {
        let wanted = (self.scale_to_hold(size) / 3.0).min(8.0);
        if self.points_per_cell < wanted / 4.0 {
            self.zoom(wanted / self.points_per_cell, self.viewport.middle);
        }
    }

    /// The spot under `about` stays where it is.
    pub fn zoom(&mut self, factor: f64, about: ScreenPoint) {
        if factor.is_finite() && factor > 0.0 {
            let (x, y) = self.spot_at(about);
            let least = self.scale_to_hold(self.board) / 2.0;
            self.points_per_cell = (self.points_per_cell * factor).clamp(least, MOST_POINTS_PER_CELL);
            let moved = self.point_of(x, y);
            self.pan(about.x - moved.x, about.y - moved.y);
        }
    }

    /// Moves the board on screen. Its edge stops at the middle of the view, so it cannot be lost.
    pub fn pan(&mut self, dx: f64, dy: f64) {
        let moved = |focus: f64, by: f64, side: u32| (focus - by / self.points_per_cell).clamp(0.0, side.into());
        self.focus = (moved(self.focus.0, dx, self.board.width), moved(self.focus.1, dy, self.board.height));
        self.fitted = false;
        self.motion = self.motion.filter(|motion| matches!(motion, Motion::Zooming(..)));
    }

    /// Pans just far enough to bring a cell into view.
    pub fn reveal(&mut self, Point { x, y }: Point) {
        let Viewport { middle, width, height, .. } = self.viewport;
        let point = self.point_of(x as f64 + 0.5, y as f64 + 0.5);
        let excess = |offset: f64, side: f64| {
            let reach = ((side - self.points_per_cell) / 2.0).max(0.0);
            offset.clamp(-reach, reach) - offset
        };
        let dx = excess(point.x - middle.x, width);
        let dy = excess(point.y - middle.y, height);
        if (dx, dy) != (0.0, 0.0) {
            self.pan(dx, dy);
        }
    }

    fn spot_at(&self, point: ScreenPoint) -> (f64, f64) {
        let middle = self.viewport.middle;
        (
            self.focus.0 + (point.x - middle.x) / self.points_per_cell,
            self.focus.1 + (point.y - middle.y) / self.points_per_cell,
        )
    }

    pub fn place_at(&self, point: ScreenPoint) -> Point {
        let (x, y) = self.spot_at(point);
        // A stroke to the pointer is never longer than a few boards, wherever the pointer claims to be.
        let near = |spot: f64| spot.floor().clamp(-f64::from(4 * Size::MAX_SIDE), (4 * Size::MAX_SIDE).into()) as i64;
        Point::new(near(x), near(y))
    }

    pub fn middle(&self) -> Point {
        self.place_at(self.viewport.middle)
    }

    pub fn point_of(&self, x: f64, y: f64) -> ScreenPoint {
        let middle = self.viewport.middle;
        ScreenPoint::new(
            middle.x + (x - self.focus.0) * self.points_per_cell,
            middle.y + (y - self.focus.1) * self.points_per_cell,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let mut camera = Camera::default();
        camera.fit(Size::square(65_536));
        let pointer = ScreenPoint::new(250.0, 410.0);
        let before = camera.place_at(pointer);
        for _ in 0..60 {
            camera.zoom(1.2, pointer);
            assert_eq!(camera.place_at(pointer), before);
        }
        assert_eq!(camera.points_per_cell(), MOST_POINTS_PER_CELL);
    }
}
